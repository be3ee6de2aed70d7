"""Warehouses & Depots: where to start, which warehouse to fill, and when its cards are worth a depot."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from engine import depots, legal
from engine.actions import Claim, PlaceDepot
from engine.boards.board import Route
from engine.phases import LAST_ROUND_TRAINS
from engine.views import Player, SeatView

_CARD = 1.4
"""The points that an unseen card is worth to a seat that still has to draw: nearly half a turn."""
_ODD_CARDS = 7
"""The cards beyond one for each train that it takes to have the right colours."""
_DENIAL = 0.3
"""What it is worth that a rival does not get a card of their own warehouse."""
_DEPOT = 2.0
"""What an unplaced depot is worth apart from the bonus."""
_PATIENCE = 0.5
"""What collecting now forgoes for each card that the seat would still have to draw afterwards."""
_MOST_PATIENCE = 6.0
_LARGEST_HAND = 30


@dataclass(frozen=True, slots=True)
class Haul:
    """What to collect with a claim."""

    gain: float = 0.0
    collect: tuple[int, ...] = ()
    site: str | None = None
    """Where a depot must be placed first."""

    def move(self, claim: Claim) -> Claim | PlaceDepot:
        return PlaceDepot(self.site) if self.site else Claim(claim.route, claim.payment, self.collect)


def ranked_sites(view: SeatView, planned: Sequence[Route]) -> list[str]:
    """The free cities, first those that many planned routes reach, and few others by which a rival could."""
    return sorted(depots.depot_sites(view.public, view.seat), key=lambda city: -_privacy(view, city, planned))


def first_depot(view: SeatView, planned: Sequence[Route]) -> str:
    return ranked_sites(view, planned)[0]


def best_warehouse(view: SeatView, planned: Sequence[Route]) -> int | None:
    """Where a stored card is likeliest to come back, and not go to a rival. None is the seat's own."""
    public = view.public
    if not depots.stores_card(public):
        return None

    def safety(owner: int) -> float:
        cities = public.players[owner].depots

        def in_reach(seat: int, routes: Sequence[Route]) -> bool:
            left = public.players[seat].depots_left
            by_route = any(route.a in cities or route.b in cities for route in routes)
            return left >= (1 if by_route else 2) and (by_route or seat == owner)

        rivals = [seat for seat in range(len(public.players)) if seat != view.seat]
        open_to = {seat: list(view.board.routes_in(legal.open_routes(public, seat))) for seat in rivals}
        return in_reach(view.seat, planned) - 0.6 * any(in_reach(seat, open_to[seat]) for seat in rivals)

    best = max(range(len(public.players)), key=lambda owner: (safety(owner), owner == view.seat))
    return None if best == view.seat else best


def best_haul(view: SeatView, claim: Claim, keep_free: Collection[str] = ()) -> Haul:
    """The best use of depots with `claim`, which may be none. No depot goes to a city in `keep_free`."""
    public, me, route = view.public, view.me, claim.route
    if not me.depots_left or public.turns_left is not None:
        return Haul()
    ways = depots.collections(public, view.seat, route)
    hauls = [Haul(_gain(view, claim, way, len(way)), way) for way in ways if way]
    # A tunnel may fail, and leave the new depot to the rivals.
    if me.warehouse and me.depots_left > 1 and not route.tunnel and (view.seat,) not in ways:
        free = depots.depot_sites(public, view.seat)
        if sites := [city for city in (route.a, route.b) if city in free and city not in keep_free]:
            site = max(sites, key=lambda city: _privacy(view, city, ()))
            hauls.append(Haul(_gain(view, claim, (view.seat,), 2), (view.seat,), site))
    return max([Haul(), *hauls], key=lambda haul: haul.gain)


def too_soon(view: SeatView, route: Route, planned: Sequence[Route]) -> bool:
    """Whether `route` is the plan's last way to the seat's own depots, with a warehouse yet to fill."""
    me = view.me
    ways = [each for each in planned if each.a in me.depots or each.b in me.depots]
    only_way = len(ways) == 1 and ways[0].name == route.name
    return only_way and me.depots_left > 0 and me.trains - me.cards > me.warehouse


def cards_in_reach(player: Player) -> int:
    """The hand, and the player's own warehouse while a depot is left to collect it."""
    return player.cards + (player.warehouse if player.depots_left else 0)


def _gain(view: SeatView, claim: Claim, owners: Sequence[int], spent: int) -> float:
    me, players = view.me, view.public.players
    trains, hand = me.trains - claim.route.trains, me.cards - sum(claim.payment)
    cards = sum(players[owner].warehouse for owner in owners)
    if hand + cards > _LARGEST_HAND or trains <= LAST_ROUND_TRAINS:
        return 0.0
    wanted = max(0, trains - hand + min(_ODD_CARDS, trains))
    gain = _CARD * min(cards, wanted) - _DEPOT * spent
    gain += _DENIAL * sum(players[owner].warehouse for owner in owners if owner != view.seat)
    gain -= min(_MOST_PATIENCE, _PATIENCE * max(0, wanted - cards))
    return gain - _bonus(view, me.depots_left) + _bonus(view, me.depots_left - spent)


def _bonus(view: SeatView, left: int) -> float:
    """The seat's expected bonus less its rivals'. Early on they may yet spend depots of their own."""
    players = view.public.players
    lead = left - max(player.depots_left for seat, player in enumerate(players) if seat != view.seat)
    to_come = min(player.trains for player in players) / view.board.rules.trains
    return depots.MOST_DEPOTS_POINTS * max(-1.0, min(1.0, (lead + to_come) / (1 + to_come)))


def _privacy(view: SeatView, city: str, planned: Sequence[Route]) -> float:
    routes = view.board.routes_at.get(city, ())
    own = {route.other(city) for route in planned if city in (route.a, route.b)}
    others = {route.other(city) for route in routes} - own
    return 10 * bool(own) + 1.5 * len(own) - len(others)
