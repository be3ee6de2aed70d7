"""Opening, migrating and writing the database."""

import asyncio
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from bot.tables.storage import database as module
from bot.tables.storage.backups.backup import DATABASE_FILE, backups
from bot.tables.storage.database import Conflict, Database, DiskFull, StoreError, migrate, migrations

LATEST = len(migrations())


def query(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def note(name, value="kept"):
    return "INSERT INTO notes VALUES (?, ?)", (name, value)


@pytest.fixture
async def database(tmp_path):
    opened = Database(tmp_path)
    await opened.open()
    yield opened
    await opened.close()


@pytest.fixture
def stored(tmp_path):
    migrate(tmp_path)
    query(tmp_path / DATABASE_FILE, "INSERT INTO notes VALUES ('old', 'kept')")
    return tmp_path / DATABASE_FILE


def add_migration(monkeypatch, script):
    scripts = [*migrations(), script]
    monkeypatch.setattr(module, "migrations", lambda: scripts)


def test_a_new_database_is_current_and_needs_no_backup(tmp_path):
    migrate(tmp_path)
    migrate(tmp_path)
    assert query(tmp_path / DATABASE_FILE, "PRAGMA user_version") == [(LATEST,)]
    assert query(tmp_path / DATABASE_FILE, "PRAGMA journal_mode") == [("wal",)]
    assert backups(tmp_path) == []


def test_a_migration_is_preceded_by_a_backup_of_the_old_schema(stored, monkeypatch):
    add_migration(monkeypatch, "UPDATE notes SET value = 'changed'")
    migrate(stored.parent)
    ((_, backup),) = backups(stored.parent)
    assert backup.name.endswith(f"before-schema-{LATEST + 1}.sqlite3")
    both = "SELECT user_version, value FROM pragma_user_version, notes"
    assert (query(backup, both), query(stored, both)) == ([(LATEST, "kept")], [(LATEST + 1, "changed")])


def test_a_migration_that_fails_changes_nothing(stored, monkeypatch):
    add_migration(monkeypatch, "DELETE FROM notes; DELETE FROM nowhere")
    with pytest.raises(StoreError, match="nowhere"):
        migrate(stored.parent)
    assert query(stored, "SELECT user_version, value FROM pragma_user_version, notes") == [(LATEST, "kept")]


def test_no_migration_runs_without_its_backup(stored, monkeypatch):
    add_migration(monkeypatch, "DELETE FROM notes")
    (stored.parent / "backups").write_text("a file in the way")
    with pytest.raises(StoreError):
        migrate(stored.parent)
    assert query(stored, "SELECT value FROM notes") == [("kept",)]


@pytest.mark.parametrize("crashed", [False, True])
def test_a_newer_database_is_refused_byte_for_byte_untouched(stored, tmp_path_factory, crashed):
    folder = tmp_path_factory.mktemp("newer")
    with closing(sqlite3.connect(stored)) as newer:
        newer.execute(f"PRAGMA user_version = {LATEST + 1}")
        if crashed:
            shutil.copytree(stored.parent, folder, dirs_exist_ok=True)
    if not crashed:
        shutil.copy(stored, folder)
    files = [folder / DATABASE_FILE, *folder.glob("*-wal")]
    before = [file.read_bytes() for file in files]
    with pytest.raises(StoreError, match="from a newer version of ttr"):
        migrate(folder)
    assert len(files) == 1 + crashed
    assert [file.read_bytes() for file in files] == before


async def test_a_transaction_is_all_or_nothing(database):
    with pytest.raises(Conflict):
        await database.commit([note("a"), ("DELETE FROM clock", ()), note("a")])
    await database.commit([note("b")])
    assert await database.rows("SELECT name, downtime FROM notes, clock") == [("b", 0)]


async def test_a_cancelled_commit_leaves_no_half_transaction_for_the_next(database):
    first = asyncio.create_task(database.commit([note("a"), ("DELETE FROM clock", ()), note("b")]))
    await asyncio.sleep(0)
    first.cancel()
    await database.commit([note("c")])
    assert await database.rows("SELECT name FROM notes") == [("a",), ("b",), ("c",)]


async def test_moves_wait_for_the_disk_even_after_a_lazy_commit(database):
    level = "INSERT INTO notes SELECT ?, synchronous FROM pragma_synchronous"
    await database.commit_lazily([(level, ("lazy",))])
    await database.commit([(level, ("move",))])
    assert (await database.note("lazy"), await database.note("move")) == ("1", "2")


async def test_a_full_disk_is_told_apart_and_writing_resumes_when_there_is_room(database):
    await database._writer.execute("PRAGMA max_page_count = 1")
    with pytest.raises(DiskFull):
        await database.commit([note("small"), note("large", "x" * 1_000_000)])
    await database._writer.execute("PRAGMA max_page_count = 10000")
    await database.commit([note("later", "x" * 1_000_000)])
    assert await database.rows("SELECT name FROM notes") == [("later",)]


def test_a_program_that_never_closes_the_database_still_exits(tmp_path):
    program = (
        "import asyncio, pathlib, sys; from bot.tables.storage.database import Database; "
        "database = Database(pathlib.Path(sys.argv[1])); asyncio.run(database.open())"
    )
    assert subprocess.run([sys.executable, "-c", program, tmp_path], timeout=60, check=False).returncode == 0
