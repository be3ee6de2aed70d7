"""Background tasks that can be waited for, and locks that exist only while in use."""

import asyncio
import logging
from collections.abc import Coroutine, Hashable
from typing import Any
from weakref import WeakValueDictionary

log = logging.getLogger(__name__)


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[object]] = set()

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        self._adopt(asyncio.create_task(work))

    def adopt_current(self) -> None:
        """Count the running task among those that `drain` waits for."""
        if task := asyncio.current_task():
            self._adopt(task)

    def _adopt(self, task: asyncio.Task[object]) -> None:
        self._running.add(task)
        task.add_done_callback(self._done)

    async def drain(self, patience: float | None = None) -> None:
        """Wait for every task, and those they start. After `patience` seconds, cancel what is left."""
        try:
            async with asyncio.timeout(patience):
                while self._running:
                    await asyncio.wait(self._running)
        except TimeoutError:
            for task in self._running:
                task.cancel()
            await asyncio.gather(*self._running, return_exceptions=True)

    def _done(self, task: asyncio.Task[object]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (fault := task.exception()):
            log.error("A background task failed", exc_info=fault)


class Locks:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())
