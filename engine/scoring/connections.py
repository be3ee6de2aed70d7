"""Questions about a set of routes: what it joins, what it joins twice, and its longest path."""

from collections.abc import Iterable, Sequence
from heapq import heappop, heappush

from engine.bits import bits_in
from engine.boards.board import Route


def groups(routes: Iterable[Route]) -> dict[str, str]:
    """For each city touched, one city that stands for all those joined to it."""
    members: dict[str, list[str]] = {}
    for route in routes:
        first, second = members.setdefault(route.a, [route.a]), members.setdefault(route.b, [route.b])
        if first is not second:
            first += second
            for city in second:
                members[city] = first
    return {city: group[0] for city, group in members.items()}


def loop_groups(routes: Sequence[Route]) -> dict[str, str]:
    """Like `groups`, for cities joined by two paths that share no route."""

    def on_a_loop(route: Route) -> bool:
        rest = groups(other for other in routes if other is not route)
        return route.a in rest and rest[route.a] == rest.get(route.b)

    return groups(filter(on_a_loop, routes))


def longest_path(routes: Sequence[Route]) -> tuple[Route, ...]:
    """The longest continuous path, in the order travelled. It may revisit cities but no route.

    A connected set of routes is one path exactly when at most two of its cities have an odd number of them
    (Euler). So instead of walking every path, take the heaviest candidate set and, until it is one, pick an
    odd city and branch: the path ends there, or one of its routes goes unused.
    """
    at: dict[str, int] = {}
    for index, route in enumerate(routes):
        for city in (route.a, route.b):
            at[city] = at.get(city, 0) | 1 << index
    touching = [at[route.a] | at[route.b] for route in routes]
    city_bit = {city: 1 << number for number, city in enumerate(at)}
    endpoints = [city_bit[route.a] | city_bit[route.b] for route in routes]
    # Each entry: minus the most it could yield, the set of routes, and the cities chosen as ends.
    candidates: list[tuple[int, int, tuple[str, ...]]] = []
    seen: set[tuple[int, tuple[str, ...]]] = set()

    def odd_cities(mask: int) -> list[str]:
        return [city for city, here in at.items() if (here & mask).bit_count() & 1]

    def consider(mask: int, ends: tuple[str, ...]) -> None:
        while mask:
            part, grown, weight, odd = 0, mask & -mask, 0, 0
            while fresh := grown & ~part:
                part = grown
                for index in bits_in(fresh):
                    grown |= touching[index] & mask
                    weight += routes[index].length
                    odd ^= endpoints[index]
            mask ^= part
            if (part, ends) not in seen and all(at[end] & part for end in ends):
                seen.add((part, ends))
                # Dropping a route evens out two cities at most, and costs a train at least.
                heappush(candidates, (max(0, odd.bit_count() // 2 - 1) - weight, part, ends))

    consider((1 << len(routes)) - 1, ())
    while candidates:
        _, mask, ends = heappop(candidates)
        odd = odd_cities(mask)
        if len(odd) <= 2:
            chosen = [routes[index] for index in bits_in(mask)]
            return _walk(chosen, odd[0] if odd else chosen[0].a)
        city = min((c for c in odd if c not in ends), key=lambda c: (at[c] & mask).bit_count())
        if len(ends) < 2:
            consider(mask, tuple(sorted((*ends, city))))
        for index in bits_in(at[city] & mask):
            consider(mask ^ 1 << index, ends)
    return ()


def _walk(unused: list[Route], start: str) -> tuple[Route, ...]:
    """Put routes that form one path in order (Hierholzer)."""
    stack: list[tuple[str, Route | None]] = [(start, None)]
    path: list[Route] = []
    while stack:
        city, arrived_by = stack[-1]
        if onward := next((route for route in unused if city in (route.a, route.b)), None):
            unused.remove(onward)
            stack.append((onward.other(city), onward))
        else:
            stack.pop()
            if arrived_by:
                path.append(arrived_by)
    return tuple(path)
