"""A tournament: its terms, entrants and matches. Stored as JSON, so new fields need defaults."""

import secrets
from enum import StrEnum

from msgspec import Struct, field

from bot.tables.model import MINUTE, Options

MIN_ENTRANTS = 4
MAX_ENTRANTS = 128
LONGEST_NAME = 60
WAIT_FOR_THREADS = 30 * MINUTE
"""After this long with none opened, tables open without."""


class Format(StrEnum):
    SWISS = "swiss"
    LEAGUE = "league"


class Stage(StrEnum):
    SIGN_UP = "sign_up"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Terms(Struct, frozen=True):
    format: Format
    table_size: int
    options: Options
    game_length: int
    """Seconds after which a game is scored as it stands."""
    rounds: int | None = None
    """Of a Swiss tournament, without its final. Left open, it is settled at the start."""
    final: bool = False
    automatic: bool = True
    """Whether a round starts without the organiser's word."""
    league_length: int | None = None
    """Seconds. Left open, it is settled at the start."""
    games_at_once: int = 1


class Presence(StrEnum):
    PLAYING = "playing"
    ABSENT = "absent"
    """Never came to a game. They are not paired again unless they rejoin."""
    WITHDRAWN = "withdrawn"
    DROPPED = "dropped"
    """By an organiser or a bar. They rank last, and only an organiser can add them again."""


class Entrant(Struct):
    name: str
    user_id: int | None
    """None once forgotten."""
    presence: Presence = Presence.PLAYING


class Placing(Struct, frozen=True):
    rank: int | None
    """None is a forfeit. Those who tie share the better rank."""
    score: int | None = None
    """None if they were never dealt in."""


class Match(Struct):
    """One table's game, or with a single entrant a bye."""

    round: int
    number: int
    """Within its round. A league is one long round."""
    entrants: tuple[int, ...]
    """Numbers in `Tournament.entrants`, in turn order."""
    placings: tuple[Placing, ...] | None = None
    """In the same order, once it is over."""
    thread_asked: bool = False
    """Discord may have opened its thread already."""
    table_id: int | None = None
    channel_id: int | None = None
    seated: tuple[int, ...] = ()
    """The entrants who were still playing when its table opened."""
    due: float = 0
    """When its time is up, on the clock that stands still while the bot is down."""
    leaving: tuple[int, ...] = ()
    """Entrants who have left, and whose forfeit the table has yet to hear of."""
    corrected: bool = False

    @property
    def is_bye(self) -> bool:
        return len(self.entrants) == 1

    @property
    def is_waiting(self) -> bool:
        """For its table to be opened."""
        return self.placings is None and self.table_id is None

    @property
    def is_under_way(self) -> bool:
        return self.placings is None and self.table_id is not None


class Subject(StrEnum):
    ROUND = "round"
    READY = "ready"
    """A round is over, and the next waits for the organiser."""
    WINNER = "winner"
    CANCELLED = "cancelled"
    CORRECTED = "corrected"
    ADDED = "added"
    DROPPED = "dropped"
    ABSENT = "absent"
    NO_THREADS = "no_threads"
    RESTORED = "restored"


class Bulletin(Struct, frozen=True):
    """A message that the tournament owes its channel. It is worded when it is sent."""

    subject: Subject
    nonce: str
    entrants: tuple[int, ...] = ()
    round: int = 0
    number: int = 0
    """With `round`, the match that it is about."""
    by: int | None = None
    """The organiser who did it, unless they have been forgotten."""


class Card(Struct, frozen=True):
    """The one message that shows the sign-up, and then the standings."""

    channel_id: int
    message_id: int
    sent_at: float


class Tournament(Struct):
    """Nothing here is a secret."""

    id: int
    guild_id: int
    channel_id: int
    name: str
    terms: Terms
    created_at: float
    stage: Stage = Stage.SIGN_UP
    entrants: list[Entrant] = field(default_factory=list)
    """Shuffled at the start and only added to after it, so an entrant's number is also their lot."""
    matches: list[Match] = field(default_factory=list)
    round: int = 0
    ready_told: int = 0
    """The last round whose end the organiser has been told of."""
    closes: float = 0
    """A league's end, on the clock that stands still while the bot is down."""
    stuck_since: float | None = None
    """On the same clock: when Discord began to refuse its threads."""
    bulletins: list[Bulletin] = field(default_factory=list)
    card: Card | None = None
    card_nonce: str = ""
    repost: bool = False
    """The card is owed as a new message."""
    revision: int = 1
    """Rises with each change that the card shows."""
    shown: int = 0
    """The revision on the card."""

    @property
    def is_open(self) -> bool:
        return self.stage in (Stage.SIGN_UP, Stage.RUNNING)

    @property
    def is_league(self) -> bool:
        return self.terms.format is Format.LEAGUE

    @property
    def playing(self) -> list[int]:
        return [number for number, each in enumerate(self.entrants) if each.presence is Presence.PLAYING]

    @property
    def dropped(self) -> set[int]:
        return {number for number, each in enumerate(self.entrants) if each.presence is Presence.DROPPED}

    @property
    def users(self) -> list[int]:
        """Everyone whose id it holds."""
        held = [*(each.user_id for each in self.entrants), *(each.by for each in self.bulletins)]
        return [user for user in held if user is not None]

    @property
    def unfinished(self) -> list[Match]:
        return [match for match in self.matches if match.placings is None]

    @property
    def last_round(self) -> int:
        rounds = self.terms.rounds or 1
        return rounds + 1 if self.terms.final else rounds

    @property
    def between_rounds(self) -> bool:
        """Whether it waits for the organiser to start the next round."""
        return self.stage is Stage.RUNNING and not self.is_league and not self.unfinished

    @property
    def takes_latecomers(self) -> bool:
        return self.is_open and (self.is_league or self.round < (self.terms.rounds or 1))

    def is_final(self, round_number: int) -> bool:
        return self.terms.final and round_number == self.last_round

    def entrant_of(self, user: int) -> int | None:
        return next((number for number, each in enumerate(self.entrants) if each.user_id == user), None)

    def matches_of(self, entrant: int) -> list[Match]:
        return [match for match in self.matches if entrant in match.entrants]

    def match(self, round_number: int, number: int) -> Match | None:
        return next((m for m in self.matches if (m.round, m.number) == (round_number, number)), None)

    def owe(
        self, subject: Subject, *entrants: int, about: Match | None = None, by: int | None = None
    ) -> None:
        where = (about.round, about.number) if about else (self.round, 0)
        self.bulletins.append(Bulletin(subject, new_nonce(), entrants, *where, by))


def new_nonce() -> str:
    """Discord answers a repeated nonce with the first message, so a crash after sending posts no twin."""
    return secrets.token_hex(10)
