"""Runs computer players off the event loop: quick ones in a thread, slow ones in a process of their own."""

import asyncio
import io
import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any

from engine.actions import Action
from engine.ai import choose
from engine.board import Board, Route
from engine.catalog import load_board
from engine.events import Event
from engine.views import SeatView

_SLOW = frozenset({"hard"})
"""A thread would hold the interpreter lock against every other table for up to a second."""


class Thinker:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def choose(
        self, level: str, view: SeatView, history: Sequence[Event], seed: int, *, new_tickets: bool
    ) -> Action:
        if level not in _SLOW:
            return await asyncio.to_thread(choose, level, view, history, seed, new_tickets=new_tickets)
        if self._pool is None:
            workers = max(1, min(4, (os.cpu_count() or 1) - 1))
            self._pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _become_worker)
        question = _dumps((level, view, history, seed, new_tickets))
        try:
            answer = await asyncio.get_running_loop().run_in_executor(
                self._pool, _think, view.board.key, question
            )
        except BrokenExecutor:
            self.close()
            raise
        action: Action = _loads(view.board, answer)
        return action

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None


def _become_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _think(board: str, question: bytes) -> bytes:
    level, view, history, seed, new_tickets = _loads(load_board(board), question)
    return _dumps(choose(level, view, history, seed, new_tickets=new_tickets))


# Boards and routes compare by identity, so they cross between processes by name.
def _dumps(value: object) -> bytes:
    class Pickler(pickle.Pickler):
        def persistent_id(self, item: object) -> str | None:
            return item.key if isinstance(item, Board | Route) else None

    buffer = io.BytesIO()
    Pickler(buffer).dump(value)
    return buffer.getvalue()


def _loads(board: Board, data: bytes) -> Any:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, key: str) -> Board | Route:
            return board if key == board.key else board.route_by_key[key]

    return Unpickler(io.BytesIO(data)).load()
