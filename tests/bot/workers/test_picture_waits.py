"""A tap whose picture does not come gets a typed failure in time, and the next has its picture."""

import asyncio
import os
from contextlib import closing
from functools import partial

import psutil
import pytest

from bot.chat.outgoing import painters
from bot.workers.faults import WorkerError


async def test_nobody_waits_long_behind_a_stopped_painter(monkeypatch):
    with closing(painters.Painters(1)) as pool:
        stopped = await pool.paint(partial(os.getpid), urgent=False)
        psutil.Process(stopped).suspend()
        with monkeypatch.context() as patch:
            patch.setattr(painters, "_LONGEST_URGENT_WAIT", 0.05)
            taps = [
                asyncio.create_task(pool.paint(partial(os.getpid), str(n), urgent=True)) for n in range(5)
            ]
            patch.setattr(pool.workers[0], "_patience", 0.3)
            for tap in taps:
                with pytest.raises(WorkerError):
                    await tap
        assert await pool.paint(partial(os.getpid), "again", urgent=False) != stopped
