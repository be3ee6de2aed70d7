"""A board as the planners search it: numbered cities, and links that merge the halves of a double route."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from heapq import heappop, heappush
from typing import Final

from engine.bits import bits_in, mask_of
from engine.boards.board import Board, Route, Ticket

FAR: Final = 1e9
"""The cost of a link that cannot be used, and the distance to a city that cannot be reached."""
_TRAIL_STEPS: Final = 400
"""Bounds the search for a long trail, which is exponential in a network full of loops."""


@dataclass(frozen=True, slots=True, eq=False)
class Goal:
    """A ticket in city numbers."""

    ticket: Ticket
    origins: tuple[int, ...]
    targets: tuple[tuple[int, int], ...]
    """Each city that completes it, and for how many points."""
    target_mask: int


class Search:
    """The cheapest ways out from some cities. Sets of cities and of links are bit masks."""

    def __init__(
        self,
        graph: "Graph",
        costs: list[float],
        sources: Iterable[int],
        until: int = 0,
        spent: list[float] | None = None,
    ) -> None:
        """Stops at the first city of the mask `until`, which is then `found`. `spent` handicaps sources."""
        exits = graph.exits
        distance = [FAR] * len(exits)
        via = [-1] * len(exits)
        frontier = sorted([(spent[city] if spent else 0.0, city) for city in sources])
        for so_far, city in frontier:
            distance[city] = so_far
        found = -1
        while frontier:
            so_far, city = heappop(frontier)
            if so_far > distance[city]:
                continue
            if until >> city & 1:
                found = city
                break
            for onward, link in exits[city]:
                total = so_far + costs[link]
                if total < distance[onward]:
                    distance[onward] = total
                    via[onward] = link
                    heappush(frontier, (total, onward))
        self.ends = graph.ends
        self.distance = distance
        self.via = via
        self.found = found

    def way_to(self, city: int) -> list[int]:
        """The links from `city` back to a source."""
        way = []
        while (link := self.via[city]) >= 0:
            way.append(link)
            a, b = self.ends[link]
            city = a + b - city
        return way


@dataclass(frozen=True, slots=True)
class Trail:
    """A continuous path that uses no link twice."""

    length: int
    links: int
    start: int
    end: int


class Graph:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.names = list(board.cities)
        self.numbers = {name: number for number, name in enumerate(self.names)}
        halves: dict[int, list[Route]] = {}
        for route in board.routes:
            halves.setdefault(route.bit | route.twin_bit, []).append(route)
        self.routes = [tuple(routes) for routes in halves.values()]
        """By link, like `ends`."""
        self.ends = [(self.numbers[first.a], self.numbers[first.b]) for first, *_ in self.routes]
        self.link_of = {route: link for link, routes in enumerate(self.routes) for route in routes}
        self.exits: list[list[tuple[int, int]]] = [[] for _ in self.names]
        """By city: each neighbour, and the link to it."""
        for link, (a, b) in enumerate(self.ends):
            self.exits[a].append((b, link))
            self.exits[b].append((a, link))
        lengths = [float(min(route.trains for route in routes)) for routes in self.routes]
        self.long_route = sorted(lengths)[-min(3, len(lengths))]
        """The trains for the longest routes, leaving out a rare giant or two."""
        self.spans = [Search(self, lengths, [city]).distance for city in range(len(self.names))]
        """The trains between any two cities of the empty board."""
        self.attractions = [(self.numbers[city], points) for city, points in board.attractions.items()]
        self.districts = [
            (mask_of(self.numbers[city] for city in cities), points)
            for points, cities in board.districts.items()
        ]
        """The cities of each, and its points."""
        self._goals = {ticket: self._goal(ticket) for deck in board.tickets.values() for ticket in deck}

    def goal(self, ticket: Ticket) -> Goal:
        return self._goals.get(ticket) or self._goal(ticket)

    def _goal(self, ticket: Ticket) -> Goal:
        places, numbers = self.board.places, self.numbers
        worth = zip(ticket.targets, ticket.values, strict=True)
        targets = tuple((numbers[city], value) for target, value in worth for city in places[target])
        origins = tuple(numbers[city] for city in places[ticket.origin])
        return Goal(ticket, origins, targets, mask_of(city for city, _ in targets))

    def cities_on(self, links: int) -> int:
        cities = 0
        for link in bits_in(links):
            a, b = self.ends[link]
            cities |= 1 << a | 1 << b
        return cities

    def parts(self, links: int) -> list[int]:
        """The cities of each connected part of a set of links."""
        parts: list[int] = []
        for link in bits_in(links):
            parts = self.parts_with(parts, link)
        return parts

    def parts_with(self, parts: list[int], link: int) -> list[int]:
        a, b = self.ends[link]
        joined = 1 << a | 1 << b
        for part in parts:
            if part & joined:
                joined |= part
        parts = [part for part in parts if not part & joined]
        parts.append(joined)
        return parts

    def trail_from(self, start: int, links: int, lengths: list[int]) -> Trail:
        best_length, best_left, best_end = 0, links, start
        stack = [(start, links, 0)]
        for _ in range(_TRAIL_STEPS):
            if not stack:
                break
            city, left, length = stack.pop()
            if length > best_length:
                best_length, best_left, best_end = length, left, city
            for onward, link in self.exits[city]:
                if left >> link & 1:
                    stack.append((onward, left ^ 1 << link, length + lengths[link]))
        return Trail(best_length, links ^ best_left, start, best_end)

    def long_trail(self, links: int, lengths: list[int]) -> Trail:
        """The longest trail of a network without loops; with loops, a long one. Far quicker than scoring."""
        best = Trail(0, 0, -1, -1)
        for part in self.parts(links):
            farthest = self.trail_from(part.bit_length() - 1, links, lengths).end
            trail = self.trail_from(farthest, links, lengths)
            if trail.length > best.length:
                best = trail
        return best


@lru_cache(maxsize=16)
def graph_of(board: Board) -> Graph:
    return Graph(board)
