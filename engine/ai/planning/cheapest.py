"""The network that joins a set of tickets with the fewest trains: the plan shown to people."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from operator import add

from engine.ai.planning.graph import FAR, Goal, Search, mask_of, members
from engine.ai.planning.seat_graph import Survey, by_trains, points_within
from engine.ai.planning.ticket_networks import Network
from engine.boards.board import Ticket

_EXACT_ENDS = 6
"""The exact search triples with each further place to reach, so past this many it only seeds the rest."""
_REROUTED = 5
_STATION_TRAINS = (4.0, 0.5)
"""The track a station must save: first a fair trade, then any at all."""
_ALMOST_FREE = 0.001


@lru_cache(maxsize=256)
def cheapest_network(survey: Survey, tickets: tuple[Ticket, ...]) -> Network:
    """Joins every ticket that can be joined, even if together they take more trains than are left.

    It builds a station only to save a ticket that is cut off or that the trains cannot otherwise reach.
    """
    goals = [_any_target(survey.atlas.goal(ticket)) for ticket in sorted(tickets, key=lambda t: -t.points)]
    goals = [goal for goal in goals if survey.scored(survey.atlas.goal(goal.ticket)) < 0]
    costs = survey.costs(by_trains)
    in_reach = [goal for goal in goals if Network(survey).join(goal, costs.copy())]
    network = _fewest_trains(survey, in_reach, costs)
    for price in _STATION_TRAINS if survey.stations_left else ():
        with_stations = survey.costs(by_trains, price)
        if network.trains > survey.trains:
            shorter = _joined(survey, in_reach, with_stations)
            if shorter.trains <= survey.trains and _made(shorter, in_reach) >= _made(network, in_reach):
                network = shorter
        for link in network.serves:
            with_stations[link] = 0.0
        for goal in goals:
            if not _made(network, [goal]) and Network(survey).join(goal, survey.costs(by_trains, price)):
                network.join(goal, with_stations)
    return network


def _any_target(goal: Goal) -> Goal:
    """The nearest country will do, whatever the others would score."""
    return replace(goal, targets=tuple((city, 1) for city, _ in goal.targets))


def _fewest_trains(survey: Survey, goals: list[Goal], costs: list[float]) -> Network:
    def rank(network: Network) -> tuple[int, int, int]:
        return -_made(network, goals), network.trains, network.links.bit_count()

    exact = len(goals)
    while len(_ends(survey, goals[:exact])) > _EXACT_ENDS:
        exact -= 1
    best = _joined(survey, goals[exact:], costs, goals[:exact], _exact_links(survey, goals[:exact], costs))
    if exact < len(goals) or best.borrowed:
        best = min(best, _joined(survey, goals, costs), _joined(survey, goals[::-1], costs), key=rank)
        for goal in goals[:_REROUTED]:
            others = [other for other in goals if other is not goal]
            best = min(best, _joined(survey, [goal], costs, others, best.links), key=rank)
    return best


def _joined(
    survey: Survey, goals: Sequence[Goal], costs: list[float], settled: Sequence[Goal] = (), along: int = 0
) -> Network:
    """Joins the `settled` tickets along the given links, and then each of `goals` as cheaply as it can."""
    network = Network(survey)
    network.most_trains = int(FAR)
    guided = [_ALMOST_FREE if along >> link & 1 else cost for link, cost in enumerate(costs)]
    for goal in settled:
        network.join(goal, guided)
    costs = [0.0 if link in network.serves else cost for link, cost in enumerate(costs)]
    for goal in goals:
        network.join(goal, costs)
    return network


def _made(network: Network, goals: Sequence[Goal]) -> int:
    parts = network.parts()
    return sum(goal.ticket.points for goal in goals if points_within(goal, parts) > 0)


def _ends(survey: Survey, goals: Sequence[Goal]) -> list[int]:
    """The distinct places to reach, each a set of cities. Those on one stretch of own track are one place."""
    places = (cities for goal in goals for cities in (mask_of(goal.origins), goal.target_mask))
    return list(dict.fromkeys(cities | sum(p for p in survey.parts if p & cities) for cities in places))


def _exact_links(survey: Survey, goals: Sequence[Goal], costs: list[float]) -> int:
    """The cheapest forest: the best way to share the tickets out among trees (Dreyfus and Wagner)."""
    ends = _ends(survey, goals)
    trees = _Trees(survey, ends, costs)
    wants = [mask_of(map(ends.index, _ends(survey, [goal]))) for goal in goals]
    # A ticket with the same two ends as another adds nothing.
    forests: list[list[int]] = [[]]
    for want in dict.fromkeys(wants):
        apart = [[*forest, want] for forest in forests]
        shared = [[*f[:k], f[k] | want, *f[k + 1 :]] for f in forests for k in range(len(f))]
        forests = [list(forest) for forest in dict.fromkeys(tuple(sorted(f)) for f in apart + shared)]
    best = min(forests, key=lambda forest: sum(trees.cost(tree)[0] for tree in forest))
    return mask_of(link for tree in best for link in trees.links(tree))


class _Trees:
    """The cheapest tree for any subset of the places to reach. Subsets are bit masks."""

    def __init__(self, survey: Survey, ends: list[int], costs: list[float]) -> None:
        self.atlas, self.costs = survey.atlas, costs
        self.searches = {1 << k: Search(self.atlas, costs, members(end)) for k, end in enumerate(ends)}
        self.known: dict[int, tuple[float, int]] = {}

    def cost(self, subset: int) -> tuple[float, int]:
        """The cost, and the city where the last place meets the rest."""
        if subset not in self.known:
            last, rest = _split_last(subset)
            totals = list(map(add, self._from(last).distance, self._from(rest or last).distance))
            self.known[subset] = min(totals), totals.index(min(totals))
        return self.known[subset]

    def links(self, subset: int) -> list[int]:
        cost, city = self.cost(subset)
        return [
            link for part in _split_last(subset) if part and cost < FAR for link in self._trace(part, city)
        ]

    def _from(self, subset: int) -> Search:
        """For each city, the cheapest tree that holds it and the subset."""
        if subset not in self.searches:
            forks = [
                list(map(add, self._from(a).distance, self._from(b).distance)) for a, b in _halves(subset)
            ]
            spent = [min(FAR, *costs) for costs in zip(*forks, strict=True)]
            self.searches[subset] = Search(self.atlas, self.costs, range(len(spent)), spent=spent)
        return self.searches[subset]

    def _trace(self, subset: int, city: int) -> list[int]:
        way = self._from(subset).way_to(city)
        for link in way:
            city = sum(self.atlas.ends[link]) - city
        if halves := _halves(subset):
            fork = min(halves, key=lambda pair: sum(self._from(half).distance[city] for half in pair))
            way += self._trace(fork[0], city) + self._trace(fork[1], city)
        return way


def _split_last(subset: int) -> tuple[int, int]:
    last = 1 << subset.bit_length() - 1
    return last, subset ^ last


def _halves(subset: int) -> list[tuple[int, int]]:
    return [(part, subset ^ part) for part in range(1, subset) if part & subset == part < subset ^ part]
