"""Why a tournament turns a request down."""

from enum import Enum, auto


class Decline(Enum):
    NO_SUCH_EVENT = auto()
    UNREADABLE = auto()
    NAME_TAKEN = auto()
    TOO_MANY_EVENTS = auto()
    TABLE_TOO_LARGE = auto()
    BOARD_NOT_FOR_TWO = auto()
    LEAGUE_IS_FOR_TWO = auto()
    LEAGUE_HAS_NO_ROUNDS = auto()
    ONLY_FOR_LEAGUES = auto()
    LIVE_ROUND_IN_DAYS = auto()
    TURN_FOR_OTHER_PACE = auto()
    TOO_FEW_ENTRANTS = auto()
    TOO_MANY_ROUNDS = auto()
    NO_ROOM_FOR_TABLES = auto()
    FULL = auto()
    ALREADY_ENTERED = auto()
    ANOTHER_ALREADY_ENTERED = auto()
    NOT_ENTERED = auto()
    ANOTHER_NOT_ENTERED = auto()
    SIGN_UP_CLOSED = auto()
    DROPPED = auto()
    BARRED = auto()
    ANOTHER_BARRED = auto()
    TOO_LATE_TO_JOIN = auto()
    ALREADY_STARTED = auto()
    ROUND_NOT_OVER = auto()
    OVER = auto()
    NO_RESULT = auto()
    NO_SUCH_PLACE = auto()
    NOTHING_TO_CORRECT = auto()


class Declined(Exception):
    def __init__(self, why: Decline, figure: int = 0) -> None:
        super().__init__(why.name)
        self.why = why
        self.figure = figure
        """The limit or count that the explanation needs."""
