"""Processes that do heavy work for the event loop, which a thread would slow by holding the interpreter."""

import asyncio
import copyreg
import io
import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache
from typing import TypeVar

from engine.board import Board, Route
from engine.catalog import board_names, load_board

_T = TypeVar("_T")


class Workers:
    """Each starts when it is first needed, and ends with the bot, however the bot ends."""

    def __init__(self, most: int, niceness: int) -> None:
        self._most = most
        self._niceness = niceness
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, work: Callable[[], _T]) -> _T:
        """`work` is a `partial` of a module's function. If its worker dies, a new one tries once more."""
        packed = _dumps(work)
        try:
            answer = await self._ask(packed)
        except BrokenExecutor:
            answer = await self._ask(packed)
        outcome: _T = pickle.loads(answer)
        return outcome

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    async def _ask(self, packed: bytes) -> bytes:
        pool = self._pool = self._pool or ProcessPoolExecutor(
            self._most, multiprocessing.get_context("spawn"), _become_worker, (self._niceness,)
        )
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, _do, packed)
        except BrokenExecutor:
            if self._pool is pool:
                self.close()
            raise


def _become_worker(niceness: int) -> None:
    # Ctrl-C reaches the whole group, and the bot needs its workers to finish the moves in flight.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _do(packed: bytes) -> bytes:
    return _dumps(pickle.loads(packed)())


def _dumps(value: object) -> bytes:
    """Boards and routes compare by identity, so they cross between processes by name."""
    buffer = io.BytesIO()
    pickler = pickle.Pickler(buffer, pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = copyreg.dispatch_table | {
        Board: lambda board: (load_board, (board.key,)),
        Route: lambda route: (_route, (_board_of(route), route.key)),
    }
    pickler.dump(value)
    return buffer.getvalue()


@cache
def _board_of(route: Route) -> str:
    return next(name for name in board_names() if load_board(name).route_by_key.get(route.key) is route)


def _route(board: str, key: str) -> Route:
    return load_board(board).route_by_key[key]
