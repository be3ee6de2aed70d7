"""aiosqlite connections that hold up no exit, and run a whole transaction in one trip to their thread."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from threading import Thread
from typing import Any, TypeVar

import aiosqlite

_T = TypeVar("_T")
_CALL = "-- call"


class _Calling(sqlite3.Connection):
    """Adds one statement to SQL: `_CALL`, whose one parameter is a function to call with this connection."""

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        if sql is not _CALL:
            return super().execute(sql, parameters)
        (work,) = parameters
        work(self)
        return self.cursor()


async def connect(path: Path) -> aiosqlite.Connection:
    # A thread is a daemon if the one that made it was. With any other kind, a program that never closes the
    # bot could not exit. SQLite survives being cut off.
    made: list[aiosqlite.Connection] = []
    maker = Thread(
        target=lambda: made.append(aiosqlite.connect(path, isolation_level=None, factory=_Calling)),
        daemon=True,
    )
    maker.start()
    maker.join()
    return await made[0]


async def in_one_trip(connection: aiosqlite.Connection, work: Callable[[sqlite3.Connection], _T]) -> _T:
    """Run `work` on the connection's thread, to its end even if the caller is cancelled.

    A trip for each statement costs more than the statement, and would leave a transaction open meanwhile.
    """
    outcome: list[_T] = []
    await connection.execute_fetchall(_CALL, [lambda raw: outcome.append(work(raw))])
    return outcome[0]
