"""Opens a thread for a game."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from typing import Final

import discord

from bot.chat.outgoing.failures import DISCORD_FAULTS

_PATIENCE = 15
_A_WEEK: Final = 10080


async def open_thread(client: discord.Client, channel: discord.TextChannel, name: str) -> discord.Thread:
    """Raises one of `DISCORD_FAULTS`: a `TimeoutError` where Discord allows no more threads for now.

    discord.py holds back the answer to a rate limit's last request until the limit resets, which for threads
    is minutes. So the gateway's word that the thread exists is taken too, if it comes first.
    """

    def is_ours(thread: discord.Thread) -> bool:
        return (thread.parent_id, thread.name, thread.owner_id) == (
            channel.id,
            name,
            client.user and client.user.id,
        )

    kind = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
    announced = asyncio.ensure_future(client.wait_for("thread_create", check=is_ours))
    answered = asyncio.create_task(channel.create_thread(name=name, type=kind, auto_archive_duration=_A_WEEK))
    try:
        await asyncio.wait((announced, answered), timeout=_PATIENCE, return_when=asyncio.FIRST_COMPLETED)
        if answered.done():
            return answered.result()
        if announced.done():
            return announced.result()
        raise TimeoutError
    finally:
        announced.cancel()
        answered.cancel()


async def bring_in(thread: discord.Thread, users: Iterable[int]) -> None:
    """So that it shows in their channel list. A mention does the same later, so this may fail."""
    for user in users:
        with suppress(*DISCORD_FAULTS):
            async with asyncio.timeout(_PATIENCE):
                await thread.add_user(discord.Object(user))


async def bring_in_by_id(client: discord.Client, thread_id: int, user: int) -> None:
    with suppress(*DISCORD_FAULTS):
        async with asyncio.timeout(_PATIENCE):
            thread = client.get_channel(thread_id) or await client.fetch_channel(thread_id)
        if isinstance(thread, discord.Thread):
            await bring_in(thread, [user])
