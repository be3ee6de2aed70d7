"""What pairing needs to know of the matches so far, and the turn order that evens them out."""

from collections import Counter
from collections.abc import Iterable
from itertools import permutations

from bot.tournaments.model import Match

Seating = tuple[int, ...]
"""Entrants in turn order. One alone has a bye."""


class History:
    def __init__(self, matches: Iterable[Match]) -> None:
        self.meetings: Counter[tuple[int, int]] = Counter()
        """Under both orders of each pair."""
        self.byes: Counter[int] = Counter()
        self.starts: Counter[int] = Counter()
        self._lateness: Counter[int] = Counter()
        for match in matches:
            self.add(match.entrants)

    def add(self, seating: Seating) -> None:
        if len(seating) == 1:
            self.byes[seating[0]] += 1
            return
        for first, second in permutations(seating, 2):
            self.meetings[first, second] += 1
        self.starts[seating[0]] += 1
        for seat, entrant in enumerate(seating):
            self._lateness[entrant] += 2 * seat - (len(seating) - 1)

    def in_turn_order(self, entrants: Iterable[int]) -> Seating:
        """Whoever has started least starts. The rest go earlier the later they have sat so far."""
        by_lateness = sorted(entrants, key=lambda entrant: (-self._lateness[entrant], entrant))
        first = min(by_lateness, key=self.starts.__getitem__)
        return first, *(entrant for entrant in by_lateness if entrant != first)
