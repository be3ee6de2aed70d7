"""A move together with the reason for it, so that a hint can give the true one."""

from dataclasses import dataclass
from enum import Enum, auto

from engine.actions import Action
from engine.boards.board import Route, Ticket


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


@dataclass(frozen=True, slots=True)
class Decision:
    action: Action
    why: Why
    route: Route | None = None
    """The route that a card is for, or that a station borrows."""
    ticket: Ticket | None = None
