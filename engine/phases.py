"""What the game is waiting for."""

from msgspec import Struct

from engine.boards.board import Route
from engine.cards import Card, Cards

TUNNEL_REVEAL = 3
LAST_ROUND_TRAINS = 2


class _Phase(Struct, frozen=True, gc=False):
    pass


class Opening(_Phase, frozen=True):
    """Everyone chooses their first tickets, at the same time."""


class OpeningDepot(_Phase, frozen=True):
    """Each player places a first depot, from the last seat back to the first."""


class TurnStart(_Phase, frozen=True):
    pass


class SecondCard(_Phase, frozen=True):
    pass


class Tunnel(_Phase, frozen=True):
    """A surcharge is due. The laid and revealed cards are in no hand and no pile."""

    route: Route
    laid: Cards
    revealed: tuple[Card, ...]
    surcharge: int
    collect: tuple[int, ...] = ()
    """The warehouses to take if it is paid."""


class TicketChoice(_Phase, frozen=True):
    pass


class Finished(_Phase, frozen=True):
    pass


Phase = Opening | OpeningDepot | TurnStart | SecondCard | Tunnel | TicketChoice | Finished
