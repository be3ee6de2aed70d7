"""Why the manager turns a request down. Refusals by the rules are `engine.refusals`."""

from enum import Enum, auto


class Denial(Enum):
    NO_SUCH_TABLE = auto()
    UNREADABLE = auto()
    CHANNEL_BUSY = auto()
    TOO_MANY_FOR_PERSON = auto()
    TOO_MANY_FOR_ANOTHER = auto()
    TOO_MANY_FOR_SERVER = auto()
    NOT_SEATED = auto()
    ALREADY_SEATED = auto()
    TABLE_FULL = auto()
    TOO_FEW_PLAYERS = auto()
    TOO_MANY_FOR_BOARD = auto()
    COLOR_TAKEN = auto()
    SEATS_TAKEN = auto()
    NOT_OPENER = auto()
    LOBBY_LOCKED = auto()
    OPTIONS_LOCKED = auto()
    NOT_INVITED = auto()
    SHUT_OUT = auto()
    BARRED = auto()
    TOO_MANY_HERE = auto()
    HELD = auto()
    NOT_STARTED = auto()
    ALREADY_STARTED = auto()
    OVER = auto()
    NOT_OVER = auto()
    PAUSED = auto()
    NOT_PAUSED = auto()
    SHELVED = auto()
    STALE = auto()
    ON_AUTOPILOT = auto()
    NOTHING_TO_UNDO = auto()
    NOT_OVERDUE = auto()
    OWN_DEADLINE = auto()
    NO_VACANCY = auto()
    HELD_ANOTHER_SEAT = auto()
    NOBODY_TO_NUDGE = auto()
    NUDGE_TOO_SOON = auto()
    NUDGE_IN_QUIET_HOURS = auto()
    NOT_WAITED_ON = auto()
    AWAY_TOO_LONG = auto()
    OTHER_SERVER = auto()
    HOMELESS = auto()
    NO_CHANNEL = auto()
    GUIDED = auto()
    QUEUE_FULL = auto()
    QUEUE_IN_LAST_ROUND = auto()
    QUEUE_BEFORE_TICKETS = auto()
    TUNNEL_NEEDS_LIMIT = auto()
    PLANNER_OFF = auto()
    NOTHING_TO_COLLECT = auto()


class Denied(Exception):
    def __init__(self, why: Denial, figure: float = 0) -> None:
        super().__init__(why.name)
        self.why = why
        self.figure = figure
        """The limit, count or time that the explanation needs."""
