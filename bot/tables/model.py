"""A table: who sits where, and how they chose to play. Stored as JSON, so new fields need defaults."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from msgspec import Struct, field

from bot.tables.denials import Denial, Denied
from engine.setup import Setup, make_setup

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
DEADLINES = (None, 5 * MINUTE, HOUR, 12 * HOUR, DAY, 2 * DAY, 3 * DAY)
CLOCKS = (None, 30, MINUTE, 90, 2 * MINUTE, 3 * MINUTE)

FORGOTTEN_NAME = "Former player"
"""Stored in place of the name of someone who has asked to be forgotten."""


class Pace(StrEnum):
    LIVE = "live"
    ASYNC = "async"

    @property
    def usual_deadline(self) -> int | None:
        return DAY if self is Pace.ASYNC else None


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    SHELVED = "shelved"
    FINISHED = "finished"
    ENDED = "ended"
    """Stopped early, or a lobby that never started."""


class Home(NamedTuple):
    guild_id: int
    channel_id: int
    name: str
    parent_id: int | None = None


NOWHERE = Home(0, 0, "")
"""For a table with no channel and no server: one person against computers."""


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

    @property
    def setup(self) -> Setup:
        return make_setup(self.board, self.deck, self.house_rules)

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


class Matter(StrEnum):
    TERMS = "terms"
    PAUSE = "pause"
    AUTOPILOT = "autopilot"


class Proposal(Struct):
    """Something that a seat has asked everyone to agree to."""

    id: int
    matter: Matter
    by: int
    agreed: list[int]
    pace: Pace | None = None
    deadline: int | None = None
    missed_turns: int = 0
    """What the seat had missed before this spell of autopilot."""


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


class Seating(Struct):
    """Who may sit down at a table, and who decides how it plays."""

    size: int | None = None
    """Seats, if fewer than the board takes."""
    opener_only: bool = False
    """The lobby is locked: only its opener changes it or starts the game."""
    auto_start: bool = False
    by_invitation: bool = False
    invited: list[int] = []
    """Kept only while the table is a lobby."""
    invitations_posted: int = 0
    shut_out: list[int] = []
    """People who were removed, and a moderator who freed a seat. Kept until the table is over."""
    shut_out_hashes: list[str] = []
    """The fingerprints of those of them who have since been forgotten."""

    @property
    def guests(self) -> frozenset[int]:
        """Everyone whose id is kept here."""
        return frozenset((*self.invited, *self.shut_out))


class Fixture(Struct, frozen=True):
    """What makes a table one of a tournament's."""

    tournament_id: int
    ends_at: float
    """When it is scored as it stands, as its players are told. Downtime can only make that later."""


class Table(Struct):
    """Nothing here is a secret of the game."""

    id: int
    guild_id: int
    channel_id: int
    channel_label: str = field(name="place")
    """The names of the channel and server, for DMs and menus."""
    placed_at: float
    """When it came to its channel."""
    options: Options
    seats: list[Occupant] = field(default_factory=list)
    parent_id: int | None = None
    """The channel whose thread it was opened in, which remembers its options."""
    status: Status = Status.LOBBY
    version: int = 0
    """Rises with each move and undo, but not while opening tickets are chosen. Buttons carry it."""
    revision: int = 0
    """Rises with every change."""
    paused: bool = False
    homeless: bool = False
    """The bot cannot post in the channel."""
    untold: bool = False
    """Turns have been played that the channel is owed once the run of automatic moves ends."""
    last_round_told: bool = False
    undo_seat: int | None = None
    end_votes: list[int] = []
    """Seats."""
    vote_turn: int = 0
    """When the first of `end_votes` was cast."""
    proposals: list[Proposal] = []
    paused_by: int | None = None
    """The seat whose allowance pays for the pause, from `paused_at` until `pause_ends` at the latest."""
    paused_at: float = 0
    pause_ends: float = 0
    furthest_turn: int = 0
    """The most turns that have been played, which an undo does not lower."""
    locked: bool = False
    """An organiser has set its options, and no player can change them."""
    listed: bool = True
    """It shows among the server's open seats, and has a card in its thread's parent channel."""
    seating: Seating = field(default_factory=Seating)
    held: bool = False
    """A moderator paused it, and no player can resume it."""
    card: int | None = None
    """A checksum of what its card in the parent channel last had to show. None if it has no card."""
    fixture: Fixture | None = None
    guided: bool = False
    """A first game that teaches itself. It has no channel, and sends nothing."""

    @property
    def has_channel(self) -> bool:
        """Unlike a `homeless` table, one without has never had a channel and wants none."""
        return self.channel_id != NOWHERE.channel_id

    @property
    def place(self) -> str:
        """`channel_label`, by its name in release 0.1.0."""
        return self.channel_label

    @property
    def home(self) -> Home:
        return Home(self.guild_id, self.channel_id, self.channel_label, self.parent_id)

    @property
    def is_open(self) -> bool:
        return self.status in (Status.LOBBY, Status.PLAYING)

    @property
    def is_over(self) -> bool:
        return self.status in (Status.FINISHED, Status.ENDED)

    @property
    def contested(self) -> bool:
        """Whether two or more people sat down to it. Fair play asks nothing of one against computers."""
        return sum(each.holder is not Holder.COMPUTER for each in self.seats) > 1

    @property
    def has_rivals(self) -> bool:
        """Whether one player's delay keeps someone else waiting, here or at an organiser's other tables."""
        return len(self.people) > 1 or self.locked

    @property
    def covers_turns(self) -> bool:
        """Whether the computer plays every turn that runs out of time, so that the game always ends."""
        return self.options.covers_turns and (self.contested or self.locked)

    @property
    def running(self) -> bool:
        """Whether turns go on. Computers play on with nobody to play against only if the table chose so."""
        if self.status is not Status.PLAYING or self.paused:
            return False
        return self.covers_turns or any(each.attended for each in self.seats)

    @property
    def people(self) -> list[int]:
        return [each.user_id for each in self.seats if each.user_id is not None]

    @property
    def opener(self) -> int | None:
        """Who runs a lobby: whoever has sat in it longest."""
        return next(iter(self.people), None) if self.status is Status.LOBBY else None

    @property
    def capacity(self) -> int:
        most = self.options.setup.board.rules.max_players
        return min(most, self.seating.size or most)

    @property
    def free_seats(self) -> int:
        """In a lobby, or for substitutes in a game under way."""
        if self.status is Status.LOBBY:
            return self.capacity - len(self.seats)
        return sum(each.vacant for each in self.seats) if self.status is Status.PLAYING else 0

    @property
    def awaited(self) -> list[int]:
        """The people whose move the table is waiting for."""
        return [each.user_id for each in self.seats if each.wait and each.user_id]

    @property
    def voters(self) -> list[int]:
        """The seats of its people, less any who were warned and are still absent."""
        return [
            seat
            for seat, each in enumerate(self.seats)
            if seat in self.end_votes or (each.user_id is not None and not (each.missing and each.absent))
        ]

    @property
    def votes_to_end(self) -> int:
        return self.votes_needed_of(len(self.voters))

    def votes_needed_of(self, voters: int) -> int:
        """A majority could otherwise wipe out a rival's win."""
        return max(1, voters) if self.options.rated else voters // 2 + 1

    def seat_of(self, user: int | None) -> int | None:
        return next((seat for seat, each in enumerate(self.seats) if user and each.user_id == user), None)

    def check_not_in_event(self) -> None:
        """Refuse what would keep a tournament waiting, or change who plays for its points."""
        if self.fixture is not None:
            raise Denied(Denial.IN_EVENT)

    def check_may_move(self, seat: int, version: int | None = None) -> None:
        """Refuse a move that the table does not allow, or that was chosen on another `version` of it."""
        if self.is_over:
            raise Denied(Denial.OVER)
        if self.status is Status.SHELVED:
            raise Denied(Denial.SHELVED)
        if self.paused:
            raise Denied(Denial.HELD if self.held else Denial.PAUSED)
        if self.seats[seat].autopilot:
            raise Denied(Denial.ON_AUTOPILOT)
        if version is not None and version != self.version:
            raise Denied(Denial.STALE)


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
