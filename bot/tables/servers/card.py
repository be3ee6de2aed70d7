"""Owes a thread's card an edit when what it shows has changed, which no ordinary turn does."""

from zlib import crc32

import msgspec

from bot.tables.draft import Draft
from bot.tables.mail import PARENT, CardUpdate


def keep_current(draft: Draft) -> None:
    table = draft.table
    if table.card is None or not table.listed:
        return
    shown = (
        table.status,
        table.paused,
        table.homeless,
        table.parent_id,
        table.options.board,
        table.options.pace,
        table.options.language,
        table.free_seats,
        table.seating.by_invitation,
        [(each.name, each.holder.name) for each in table.seats],
    )
    checksum = crc32(msgspec.json.encode(shown))
    if checksum != table.card:
        table.card = checksum
        draft.owed.append((PARENT, CardUpdate()))
