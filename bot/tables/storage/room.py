"""Holds the limits on open tables inside the transaction that would pass them, so no race or way in can."""

import sqlite3
from functools import partial

from bot.tables import limits
from bot.tables.denials import Denial, Denied
from bot.tables.model import Status, Table
from bot.tables.storage.database import Step
from bot.tables.storage.table_store import OPEN_COUNTS, Stored


def checks(table: Table, stored: Stored, asker: int | None) -> list[Step]:
    """To run once `table` is written. Only what has just begun to count is checked."""
    # A tournament looks for room when it takes a sign-up and when it starts, since a round cannot be refused.
    if not table.is_open or table.fixture:
        return []
    if stored.status in (Status.LOBBY, Status.PLAYING):
        people, guild_id = [user for user in table.people if not stored.members.get(user)], None
    else:
        people, guild_id = table.people, table.guild_id if table.has_channel else None
    asker_first = sorted(people, key=lambda user: user != asker)
    return [partial(_check, user=user, guild_id=guild_id, asker=asker) for user in asker_first]


def _check(connection: sqlite3.Connection, user: int, guild_id: int | None, asker: int | None) -> None:
    of_person, of_server = connection.execute(OPEN_COUNTS, (user, guild_id)).fetchone()
    if of_person > limits.MAX_TABLES_PER_PERSON:
        why = Denial.TOO_MANY_FOR_PERSON if user == asker else Denial.TOO_MANY_FOR_ANOTHER
        raise Denied(why, limits.MAX_TABLES_PER_PERSON)
    if of_server > limits.MAX_TABLES_PER_SERVER:
        raise Denied(Denial.TOO_MANY_FOR_SERVER, limits.MAX_TABLES_PER_SERVER)
