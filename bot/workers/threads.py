"""Threads for short work, which are abandoned if it hangs."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

_T = TypeVar("_T")


class Threads:
    """A thread cannot be stopped. One that hung in a pool would keep its place, and the bot from exiting."""

    def __init__(self, most: int, patience: float) -> None:
        self._room = asyncio.Semaphore(most)
        self._patience = patience

    async def run(self, work: Callable[[], _T]) -> _T:
        """Raises `TimeoutError` once `work` has run for `patience` seconds."""
        outcome: Future[_T] = Future()
        async with self._room, asyncio.timeout(self._patience):
            threading.Thread(target=_fulfil, args=(outcome, work), daemon=True).start()
            return await asyncio.wrap_future(outcome)


def _fulfil(outcome: Future[_T], work: Callable[[], _T]) -> None:
    if outcome.set_running_or_notify_cancel():
        try:
            outcome.set_result(work())
        except StopIteration as fault:
            # An asyncio future refuses this one, and would never finish.
            outcome.set_exception(RuntimeError().with_traceback(fault.__traceback__))
        except Exception as fault:
            outcome.set_exception(fault)
