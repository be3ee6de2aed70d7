"""The board as one seat finds it: the links it owns, can still claim, or could borrow."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product
from typing import Final

from engine.ai.planning.graph import FAR, Goal, graph_of
from engine.bits import mask_of
from engine.boards.board import Board, Route
from engine.views import PublicView

_LOAN: Final = 0.01
"""A standing station lends for nothing, but only one link, so own track is preferred."""


class SeatGraph:
    """Changes only when someone builds, so whatever is worked out from one is cached against it."""

    def __init__(
        self,
        board: Board,
        owned: tuple[Route, ...],
        barred: int,
        trains: int,
        stations: tuple[str, ...],
        rival_routes: tuple[Route, ...],
        rival_stations: tuple[str, ...],
    ) -> None:
        self.graph = graph = graph_of(board)
        self.trains = trains
        self.own = mask_of(graph.link_of[route] for route in owned)
        self.parts = graph.parts(self.own)
        self.cities = sum(self.parts)
        self.open_routes = [r for r in board.routes if not r.bit & barred and r.trains <= trains]
        self.options: list[tuple[Route, ...]] = [()] * len(graph.routes)
        """By link: the halves that the seat could claim."""
        self.lengths = [0] * len(graph.routes)
        """By link: what it adds, or would add, to a path."""
        self.takes = [0] * len(graph.routes)
        """By link: the fewest trains that claim it."""
        for route in self.open_routes:
            link = graph.link_of[route]
            self.options[link] += (route,)
            self.lengths[link] = min(route.length, self.lengths[link] or route.length)
            self.takes[link] = min(route.trains, self.takes[link] or route.trains)
        for route in owned:
            self.lengths[graph.link_of[route]] = route.length
        self.trail = graph.long_trail(self.own, self.lengths)
        self.stations = mask_of(graph.numbers[city] for city in stations)
        self.stations_left = board.rules.stations - len(stations)
        self.rival_stations = mask_of(graph.numbers[city] for city in rival_stations)
        """The cities closed to its stations, by a rival's or by any depot."""
        self.lendable = {
            link: route for route in rival_routes if not self.own >> (link := graph.link_of[route]) & 1
        }
        """The rivals' routes by link, on a board with stations."""

    def costs(self, price: Callable[[Route], float], station: float = FAR) -> list[float]:
        """What each link costs to use, when a new station costs `station`."""
        link_of = self.graph.link_of
        costs = [0.0 if self.own >> link & 1 else FAR for link in range(len(self.options))]
        for route in self.open_routes:
            link = link_of[route]
            costs[link] = min(costs[link], price(route))
        for link in self.lendable:
            if not self.options[link]:
                a, b = self.graph.ends[link]
                if self.stations & (1 << a | 1 << b):
                    costs[link] = _LOAN
                elif self.stations_left:
                    costs[link] = station
        return costs

    def scored(self, goal: Goal) -> int:
        """What the seat's own routes make of a ticket."""
        return points_within(goal, self.parts)

    def new_stations(self, borrowed: Sequence[int]) -> list[tuple[int, int]] | None:
        """The fewest stations to build, as city and link, so that each borrowed link has a lender."""
        best = None
        if len(borrowed) <= self.graph.board.rules.stations:
            for cities in product(*[self.graph.ends[link] for link in borrowed]):
                if len(set(cities)) == len(cities) and not mask_of(cities) & self.rival_stations:
                    pairs = zip(cities, borrowed, strict=True)
                    new = [(city, link) for city, link in pairs if not self.stations >> city & 1]
                    if len(new) <= self.stations_left and (best is None or len(new) < len(best)):
                        best = new
        return best


def by_trains(route: Route) -> float:
    """Fewest trains, then fewest claims."""
    return route.trains + 0.02


def points_within(goal: Goal, parts: Sequence[int]) -> int:
    """What a ticket scores on a network with these connected parts."""
    points = -goal.ticket.penalty
    for part in parts:
        if part & goal.target_mask and part & mask_of(goal.origins):
            points = max(points, *[value for city, value in goal.targets if part >> city & 1])
    return points


_seat_graph = lru_cache(maxsize=256)(SeatGraph)


def seat_graph_of(public: PublicView, seat: int) -> SeatGraph:
    board, me = public.setup.board, public.players[seat]
    routes: tuple[Route, ...] = ()
    stations: tuple[str, ...] = ()
    if board.rules.stations:
        for other, rival in enumerate(public.players):
            if other != seat:
                routes += rival.routes
                stations += rival.stations
            stations += rival.depots
    return _seat_graph(board, me.routes, me.barred, me.trains, me.stations, routes, stations)
