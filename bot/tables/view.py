"""A table as one person, or an onlooker, may see it: all that the manager hands out."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from bot.tables.mail import Call, Occasion
from bot.tables.model import Pace, Status, Table
from bot.tables.orders import Queue
from bot.tables.person import Person
from engine.ai import advice
from engine.scoring.final import Result
from engine.views import PublicView, SeatView


@dataclass(frozen=True)
class TableView:
    table: Table
    now: float
    public: PublicView | None
    """None until the game starts."""
    result: Result | None
    """Only once the game is over."""
    deadlines: Mapping[int, float]
    """By seat."""
    idle: bool
    """The table has been warned that it will be shelved."""
    seat: int | None
    view: SeatView | None
    queue: Queue
    person: Person
    saved_plan: advice.SavedPlan | None = None
    warehouse: int | None = None
    """With depots, the seat whose warehouse this person's draws fill."""

    @cached_property
    def plan(self) -> advice.Plan | None:
        """This person's plan, unless the planner is off. The first look at it is work for a thread."""
        if self.view is None or not self.table.options.planner:
            return None
        return advice.plan(self.view, self.saved_plan)

    @property
    def my_move(self) -> bool:
        """Whether the game is waiting for this person to choose something."""
        if self.view is None or not self.table.running:
            return False
        return self.view.to_move and self.table.seats[self.view.seat].attended

    def still_wanted(self, call: Call) -> bool:
        """Whether a notification would still tell its person something true."""
        seat = self.table.seat_of(call.user)
        if seat is None:
            return call.occasion in (Occasion.REPLACED, Occasion.REMOVED, Occasion.UNSEATED)
        wait = self.table.seats[seat].wait
        if call.wait is not None:
            if wait is None or wait.id != call.wait:
                return False
            # Whoever has snoozed a turn knows of it.
            return wait.snoozed_until <= (0 if call.occasion is Occasion.TURN else self.now + 1)
        match call.occasion:
            case Occasion.RESULT:
                return True
            case Occasion.REMOVED:
                return False
            case Occasion.HOMELESS:
                return self.table.homeless and self.table.is_open
            case Occasion.MOVED:
                return self.table.is_open
            case Occasion.VACANCY | Occasion.VOTE if self.table.seats[seat].answer_by is None:
                return False
            case Occasion.AUTOPILOT if not self.table.seats[seat].autopilot:
                return False
            case Occasion.AUTOPILOT_ENDED if self.table.seats[seat].unreported is None:
                return False
            case Occasion.IDLE:
                return self.idle
            case Occasion.OVERDUE:
                late = self.table.seats[call.about or 0].wait
                return late is not None and late.overdue
            case Occasion.LAST_ROUND:
                told_by_turn_notice = wait is not None and self.table.options.pace is Pace.ASYNC
                if told_by_turn_notice or not self._has_last_turn_to_come(seat):
                    return False
        return self.table.status is Status.PLAYING

    def _has_last_turn_to_come(self, seat: int) -> bool:
        public = self.public
        return public is not None and (seat - public.turn) % len(public.players) < (public.turns_left or 0)
