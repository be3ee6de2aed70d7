"""One table under its lock: everything a change may read, and everything it will commit."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.tables.denials import Denial, Denied
from bot.tables.fair.placings import with_forfeits
from bot.tables.mail import CHANNEL, BoardUpdate, Call, Mail, News, Notice, Topic
from bot.tables.model import Pace, Status, Table
from bot.tables.orders import Queue
from bot.tables.person import Person
from bot.tables.timing.clock import Timer
from bot.tables.view import TableView
from engine.ai.advice import SavedPlan
from engine.events import Event
from engine.scoring.final import final_score
from engine.state import State


class Alarm(StrEnum):
    """A table's timers."""

    MOVE = "move"
    """A computer or a queue is to move."""
    CALL = "call"
    REMIND = "remind"
    DEADLINE = "deadline"
    RETURN = "return"
    GRACE = "grace"
    """A warning has had its time."""
    RESUME = "resume"
    """A pause has used up its player's allowance."""
    EXPIRE = "expire"
    WARN = "warn"
    SHELVE = "shelve"
    PING = "ping"
    DELETE = "delete"

    def of(self, seat: int | None = None) -> str:
        return self.value if seat is None else f"{self.value}:{seat}"


@dataclass
class Draft:
    table: Table
    now: float
    downtime: float = 0
    state: State | None = None
    undo: bytes | None = None
    queues: dict[int, Queue] = field(default_factory=dict)
    people: dict[int, Person] = field(default_factory=dict)
    timers: dict[str, Timer] = field(default_factory=dict)
    events: list[tuple[int, list[Event]]] = field(default_factory=list)
    """New events, with the turn they belong to."""
    undone_turn: int | None = None
    present: int | None = None
    """A seat whose person has just brought their own turn about, and so needs no notice of it."""
    owed: list[tuple[int, Mail]] = field(default_factory=list)
    """New messages, with their recipient."""
    plans: dict[int, SavedPlan] = field(default_factory=dict)
    warehouses: dict[int, int] = field(default_factory=dict)
    """For each seat whose person has chosen, the seat whose warehouse their draws fill."""

    @property
    def game(self) -> State:
        if self.state is None:
            raise Denied(Denial.OVER if self.table.is_over else Denial.NOT_STARTED)
        return self.state

    @property
    def uptime(self) -> float:
        """Now, on the clock that stands still while the bot is down."""
        return self.now - self.downtime

    def person(self, user: int) -> Person:
        return self.people.get(user, Person())

    def seat_of(self, user: int) -> int:
        """The user's seat at a table that is not over."""
        if self.table.is_over:
            raise Denied(Denial.OVER)
        seat = self.table.seat_of(user)
        if seat is None:
            raise Denied(Denial.NOT_SEATED)
        return seat

    def playing_seat(self, user: int) -> int:
        """The user's seat in a game under way."""
        seat = self.seat_of(user)
        if self.table.status is not Status.PLAYING:
            raise Denied(Denial.SHELVED if self.table.status is Status.SHELVED else Denial.NOT_STARTED)
        return seat

    def set(self, alarm: Alarm, due: float, seat: int | None = None, *, elastic: bool = True) -> None:
        self.timers[alarm.of(seat)] = Timer(due, elastic)

    def clear(self, *alarms: Alarm, seat: int | None = None) -> None:
        for alarm in alarms:
            self.timers.pop(alarm.of(seat), None)

    def post(self, mail: Mail) -> None:
        if not self.table.has_channel:
            # Its one person brought about any other news, and has seen it.
            if isinstance(mail, News) and mail.topic in (Topic.SHELVED, Topic.RESTORED):
                for user in self.table.people:
                    self.dm(user, mail)
        elif not self.table.homeless:
            self.owed.append((CHANNEL, mail))
        # These two reach people by DM as notices already.
        elif isinstance(mail, News) and mail.topic not in (Topic.OVERDUE, Topic.IDLE):
            for seat, occupant in enumerate(self.table.seats):
                if occupant.user_id is not None and seat != mail.by:
                    self.dm(occupant.user_id, mail)

    def dm(self, user: int, mail: Mail) -> None:
        if self.person(user).reachable_by_dm and not self.table.guided:
            self.owed.append((user, mail))

    def announce(self, topic: Topic, seat: int | None = None, by: int | None = None) -> None:
        self.post(News(topic, seat, by))
        self.post(BoardUpdate())

    def hears_by_dm(self, user: int) -> bool:
        """Whether a DM, and not a mention, is what should sound for this person."""
        person, table = self.person(user), self.table
        wanted = table.homeless or (table.options.pace is Pace.ASYNC and not person.prefers_mention)
        return wanted and person.reachable_by_dm

    def notify(self, call: Call) -> None:
        if self.hears_by_dm(call.user) or not self.table.has_channel:
            self.dm(call.user, Notice(call))
        else:
            self.post(Notice(call))


def table_view_of(draft: Draft, user: int | None) -> TableView:
    """What `user` may see. For a game that is over this scores it, which is work for a thread."""
    table, state = draft.table, draft.state
    seat = table.seat_of(user)
    timers = {each: draft.timers.get(Alarm.DEADLINE.of(each)) for each in range(len(table.seats))}
    return TableView(
        table=table,
        now=draft.now,
        public=None if state is None else state.public,
        result=with_forfeits(table, final_score(state)) if state is not None and table.is_over else None,
        deadlines={each: timer.due for each, timer in timers.items() if timer},
        idle=Alarm.SHELVE.of() in draft.timers,
        seat=seat,
        view=None if state is None or seat is None else state.view(seat),
        queue=Queue() if seat is None else draft.queues.get(seat, Queue()),
        person=Person() if user is None else draft.person(user),
        saved_plan=None if seat is None else draft.plans.get(seat),
        warehouse=None if seat is None else draft.warehouses.get(seat, seat),
    )
