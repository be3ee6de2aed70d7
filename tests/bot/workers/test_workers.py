"""Work done in other processes."""

import os
from functools import partial
from operator import getitem, truediv

import psutil
import pytest

from bot.workers.pool import WorkerError, Workers
from engine.boards.catalog import load_board


@pytest.fixture
def workers():
    started = Workers(1, niceness=0)
    yield started
    started.close()


async def test_boards_and_routes_come_back_as_themselves(workers):
    board = load_board("europe")
    sent = (board, board.routes[7], load_board("usa").routes[7])
    back = await workers.run(partial(getitem, [sent], 0))
    assert list(map(id, back)) == list(map(id, sent))


async def test_a_worker_survives_a_fault_is_replaced_when_killed_and_never_sees_the_token(
    workers, monkeypatch
):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    first = await workers.run(partial(os.getpid))
    with pytest.raises(WorkerError, match="ZeroDivisionError"):
        await workers.run(partial(truediv, 1, 0))
    assert await workers.run(partial(os.getpid)) == first != os.getpid()
    psutil.Process(first).kill()
    assert await workers.run(partial(os.getenv, "DISCORD_TOKEN")) is None
    second = await workers.run(partial(os.getpid))
    workers.close()
    assert (psutil.pid_exists(first), psutil.pid_exists(second)) == (False, False)
