"""The bot's own backups: one a day, each sound, and none older than it promises but the last good one."""

import os
import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from bot.tables.limits import BACKUP_DAYS
from bot.tables.manager import Tables
from bot.tables.model import DAY, HOUR
from bot.tables.storage.backups.backup import DATABASE_FILE, BackupError, back_up, backups, examine, put_back
from bot.tables.storage.backups.rotation import Rotation, backup_trouble, rotate
from bot.tables.storage.database import StoreError, migrate

NOON = 1_767_268_800


@pytest.fixture
def data_dir(tmp_path):
    migrate(tmp_path)
    return tmp_path


def names(data_dir):
    return sorted(path.name for path in (data_dir / "backups").iterdir())


def fill_disk(monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))


def zero_a_page(path, table="events"):
    with closing(sqlite3.connect(path)) as connection:
        found = connection.execute(
            "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?", (table,)
        )
        ((page, size),) = found.fetchall()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))


def test_a_backup_holds_what_was_committed_and_not_what_is_in_flight(data_dir):
    with closing(sqlite3.connect(data_dir / DATABASE_FILE, isolation_level=None)) as bot:
        bot.execute("INSERT INTO notes VALUES ('committed', '')")
        bot.execute("BEGIN IMMEDIATE")
        bot.execute("INSERT INTO notes VALUES ('in flight', '')")
        copy = back_up(data_dir, "manual", NOON)
    assert examine(copy).games == 0
    assert names(data_dir) == ["2026-01-01-120000-manual.sqlite3"]
    with closing(sqlite3.connect(copy)) as connection:
        assert connection.execute("SELECT name FROM notes").fetchall() == [("committed",)]


def test_two_backups_in_one_second_are_both_kept(data_dir):
    assert back_up(data_dir, "manual", NOON) != back_up(data_dir, "manual", NOON)


def test_a_backup_never_takes_the_room_that_moves_need(data_dir, monkeypatch):
    fill_disk(monkeypatch)
    with pytest.raises(BackupError, match="the disk is too full"):
        back_up(data_dir, "daily")
    assert names(data_dir) == []


def test_no_backup_of_any_kind_outlives_the_promise(data_dir):
    back_up(data_dir, "before-schema-2", NOON - 5 * HOUR)
    (data_dir / "backups" / "2026-01-01-090000-daily.sqlite3.partial").write_text("left by a crash")
    (data_dir / "backups" / "notes.txt").write_text("the host's own")
    now = NOON
    while now < NOON + 10 * DAY:
        due = rotate(data_dir, now)
        assert now < due <= backups(data_dir, leftovers=True)[0].made_at + BACKUP_DAYS * DAY
        now = due
    assert names(data_dir) == [
        *(f"2026-01-{day:02}-120000-daily.sqlite3" for day in range(4, 11)),
        "notes.txt",
    ]


def test_when_no_new_backup_can_be_made_only_the_last_good_one_outlives_the_promise(
    data_dir, monkeypatch, caplog
):
    _, good, damaged = (back_up(data_dir, "daily", NOON - (BACKUP_DAYS + days) * DAY) for days in (2, 1, 0))
    zero_a_page(damaged)
    with monkeypatch.context() as disk:
        fill_disk(disk)
        assert rotate(data_dir, NOON) == NOON + HOUR
    assert names(data_dir) == [good.name]
    assert "the disk is too full" in caplog.text
    assert "the disk is too full" in backup_trouble(data_dir)
    os.utime(data_dir / DATABASE_FILE, (NOON, NOON))
    rotate(data_dir, NOON + HOUR)
    assert (names(data_dir), backup_trouble(data_dir)) == (["2026-01-01-130000-daily.sqlite3"], None)


def test_a_damaged_database_replaces_no_good_backup_and_the_host_is_told(data_dir, caplog):
    good = back_up(data_dir, "daily", NOON)
    zero_a_page(data_dir / DATABASE_FILE)
    later = NOON + BACKUP_DAYS * DAY
    assert rotate(data_dir, later) == later + HOUR
    assert names(data_dir) == [good.name]
    told = f"{data_dir / DATABASE_FILE} is damaged. `ttr restore` lists the backups"
    assert [record.levelname for record in caplog.records if told in record.message] == ["WARNING"]
    assert told in backup_trouble(data_dir)
    put_back(data_dir, good)
    assert backup_trouble(data_dir) is None


def test_a_backup_that_has_spoilt_since_it_was_made_is_reported_and_made_again(data_dir):
    os.utime(data_dir / DATABASE_FILE, (NOON, NOON))
    zero_a_page(back_up(data_dir, "daily", NOON))
    assert "120000-daily.sqlite3, is damaged" in backup_trouble(data_dir, thorough=True)
    rotate(data_dir, NOON + HOUR)
    assert backup_trouble(data_dir, thorough=True) is None


def test_backups_that_have_stopped_are_trouble_only_if_play_has_gone_on(data_dir):
    back_up(data_dir, "daily", NOON)
    os.utime(data_dir / DATABASE_FILE, (NOON + DAY, NOON + DAY))
    assert backup_trouble(data_dir) is None
    os.utime(data_dir / DATABASE_FILE, (NOON + 3 * DAY, NOON + 3 * DAY))
    assert "no backup since 2026-01-01" in backup_trouble(data_dir)


@pytest.mark.parametrize("state", ["empty", "missing"])
def test_a_lost_database_beside_backups_is_not_taken_for_a_new_one(data_dir, state):
    back_up(data_dir, "daily", NOON)
    database = data_dir / DATABASE_FILE
    database.write_bytes(b"")
    if state == "missing":
        database.unlink()
    for _ in range(2):
        with pytest.raises(StoreError, match=f"is {state}, but has backups.*`ttr restore`"):
            migrate(data_dir)
    assert f"is {state}" in backup_trouble(data_dir)
    (data_dir / "backups").rename(data_dir / "kept")
    migrate(data_dir)
    assert examine(database).games == 0


def test_a_backup_dated_in_the_future_holds_up_no_other(data_dir):
    back_up(data_dir, "daily", NOON + 400 * DAY)
    assert rotate(data_dir, NOON) == NOON + DAY
    assert len(names(data_dir)) == 2


def test_a_backup_dated_in_the_future_goes_with_the_next_to_expire(data_dir):
    back_up(data_dir, "daily", NOON + 400 * DAY)
    for day in (0, 7):
        rotate(data_dir, NOON + day * DAY)
    assert [each.made_at for each in backups(data_dir)] == [NOON + 7 * DAY]


async def test_the_clock_makes_the_daily_backup_however_often_the_bot_restarts(data_dir):
    made = []
    for hours in (0, 10, 20, 24, 30, 50, 24 * 20):
        tables = Tables(data_dir, lambda hours=hours: NOON + hours * HOUR)
        rotation = Rotation(data_dir, tables.clock)
        await tables.open()
        await rotation.start()
        await tables.start()
        await tables.tasks.drain()
        await tables.close()
        made.append([(each.made_at - NOON) / HOUR for each in backups(data_dir)])
    assert made == [[], [], [], [24], [24], [24, 50], [480]]
