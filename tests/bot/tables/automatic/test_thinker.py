"""The processes that `hard` thinks in come and go with the need for them."""

import asyncio
import os

import psutil

from bot.tables.automatic import thinker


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
