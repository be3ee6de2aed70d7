"""Finds, at a start, that the database has been restored, and owes each open table word of it."""

from bot.tables.storage.backups.backup import RESTORED_NOTE
from bot.tables.storage.database import Database
from bot.tables.storage.outbox import NEW_NONCES
from bot.tables.timing.clock import Clock, Timer

RESTORED_JOB = "restored"


async def owe_announcements(database: Database, clock: Clock) -> None:
    """A timer for each table, so that each is told once however the bot is stopped meanwhile."""
    if await database.note(RESTORED_NOTE) is None:
        return
    tables = await database.rows("SELECT id FROM tables WHERE is_open")
    await database.commit(
        [
            *(clock.set(RESTORED_JOB, table_id, Timer(0, elastic=False)) for (table_id,) in tables),
            # What the backup still owed may have been sent since, and worded from a later turn.
            NEW_NONCES,
            ("DELETE FROM notes WHERE name = ?", (RESTORED_NOTE,)),
        ]
    )
