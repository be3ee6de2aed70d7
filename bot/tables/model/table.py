"""A table: where it is, who sits at it, and where it stands."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct, field

from bot.tables.denials import Denial, Denied
from bot.tables.model.occupant import Holder, Occupant
from bot.tables.model.options import Options, Pace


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
