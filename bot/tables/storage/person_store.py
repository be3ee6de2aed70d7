"""Stores each person's settings."""

from typing import Any

import msgspec

from bot.tables.person import Person
from bot.tables.storage.database import Database
from bot.tables.tasks import Locks

_SAVE = "INSERT OR REPLACE INTO people (user_id, settings) VALUES (?, ?)"
_LANGUAGES = """
    SELECT user_id, json_extract(settings, '$.language') AS code FROM people
    WHERE json_valid(settings) AND code IS NOT NULL"""


class PersonStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._locks = Locks()
        self.chosen_languages: dict[int, str] = {}
        """By user, for the few who have chosen one. Every answer needs it, even that the disk has failed."""

    async def load_languages(self) -> None:
        """At the start, and after people's rows have been deleted."""
        self.chosen_languages = dict(await self._database.rows(_LANGUAGES))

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
            if after.language:
                self.chosen_languages[user] = after.language
            else:
                self.chosen_languages.pop(user, None)
            return after
