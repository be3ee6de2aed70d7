"""Deleting what is stored about a person or a server."""

from collections.abc import Collection

from bot.tables import absence
from bot.tables.clock import Timer
from bot.tables.database import Statement
from bot.tables.denials import Denied
from bot.tables.draft import Draft
from bot.tables.manager import Tables
from bot.tables.model import DAY

PURGE_JOB = "purge"
KEPT_AFTER_REMOVAL = 30 * DAY
FORGOTTEN_NAME = "Former player"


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
                statements.append(("DELETE FROM tables WHERE id = ?", (table_id,)))
            statements += [
                ("DELETE FROM outbox WHERE table_id = ? AND recipient = ?", (table_id, user)),
                ("DELETE FROM posts WHERE table_id = ? AND recipient = ?", (table_id, user)),
                ("DELETE FROM timers WHERE job = 'mail' AND subject = ? AND name = ?", (table_id, str(user))),
                (
                    "DELETE FROM outbox WHERE table_id = ? "
                    "AND json_extract(CAST(message AS TEXT), '$.call.user') = ?",
                    (table_id, user),
                ),
            ]
        statements += [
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
        tables = "SELECT id FROM tables WHERE guild_id = ?"
        await self._database.commit(
            [
                (f"DELETE FROM timers WHERE job IN ('table', 'mail') AND subject IN ({tables})", (guild_id,)),
                ("DELETE FROM tables WHERE guild_id = ?", (guild_id,)),
                ("DELETE FROM guilds WHERE id = ?", (guild_id,)),
                self._clock.clear(PURGE_JOB, guild_id),
            ]
        )
        await self._database.scrub()


def _erase(draft: Draft, user: int) -> None:
    table = draft.table
    if not table.is_over and table.seat_of(user) is not None:
        absence.leave(draft, user)
    for seat in table.seats:
        # A seat bears the name of whoever sat in it last.
        if seat.user_id == user or (seat.user_id is None and seat.holders[-1:] == [user]):
            seat.user_id, seat.name, seat.turn_seconds = None, FORGOTTEN_NAME, []
        seat.holders = [holder for holder in seat.holders if holder != user]
