"""Rival ways to complete a seat's tickets, found without looking at its cards."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Final

from engine.ai.planning.graph import FAR, Goal, Graph, Search
from engine.ai.planning.network import Network
from engine.ai.planning.seat_graph import SeatGraph, points_within
from engine.ai.weights import Weights
from engine.bits import bits_in, mask_of
from engine.boards.board import MOUNTAIN_POINTS, Deck, Route, Ticket

_DROPS: Final = 4
"""How many tickets are each tried as the one to give up."""


class _Finder:
    """Collects the distinct networks for one set of tickets."""

    def __init__(
        self, seat_graph: SeatGraph, tickets: Sequence[Ticket], deck: Deck, weights: Weights
    ) -> None:
        self.seat_graph, self.deck, self.weights = seat_graph, deck, weights
        self.held = sorted(map(seat_graph.graph.goal, tickets), key=lambda goal: -goal.ticket.points)
        self.scored = [seat_graph.scored(goal) for goal in self.held]
        self.goals = [g for g, now in zip(self.held, self.scored, strict=True) if now < g.ticket.points]
        self.scenic, self.direct = _costs(seat_graph, weights)
        self.found: dict[tuple[int, int], Network] = {}

    def joined(self, goals: Sequence[Goal], costs: list[float], without: int = -1) -> Network:
        network, costs = Network(self.seat_graph), costs.copy()
        if without >= 0:
            costs[without] = FAR
        for goal in goals:
            network.join(goal, costs)
        return self.keep(network)

    def tour(self) -> None:
        """One unbranched line through every ticket's cities, for the longest path."""
        graph = self.seat_graph.graph
        plain = [goal for goal in self.goals if len(goal.targets) == 1]
        stops = {city: goal.ticket for goal in plain for city in (goal.origins[0], goal.targets[0][0])}
        network, costs = Network(self.seat_graph), self.scenic.copy()
        for here, there in pairwise(_visiting_order(graph, tuple(stops))):
            search = Search(graph, costs, [here], 1 << there)
            way = search.way_to(there)
            if search.found < 0 or not network.add(way, stops[there], costs):
                return
            for link in way:
                costs[link] = FAR
        for link in bits_in(self.seat_graph.own | mask_of(network.serves)):
            costs[link] = 0.0
        for goal in self.goals:
            if len(goal.targets) > 1:
                network.join(goal, costs)
        self.keep(network)

    def close_loops(self, network: Network, costs: list[float]) -> None:
        """Add second ways for the Mandala, the cheapest first, keeping the network at each stage."""
        costs = [0.0 if link in network.serves else cost for link, cost in enumerate(costs)]
        while True:
            ways = [(way, g.ticket) for g in self.held if (way := self._second_way(network, g, costs))]
            ways = [(way, ticket) for way, ticket in ways if any(costs[link] for link in way)]
            if not ways:
                return
            way, ticket = min(ways, key=lambda each: sum([costs[link] for link in each[0]]))
            network = network.copy()
            if not network.add(way, ticket, costs):
                return
            self.keep(network)

    def keep(self, network: Network) -> Network:
        key = network.links, mask_of(network.borrowed)
        if key in self.found:
            return self.found[key]
        self.found[key] = network
        seat_graph, deck, weights = self.seat_graph, self.deck, self.weights
        parts = network.parts()
        for goal, now in zip(self.held, self.scored, strict=True):
            if now < goal.ticket.points:
                then = points_within(goal, parts)
                network.gain += then - now + (then > 0 > now) * deck.most_tickets * weights.most_tickets
        if deck.mandala:
            looped = seat_graph.graph.parts(_on_loops(seat_graph.graph, seat_graph.own | network.links))
            if mandalas := sum([points_within(goal, looped) > 0 for goal in self.held]):
                network.gain += weights.mandala * deck.mandala[min(mandalas, len(deck.mandala)) - 1]
        network.order = sorted(
            bits_in(network.links), key=lambda link: choice_of_color(seat_graph.options[link])
        )
        if network.links:
            network.trail = seat_graph.graph.long_trail(seat_graph.own | network.links, seat_graph.lengths)
        return network

    def _second_way(self, network: Network, goal: Goal, costs: list[float]) -> list[int]:
        graph, built = self.seat_graph.graph, self.seat_graph.own | network.links
        inside = [1.0 if built >> link & 1 else FAR for link in range(len(costs))]
        first = Search(graph, inside, goal.origins, goal.target_mask)
        if first.found < 0:
            return []
        costs = costs.copy()
        for link in first.way_to(first.found):
            costs[link] = FAR
        second = Search(graph, costs, goal.origins, 1 << first.found)
        return second.way_to(second.found) if second.found >= 0 else []


@lru_cache(maxsize=256)
def networks(
    seat_graph: SeatGraph, tickets: tuple[Ticket, ...], deck: Deck, weights: Weights
) -> list[Network]:
    """The main ways, each with a ticket given up, and the best way round each link in case it is lost."""
    finder = _Finder(seat_graph, tickets, deck, weights)
    goals = finder.goals
    nothing = finder.keep(Network(seat_graph))
    if goals:
        finder.joined(goals, finder.scenic)
        finder.joined(goals, finder.direct)
    if len(goals) > 1:
        finder.joined(goals[::-1], finder.scenic)
        finder.joined(goals[::-1], finder.direct)
        for dropped in goals[-_DROPS:]:
            finder.joined([goal for goal in goals if goal is not dropped], finder.scenic)
        if deck.longest_path:
            finder.tour()
    best = max(finder.found.values(), key=lambda network: network.gain - 0.01 * network.cost)
    for link in best.order:
        if finder.joined(goals, finder.scenic, without=link).gain < best.gain:
            finder.joined(goals, finder.direct, without=link)
    if deck.mandala:
        finder.close_loops(best if goals else nothing, finder.scenic)
        finder.close_loops(finder.joined(goals, finder.direct), finder.direct)
    return list(finder.found.values())


def network_along(
    seat_graph: SeatGraph, tickets: Sequence[Ticket], deck: Deck, weights: Weights, links: int
) -> Network | None:
    """The network of exactly these links, if the trains and stations stretch to it."""
    finder, network = _Finder(seat_graph, tickets, deck, weights), Network(seat_graph)
    way = list(bits_in(links & ~seat_graph.own))
    if way and not (tickets and network.add(way, tickets[0], finder.scenic.copy())):
        return None
    return finder.keep(network)


def network_near(
    seat_graph: SeatGraph, tickets: Sequence[Ticket], deck: Deck, weights: Weights, links: int
) -> Network:
    """A network that keeps to these links wherever they are still open."""
    finder = _Finder(seat_graph, tickets, deck, weights)
    costs = [
        cost / 4 if links >> link & 1 and cost < FAR else cost for link, cost in enumerate(finder.scenic)
    ]
    return finder.joined(finder.goals, costs)


def quick_networks(
    seat_graph: SeatGraph, tickets: Sequence[Ticket], deck: Deck, weights: Weights
) -> list[Network]:
    """Few enough to find for every way of choosing from an offer."""
    finder = _Finder(seat_graph, tickets, deck, weights)
    finder.keep(Network(seat_graph))
    finder.joined(finder.goals, finder.scenic)
    direct = finder.joined(finder.goals, finder.direct)
    if len(seat_graph.parts) and len(finder.goals) > 1:
        finder.joined(finder.goals[::-1], finder.direct)
    if deck.mandala and len(tickets) < 8:
        finder.close_loops(direct, finder.direct)
    return list(finder.found.values())


def choice_of_color(options: Sequence[Route], extra: bool = False) -> tuple[bool, bool, int, int]:
    """Sorts links so that cards are set aside for fixed colours before gray routes take what is left."""
    return options[0].color is None, extra, len(options), -options[0].length


@lru_cache(maxsize=64)
def _costs(seat_graph: SeatGraph, weights: Weights) -> tuple[list[float], list[float]]:
    """Link costs that favour long, well-paid routes, and costs that save trains."""

    def delay(route: Route) -> float:
        return route.tunnel * weights.turns_per_tunnel + route.locomotives * weights.turns_per_locomotive / 2

    def sights(route: Route) -> float:
        """A way passes through a city by two routes, so each earns half."""
        graph = seat_graph.graph
        new = [city for city in (route.a, route.b) if not seat_graph.cities >> graph.numbers[city] & 1]
        return sum([graph.board.cities[city].attraction for city in new]) / 2

    def scenic(route: Route) -> float:
        # A mountain's train needs no card and no turn, and earns about what any other would.
        earned = route.points - MOUNTAIN_POINTS * route.mountains + sights(route)
        forgone = max(0.0, weights.train_price * route.length - earned)
        return forgone + weights.claim_price + weights.turn * delay(route)

    def direct(route: Route) -> float:
        return 2 * route.trains + 1 + delay(route)

    return seat_graph.costs(scenic, weights.station_price), seat_graph.costs(direct, weights.station_price)


@lru_cache(maxsize=256)
def _visiting_order(graph: Graph, cities: tuple[int, ...]) -> list[int]:
    """A short line through the cities, by cheapest insertion."""
    order: list[int] = []
    for city in cities:
        lines = [[*order[:index], city, *order[index:]] for index in range(len(order) + 1)]
        order = min(lines, key=lambda line: sum([graph.spans[a][b] for a, b in pairwise(line)]))
    return order


def _on_loops(graph: Graph, links: int) -> int:
    """The links that lie on a loop: each link that closes one marks the forest's way between its ends."""
    root_ways: dict[int, int] = {}
    looped = 0
    for start in bits_in(graph.cities_on(links)):
        if start in root_ways:
            continue
        root_ways[start] = 0
        stack = [start]
        while stack:
            city = stack.pop()
            for onward, link in graph.exits[city]:
                if links >> link & 1:
                    links ^= 1 << link
                    if onward in root_ways:
                        looped |= root_ways[city] ^ root_ways[onward] | 1 << link
                    else:
                        root_ways[onward] = root_ways[city] | 1 << link
                        stack.append(onward)
    return looped
