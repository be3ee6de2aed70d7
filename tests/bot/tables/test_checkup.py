"""Each thing that keeps games from moving is named, and only while it does."""

import asyncio
import os
import sqlite3
from contextlib import closing

import pytest

from bot.tables import checkup
from bot.tables.checkup import Checkup
from bot.tables.model import MINUTE
from bot.tables.storage.backups.backup import DATABASE_FILE
from bot.tables.timing.clock import Timer
from bot.workers.pool import WorkerError, Workers
from tests.support.bare_tables import hosting


@pytest.fixture
async def host(tmp_path):
    async with hosting(tmp_path) as started:
        yield started


async def test_a_stopped_clock(host):
    check = Checkup(host.tables)
    await host.run_for(2 * MINUTE)
    assert await check.troubles() == []
    await host.tables.clock.stop()
    assert await check.troubles() == ["its timers are not running"]
    await host.tables.clock.start()
    assert await check.troubles() == []


async def test_a_clock_that_cannot_read_its_timers(host):
    check = Checkup(host.tables)
    await host.tables.database.commit([("ALTER TABLE timers RENAME TO lost", ())])
    await host.run_for(2 * MINUTE)
    assert await check.troubles() == ["its timers are not running"]


async def test_a_timer_that_keeps_failing(host):
    check = Checkup(host.tables)
    await host.tables.clock.schedule("unknown", 1, Timer(host.now))
    await host.run_for(11 * MINUTE)
    assert await check.troubles() == ["a timer is stuck or keeps failing (unknown)"]


async def test_a_database_that_refuses_writes(host):
    check = Checkup(host.tables)
    refuse = "CREATE TRIGGER full BEFORE UPDATE ON clock BEGIN SELECT RAISE(FAIL, 'no room'); END"
    await host.tables.database.commit([(refuse, ())])
    assert await check.troubles() == ["it cannot write to the database (no room)"]
    await host.tables.database.commit([("DROP TRIGGER full", ())])
    assert await check.troubles() == []


async def test_a_database_that_is_held_by_another_program(host, monkeypatch):
    monkeypatch.setattr(checkup, "_DATABASE_PATIENCE", 0.05)
    with closing(sqlite3.connect(host.data_dir / DATABASE_FILE, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert await Checkup(host.tables).troubles() == ["the database does not answer"]


async def test_an_outbox_that_does_not_drain_but_not_one_left_from_an_outage(host):
    await host.lobby()
    await host.restart(leap=60 * MINUTE)
    check = Checkup(host.tables)
    assert await check.troubles() == []
    await host.run_for(11 * MINUTE)
    assert await check.troubles() == ["messages have been unsent for over 10 minutes (1 of them)"]
    await host.mail()
    assert await check.troubles() == []


async def test_workers_that_cannot_start(host, monkeypatch):
    with closing(Workers(1, 0)) as painter:
        check = Checkup(host.tables, [painter])
        with monkeypatch.context() as patch:
            patch.setattr("sys.executable", str(host.data_dir / "uninstalled"))
            pools = (painter, host.tables.thinker.workers)
            faults = await asyncio.gather(*(pool.run(os.getpid) for pool in pools), return_exceptions=True)
            assert [type(fault) for fault in faults] == [WorkerError] * 2
            assert await check.troubles() == [
                "a drawing worker does not answer",
                "a thinking worker does not answer",
            ]
        assert await check.troubles() == []
