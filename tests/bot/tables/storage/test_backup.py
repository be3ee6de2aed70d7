"""The bot's own backups: one a day, none older than it promises."""

import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from bot.tables.limits import BACKUP_DAYS
from bot.tables.manager import Tables
from bot.tables.model import DAY, HOUR
from bot.tables.storage.backup import DATABASE_FILE, BackupError, back_up, backups, examine
from bot.tables.storage.database import migrate
from bot.tables.storage.rotation import Rotation, rotate

NOON = 1_767_268_800


@pytest.fixture
def data_dir(tmp_path):
    migrate(tmp_path)
    return tmp_path


def names(data_dir):
    return sorted(path.name for path in (data_dir / "backups").iterdir())


def fill_disk(monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))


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


def test_old_backups_go_even_when_no_new_one_can_be_made(data_dir, monkeypatch, caplog):
    back_up(data_dir, "daily", NOON - BACKUP_DAYS * DAY)
    fill_disk(monkeypatch)
    assert rotate(data_dir, NOON) == NOON + HOUR
    assert names(data_dir) == []
    assert "the disk is too full" in caplog.text


def test_a_backup_dated_in_the_future_holds_up_no_other(data_dir):
    back_up(data_dir, "daily", NOON + 400 * DAY)
    assert rotate(data_dir, NOON) == NOON + DAY
    assert len(names(data_dir)) == 2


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
