"""Forgetting a person is all or nothing, and reaches the database's log."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from bot.tables.model import MINUTE, Home, Options
from bot.tables.retention import SCRUB_JOB, Retention
from bot.tables.storage.backups.backup import DATABASE_FILE, read_only
from bot.tables.storage.database import DiskFull
from bot.tables.storage.results import totals

ZED, BOB = 1, 2
NAME = "Zebedee"


@pytest.fixture
async def seated(tables):
    for channel in (1, 2, 3):
        table = await tables.create(Home(1, channel, "#games"), ZED, NAME, Options("usa", "base"))
        await tables.join(table, BOB, "Bob")
        await tables.begin(table, BOB)
    await tables.people.update(ZED, zone="Asia/Tokyo")
    return tables


def on_disk(data_dir):
    return any(NAME.encode() in path.read_bytes() for path in data_dir.glob(f"{DATABASE_FILE}*"))


def everything(data_dir):
    with closing(read_only(data_dir / DATABASE_FILE)) as connection:
        return list(connection.iterdump())


@contextmanager
def long_read(data_dir):
    with closing(read_only(data_dir / DATABASE_FILE)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM tables").fetchall()
        yield


async def a_minute_passes(tables, moment):
    moment.now += MINUTE
    tables.clock.wake()
    await tables.tasks.drain()


async def test_a_disk_that_fills_part_way_leaves_every_seat_as_it_was(seated, tmp_path, monkeypatch):
    def no_room(_connection, user):
        fault = sqlite3.OperationalError("database or disk is full")
        fault.sqlite_errorcode = sqlite3.SQLITE_FULL
        raise fault

    retention, before = Retention(seated), everything(tmp_path)
    with monkeypatch.context() as disk:
        disk.setattr(totals, "forget_person", no_room)
        with pytest.raises(DiskFull):
            await retention.forget(ZED)
    assert everything(tmp_path) == before
    assert [(await seated.latest(table, ZED)).my_move for table in await seated.store.of_user(ZED)] == [
        True
    ] * 3
    assert await retention.forget(ZED)
    assert (await seated.games_of(ZED), on_disk(tmp_path)) == ([], False)


async def test_what_a_long_read_keeps_on_disk_goes_soon_after_it_ends(seated, tmp_path, moment):
    retention = Retention(seated)
    await seated.start()
    with long_read(tmp_path):
        assert not await retention.forget(ZED)
        await a_minute_passes(seated, moment)
        assert (await seated.games_of(ZED), on_disk(tmp_path)) == ([], True)
    await a_minute_passes(seated, moment)
    assert not on_disk(tmp_path)
    assert not await seated.clock.is_set(SCRUB_JOB, 0)
