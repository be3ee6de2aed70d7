"""Tables of two, as a matching of least cost."""

from collections.abc import Iterable, Mapping
from itertools import combinations

from bot.tournaments.pairing.history import History, Seating
from bot.tournaments.pairing.round_robin import rounds_of

_BYE = -1
_NEIGHBOURS = 12
# Each outweighs all that a whole round can total of those below it.
_SECOND_BYE = 10**16
_REPEAT = 10**12
_GAP = 10**3


def paired(points: Mapping[int, int], history: History, rounds: int) -> list[Seating]:
    """`points` is by entrant, best first. Nobody meets again, or has a second bye, if there is a way."""
    order, lowest = list(points), min(points.values())

    def cost(table: Seating) -> int:
        if len(table) == 1:
            (entrant,) = table
            below = len(order) - order.index(entrant)
            return _SECOND_BYE * history.byes[entrant] + _GAP * (points[entrant] - lowest) ** 2 + below
        one, other = table
        both_due_to_start = 2 if history.starts[one] == history.starts[other] else 0
        gap = (points[one] - points[other]) ** 2
        return _REPEAT * history.meetings[one, other] + _GAP * gap + both_due_to_start

    def is_fresh(tables: list[Seating]) -> bool:
        return sum(map(len, tables)) == len(order) and all(cost(table) < _REPEAT for table in tables)

    # Past half as many rounds as players, free choices can leave a later round with no way to avoid a repeat.
    if 2 * rounds > len(order) and (planned := list(filter(is_fresh, rounds_of(sorted(order))))):
        return min(planned, key=lambda tables: sum(map(cost, tables)))
    byes: list[Seating] = [(entrant,) for entrant in order] if len(order) % 2 else []
    # The matching's time grows with the pairs that it is offered, and near neighbours nearly always do.
    near: list[Seating] = []
    for position, one in enumerate(order):
        unmet = [other for other in order[position + 1 :] if not history.meetings[one, other]]
        near += [(one, other) for other in unmet[:_NEIGHBOURS]]
    tables = _cheapest((table, cost(table)) for table in (*near, *byes))
    if is_fresh(tables):
        return tables
    return _cheapest((table, cost(table)) for table in (*combinations(order, 2), *byes))


def _cheapest(costs: Iterable[tuple[Seating, int]]) -> list[Seating]:
    import networkx

    graph: networkx.Graph[int] = networkx.Graph()
    for table, cost in costs:
        graph.add_edge(table[0], table[1] if len(table) == 2 else _BYE, weight=cost)
    matching = networkx.min_weight_matching(graph)
    return sorted(tuple(sorted(each for each in pair if each != _BYE)) for pair in matching)
