"""Runs computer players off the event loop: quick ones in a thread, slow ones in a process of their own."""

import asyncio
import os
from collections.abc import Sequence
from functools import partial

from bot.workers.pool import Workers
from engine.actions import Action
from engine.ai import PLAYERS, choose
from engine.events import Event
from engine.views import SeatView


class Thinker:
    def __init__(self) -> None:
        self._workers = Workers(max(1, min(4, (os.cpu_count() or 1) - 1)), niceness=10)

    async def choose(
        self, level: str, view: SeatView, history: Sequence[Event], seed: int, *, new_tickets: bool
    ) -> Action:
        question = partial(choose, level, view, history, seed, new_tickets=new_tickets)
        return await (self._workers.run(question) if PLAYERS[level].slow else asyncio.to_thread(question))

    def close(self) -> None:
        self._workers.close()
