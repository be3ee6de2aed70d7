"""The processes that `hard` thinks in come and go with the need for them."""

import asyncio
import os

import psutil

from bot.tables.automatic import thinker
from bot.workers.pool import Workers
from engine.ai.simulation.runtime import load_kernel
from tests.support.bare_tables import hosting


async def test_an_idle_process_ends_and_the_next_question_gets_a_new_one(monkeypatch):
    thinking = thinker.Thinker()
    try:
        first = await thinking.think("hard", os.getpid)
        monkeypatch.setattr(thinker, "IDLE_SECONDS", 0)
        assert await thinking.think("hard", os.getpid) == first
        await asyncio.sleep(0.01)
        assert not psutil.pid_exists(first)
        assert await thinking.think("hard", os.getpid) != first
    finally:
        thinking.close()


async def test_the_kernel_is_loaded_once_when_a_lobby_seats_hard_and_for_no_other(tmp_path, monkeypatch):
    sent = []

    async def run(_, work):
        sent.append(work)

    monkeypatch.setattr(Workers, "run", run)
    async with hosting(tmp_path) as host:
        for channel, level, expected in [
            (1, "normal", []),
            (2, "hard", [load_kernel]),
            (3, "hard", [load_kernel]),
        ]:
            await host.lobby(channel, computers=[level])
            await asyncio.sleep(0)
            assert sent == expected
