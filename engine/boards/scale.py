"""How many seats and trains a board has room for, and how far apart its cities are."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Sequence

from engine.boards.board import Rules
from engine.boards.design import Link

CLASSIC = Rules()
# With more of the track spoken for, the last routes stop fitting anyone's trains and the game ends in passes.
_SHARE_OF_TRACK = 0.7
_FEWEST_TRAINS = 3
_TRAINS_WORTH_A_SEAT = 10


def trains_for(links: Sequence[Link], seats: int, doubles_from: int = CLASSIC.doubles_from) -> int:
    """The most that each player can have, at every table size up to `seats`. No route is out of reach."""
    single = {frozenset((link.a, link.b)): link.trains for link in sorted(links, key=lambda k: -k.trains)}
    room = min(
        (spaces(links) if players >= doubles_from else sum(single.values())) / players
        for players in range(2, seats + 1)
    )
    longest = max((link.trains for link in links), default=0)
    return max(_FEWEST_TRAINS, longest, min(CLASSIC.trains, int(_SHARE_OF_TRACK * room)))


def seats_for(links: Sequence[Link], tickets: int, longest_ticket: int) -> int:
    """The most players who each get three tickets, and trains enough for any one of them."""
    needed = min(CLASSIC.trains, max(_TRAINS_WORTH_A_SEAT, longest_ticket))
    sizes = range(3, CLASSIC.max_players + 1)
    return max((n for n in sizes if tickets >= 3 * n and trains_for(links, n) >= needed), default=2)


def spaces(links: Iterable[Link]) -> int:
    return sum(link.trains for link in links)


class Distances:
    """The fewest trains between cities."""

    def __init__(self, links: Iterable[Link]) -> None:
        self._next: defaultdict[str, list[tuple[str, int]]] = defaultdict(list)
        for link in links:
            self._next[link.a].append((link.b, link.trains))
            self._next[link.b].append((link.a, link.trains))

    def between(self, starts: Iterable[str], ends: Sequence[str]) -> int | None:
        queue, seen = sorted((0, city) for city in starts), set()
        while queue:
            trains, city = heapq.heappop(queue)
            if city in ends:
                return trains
            if city not in seen:
                seen.add(city)
                for other, length in self._next[city]:
                    heapq.heappush(queue, (trains + length, other))
        return None
