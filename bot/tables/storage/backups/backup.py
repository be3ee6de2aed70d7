"""Consistent copies of the database: making them while it is in use, checking them, putting one back."""

import re
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from bot.tables.storage.backups.carried_boards import pack_boards, unpack_boards

DATABASE_FILE = "ttr.sqlite3"
BACKUP_FOLDER = "backups"
FAILURE_FILE = "backup-failed"
"""Says why the latest backup could not be made. It is no row, as the database may be what is wrong."""
RESTORED_NOTE = "restored"
"""Left in a restored database, for the bot to find at its next start."""

# The time is in the name because copying a folder resets its files' dates.
_STAMP = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(r"(\d{4}-\d\d-\d\d-\d{6})-[\w-]+\.sqlite3.*")
_PARTIAL = ".partial"
_ROOM_FOR_MOVES = 16 * 1024 * 1024
_COUNT_GAMES = "SELECT count(*), count(*) FILTER (WHERE is_open) FROM tables"


class BackupError(OSError):
    """Says in one line which file could not be used, and why."""


class Damaged(BackupError):
    """The bot's own database is beyond use, and the way on is a backup."""

    def __init__(self, path: Path, state: str = "damaged") -> None:
        super().__init__(f"{path} is {state}. `ttr restore` lists the backups")


class _Unsound(BackupError):
    """The fault is in what the file holds, and not in reaching it."""


class Backup(NamedTuple):
    made_at: float
    path: Path


class Contents(NamedTuple):
    schema: int
    games: int = 0
    open_games: int = 0

    def __str__(self) -> str:
        return f"{self.games:,} {'game' if self.games == 1 else 'games'}, {self.open_games:,} of them open"


def backup_name(label: str, now: float) -> str:
    return f"{datetime.fromtimestamp(now, UTC):{_STAMP}}-{label}.sqlite3"


def back_up(data_dir: Path, label: str, now: float | None = None) -> Path:
    """Copy the database into the backup folder. A failure is kept on file until a backup succeeds."""
    try:
        target = _new_backup(data_dir, label, time.time() if now is None else now)
        copy_database(data_dir / DATABASE_FILE, target, boards_of=data_dir)
    except OSError as fault:
        with suppress(OSError):
            (data_dir / FAILURE_FILE).write_text(str(fault), "utf-8", "replace")
        raise
    (data_dir / FAILURE_FILE).unlink(missing_ok=True)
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


def check_not_lost(data_dir: Path) -> None:
    """Refuse to take a database that has been emptied or deleted for a new one: backups show it had games."""
    path = data_dir / DATABASE_FILE
    if (path.exists() and path.stat().st_size) or not backups(data_dir):
        return
    state = "empty" if path.exists() else "missing"
    raise Damaged(path, f"{state}, but has backups (to start afresh, move {data_dir / BACKUP_FOLDER} away)")


def copy_database(source: Path, target: Path, boards_of: Path | None = None) -> None:
    """Write one self-contained file that only this user can read. A copy that is not sound leaves no file.

    It also carries the host's own boards from the data folder `boards_of`.
    """
    partial = target.with_name(target.name + _PARTIAL)
    try:
        if shutil.disk_usage(target.parent).free < source.stat().st_size + _ROOM_FOR_MOVES:
            raise OSError(0, "the disk is too full")
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with closing(read_only(source)) as original, closing(sqlite3.connect(partial)) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            if boards_of:
                pack_boards(copy, boards_of)
        examine(partial)
        partial.replace(target)
    except (sqlite3.Error, OSError) as fault:
        if is_damage(fault):
            raise Damaged(source) from None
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
                raise _Unsound(f"{path} is damaged")
            return Contents(schema, *connection.execute(_COUNT_GAMES).fetchone())
    except sqlite3.Error as fault:
        if fault.sqlite_errorcode in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            raise _Unsound(f"{path} is not a ttr database") from None
        if is_damage(fault):
            raise _Unsound(f"{path} is damaged") from None
        raise BackupError(f"cannot read {path}: {fault}") from None


def restores(path: Path) -> bool:
    try:
        examine(path)
    except BackupError:
        return False
    return True


def is_damage(fault: Exception) -> bool:
    primary_code = getattr(fault, "sqlite_errorcode", 0) & 0xFF
    return isinstance(fault, _Unsound) or primary_code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def put_back(data_dir: Path, source: Path) -> Path | None:
    """Make `source` the database, which nothing may have open. Gives the backup of the one it replaces."""
    database = data_dir / DATABASE_FILE
    incoming = database.with_suffix(".incoming")
    copy_database(source, incoming)
    try:
        _mark_restored(incoming)
        replaced = _set_aside(data_dir) if database.exists() else None
        _bring_back_boards(incoming, data_dir)
        # A log left from the old database would be replayed into the new.
        for ending in ("-wal", "-shm"):
            database.with_name(database.name + ending).unlink(missing_ok=True)
        incoming.replace(database)
    finally:
        incoming.unlink(missing_ok=True)
    (data_dir / FAILURE_FILE).unlink(missing_ok=True)
    return replaced


def _mark_restored(path: Path) -> None:
    try:
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute("INSERT OR REPLACE INTO notes (name, value) VALUES (?, '')", (RESTORED_NOTE,))
    except sqlite3.Error as fault:
        raise BackupError(f"cannot write to {path}: {fault}") from None


def _bring_back_boards(path: Path, data_dir: Path) -> None:
    try:
        with closing(sqlite3.connect(path)) as connection:
            unpack_boards(connection, data_dir)
    except sqlite3.Error as fault:
        raise BackupError(f"cannot read the boards in {path}: {fault}") from None


def _set_aside(data_dir: Path) -> Path:
    database, target = data_dir / DATABASE_FILE, _new_backup(data_dir, "before-restore", time.time())
    if restores(database):
        copy_database(database, target, boards_of=data_dir)
    else:
        # SQLite may refuse to copy it, and someone may yet want to salvage it.
        with suppress(FileNotFoundError):
            database.with_name(f"{database.name}-wal").replace(target.with_name(f"{target.name}-wal"))
        database.replace(target)
    return target


def _new_backup(data_dir: Path, label: str, now: float) -> Path:
    folder = data_dir / BACKUP_FOLDER
    folder.mkdir(mode=0o700, exist_ok=True)
    target, twin = folder / backup_name(label, now), 1
    while target.exists():
        twin += 1
        target = folder / backup_name(f"{label}-{twin}", now)
    return target
