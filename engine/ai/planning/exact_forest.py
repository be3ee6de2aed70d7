"""The very cheapest links that join a few tickets."""

from collections.abc import Sequence
from operator import add

from engine.ai.planning.graph import FAR, Goal, Search
from engine.ai.planning.seat_graph import SeatGraph
from engine.bits import bits_in, mask_of


def ends_of(seat_graph: SeatGraph, goals: Sequence[Goal]) -> list[int]:
    """The distinct places to reach, each a set of cities. Those on one stretch of own track are one place."""
    places = (cities for goal in goals for cities in (mask_of(goal.origins), goal.target_mask))
    return list(dict.fromkeys(cities | sum(p for p in seat_graph.parts if p & cities) for cities in places))


def exact_links(seat_graph: SeatGraph, goals: Sequence[Goal], costs: list[float]) -> int:
    """The cheapest forest: the best way to share the tickets out among trees (Dreyfus and Wagner)."""
    ends = ends_of(seat_graph, goals)
    trees = _Trees(seat_graph, ends, costs)
    wants = [mask_of(map(ends.index, ends_of(seat_graph, [goal]))) for goal in goals]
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

    def __init__(self, seat_graph: SeatGraph, ends: list[int], costs: list[float]) -> None:
        self.graph, self.costs = seat_graph.graph, costs
        self.searches = {1 << k: Search(self.graph, costs, bits_in(end)) for k, end in enumerate(ends)}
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
            self.searches[subset] = Search(self.graph, self.costs, range(len(spent)), spent=spent)
        return self.searches[subset]

    def _trace(self, subset: int, city: int) -> list[int]:
        way = self._from(subset).way_to(city)
        for link in way:
            city = sum(self.graph.ends[link]) - city
        if halves := _halves(subset):
            fork = min(halves, key=lambda pair: sum(self._from(half).distance[city] for half in pair))
            way += self._trace(fork[0], city) + self._trace(fork[1], city)
        return way


def _split_last(subset: int) -> tuple[int, int]:
    last = 1 << subset.bit_length() - 1
    return last, subset ^ last


def _halves(subset: int) -> list[tuple[int, int]]:
    return [(part, subset ^ part) for part in range(1, subset) if part & subset == part < subset ^ part]
