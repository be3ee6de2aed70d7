"""Everything a player can do. One action is one `apply`."""

from msgspec import Struct

from engine.boards.board import Route
from engine.cards import Cards


class _Action(Struct, frozen=True, gc=False):
    pass


class DrawCard(_Action, frozen=True):
    slot: int | None = None
    """A slot in the row, from 0; None draws blind."""
    warehouse: int | None = None
    """With depots, whose warehouse gets a card before the first is taken; None is the player's own."""


class Claim(_Action, frozen=True):
    route: Route
    payment: Cards
    collect: tuple[int, ...] = ()
    """With depots, the seats whose warehouses to take, for one unplaced depot each."""


class PaySurcharge(_Action, frozen=True):
    payment: Cards


class Withdraw(_Action, frozen=True):
    """Take back the cards laid on a tunnel."""


class BuildStation(_Action, frozen=True):
    city: str
    payment: Cards


class PlaceDepot(_Action, frozen=True):
    """At the start of a turn it leaves the player their action."""

    city: str


class DrawTickets(_Action, frozen=True):
    pass


class KeepTickets(_Action, frozen=True):
    chosen: tuple[int, ...]
    """Places in the offer, from 0, rising."""


class Pass(_Action, frozen=True):
    pass


Action = (
    DrawCard | Claim | PaySurcharge | Withdraw | BuildStation | PlaceDepot | DrawTickets | KeepTickets | Pass
)
