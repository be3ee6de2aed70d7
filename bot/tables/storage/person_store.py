"""Stores each person's settings."""

from typing import Any

import msgspec

from bot.tables.person import Person
from bot.tables.storage.database import Database
from bot.tables.tasks import Locks

_SAVE = "INSERT OR REPLACE INTO people (user_id, settings) VALUES (?, ?)"


class PersonStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._locks = Locks()

    async def get(self, user: int) -> Person:
        rows = await self._database.rows("SELECT settings FROM people WHERE user_id = ?", user)
        return msgspec.json.decode(rows[0][0], type=Person) if rows else Person()

    async def update(self, user: int, **changes: Any) -> Person:
        async with self._locks[user]:
            before = await self.get(user)
            after = msgspec.structs.replace(before, **changes)
            if after != before:
                row = (user, msgspec.json.encode(after).decode())
                await self._database.commit([(_SAVE, row)])
            return after
