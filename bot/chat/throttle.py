"""Limits how fast one person can tap."""

import time
from collections.abc import Callable

TAPS_PER_SECOND = 10
BURST = 40
_MOST_TRACKED = 10_000


class Throttle:
    """A leaky bucket per person. It guards the process, so it runs on the processor's clock."""

    def __init__(self, now: Callable[[], float] = time.perf_counter) -> None:
        self._now = now
        self._drained_at: dict[int, float] = {}

    def allow(self, user: int) -> bool:
        now = self._now()
        drained_at = max(now, self._drained_at.get(user, now)) + 1 / TAPS_PER_SECOND
        if drained_at - now > (BURST + 0.5) / TAPS_PER_SECOND:
            return False
        if len(self._drained_at) >= _MOST_TRACKED:
            self._drained_at = {each: at for each, at in self._drained_at.items() if at > now}
        self._drained_at[user] = drained_at
        return True

    def reset(self, user: int) -> None:
        """Taps that led to a move were play, however fast."""
        self._drained_at.pop(user, None)
