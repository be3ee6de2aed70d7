"""Reads and writes what belongs to a server: its rules, its bars, and the list of its tables."""

import sqlite3
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from bot.tables.denials import Denial, Denied
from bot.tables.limits import PING_EVERY
from bot.tables.model import Table
from bot.tables.servers.rules import ServerRules
from bot.tables.storage.database import Database, Statement, Step
from bot.tables.storage.fingerprints import fingerprint

_RULES = "SELECT rules FROM server_rules WHERE guild_id = ?"
_SET_RULES = """
    INSERT INTO server_rules (guild_id, rules) VALUES (?, ?)
    ON CONFLICT (guild_id) DO UPDATE SET rules = excluded.rules"""
_STANDING = """
    SELECT (SELECT rules FROM server_rules WHERE guild_id = ?1),
        (SELECT count(*) FROM members CROSS JOIN tables ON id = table_id
         WHERE user_id = ?2 AND active = 1 AND guild_id = ?1 AND is_open),
        EXISTS (SELECT 1 FROM bars WHERE guild_id = ?1 AND mark = ?3)"""
# A clock that was set back must not silence the role until it has caught up.
_CLAIM_PING = """
    UPDATE server_rules SET pinged_at = ?3, pinged_for = ?2
    WHERE guild_id = ?1 AND abs(?3 - pinged_at) >= ?4"""


class _Listing(msgspec.Struct):
    """The part of a table's document that holds no secret."""

    table: Table


class ServerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def rules(self, guild_id: int) -> ServerRules:
        rows = await self._database.rows(_RULES, guild_id)
        return _decoded(rows[0][0] if rows else None)

    async def set_rules(self, guild_id: int, **changes: Any) -> ServerRules:
        def write(connection: sqlite3.Connection) -> None:
            row = connection.execute(_RULES, (guild_id,)).fetchone()
            rules = replace(_decoded(row and row[0]), **changes)
            connection.execute(_SET_RULES, (guild_id, msgspec.json.encode(rules)))

        await self._database.commit([_known(guild_id), write])
        return await self.rules(guild_id)

    async def open_tables(self, guild_id: int) -> list[Table]:
        """The lobbies and games that hold a channel, oldest first, less any that cannot be read."""
        rows = await self._database.rows(
            "SELECT document FROM tables WHERE guild_id = ? AND is_open = 1 ORDER BY placed_at", guild_id
        )
        tables = []
        for (document,) in rows:
            with suppress(msgspec.MsgspecError, ValueError):
                table = msgspec.json.decode(document, type=_Listing).table
                _ = table.options.setup  # Its board may have been uninstalled.
                tables.append(table)
        return tables

    async def guest_of(self, user: int) -> list[int]:
        rows = await self._database.rows("SELECT table_id FROM guests WHERE user_id = ?", user)
        return [table_id for (table_id,) in rows]

    async def claim_ping(self, guild_id: int, table_id: int, now: float) -> bool:
        """Whether this table may ping the server's role. Asking again, after a failure, gets the same yes."""
        await self._database.commit([(_CLAIM_PING, (guild_id, table_id, now, PING_EVERY))])
        rows = await self._database.rows("SELECT pinged_for FROM server_rules WHERE guild_id = ?", guild_id)
        return rows == [(table_id,)]

    async def bar(self, guild_id: int, user: int) -> None:
        row = (guild_id, await self._mark(user), user)
        insert = "INSERT OR REPLACE INTO bars (guild_id, mark, user_id) VALUES (?, ?, ?)"
        await self._database.commit([_known(guild_id), (insert, row)])

    async def lift_bar(self, guild_id: int, user: int) -> None:
        row = (guild_id, await self._mark(user))
        await self._database.commit([("DELETE FROM bars WHERE guild_id = ? AND mark = ?", row)])

    async def is_barred(self, guild_id: int, user: int) -> bool:
        ((_, _, barred),) = await self._database.rows(_STANDING, guild_id, user, await self._mark(user))
        return bool(barred)

    async def barred(self, guild_id: int) -> list[int | None]:
        """None is someone who has since been forgotten."""
        rows = await self._database.rows("SELECT user_id FROM bars WHERE guild_id = ?", guild_id)
        return [user for (user,) in rows]

    async def check_admits(self, guild_id: int, user: int) -> None:
        """An early look, to refuse before a thread is opened. `admission` has the last word."""
        ((rules, tables, barred),) = await self._database.rows(
            _STANDING, guild_id, user, await self._mark(user)
        )
        _judge(rules, tables + 1, barred)

    async def admission(self, guild_id: int, user: int) -> Step:
        """For the transaction in which someone sits down, once their seat is written."""
        keys = (guild_id, user, await self._mark(user))
        return lambda connection: _judge(*connection.execute(_STANDING, keys).fetchone())

    async def _mark(self, user: int) -> str:
        return await fingerprint(self._database, user)


def _judge(rules: bytes | None, tables: int, barred: int) -> None:
    if barred:
        raise Denied(Denial.BARRED)
    most = _decoded(rules).tables_each
    if most is not None and tables > most:
        raise Denied(Denial.TOO_MANY_HERE, most)


def _decoded(rules: bytes | None) -> ServerRules:
    return ServerRules() if rules is None else msgspec.json.decode(rules, type=ServerRules)


def _known(guild_id: int) -> Statement:
    """So that all of it goes when the bot leaves the server."""
    return "INSERT OR IGNORE INTO guilds (id) VALUES (?)", (guild_id,)
