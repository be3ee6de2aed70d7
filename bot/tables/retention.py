"""Deleting what is stored about a person or a server."""

from collections.abc import Collection

from bot.tables.changes import absence
from bot.tables.denials import Denied
from bot.tables.draft import Draft
from bot.tables.limits import KEPT_AFTER_REMOVAL
from bot.tables.manager import Tables
from bot.tables.model import FORGOTTEN_NAME, Holder
from bot.tables.storage.database import Statement
from bot.tables.storage.outbox import MAIL_JOB
from bot.tables.timing.clock import Timer

PURGE_JOB = "purge"

_DROP_MAIL = """
    DELETE FROM outbox WHERE recipient = ?1 OR json_extract(CAST(message AS TEXT), '$.call.user') = ?1"""
_DROP_MENTIONS = """
    UPDATE outbox SET message = CAST(json_set(CAST(message AS TEXT), '$.calls', json((
        SELECT json_group_array(json(value)) FROM json_each(CAST(message AS TEXT), '$.calls')
        WHERE json_extract(value, '$.user') != ?))) AS BLOB)
    WHERE json_array_length(CAST(message AS TEXT), '$.calls')"""
_DROP_SETTINGS_OF_SERVER = """
    DELETE FROM people
    WHERE user_id IN (SELECT user_id FROM members JOIN tables ON id = table_id WHERE guild_id = ?1)
    AND NOT EXISTS (SELECT 1 FROM members JOIN tables ON id = table_id
                    WHERE members.user_id = people.user_id AND guild_id != ?1)"""


class Retention:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._database = tables.database
        self._clock = tables.clock
        tables.clock.jobs[PURGE_JOB] = self._purge

    async def forget(self, user: int) -> None:
        """Delete a person's settings, records, name and id. The computer takes their seats."""
        statements: list[Statement] = []
        for table_id in await self._tables.store.of_user(user, active=False):
            try:
                async with self._tables.editing(table_id) as draft:
                    _erase(draft, user)
            except Denied:
                # Their name cannot be taken out of a table that cannot be read.
                await self._tables.delete(table_id)
            statements.append(("DELETE FROM posts WHERE table_id = ? AND recipient = ?", (table_id, user)))
        statements += [
            (_DROP_MAIL, (user,)),
            (_DROP_MENTIONS, (user,)),
            ("DELETE FROM timers WHERE job = ? AND name = ?", (MAIL_JOB, str(user))),
            (
                "UPDATE results SET user_id = NULL, name = NULL, turn_seconds = NULL WHERE user_id = ?",
                (user,),
            ),
            ("DELETE FROM people WHERE user_id = ?", (user,)),
        ]
        await self._database.commit(statements)
        await self._database.scrub()

    async def removed_from(self, guild_id: int) -> None:
        if not await self._clock.is_set(PURGE_JOB, guild_id):
            due = self._clock.now() + KEPT_AFTER_REMOVAL
            await self._clock.schedule(PURGE_JOB, guild_id, Timer(due, elastic=False))

    async def added_to(self, guild_id: int) -> None:
        if await self._clock.is_set(PURGE_JOB, guild_id):
            await self._database.commit([self._clock.clear(PURGE_JOB, guild_id)])

    async def reconcile(self, present: Collection[int]) -> None:
        """Catch up with servers that removed the bot, or took it back, while it was down."""
        rows = await self._database.rows(
            "SELECT id, EXISTS (SELECT 1 FROM timers WHERE job = ? AND subject = id) FROM guilds", PURGE_JOB
        )
        for guild_id, leaving in rows:
            if leaving and guild_id in present:
                await self.added_to(guild_id)
            elif not leaving and guild_id not in present:
                await self.removed_from(guild_id)

    async def _purge(self, guild_id: int) -> None:
        # Someone who played only there may have no way left to ask for their settings to go.
        await self._database.commit([(_DROP_SETTINGS_OF_SERVER, (guild_id,))])
        for (table_id,) in await self._database.rows("SELECT id FROM tables WHERE guild_id = ?", guild_id):
            await self._tables.delete(table_id)
        await self._database.commit(
            [("DELETE FROM guilds WHERE id = ?", (guild_id,)), self._clock.clear(PURGE_JOB, guild_id)]
        )
        await self._database.scrub()


def _erase(draft: Draft, user: int) -> None:
    table = draft.table
    if not table.is_over and table.seat_of(user) is not None:
        absence.leave(draft, user)
    for occupant in table.seats:
        # A seat bears the name of whoever sat in it last.
        if occupant.user_id == user or (
            occupant.holder is Holder.DEPARTED and occupant.holders[-1:] == [user]
        ):
            occupant.user_id, occupant.name, occupant.turn_seconds = None, FORGOTTEN_NAME, []
        occupant.holders = [holder for holder in occupant.holders if holder != user]
