"""Tables of three or more. No matching solves this, so players are swapped for as long as it helps."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, combinations

from bot.tournaments.pairing.history import History, Seating

_REPEAT = 10**9
"""Outweighs any gap in points."""
_GAP = 10


def grouped(points: Mapping[int, int], sizes: Sequence[int], history: History) -> list[Seating]:
    """`points` is by entrant, best first."""
    order = list(points)

    def cost(one: int, other: int) -> int:
        # Those who have yet to start are kept apart, so that more of them can.
        both_due_to_start = 1 if history.starts[one] == history.starts[other] else 0
        gap = (points[one] - points[other]) ** 2
        return _REPEAT * history.meetings[one, other] ** 2 + _GAP * gap + both_due_to_start

    costs = {one: {other: 0 if one == other else cost(one, other) for other in order} for one in order}
    tables = [order[end - size : end] for size, end in zip(sizes, accumulate(sizes), strict=True)]
    while sum(_swap(upper, lower, costs) for upper, lower in combinations(tables, 2)):
        pass
    return [tuple(table) for table in tables]


def _swap(upper: list[int], lower: list[int], costs: Mapping[int, Mapping[int, int]]) -> bool:
    """Make the one exchange between two tables that saves most, if any does."""

    def saving(entrant: int, leaves: list[int], joins: list[int]) -> int:
        own = costs[entrant].__getitem__
        return sum(map(own, leaves)) - sum(map(own, joins))

    going_up = [saving(entrant, lower, upper) for entrant in lower]
    best, exchange = 0, None
    for high, one in enumerate(upper):
        going_down = saving(one, upper, lower)
        for low, other in enumerate(lower):
            # Each was counted as joining the other, who has left.
            if (saved := going_down + going_up[low] + 2 * costs[one][other]) > best:
                best, exchange = saved, (high, low)
    if exchange is None:
        return False
    high, low = exchange
    upper[high], lower[low] = lower[low], upper[high]
    return True
