"""A move together with the reason for it, so that a hint can give the true one."""

from dataclasses import dataclass
from enum import Enum, auto

from engine.actions import Action
from engine.boards.board import Route, Ticket
from engine.cards import Card


class Why(Enum):
    FOR_TICKET = auto()
    CHOKE_POINT = auto()
    TIME_SHORT = auto()
    LONGEST_PATH = auto()
    POINTS = auto()
    BLOCK = auto()
    CARD_NEEDED = auto()
    CARD_FOR_STATION = auto()
    CARD_SPARE = auto()
    BLIND_IS_BETTER = auto()
    ROOM_FOR_TICKETS = auto()
    TICKETS_FIT = auto()
    TICKETS_COST_LEAST = auto()
    LAST_TURN = auto()
    NOTHING_SCORES = auto()
    SURCHARGE = auto()
    NO_CHOICE = auto()
    PINNED = auto()
    TUNNEL_RESERVE = auto()
    ROW_LACKS = auto()
    ANY_COLOR = auto()
    HOPING_FOR_LOCOMOTIVE = auto()
    NOTHING_LACKING = auto()
    DECK_EMPTY = auto()
    TICKETS_LOSE_LEAST = auto()
    ATTRACTION = auto()
    DISTRICT = auto()
    MOST_CITIES = auto()
    WAREHOUSE = auto()
    FIRST_DEPOT = auto()


class Delay(Enum):
    LOCOMOTIVES = auto()
    NEEDED_ELSEWHERE = auto()
    NO_HURRY = auto()
    STAND_INS = auto()
    RISKY_TUNNEL = auto()
    TICKETS_FIRST = auto()
    ENDS_GAME = auto()
    WAREHOUSE_FILLING = auto()


@dataclass(frozen=True, slots=True)
class Wait:
    """Why something planned is not built yet, though the hand could pay for it."""

    delay: Delay
    route: Route
    station: str | None = None
    percent: int = 100
    """The chance of getting through a tunnel."""


@dataclass(frozen=True, slots=True)
class Decision:
    action: Action
    why: Why
    route: Route | None = None
    """The route that a card or a depot is for, or that a station borrows."""
    ticket: Ticket | None = None
    colors: tuple[Card, ...] = ()
    """The cards that a draw is after."""
    short: int = 0
    """The cards still lacking: for `route` after a face-up colour, for the whole plan before a blind one."""
    wait: Wait | None = None
