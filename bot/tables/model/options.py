"""How a table has chosen to play."""

from enum import StrEnum

from msgspec import Struct

from engine.setup import Setup, make_setup

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
DEADLINES = (None, 5 * MINUTE, HOUR, 12 * HOUR, DAY, 2 * DAY, 3 * DAY)
CLOCKS = (None, 30, MINUTE, 90, 2 * MINUTE, 3 * MINUTE)


class Pace(StrEnum):
    LIVE = "live"
    ASYNC = "async"

    @property
    def usual_deadline(self) -> int | None:
        return DAY if self is Pace.ASYNC else None


class Options(Struct, frozen=True):
    board: str
    deck: str
    house_rules: tuple[str, ...] = ()
    pace: Pace = Pace.LIVE
    deadline: int | None = None
    """Seconds a turn may take before the others can act for its player."""
    planner: bool = True
    rated: bool = True
    clock: int | None = None
    """Seconds a turn may take at live pace, before its player's bank, until the computer plays it."""
    cover: bool = False
    """At async pace, the computer plays a turn that reaches its deadline."""
    language: str = ""
    """The code of the language of its public messages. With none, they follow the server's."""
    variants: tuple[str, ...] = ()

    @property
    def setup(self) -> Setup:
        return make_setup(self.board, self.deck, self.house_rules, self.variants)

    @property
    def live_clock(self) -> int | None:
        return self.clock if self.pace is Pace.LIVE else None

    @property
    def turn_limit(self) -> int | None:
        return self.live_clock or self.deadline

    @property
    def covers_turns(self) -> bool:
        """Whether the computer plays a turn that runs out of time, without being asked."""
        return bool(self.clock if self.pace is Pace.LIVE else self.cover and self.deadline)
