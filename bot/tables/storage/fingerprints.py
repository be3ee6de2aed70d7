"""Recognises a person again without keeping who they are."""

import hmac

from bot.tables.storage.database import Database


async def fingerprint(database: Database, user: int) -> str:
    """A keyed hash of a Discord id. Each database has its own key, so it matches nothing kept elsewhere."""
    ((key,),) = await database.rows("SELECT key FROM fingerprint_key")
    return hmac.digest(key, str(user).encode(), "sha256")[:16].hex()
