"""Why an action is not allowed, as data that a screen can explain."""

from msgspec import Struct

from engine.boards.board import Route
from engine.cards import Cards
from engine.payments import Cost
from engine.phases import Phase


class _Reason(Struct, frozen=True):
    pass


class GameOver(_Reason, frozen=True):
    pass


class NotYourTurn(_Reason, frozen=True):
    waiting_on: tuple[int, ...]


class WrongPhase(_Reason, frozen=True):
    phase: Phase


class NoCardsToDraw(_Reason, frozen=True):
    """Deck and discards are both empty."""


class NoSuchCard(_Reason, frozen=True):
    slot: int


class LocomotiveAsSecondCard(_Reason, frozen=True):
    pass


class RouteTaken(_Reason, frozen=True):
    route: Route
    owner: int


class RouteClosed(_Reason, frozen=True):
    route: Route


class OwnsOtherHalf(_Reason, frozen=True):
    route: Route


class NotEnoughTrains(_Reason, frozen=True):
    route: Route
    trains: int


class CannotAfford(_Reason, frozen=True):
    """No choice of cards from the hand pays."""

    cost: Cost


class WrongPayment(_Reason, frozen=True):
    cost: Cost


class CardsNotHeld(_Reason, frozen=True):
    missing: Cards


class NotOnBoard(_Reason, frozen=True):
    name: str


class NoStationsLeft(_Reason, frozen=True):
    allowance: int


class CityHasStation(_Reason, frozen=True):
    city: str
    owner: int


class NoDepotsInGame(_Reason, frozen=True):
    pass


class NotEnoughDepots(_Reason, frozen=True):
    left: int


class CityHasDepot(_Reason, frozen=True):
    city: str
    owner: int


class BorderTakesNoDepot(_Reason, frozen=True):
    city: str


class NoSuchWarehouse(_Reason, frozen=True):
    warehouse: int


class NoDepotOnRoute(_Reason, frozen=True):
    """The warehouse's owner has a depot at neither end."""

    route: Route
    warehouse: int


class WarehouseEmpty(_Reason, frozen=True):
    warehouse: int


class LastCardIsStored(_Reason, frozen=True):
    """The only card left goes to a warehouse, so the draw must be from the row."""


class NoTicketsLeft(_Reason, frozen=True):
    pass


class BadTicketChoice(_Reason, frozen=True):
    least: int
    most_long: int | None


class MustMove(_Reason, frozen=True):
    """Only a player with no legal action passes."""


Reason = (
    GameOver
    | NotYourTurn
    | WrongPhase
    | NoCardsToDraw
    | NoSuchCard
    | LocomotiveAsSecondCard
    | RouteTaken
    | RouteClosed
    | OwnsOtherHalf
    | NotEnoughTrains
    | CannotAfford
    | WrongPayment
    | CardsNotHeld
    | NotOnBoard
    | NoStationsLeft
    | CityHasStation
    | NoDepotsInGame
    | NotEnoughDepots
    | CityHasDepot
    | BorderTakesNoDepot
    | NoSuchWarehouse
    | NoDepotOnRoute
    | WarehouseEmpty
    | LastCardIsStored
    | NoTicketsLeft
    | BadTicketChoice
    | MustMove
)


class Refused(Exception):
    def __init__(self, reason: Reason) -> None:
        # The message is the kind alone: the details can tell what a hand lacks.
        super().__init__(type(reason).__name__)
        self.reason = reason
