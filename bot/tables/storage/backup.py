"""Consistent copies of the database: making them while it is in use, checking them, putting one back."""

import re
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

DATABASE_FILE = "ttr.sqlite3"
BACKUP_FOLDER = "backups"

# The time is in the name because copying a folder resets its files' dates.
_STAMP = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(r"(\d{4}-\d\d-\d\d-\d{6})-[\w-]+\.sqlite3.*")
_PARTIAL = ".partial"
_ROOM_FOR_MOVES = 16 * 1024 * 1024
_COUNT_GAMES = "SELECT count(*), count(*) FILTER (WHERE is_open) FROM tables"


class BackupError(OSError):
    """Says in one line which file could not be used, and why."""


class Backup(NamedTuple):
    made_at: float
    path: Path


class Contents(NamedTuple):
    schema: int
    games: int = 0
    open_games: int = 0

    def __str__(self) -> str:
        return f"{self.games:,} game{'s' * (self.games != 1)}, {self.open_games:,} of them open"


def backup_name(label: str, now: float) -> str:
    return f"{datetime.fromtimestamp(now, UTC):{_STAMP}}-{label}.sqlite3"


def back_up(data_dir: Path, label: str, now: float | None = None) -> Path:
    """Copy the database into the backup folder."""
    target = _new_backup(data_dir, label, time.time() if now is None else now)
    copy_database(data_dir / DATABASE_FILE, target)
    return target


def backups(data_dir: Path, *, leftovers: bool = False) -> list[Backup]:
    """The bot's own backups, oldest first. `leftovers` adds what a crash during a copy left behind."""
    found = []
    for path in (data_dir / BACKUP_FOLDER).glob("*" if leftovers else "*.sqlite3"):
        if named := _NAME.fullmatch(path.name):
            with suppress(ValueError):
                found.append(
                    Backup(datetime.strptime(named[1], _STAMP).replace(tzinfo=UTC).timestamp(), path)
                )
    return sorted(found)


def copy_database(source: Path, target: Path) -> None:
    """Write one self-contained file that only this user can read. A copy that fails leaves no file."""
    partial = target.with_name(target.name + _PARTIAL)
    try:
        if shutil.disk_usage(target.parent).free < source.stat().st_size + _ROOM_FOR_MOVES:
            raise OSError(0, "the disk is too full")
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with closing(read_only(source)) as original, closing(sqlite3.connect(partial)) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        partial.replace(target)
    except (sqlite3.Error, OSError) as fault:
        raise BackupError(f"cannot copy {source} to {target}: {getattr(fault, 'strerror', fault)}") from None
    finally:
        with suppress(OSError):
            partial.unlink()


def read_only(path: Path) -> sqlite3.Connection:
    """A connection that cannot change the file, not even by folding its write-ahead log into it."""
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)


def examine(path: Path) -> Contents:
    """Read all of a database, and refuse one that is damaged or is not the bot's."""
    try:
        with closing(read_only(path)) as connection:
            (schema,) = connection.execute("PRAGMA user_version").fetchone()
            if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise BackupError(f"{path} is damaged")
            return Contents(schema, *connection.execute(_COUNT_GAMES).fetchone())
    except sqlite3.Error as fault:
        if fault.sqlite_errorcode in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            raise BackupError(f"{path} is not a ttr database") from None
        damaged = fault.sqlite_errorcode == sqlite3.SQLITE_CORRUPT
        raise BackupError(f"{path} is damaged" if damaged else f"cannot read {path}: {fault}") from None


def put_back(data_dir: Path, source: Path) -> Path | None:
    """Make `source` the database, which nothing may have open. Gives the backup of the one it replaces."""
    database = data_dir / DATABASE_FILE
    incoming = database.with_suffix(".incoming")
    copy_database(source, incoming)
    try:
        replaced = _set_aside(data_dir) if database.exists() else None
        # A log left from the old database would be replayed into the new.
        for ending in ("-wal", "-shm"):
            database.with_name(database.name + ending).unlink(missing_ok=True)
        incoming.replace(database)
    finally:
        incoming.unlink(missing_ok=True)
    return replaced


def _set_aside(data_dir: Path) -> Path:
    database, target = data_dir / DATABASE_FILE, _new_backup(data_dir, "before-restore", time.time())
    try:
        examine(database)
    except BackupError:
        # SQLite may refuse to copy it, and someone may yet want to salvage it.
        with suppress(FileNotFoundError):
            database.with_name(f"{database.name}-wal").replace(target.with_name(f"{target.name}-wal"))
        database.replace(target)
    else:
        copy_database(database, target)
    return target


def _new_backup(data_dir: Path, label: str, now: float) -> Path:
    folder = data_dir / BACKUP_FOLDER
    folder.mkdir(mode=0o700, exist_ok=True)
    target, twin = folder / backup_name(label, now), 1
    while target.exists():
        twin += 1
        target = folder / backup_name(f"{label}-{twin}", now)
    return target
