"""What a seat may do: the one source of legal moves for buttons, autocomplete and computer players."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

from engine import depots
from engine import refusals as no
from engine.actions import (
    Action,
    BuildStation,
    Claim,
    DrawCard,
    DrawTickets,
    KeepTickets,
    Pass,
    PaySurcharge,
    PlaceDepot,
    Withdraw,
)
from engine.boards.board import Board, Route
from engine.cards import COLORS, LOCOMOTIVE, NO_CARDS, Card, Cards, bundle, lacking
from engine.payments import Cost, can_pay, payments, pays
from engine.phases import Opening, OpeningDepot, SecondCard, TicketChoice, Tunnel, TurnStart
from engine.setup import HouseRule, Setup
from engine.views import PublicView, SeatView


def legal_actions(view: SeatView) -> Iterator[Action]:
    """Every action that `apply` accepts from this seat, payments listed lazily.

    A draw to the player's own warehouse is listed once, without naming it.
    """
    if not view.to_move:
        return
    match view.public.phase:
        case Opening() | TicketChoice():
            yield from map(KeepTickets, ticket_choices(view))
        case OpeningDepot():
            yield from map(PlaceDepot, depots.depot_sites(view.public, view.seat))
        case SecondCard():
            yield from map(DrawCard, drawable_slots(view.public))
        case Tunnel() as tunnel:
            yield from map(PaySurcharge, payments(surcharge_cost(tunnel), view.hand))
            yield Withdraw()
        case TurnStart():
            yield from _first_draws(view)
            yield from _claims(view)
            if cities := station_sites(view):
                ways = list(payments(station_cost(view), view.hand))
                yield from (BuildStation(city, payment) for city in cities for payment in ways)
            if view.public.ticket_deck_size:
                yield DrawTickets()
            if must_pass(view):
                yield Pass()
            yield from map(PlaceDepot, depots.depot_sites(view.public, view.seat))


def _first_draws(view: SeatView) -> Iterator[DrawCard]:
    slots = drawable_slots(view.public)
    yield from map(DrawCard, slots)
    if view.public.setup.has_depots:
        others = (seat for seat in range(len(view.public.players)) if seat != view.seat)
        yield from (DrawCard(slot, warehouse) for warehouse in others for slot in slots)


def _claims(view: SeatView) -> Iterator[Claim]:
    may_collect = view.me.depots_left
    for route in view.board.routes_in(claimable(view)):
        for collect in depots.collections(view.public, view.seat, route) if may_collect else [()]:
            yield from (Claim(route, payment, collect) for payment in payments(route.cost, view.hand))


def must_pass(view: SeatView) -> bool:
    public = view.public
    if public.ticket_deck_size or drawable_slots(public) or claimable(view) or station_sites(view):
        return False
    return not depots.can_restock(public, view.seat)


def draw_refusal(public: PublicView, slot: int | None) -> no.Reason | None:
    second = type(public.phase) is SecondCard
    if not public.deck_size and public.discards == NO_CARDS and (slot is None or not second):
        return no.NoCardsToDraw()
    if slot is None:
        return no.LastCardIsStored() if public.deck_size < 2 and depots.stores_last_card(public) else None
    if not 0 <= slot < len(public.row) or public.row[slot] is None:
        return no.NoSuchCard(slot)
    if second and is_two_cards(public.setup, public.row[slot]):
        return no.LocomotiveAsSecondCard()
    return None


def drawable_slots(public: PublicView) -> list[int | None]:
    """Where the player to move may take a card from; None is the deck."""
    row = public.row
    if (
        public.deck_size > 1
        and None not in row
        and (type(public.phase) is not SecondCard or LOCOMOTIVE not in row)
    ):
        return [None, *range(len(row))]
    return [slot for slot in (None, *range(len(row))) if draw_refusal(public, slot) is None]


def is_two_cards(setup: Setup, face_up: Card | None) -> bool:
    return face_up is LOCOMOTIVE and setup.board.rules.face_up_locomotive_is_two_cards


def open_routes(public: PublicView, seat: int) -> int:
    """The mask of routes that `seat` could claim, given the cards."""
    player = public.players[seat]
    fitting = _tables(public.setup.board).fitting
    return fitting[min(player.trains, len(fitting) - 1)] & ~player.barred


def claimable(view: SeatView) -> int:
    """The mask of routes that the hand can pay for and the seat may claim."""
    return open_routes(view.public, view.seat) & affordable(view.public.setup.board, view.hand)


def affordable(board: Board, hand: Cards) -> int:
    """The mask of routes that `hand` can pay for."""
    tables = _tables(board)
    mask = 0
    for by_count, held in zip(tables.paid_by[min(hand[LOCOMOTIVE], _ENOUGH)], hand, strict=False):
        mask |= by_count[held if held < _ENOUGH else _ENOUGH]
    for route in tables.with_stand_ins:
        if can_pay(route.cost, hand):
            mask |= route.bit
    return mask


def route_refusal(public: PublicView, seat: int, route: Route) -> no.Reason | None:
    """Why no cards would buy `route`, if none would."""
    routes, player = public.setup.board.routes, public.players[seat]
    if route.index >= len(routes) or routes[route.index] is not route:
        return no.NotOnBoard(route.name)
    if player.barred & route.bit:
        if (owner := public.owner(route)) is not None:
            return no.RouteTaken(route, owner)
        return no.OwnsOtherHalf(route) if public.board.twin(route) in player.routes else no.RouteClosed(route)
    return no.NotEnoughTrains(route, player.trains) if route.trains > player.trains else None


def payment_refusal(cost: Cost, hand: Cards, payment: Cards) -> no.Reason | None:
    fits = len(payment) == len(hand) and min(payment) >= 0 and pays(cost, payment)
    if fits and all(map(int.__ge__, hand, payment)):
        return None
    if not can_pay(cost, hand):
        return no.CannotAfford(cost)
    return no.CardsNotHeld(lacking(hand, payment)) if fits else no.WrongPayment(cost)


def laid_color(laid: Cards) -> Card | None:
    """The colour laid on a tunnel; None for locomotives alone."""
    return next((color for color in COLORS if laid[color]), None)


def surcharge_cards(setup: Setup, laid: Cards) -> tuple[Card, ...]:
    """The kinds of revealed card that each cost one more."""
    color = laid_color(laid)
    if color is None:
        return (LOCOMOTIVE,)
    return (color,) if HouseRule.TUNNELS_IGNORE_LOCOMOTIVES in setup.house_rules else (color, LOCOMOTIVE)


def surcharge_cost(tunnel: Tunnel) -> Cost:
    color = laid_color(tunnel.laid)
    if color is None:
        return Cost(tunnel.surcharge, locomotives=tunnel.surcharge)
    return Cost(tunnel.surcharge, color, wild=tunnel.route.cost.wild)


def station_cost(view: SeatView) -> Cost:
    mixed = HouseRule.MIXED_STATION_CARDS in view.public.setup.house_rules
    return Cost(len(view.me.stations) + 1, mixed=mixed)


def stations_left(public: PublicView, seat: int) -> int:
    return public.setup.board.rules.stations - len(public.players[seat].stations)


def station_refusal(public: PublicView, seat: int, city: str) -> no.Reason | None:
    """Why no cards would build a station in `city`, if none would."""
    if not stations_left(public, seat):
        return no.NoStationsLeft(public.board.rules.stations)
    if city not in public.board.cities:
        return no.NotOnBoard(city)
    if (owner := public.depot_owner(city)) is not None:
        return no.CityHasDepot(city, owner)
    owner = public.station_owner(city)
    return None if owner is None else no.CityHasStation(city, owner)


def station_sites(view: SeatView) -> list[str]:
    """The cities where the seat can build now; none if it cannot pay."""
    if not stations_left(view.public, view.seat) or not can_pay(station_cost(view), view.hand):
        return []
    built = {city for player in view.public.players for city in (*player.stations, *player.depots)}
    return [city for city in view.board.cities if city not in built]


def keep_limits(public: PublicView) -> tuple[int, int | None]:
    """The fewest tickets to keep, and the most long ones where that is limited."""
    deck = public.setup.deck
    return (deck.keep, deck.keep_long) if type(public.phase) is Opening else (1, None)


def keep_refusal(view: SeatView, chosen: Sequence[int]) -> no.Reason | None:
    least, most_long = keep_limits(view.public)
    if (
        len(chosen) >= least
        and list(chosen) == [index for index in range(len(view.offer)) if index in chosen]
        and (most_long is None or sum(view.offer[index].long for index in chosen) <= most_long)
    ):
        return None
    return no.BadTicketChoice(least, most_long)


def ticket_choices(view: SeatView) -> list[tuple[int, ...]]:
    indices = range(len(view.offer))
    choices = (chosen for size in indices for chosen in combinations(indices, size + 1))
    return [chosen for chosen in choices if keep_refusal(view, chosen) is None]


_ENOUGH = 9
"""No route takes more cards of one kind, stand-ins aside."""


class _Tables:
    """Route masks worked out once for a board, so that listing moves needs no loop over routes."""

    def __init__(self, board: Board) -> None:
        sizes = range(_ENOUGH + 1)
        by_cost: dict[Cost, int] = {}
        for route in board.routes:
            by_cost[route.cost] = by_cost.get(route.cost, 0) | route.bit

        def paid_by(hand: Cards) -> int:
            return sum(mask for cost, mask in by_cost.items() if can_pay(cost, hand))

        supplies = range(max((route.trains for route in board.routes), default=0) + 1)
        self.fitting = [sum(r.bit for r in board.routes if r.trains <= trains) for trains in supplies]
        self.with_stand_ins = [route for route in board.routes if route.cost.stand_in]
        # Indexed by locomotives held, then a colour, then how many of it are held.
        self.paid_by = [
            [[paid_by(bundle(color, held, locomotives)) for held in sizes] for color in COLORS]
            for locomotives in sizes
        ]


_tables = cache(_Tables)
