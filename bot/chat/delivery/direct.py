"""Sends what a table owes one person by DM, and falls back on a mention."""

import asyncio

import discord
from msgspec.structs import replace

from bot.chat.blocks import Screen
from bot.chat.delivery.sending import Sending
from bot.chat.gather import panel_screen
from bot.chat.outgoing.failures import DISCORD_FAULTS, PATIENCE, UNKNOWN_CHANNEL, code_of, is_shut_out
from bot.chat.screens.table import absence, news, notices, results
from bot.tables.mail import CHANNEL, Call, News, Notice, Occasion, PanelUpdate, Post
from bot.tables.model import Pace
from bot.tables.storage.outbox import Receipt


async def send_by_dm(sending: Sending) -> None:
    user, person = sending.lane.recipient, sending.table_view.person
    if person.reachable_by_dm:
        try:
            await _send(sending)
            return
        except DISCORD_FAULTS as fault:
            if code_of(fault) == UNKNOWN_CHANNEL and person.dm_channel:
                await sending.tables.people.update(user, dm_channel=None)
                sending.receipt = Receipt(
                    then=[(user, mail, sending.table_view.now) for mail in sending.mails]
                )
                return
            if not is_shut_out(fault):
                raise
            await sending.tables.people.update(user, dms_closed=True)
    sending.receipt = Receipt(
        then=[(CHANNEL, Notice(call), sending.table_view.now) for call in sending.calls]
    )


async def _send(sending: Sending) -> None:
    first, sound = sending.mails[0], bool(await sending.audible(sending.calls))
    if isinstance(first, Notice):
        if sound or (first.silent and sending.table_view.still_wanted(first.call)):
            await sending.send(await _channel(sending), await _notice(sending, first.call), sound=sound)
    elif isinstance(first, News):
        await sending.send(await _channel(sending), await sending.write(news.direct, first), sound=False)
    elif sending.table_view.view is not None:
        await _send_panel(sending, sound=sound)


async def _notice(sending: Sending, call: Call) -> Screen:
    table_view = sending.table_view
    if (
        call.occasion is Occasion.AUTOPILOT_ENDED
        and table_view.view
        and (span := sending.context.me.unreported)
    ):
        return await sending.write(absence.report_by_dm, await sending.tables.turns(table_view, *span))
    return await sending.write(notices.direct, call)


async def _send_panel(sending: Sending, *, sound: bool) -> None:
    table_view, post, panels = sending.table_view, sending.post, sending.services.panels
    asked_for_new = any(isinstance(mail, PanelUpdate) and mail.new for mail in sending.mails)
    new = sound or (asked_for_new and (post is None or table_view.my_move or table_view.table.is_over))
    if not new and post and panels.dm_is_current(table_view, sending.lane.recipient, post.message_id):
        return
    if new and post:
        await _retire(sending, post)
    if not (new or post or table_view.my_move):
        return
    screen = await panel_screen(sending.tables, sending.context)
    # An old panel whose edit Discord may refuse is replaced when its player needs its buttons.
    needed = table_view.my_move and not sending.post_is_young and table_view.table.options.pace is Pace.LIVE
    if post and not new and not needed:
        if await sending.edit(post, screen):
            sending.receipt.post = replace(post, picture=sending.picture)
            return
        if not table_view.my_move:
            return
    channel_id = await _channel(sending)
    message_id = await sending.send(channel_id, screen, sound=sound)
    sending.receipt.post = Post(channel_id, message_id, table_view.now, picture=sending.picture)


async def _retire(sending: Sending, post: Post) -> None:
    """Cut down a panel that is being replaced, if it might call for a final turn that has been played.

    Earlier in a game an old panel is harmless history, and not worth a request each turn.
    """
    table_view, panels = sending.table_view, sending.services.panels
    if table_view.table.is_over:
        untrue = not panels.dm_is_current(table_view, sending.lane.recipient, post.message_id)
    else:
        untrue = sending.context.public.turns_left is not None
    if untrue:
        sending.tidy(post.channel_id, post.message_id, await sending.write(results.superseded))


async def _channel(sending: Sending) -> int:
    """The DM channel's id, which is stored so that a turn does not cost a request to look it up."""
    if channel_id := sending.table_view.person.dm_channel:
        return channel_id
    user = sending.lane.recipient
    async with asyncio.timeout(PATIENCE):
        channel = await sending.services.client.create_dm(discord.Object(user))
    await sending.tables.people.update(user, dm_channel=channel.id)
    return channel.id
