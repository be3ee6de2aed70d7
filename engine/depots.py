"""Warehouses & Depots: where a depot may go, and which warehouses a draw fills and a claim empties."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from engine import refusals as no
from engine.boards.board import Route
from engine.cards import NO_CARDS
from engine.phases import TurnStart
from engine.views import Player, PublicView

DEPOTS = 5
MOST_DEPOTS_POINTS = 10


def depot_refusal(public: PublicView, seat: int, city: str) -> no.Reason | None:
    if not public.setup.has_depots:
        return no.NoDepotsInGame()
    if not public.players[seat].depots_left:
        return no.NotEnoughDepots(0)
    if city not in public.board.cities:
        return no.NotOnBoard(city)
    if public.board.cities[city].country:
        return no.BorderTakesNoDepot(city)
    if (owner := public.depot_owner(city)) is not None:
        return no.CityHasDepot(city, owner)
    if (owner := public.station_owner(city)) is not None:
        return no.CityHasStation(city, owner)
    return None


def depot_sites(public: PublicView, seat: int) -> list[str]:
    """The cities where `seat` could place a depot; none if it has none left."""
    if not public.players[seat].depots_left:
        return []
    taken = {city for player in public.players for city in (*player.depots, *player.stations)}
    return [name for name, city in public.board.cities.items() if name not in taken and not city.country]


def stores_card(public: PublicView) -> bool:
    """Whether taking a train card now would first move one to a warehouse."""
    return public.setup.has_depots and type(public.phase) is TurnStart and _cards_to_draw(public) > 0


def stores_last_card(public: PublicView) -> bool:
    """Whether the card that a draw stores would leave none to take blind."""
    return stores_card(public) and _cards_to_draw(public) == 1 and not someone_is_out(public.players)


def warehouse_refusal(public: PublicView, warehouse: int) -> no.Reason | None:
    if not public.setup.has_depots:
        return no.NoDepotsInGame()
    return None if 0 <= warehouse < len(public.players) else no.NoSuchWarehouse(warehouse)


def collectable(public: PublicView, seat: int, route: Route) -> tuple[int, ...]:
    """The seats whose warehouses `seat` could take by claiming `route`, for a depot each."""
    if not public.players[seat].depots_left:
        return ()
    return tuple(
        owner for owner, player in enumerate(public.players) if player.warehouse and _serves(player, route)
    )


def collections(public: PublicView, seat: int, route: Route) -> list[tuple[int, ...]]:
    """Every `collect` that a claim of `route` may carry, the empty one first."""
    owners = collectable(public, seat, route)
    most = min(len(owners), public.players[seat].depots_left)
    return [chosen for size in range(most + 1) for chosen in combinations(owners, size)]


def collect_refusal(public: PublicView, seat: int, route: Route, collect: Sequence[int]) -> no.Reason | None:
    for index, owner in enumerate(collect):
        if reason := warehouse_refusal(public, owner):
            return reason
        if not _serves(public.players[owner], route):
            return no.NoDepotOnRoute(route, owner)
        if not public.players[owner].warehouse or owner in collect[:index]:
            return no.WarehouseEmpty(owner)
    left = public.players[seat].depots_left
    return no.NotEnoughDepots(left) if len(collect) > left else None


def someone_is_out(players: Iterable[Player]) -> bool:
    """From then on, the warehouses make a new deck whenever nothing is left to draw."""
    return any(not player.depots_left for player in players)


def can_restock(public: PublicView, seat: int) -> bool:
    """Whether nothing is left to draw, and `seat` could free the warehouses by placing all its depots."""
    if public.deck_size or public.discards != NO_CARDS:
        return False
    stored = any(player.warehouse for player in public.players)
    return stored and 0 < public.players[seat].depots_left <= len(depot_sites(public, seat))


def _cards_to_draw(public: PublicView) -> int:
    return public.deck_size + sum(public.discards)


def _serves(player: Player, route: Route) -> bool:
    return route.a in player.depots or route.b in player.depots
