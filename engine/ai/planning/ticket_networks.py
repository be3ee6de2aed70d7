"""Rival ways to complete a seat's tickets, found without looking at its cards."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Final

from engine.ai.planning.graph import FAR, Atlas, Goal, Search, Trail, mask_of, members
from engine.ai.planning.seat_graph import Survey, points_within
from engine.ai.weights import Weights
from engine.boards.board import Deck, Route, Ticket

_DROPS: Final = 4
"""How many tickets are each tried as the one to give up."""


class Network:
    """The links to claim and the stations to build for some of the tickets."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.links = 0
        self.serves: dict[int, Ticket] = {}
        """For each link to claim or borrow, the first ticket that wanted it."""
        self.borrowed: list[int] = []
        self.stations: list[tuple[int, int]] = []
        """Each new station's city, and the link it borrows."""
        self.trains = 0
        self.most_trains = survey.trains
        self.cost = 0.0
        self.gain = 0.0
        """The points it adds to the tickets and their bonuses."""
        self.order: list[int] = []
        """The links to claim, those with the least choice of colour first."""
        self.trail = survey.trail
        self._tails: dict[int, Trail] = {}

    def join(self, goal: Goal, costs: list[float]) -> bool:
        """Add a ticket's cheapest way if trains and stations allow. Its links become free in `costs`."""
        one_target = len(goal.targets) == 1
        for _ in range(3):
            search = Search(self.survey.atlas, costs, goal.origins, goal.target_mask if one_target else 0)
            distance = search.distance
            ranked = sorted([(distance[city] - value, city) for city, value in goal.targets])
            ways = [search.way_to(city) for _, city in ranked if distance[city] < FAR]
            way = next((way for way in ways if self._fits(way)), None)
            if way is None:
                return False
            if self.add(way, goal.ticket, costs):
                return True
            costs[self._to_borrow(way)[-1]] = FAR
        return False

    def add(self, way: list[int], ticket: Ticket, costs: list[float]) -> bool:
        survey = self.survey
        if not self._fits(way):
            return False
        if loans := self._to_borrow(way):
            stations = survey.new_stations(self.borrowed + loans)
            if stations is None:
                return False
            self.borrowed, self.stations = self.borrowed + loans, stations
        for link in way:
            if link not in self.serves and not survey.own >> link & 1:
                self.serves[link] = ticket
                self.cost += costs[link]
                costs[link] = 0.0
                if survey.options[link]:
                    self.links |= 1 << link
                    self.trains += survey.lengths[link]
        return True

    def copy(self) -> "Network":
        twin = Network(self.survey)
        twin.links, twin.trains, twin.cost = self.links, self.trains, self.cost
        twin.serves, twin.borrowed, twin.stations = dict(self.serves), self.borrowed, self.stations
        return twin

    def parts(self) -> list[int]:
        return self.survey.atlas.parts(self.survey.own | self.links | mask_of(self.borrowed))

    def tail(self, city: int) -> Trail:
        """The track that the trail would gain by reaching `city`."""
        if city not in self._tails:
            survey = self.survey
            unused = (survey.own | self.links) ^ self.trail.links
            self._tails[city] = survey.atlas.trail_from(city, unused, survey.lengths)
        return self._tails[city]

    def _fits(self, way: list[int]) -> bool:
        survey, trains = self.survey, self.trains
        for link in way:
            if survey.options[link] and link not in self.serves:
                trains += survey.lengths[link]
        return trains <= self.most_trains

    def _to_borrow(self, way: list[int]) -> list[int]:
        survey = self.survey
        return [k for k in way if k in survey.lendable and not survey.options[k] and k not in self.serves]


class _Finder:
    """Collects the distinct networks for one set of tickets."""

    def __init__(self, survey: Survey, tickets: Sequence[Ticket], deck: Deck, weights: Weights) -> None:
        self.survey, self.deck, self.weights = survey, deck, weights
        self.held = sorted(map(survey.atlas.goal, tickets), key=lambda goal: -goal.ticket.points)
        self.scored = [survey.scored(goal) for goal in self.held]
        self.goals = [g for g, now in zip(self.held, self.scored, strict=True) if now < g.ticket.points]
        self.scenic, self.direct = _costs(survey, weights)
        self.found: dict[tuple[int, int], Network] = {}

    def joined(self, goals: Sequence[Goal], costs: list[float], without: int = -1) -> Network:
        network, costs = Network(self.survey), costs.copy()
        if without >= 0:
            costs[without] = FAR
        for goal in goals:
            network.join(goal, costs)
        return self.keep(network)

    def tour(self) -> None:
        """One unbranched line through every ticket's cities, for the longest path."""
        atlas = self.survey.atlas
        plain = [goal for goal in self.goals if len(goal.targets) == 1]
        stops = {city: goal.ticket for goal in plain for city in (goal.origins[0], goal.targets[0][0])}
        network, costs = Network(self.survey), self.scenic.copy()
        for here, there in pairwise(_visiting_order(atlas, tuple(stops))):
            search = Search(atlas, costs, [here], 1 << there)
            way = search.way_to(there)
            if search.found < 0 or not network.add(way, stops[there], costs):
                return
            for link in way:
                costs[link] = FAR
        for link in members(self.survey.own | mask_of(network.serves)):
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
        survey, deck, weights = self.survey, self.deck, self.weights
        parts = network.parts()
        for goal, now in zip(self.held, self.scored, strict=True):
            if now < goal.ticket.points:
                then = points_within(goal, parts)
                network.gain += then - now + (then > 0 > now) * deck.most_tickets * weights.most_tickets
        if deck.mandala:
            looped = survey.atlas.parts(_on_loops(survey.atlas, survey.own | network.links))
            if mandalas := sum([points_within(goal, looped) > 0 for goal in self.held]):
                network.gain += weights.mandala * deck.mandala[min(mandalas, len(deck.mandala)) - 1]
        network.order = sorted(members(network.links), key=lambda link: choice_of_color(survey.options[link]))
        if network.links:
            network.trail = survey.atlas.long_trail(survey.own | network.links, survey.lengths)
        return network

    def _second_way(self, network: Network, goal: Goal, costs: list[float]) -> list[int]:
        atlas, built = self.survey.atlas, self.survey.own | network.links
        inside = [1.0 if built >> link & 1 else FAR for link in range(len(costs))]
        first = Search(atlas, inside, goal.origins, goal.target_mask)
        if first.found < 0:
            return []
        costs = costs.copy()
        for link in first.way_to(first.found):
            costs[link] = FAR
        second = Search(atlas, costs, goal.origins, 1 << first.found)
        return second.way_to(second.found) if second.found >= 0 else []


@lru_cache(maxsize=256)
def networks(survey: Survey, tickets: tuple[Ticket, ...], deck: Deck, weights: Weights) -> list[Network]:
    """The main ways, each with a ticket given up, and the best way round each link in case it is lost."""
    finder = _Finder(survey, tickets, deck, weights)
    goals = finder.goals
    nothing = finder.keep(Network(survey))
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


def quick_networks(survey: Survey, tickets: Sequence[Ticket], deck: Deck, weights: Weights) -> list[Network]:
    """Few enough to find for every way of choosing from an offer."""
    finder = _Finder(survey, tickets, deck, weights)
    finder.keep(Network(survey))
    finder.joined(finder.goals, finder.scenic)
    direct = finder.joined(finder.goals, finder.direct)
    if len(survey.parts) and len(finder.goals) > 1:
        finder.joined(finder.goals[::-1], finder.direct)
    if deck.mandala and len(tickets) < 8:
        finder.close_loops(direct, finder.direct)
    return list(finder.found.values())


def choice_of_color(options: Sequence[Route], extra: bool = False) -> tuple[bool, bool, int, int]:
    """Sorts links so that cards are set aside for fixed colours before gray routes take what is left."""
    return options[0].color is None, extra, len(options), -options[0].length


@lru_cache(maxsize=64)
def _costs(survey: Survey, weights: Weights) -> tuple[list[float], list[float]]:
    """Link costs that favour long, well-paid routes, and costs that save trains."""

    def delay(route: Route) -> float:
        return route.tunnel * weights.turns_per_tunnel + route.locomotives * weights.turns_per_locomotive / 2

    def scenic(route: Route) -> float:
        forgone = max(0.0, weights.train_price * route.length - route.points)
        return forgone + weights.claim_price + weights.turn * delay(route)

    def direct(route: Route) -> float:
        return 2 * route.length + 1 + delay(route)

    return survey.costs(scenic, weights.station_price), survey.costs(direct, weights.station_price)


@lru_cache(maxsize=256)
def _visiting_order(atlas: Atlas, cities: tuple[int, ...]) -> list[int]:
    """A short line through the cities, by cheapest insertion."""
    order: list[int] = []
    for city in cities:
        lines = [[*order[:place], city, *order[place:]] for place in range(len(order) + 1)]
        order = min(lines, key=lambda line: sum([atlas.spans[a][b] for a, b in pairwise(line)]))
    return order


def _on_loops(atlas: Atlas, links: int) -> int:
    """The links that lie on a loop: each link that closes one marks the forest's way between its ends."""
    root_ways: dict[int, int] = {}
    looped = 0
    for start in members(atlas.cities_on(links)):
        if start in root_ways:
            continue
        root_ways[start] = 0
        stack = [start]
        while stack:
            city = stack.pop()
            for onward, link in atlas.exits[city]:
                if links >> link & 1:
                    links ^= 1 << link
                    if onward in root_ways:
                        looped |= root_ways[city] ^ root_ways[onward] | 1 << link
                    else:
                        root_ways[onward] = root_ways[city] | 1 << link
                        stack.append(onward)
    return looped
