"""Work done in other processes."""

import asyncio
import os
import time
from contextlib import closing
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


async def test_a_fault_names_its_kind_but_not_what_it_quoted(workers):
    with pytest.raises(WorkerError, match="KeyError") as fault:
        await workers.run(partial(getitem, {}, "3 red"))
    assert "3 red" not in str(fault.value)


@pytest.mark.parametrize("size", [1, 8_000_000], ids=["before its answer", "part-way through the call"])
async def test_a_stopped_worker_is_given_up_and_replaced(workers, size):
    stopped = await workers.run(os.getpid)
    psutil.Process(stopped).suspend()
    workers._patience = 0.1
    with pytest.raises(WorkerError, match="did not answer"):
        await workers.run(partial(len, bytes(size)))
    workers._patience = 60
    assert not psutil.pid_exists(stopped)
    assert await workers.run(partial(len, "new")) == 3


async def test_a_worker_that_stops_part_way_through_its_answer_is_given_up(workers):
    await workers.run(os.getpid)
    workers._patience = 0.2
    half_an_answer = "import os, psutil; os.write(1, bytes([0, 0, 1, 0, 7])); psutil.Process().suspend()"
    with pytest.raises(WorkerError, match="did not answer"):
        await workers.run(partial(exec, half_an_answer))


async def test_a_worker_that_stops_while_starting_is_given_up_and_replaced(workers, monkeypatch):
    start = workers._start

    def start_stopped():
        process = start()
        psutil.Process(process.pid).suspend()
        return process

    with monkeypatch.context() as patch:
        patch.setattr(workers, "_start", start_stopped)
        patch.setattr(workers, "_patience", 0.1)
        with pytest.raises(WorkerError, match="did not answer"):
            await workers.run(os.getpid)
        assert not await workers.answering()
    assert await workers.answering()


async def test_an_idle_worker_that_has_stopped_is_found_by_asking(workers):
    stopped = await workers.run(os.getpid)
    psutil.Process(stopped).suspend()
    workers._patience = 0.1
    assert not await workers.answering()
    assert not psutil.pid_exists(stopped)


async def test_time_in_the_queue_counts_toward_a_callers_wait():
    with closing(Workers(1, 0, patience=60, longest_wait=0.1)) as workers:
        calls = [workers.run(partial(time.sleep, 60)), workers.run(os.getpid)]
        faults = await asyncio.gather(*calls, return_exceptions=True)
    assert [str(fault) for fault in faults] == ["no answer after a wait of 0.1 s"] * 2
