"""Who has a seat, and how they are playing it."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from msgspec import Struct

FORGOTTEN_NAME = "Former player"
"""Stored in place of the name of someone who has asked to be forgotten."""


class Wait(Struct):
    """The table is waiting for this seat's person, who has been told or is about to be."""

    id: int
    since: float
    """On the clock that stands still while the bot is down."""
    overdue: bool = False
    reminders: int = 0
    nudged_at: float = 0
    snoozed_until: float = 0
    turn: int | None = None
    untimed: bool = False
    """The turn had begun before the table agreed to a deadline."""
    nudges: int = 0
    notices: int = 0
    notice_at: float = 0
    """When the last of `notices` sounds."""


class HeldWait(Struct):
    """A wait that a pause, an absence or an undo has interrupted."""

    wait: Wait
    at: float
    """On the same clock as `Wait.since`."""
    left: float | None
    """Seconds that were left until its deadline."""


class Holder(Enum):
    """Who holds a seat. The computer plays for all but the first."""

    PERSON = auto()
    COMPUTER = auto()
    DEPARTED = auto()
    """A person who left. The seat keeps their name."""
    FORGOTTEN = auto()
    """A person whose name and id have been deleted."""


class Exit(StrEnum):
    """How someone came to lose their place."""

    LEFT = "left"
    RESIGNED = "resigned"
    REPLACED = "replaced"
    ABSENT = "absent"
    """The others voted to end the game without them."""
    REMOVED = "removed"
    """By a moderator or an organiser."""


class Forfeit(Struct):
    """The person who started the game in a seat, and has lost their place."""

    how: Exit
    user_id: int | None
    """None once they are forgotten."""
    name: str
    order: int
    """How many had forfeited before them."""


class Occupant(Struct):
    """Whoever has one seat, and how they are playing it. A seat itself is a number, in turn order."""

    name: str
    color: str
    user_id: int | None = None
    """Set while a person holds the seat. `holder` says who does otherwise."""
    level: str = "normal"
    """How the computer plays when it has this seat."""
    holders: list[int] = []
    """Everyone who has seen this hand, and so may take no other. The latest is last."""
    vacant: bool = False
    """A substitute may sit down."""
    autopilot_from: int | None = None
    """The turn on which autopilot took over."""
    imposed: bool = False
    """The others chose autopilot, after a missed deadline."""
    covered: bool = False
    """The computer plays the present turn only."""
    away_until: float | None = None
    away_since: float = 0
    """When `away_until` was chosen."""
    unreported: tuple[int, int] | None = None
    """Autopilot ended on its date, and played the turns after the first of these, up to the second."""
    wait: Wait | None = None
    seen: int = 0
    """The last turn its person has looked at."""
    moved_at: int = 0
    """The table's version after this seat's last turn."""
    own_turns: int = 0
    computer_turns: int = 0
    substituted: bool = False
    turn_seconds: list[int] = []
    forfeit: Forfeit | None = None
    missed_turns: int = 0
    """Those of `computer_turns` that count against its person's place."""
    at_fault: bool = False
    """This spell of autopilot adds to `missed_turns`."""
    excused: bool = False
    """Everyone has agreed to this spell of autopilot."""
    held: HeldWait | None = None
    time_off: float = 0
    """Seconds spent of the allowance for pausing and going away."""
    bank_spent: float = 0
    timeouts: int = 0
    """Turns in a row that ran out of time."""
    answer_by: float | None = None
    """Its person has been warned, and has until then to turn up."""
    missing: bool = False
    """That time has passed."""
    sought_by: int | None = None
    """The seat that has asked for a substitute, should that time pass."""
    told_of_vote: bool = False
    announcements: int = 0
    undos: int = 0
    """Like `announcements`, in the present turn."""
    fingerprints: list[str] = []
    """Keyed hashes of those of `holders` who have been forgotten, until the game is over."""

    @property
    def holder(self) -> Holder:
        if self.user_id is not None:
            return Holder.PERSON
        if self.name == FORGOTTEN_NAME:
            return Holder.FORGOTTEN
        return Holder.DEPARTED if self.holders or self.vacant else Holder.COMPUTER

    @property
    def autopilot(self) -> bool:
        return self.autopilot_from is not None

    @property
    def overdue(self) -> bool:
        wait = self.wait or (self.held.wait if self.held else None)
        return self.user_id is not None and wait is not None and wait.overdue

    @property
    def absent(self) -> bool:
        """Whether its person is late, or has gone with no date and without everyone's agreement."""
        return self.overdue or (self.autopilot and self.away_until is None and not self.excused)

    @property
    def abandoned(self) -> bool:
        """Whether it can be offered to a substitute without waiting out another deadline."""
        return self.autopilot and self.imposed

    @property
    def attended(self) -> bool:
        """Whether a person makes this seat's moves."""
        return self.holder is Holder.PERSON and not self.autopilot


class Departure(NamedTuple):
    """What going away has really done."""

    queue_dropped: bool
    game_goes_on: bool
    """Not while the table is paused, nor once every person at it is on autopilot."""


class Remedy(StrEnum):
    """What the others can do once a turn is past its deadline."""

    WAIT = "wait"
    ONE_TURN = "one_turn"
    AUTOPILOT = "autopilot"
    SUBSTITUTE = "substitute"
