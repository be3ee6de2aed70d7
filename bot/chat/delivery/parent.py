"""Sends what a table owes the channel above its thread: its card, and its call for players."""

import asyncio

import discord

from bot.chat.delivery.sending import Sending
from bot.chat.outgoing.failures import DISCORD_FAULTS, PATIENCE, UNKNOWN_MESSAGE, code_of
from bot.chat.screens.servers import card as screens
from bot.tables.mail import Post, SeatCall
from bot.tables.model import Status
from bot.tables.servers.seating import is_advertised


async def send_to_parent(sending: Sending) -> None:
    await (_call_for_players if isinstance(sending.mails[0], SeatCall) else _send_card)(sending)


async def _send_card(sending: Sending) -> None:
    """Posted once: the cap on edits of old messages is waited out, and a deleted card stays so."""
    table, post = sending.table_view.table, sending.post
    screen = await sending.write(screens.card)
    if post is None:
        if table.parent_id and table.is_open:
            message_id = await sending.send(table.parent_id, screen, sound=False)
            sending.receipt.post = Post(table.parent_id, message_id, sending.table_view.now)
        return
    message = sending.message(post.channel_id, post.message_id)
    try:
        async with asyncio.timeout(PATIENCE):
            await sending.services.composer.edit(screen, (), lambda changes: message.edit(**changes))
    except DISCORD_FAULTS as fault:
        if code_of(fault) != UNKNOWN_MESSAGE:
            raise


async def _call_for_players(sending: Sending) -> None:
    """Never in a thread, where a role's mention would make all its members join."""
    table, servers = sending.table_view.table, sending.tables.servers
    role = (await servers.rules(table.guild_id)).ping_role
    if role is None or table.status is not Status.LOBBY or not is_advertised(table):
        return
    channel_id = table.parent_id or table.channel_id
    if not isinstance(sending.services.client.get_channel(channel_id), discord.TextChannel):
        return
    if await servers.claim_ping(table.guild_id, table.id, sending.table_view.now):
        screen = await sending.write(screens.seat_call, role)
        await sending.send(channel_id, screen, sound=True, role=role)
