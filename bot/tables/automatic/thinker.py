"""Runs automatic players off the event loop, with a time limit: in a thread if quick, else in a process."""

import asyncio
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from bot.workers.faults import WorkerError
from bot.workers.pool import Workers
from bot.workers.threads import Threads
from engine.actions import Action
from engine.ai import PLAYERS, choose
from engine.ai.simulation.runtime import load_kernel
from engine.events import Event
from engine.views import SeatView

QUEUE = "queue"
"""What plays a person's queued turns, beside the computer's levels."""

_PATIENCE = 20
_THREADS = 4
IDLE_SECONDS = 600.0
"""After this long without a question the processes end, which gives back the memory that `hard` needs."""
_T = TypeVar("_T")


class Thinker:
    def __init__(self) -> None:
        self.workers = _new_workers()
        self._asking = 0
        self._idle: asyncio.TimerHandle | None = None
        self._warming: asyncio.Task[None] | None = None
        self._threads = Threads(_THREADS, _PATIENCE)
        self._needs_process = {name for name, player in PLAYERS.items() if player.slow}

    async def choose(
        self, level: str, view: SeatView, history: Sequence[Event], seed: int, *, new_tickets: bool
    ) -> Action:
        return await self.think(level, partial(choose, level, view, history, seed, new_tickets=new_tickets))

    def expect(self, levels: Iterable[str]) -> None:
        """Get a process ready if any of `levels` needs one, so that its first move does not wait."""
        slow = any(level in PLAYERS and PLAYERS[level].slow for level in levels)
        if slow and self._warming is None:
            self._warming = asyncio.create_task(self._warm_up())

    def close(self) -> None:
        if self._warming:
            self._warming.cancel()
        self._stop_idling()
        self.workers.close()

    async def think(self, player: str, question: Callable[[], _T]) -> _T:
        """`question` is a `partial` of a module's function, as it may go to another process."""
        if player in self._needs_process:
            if self._warming and not self._warming.done():
                # Or a second process would start, and do the same loading again.
                await asyncio.wait([self._warming])
            return await self._in_a_process(question)
        try:
            return await self._threads.run(question)
        except TimeoutError:
            # That thread is lost. If it hangs again, let it be somewhere that can be killed.
            self._needs_process.add(player)
            raise WorkerError(f"no answer in {_PATIENCE:g} s") from None

    async def _warm_up(self) -> None:
        # The move itself will meet the same fault, and report it.
        with suppress(WorkerError):
            await self._in_a_process(load_kernel)

    async def _in_a_process(self, question: Callable[[], _T]) -> _T:
        self._stop_idling()
        self._asking += 1
        try:
            return await self.workers.run(question)
        finally:
            self._asking -= 1
            if not self._asking:
                self._idle = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._rest)

    def _stop_idling(self) -> None:
        if self._idle:
            self._idle.cancel()

    def _rest(self) -> None:
        idle, self.workers = self.workers, _new_workers()
        self._warming = None
        idle.close()


def _new_workers() -> Workers:
    return Workers(max(1, min(4, (os.cpu_count() or 1) - 1)), niceness=10, patience=_PATIENCE)
