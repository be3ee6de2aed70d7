"""What happened in a game, and how much of it each seat saw."""

from collections.abc import Iterable

from msgspec import Struct

from engine.boards.board import Route, Ticket
from engine.cards import Card, Cards


class _Event(Struct, frozen=True, gc=False):
    pass


class Dealt(_Event, frozen=True):
    seat: int
    cards: Cards


class RowChanged(_Event, frozen=True):
    cards: tuple[Card | None, ...]
    resets: int = 0
    """How many times three locomotives swept the row before it settled."""


class Offered(_Event, frozen=True):
    seat: int
    tickets: tuple[Ticket, ...]


class Kept(_Event, frozen=True):
    seat: int
    tickets: tuple[Ticket, ...]


class DrewBlind(_Event, frozen=True):
    seat: int
    card: Card


class TookFromRow(_Event, frozen=True):
    seat: int
    card: Card


class TunnelTried(_Event, frozen=True):
    """Followed by `Claimed` or `Withdrew`."""

    seat: int
    route: Route
    laid: Cards
    revealed: tuple[Card, ...]
    surcharge: int


class Claimed(_Event, frozen=True):
    seat: int
    route: Route
    paid: Cards


class Withdrew(_Event, frozen=True):
    seat: int


class StationBuilt(_Event, frozen=True):
    seat: int
    city: str
    paid: Cards


class DepotPlaced(_Event, frozen=True):
    seat: int
    city: str


class Stored(_Event, frozen=True):
    """`seat` moved the deck's top card to the warehouse of seat `warehouse`. Nobody saw it."""

    seat: int
    warehouse: int
    card: Card


class Collected(_Event, frozen=True):
    """Follows `Claimed`."""

    seat: int
    warehouse: int
    cards: Cards


class Restocked(_Event, frozen=True):
    """During the move of `seat`, all the warehouses were shuffled into a new deck of `count` cards."""

    seat: int
    count: int


class Passed(_Event, frozen=True):
    seat: int


class LastRound(_Event, frozen=True):
    """`seat` is down to two trains or fewer."""

    seat: int


class Unseen(_Event, frozen=True):
    """All that others learn of a secret event: who, and how many cards or tickets."""

    seat: int
    count: int


class UnseenDeal(Unseen, frozen=True):
    pass


class UnseenDraw(Unseen, frozen=True):
    pass


class UnseenOffer(Unseen, frozen=True):
    pass


class UnseenKeep(Unseen, frozen=True):
    pass


class UnseenStore(Unseen, frozen=True):
    warehouse: int


class UnseenCollect(Unseen, frozen=True):
    warehouse: int


Secret = Dealt | Offered | Kept | DrewBlind | Stored | Collected
Open = (
    RowChanged
    | TookFromRow
    | TunnelTried
    | Claimed
    | Withdrew
    | StationBuilt
    | DepotPlaced
    | Restocked
    | Passed
    | LastRound
)
Event = Secret | Open | UnseenDeal | UnseenDraw | UnseenOffer | UnseenKeep | UnseenStore | UnseenCollect


def redact(event: Event, seat: int | None) -> Event:
    """`event` as `seat` saw it. None is an onlooker."""
    match event:
        case DrewBlind(owner) if owner != seat:
            return UnseenDraw(owner, 1)
        case Offered(owner, tickets) if owner != seat:
            return UnseenOffer(owner, len(tickets))
        case Kept(owner, tickets) if owner != seat:
            return UnseenKeep(owner, len(tickets))
        case Dealt(owner, cards) if owner != seat:
            return UnseenDeal(owner, sum(cards))
        case Stored(mover, warehouse):
            return UnseenStore(mover, 1, warehouse)
        case Collected(owner, warehouse, cards) if owner != seat:
            return UnseenCollect(owner, sum(cards), warehouse)
    return event


def seen_by(events: Iterable[Event], seat: int | None) -> tuple[Event, ...]:
    return tuple(redact(event, seat) for event in events)
