"""Draws pictures off the event loop, those that someone is waiting for first."""

import asyncio
from collections import deque
from functools import partial

from bot.chat.screen import Painting
from bot.tables.workers import Workers
from render import Picture

# Below the event loop, so that acknowledgements never wait for a picture.
_NICENESS = 5


class Painters:
    def __init__(self, processes: int = 0) -> None:
        """With no processes, threads draw. Pillow's encoder then stalls the event loop for each picture."""
        self._workers = Workers(processes, _NICENESS) if processes else None
        # One picture in hand and one ready for each, so that none idles and the rest can be overtaken.
        self._free = 2 * max(1, processes)
        self._urgent: deque[asyncio.Future[None]] = deque()
        self._others: deque[asyncio.Future[None]] = deque()

    async def paint(self, painting: Painting, *, urgent: bool) -> Picture:
        await self._wait_for_room(self._urgent if urgent else self._others)
        try:
            # A closure cannot be sent to another process.
            workers = self._workers if isinstance(painting, partial) else None
            return await (workers.run(painting) if workers else asyncio.to_thread(painting))
        finally:
            self._make_room()

    def close(self) -> None:
        if self._workers:
            self._workers.close()

    async def _wait_for_room(self, line: deque[asyncio.Future[None]]) -> None:
        if self._free:
            self._free -= 1
            return
        line.append(turn := asyncio.get_running_loop().create_future())
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._make_room()
            raise

    def _make_room(self) -> None:
        while line := self._urgent or self._others:
            if not (turn := line.popleft()).cancelled():
                turn.set_result(None)
                return
        self._free += 1
