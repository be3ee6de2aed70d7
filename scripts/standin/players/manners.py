"""How the stand-in's people behave, and when they may begin a turn."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field


class Turnstile:
    """While it is closed, people finish the turn that they are in and begin no other."""

    def __init__(self) -> None:
        self.inside = 0
        self._is_open = True
        self._line: deque[asyncio.Future[None]] = deque()

    def open(self) -> None:
        self._is_open = True
        while self._line:
            self.admit_one()

    def close(self) -> None:
        self._is_open = False

    def admit_one(self) -> None:
        while self._line:
            if not (waiting := self._line.popleft()).cancelled():
                waiting.set_result(None)
                return

    @asynccontextmanager
    async def passing(self) -> AsyncIterator[None]:
        if not self._is_open:
            self._line.append(waiting := asyncio.get_running_loop().create_future())
            await waiting
        self.inside += 1
        try:
            yield
        finally:
            self.inside -= 1


@dataclass(frozen=True)
class Manners:
    think: float = 0
    """The mean seconds between a notice and the first tap."""
    patience: float = 5
    """Seconds to wait for an answer before tapping again."""
    burst_rate: float = 0
    """How often a move is tapped several times at once, along with other moves."""
    errand_rate: float = 0
    """How often a turn is followed by an undo, a queued move, an absence or a substitute."""
    waits_for_board: bool = False
    """Whether they move only once the channel has shown the last turn, so that no board can be skipped."""
    turnstile: Turnstile = field(default_factory=Turnstile)
