"""Notices that chat has buried a live board, by counting the messages under it. None of them is read."""

import asyncio

import discord
from msgspec.structs import replace

from bot.chat.delivery.sending import Sending
from bot.chat.outgoing.failures import DISCORD_FAULTS
from bot.tables.model import MINUTE, Pace

BURIED_UNDER = 8
"""Messages: about a phone's screen."""
LOOK_EVERY = 2 * MINUTE
_PATIENCE = 3


async def is_buried(sending: Sending) -> bool:
    """A look costs a request, so between looks the answer is no. It is also no if Discord will not say."""
    post, table, now = sending.post, sending.table_view.table, sending.table_view.now
    if post is None or not post.turns or not table.running or table.options.pace is not Pace.LIVE:
        return False
    if now - max(post.sent_at, post.looked_at) < LOOK_EVERY or not sending.post_is_young:
        return False
    sending.post = sending.receipt.post = replace(post, looked_at=now)
    channel = sending.services.client.get_partial_messageable(post.channel_id)
    # The mentions under a board are cleared away with its next turn.
    enough = BURIED_UNDER + len(post.notices)
    try:
        async with asyncio.timeout(_PATIENCE):
            under = [
                each.id async for each in channel.history(limit=enough, after=discord.Object(post.message_id))
            ]
    except DISCORD_FAULTS:
        return False
    return len(under) >= enough
