"""Reviews that have been made. Each goes with its table, or when its person is forgotten."""

import msgspec

from bot.tables.storage.database import Database
from engine.ai.review.model import Review

# The game may have been deleted, or the person forgotten, while the review was being made.
_KEEP = """
    INSERT OR REPLACE INTO reviews (table_id, user_id, document)
    SELECT table_id, user_id, ? FROM members WHERE table_id = ? AND user_id = ?"""


class ReviewStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, table_id: int, user: int) -> Review | None:
        """One that cannot be read counts as not made, since it can be made again."""
        rows = await self._database.rows(
            "SELECT document FROM reviews WHERE table_id = ? AND user_id = ?", table_id, user
        )
        try:
            return msgspec.json.decode(rows[0][0], type=Review) if rows else None
        except msgspec.DecodeError:
            return None

    async def keep(self, table_id: int, user: int, review: Review) -> None:
        await self._database.commit([(_KEEP, (msgspec.json.encode(review), table_id, user))])
