"""The SQLite file: opening it, migrating it, and committing whole transactions."""

import asyncio
import os
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any

import aiosqlite

from bot.tables.storage.backups.backup import (
    DATABASE_FILE,
    Damaged,
    back_up,
    check_not_lost,
    is_damage,
    read_only,
)
from bot.tables.storage.connections import connect, in_one_trip
from bot.tables.storage.results import totals

Statement = tuple[str, Sequence[Any]]
Step = Statement | Callable[[sqlite3.Connection], None]
"""Part of a transaction. A function is for what must read before it writes, and may raise to undo it all."""

_TOTALS_SCHEMA = 4
"""The latest schema to change how the totals are kept. A database from before it is recounted."""
_SCRUB_PATIENCE_MS = 50
"""No move can be saved while a scrub waits for readers."""


class StoreError(Exception):
    """The database cannot be used. Nothing was changed."""


class DiskFull(StoreError):
    pass


class Conflict(StoreError):
    """A constraint refused the change."""


def migrations() -> list[str]:
    """The scripts in order: the nth takes a database to version n."""
    folder = files("bot.tables.storage") / "migrations"
    scripts = sorted((each for each in folder.iterdir() if each.name.endswith(".sql")), key=lambda s: s.name)
    return [script.read_text("utf-8") for script in scripts]


def migrate(data_dir: Path) -> None:
    """Create the database or bring it up to date, backing it up first. A newer one is left untouched."""
    scripts = migrations()
    path = data_dir / DATABASE_FILE
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        check_not_lost(data_dir)
        if not path.exists():
            path.touch(mode=0o600)
        version = _version(path)
        if version > len(scripts):
            raise StoreError(
                f"{path} is from a newer version of ttr (schema {version}; this one reads up to "
                f"{len(scripts)}). Upgrade ttr, or restore an older backup"
            )
        if 0 < version < len(scripts):
            back_up(data_dir, f"before-schema-{version + 1}")
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.execute("PRAGMA journal_mode = WAL")
            if version < len(scripts):
                _upgrade(connection, scripts, version)
    except Damaged as fault:
        raise StoreError(str(fault)) from None
    except (sqlite3.Error, OSError) as fault:
        if is_damage(fault):
            raise StoreError(str(Damaged(path))) from None
        raise StoreError(f"cannot open {path}: {fault}. `ttr doctor` checks it") from None


def _upgrade(connection: sqlite3.Connection, scripts: list[str], version: int) -> None:
    """In one transaction, so that the totals are counted once, on the schema that today's code knows."""
    connection.execute("PRAGMA secure_delete = ON")
    with connection:
        connection.executescript(";\n".join(["BEGIN", *scripts[version:]]))
        if version < _TOTALS_SCHEMA:
            totals.recount(connection)
        connection.execute(f"PRAGMA user_version = {len(scripts)}")


def _version(path: Path) -> int:
    if not os.access(path, os.W_OK):
        raise PermissionError("this user may not write to it")
    # A crash while a new file was being switched to WAL leaves a journal that only a writer can roll back.
    interrupted = path.with_name(f"{path.name}-journal").exists()
    with closing(sqlite3.connect(path) if interrupted else read_only(path)) as connection:
        return int(connection.execute("PRAGMA user_version").fetchone()[0])


class Database:
    """One connection writes, a transaction at a time. Another reads, so it sees only what is committed."""

    def __init__(self, data_dir: Path) -> None:
        self.data_dir = data_dir
        self._connections: list[aiosqlite.Connection] = []

    async def open(self) -> None:
        await asyncio.to_thread(migrate, self.data_dir)
        for _ in range(2):
            self._connections.append(await connect(self.data_dir / DATABASE_FILE))
        self._writer, self._reader = self._connections
        # secure_delete: what is forgotten leaves the file.
        await self._writer.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")

    async def close(self) -> None:
        while self._connections:
            await self._connections.pop().close()

    async def rows(self, sql: str, *parameters: Any) -> list[Any]:
        try:
            return list(await self._reader.execute_fetchall(sql, parameters))
        except sqlite3.Error as fault:
            raise _translated(fault) from None

    async def commit(self, statements: Iterable[Step]) -> None:
        """Run all of `statements` or none. When this returns, they would survive a power cut."""
        await self._transact(statements, "FULL")

    async def commit_lazily(self, statements: Iterable[Step]) -> None:
        """Without waiting for the disk. A crash keeps it, but a power cut may undo it until the next move."""
        await self._transact(statements, "NORMAL")

    async def _transact(self, steps: Iterable[Step], synchronous: str) -> None:
        try:
            await in_one_trip(self._writer, partial(_transaction, steps=list(steps), synchronous=synchronous))
        except sqlite3.Error as fault:
            raise _translated(fault) from None

    async def scrub(self) -> bool:
        """Empty the write-ahead log, which still holds what was deleted. False if a reader is in the way."""
        try:
            return await in_one_trip(self._writer, _empty_log)
        except sqlite3.Error as fault:
            raise _translated(fault) from None

    async def note(self, name: str) -> str | None:
        rows = await self.rows("SELECT value FROM notes WHERE name = ?", name)
        return rows[0][0] if rows else None

    async def set_note(self, name: str, value: str) -> None:
        await self.commit([("INSERT OR REPLACE INTO notes (name, value) VALUES (?, ?)", (name, value))])


def _transaction(connection: sqlite3.Connection, steps: list[Step], synchronous: str) -> None:
    connection.execute(f"PRAGMA synchronous = {synchronous}")
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for step in steps:
            if callable(step):
                step(connection)
            else:
                connection.execute(*step)


def _empty_log(connection: sqlite3.Connection) -> bool:
    (usual,) = connection.execute("PRAGMA busy_timeout").fetchone()
    connection.execute(f"PRAGMA busy_timeout = {_SCRUB_PATIENCE_MS}")
    try:
        ((busy, _, _),) = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    finally:
        connection.execute(f"PRAGMA busy_timeout = {usual}")
    return not busy


def _translated(fault: sqlite3.Error) -> StoreError:
    if isinstance(fault, sqlite3.IntegrityError):
        return Conflict(str(fault))
    if is_damage(fault):
        return StoreError(str(Damaged(Path(DATABASE_FILE))))
    full = getattr(fault, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
    return DiskFull(str(fault)) if full else StoreError(str(fault))
