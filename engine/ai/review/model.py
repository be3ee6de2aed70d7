"""A review as data, with no words and no names. It is stored as JSON, so a new field needs a default."""

from enum import StrEnum, auto

from msgspec import Struct

from engine.boards.board import Ticket
from engine.cards import NO_CARDS, Card, Cards


class Obstacle(StrEnum):
    NO_EVENTS = auto()
    BROKEN_EVENTS = auto()
    TOO_SHORT = auto()
    LARGE_BOARD = auto()


class Unreviewable(Exception):
    def __init__(self, why: Obstacle, turn: int = 0) -> None:
        super().__init__(why, turn)
        self.why = why
        self.turn = turn
        """Where the events stop making sense."""


class Deed(StrEnum):
    BLIND = auto()
    TAKE = auto()
    CLAIM = auto()
    SURCHARGE = auto()
    WITHDRAW = auto()
    STATION = auto()
    DEPOT = auto()
    DRAW_TICKETS = auto()
    KEEP = auto()
    PASS = auto()


class Move(Struct, frozen=True, omit_defaults=True):
    """An action that can be told without its position."""

    deed: Deed
    route: str = ""
    """A route's key, as everywhere in a review."""
    city: str = ""
    card: Card | None = None
    cards: Cards = NO_CARDS
    tickets: tuple[Ticket, ...] = ()
    collected: int = 0
    """How many cards a claim takes from warehouses."""


class Why(StrEnum):
    OUT_OF_REACH = auto()
    TOO_AMBITIOUS = auto()
    BETTER_FIT = auto()
    CHEAP_TICKET = auto()
    FREE_TICKET = auto()
    TICKETS_TOO_LATE = auto()
    TICKETS_TOO_SOON = auto()
    TICKETS_COST_TURN = auto()
    ROOM_FOR_TICKETS = auto()
    ENDED_TOO_SOON = auto()
    STRANDED = auto()
    OFF_THE_WAY = auto()
    SPENT_LOCOMOTIVES = auto()
    SPENT_CARDS = auto()
    SPENT_TRAINS = auto()
    PAYMENT = auto()
    FINISHES = auto()
    ONLY_WAY = auto()
    SECURES = auto()
    ADVANCES = auto()
    CARDS_SHORT = auto()
    LONGER_PATH = auto()
    CROWDS = auto()
    ENDS_GAME = auto()
    LONGEST_PATH = auto()
    CUTS = auto()
    DIVERTS = auto()
    LAST_POINTS = auto()
    POINTS = auto()
    STATION_HELPS = auto()
    STATION_WASTED = auto()
    COLOR_NEEDED = auto()
    CARDS_FIRST = auto()
    TUNNEL_TOO_DEAR = auto()
    SPARE_TRAINS = auto()
    HAND_EMPTIED = auto()
    WRONG_ORDER = auto()
    HASTENED_END = auto()
    DISTRICT = auto()
    ATTRACTION = auto()
    MOST_CITIES = auto()
    MOUNTAINS = auto()
    COLLECTS = auto()
    DEPOT_SPENT = auto()
    DEPOT_ON_WAY = auto()
    DEPOT_OPENS = auto()


class Reason(Struct, frozen=True, omit_defaults=True):
    why: Why
    ticket: Ticket | None = None
    route: str = ""
    n: int = 0
    """The number that the sentence for `why` turns on."""
    trains: int = 0
    """The player's."""
    rival: int = 0


class Moment(Struct, frozen=True):
    turn: int
    """From 1 across all players; 0 is the opening: first tickets, and first depots."""
    step: int
    """The decision's place in `Course.steps`."""
    played: Move
    better: Move
    cost: float
    """In expected points of final margin."""
    error: float
    reason: Reason


class TurningPoint(Struct, frozen=True):
    turn: int
    mover: int
    move: Move
    """Any draw is told as `Deed.BLIND`, with all the cards that it brought."""
    seat: int
    """Whose chance is told."""
    before: int
    after: int


class Cause(StrEnum):
    HOPELESS = auto()
    BLOCKED = auto()
    TRAINS = auto()
    TIME = auto()


class LostTicket(Struct, frozen=True):
    ticket: Ticket
    turn: int
    cause: Cause
    way: tuple[str, ...] = ()
    """The routes that it needed just before."""
    route: str = ""
    """The claim that lost it."""
    rival: int = 0
    affordable_on: int = 0
    """The last turn on which the player could have paid for the route that blocked it, if any."""
    station: str = ""
    """A city where one of their unbuilt stations would have completed it."""
    trains: int = 0
    """The player's, once it was lost."""


class Race(Struct, frozen=True):
    """For a bonus: the player's figure, and the best of the others'."""

    own: int
    best_other: int
    points: int


class Facts(Struct, frozen=True):
    lost: tuple[LostTicket, ...]
    tickets: int
    cards_left: int
    trains_left: int
    longest_path: Race | None
    most_tickets: Race | None
    mandala_points: int | None
    most_cities: Race | None = None
    most_depots: Race | None = None
    attraction_points: int | None = None
    district_points: int | None = None
    near_districts: tuple[tuple[int, str], ...] = ()
    """Each district that lacked one city, and that city."""


class Review(Struct, frozen=True):
    seat: int
    chances: tuple[tuple[int, ...], ...]
    """In percent, by seat: after the opening, then after each turn."""
    turning_points: tuple[TurningPoint, ...]
    moments: tuple[Moment, ...]
    """Costliest first."""
    facts: Facts | None
    """None for a game that stopped before its last round was out."""
