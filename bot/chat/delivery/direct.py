"""Sends what a table owes one person by DM, and falls back on a mention."""

import discord

from bot.chat.delivery.failures import DISCORD_FAULTS, UNKNOWN_CHANNEL, code_of, is_shut_out
from bot.chat.delivery.sending import Sending
from bot.chat.screens import notices
from bot.tables.mail import CHANNEL, Call, News, Notice, Panel, Post
from bot.tables.model import Pace
from bot.tables.outbox import Receipt


async def send_by_dm(sending: Sending) -> None:
    user, person = sending.lane.recipient, sending.sight.person
    calls = [
        mail.call
        for mail in sending.mails
        if (isinstance(mail, Panel) or (isinstance(mail, Notice) and not mail.silent)) and mail.call
    ]
    if person.reachable_by_dm:
        try:
            await _send(sending, calls)
            return
        except DISCORD_FAULTS as fault:
            if code_of(fault) == UNKNOWN_CHANNEL and person.dm_channel:
                await sending.tables.people.update(user, dm_channel=None)
                sending.receipt = Receipt(then=[(user, mail, sending.sight.now) for mail in sending.mails])
                return
            if not is_shut_out(fault):
                raise
            await sending.tables.people.update(user, dms_closed=True)
    sending.receipt = Receipt(then=[(CHANNEL, Notice(call), sending.sight.now) for call in calls])


async def _send(sending: Sending, calls: list[Call]) -> None:
    first, sound = sending.mails[0], bool(await sending.audible(calls))
    if isinstance(first, Notice):
        if sound or (first.silent and sending.sight.still_wanted(first.call)):
            await sending.send(
                await _channel(sending), notices.direct(sending.scene, first.call), sound=sound
            )
    elif isinstance(first, News):
        await sending.send(await _channel(sending), notices.direct(sending.scene, first), sound=False)
    elif sending.sight.view is not None:
        await _send_panel(sending, sound=sound)


async def _send_panel(sending: Sending, *, sound: bool) -> None:
    sight, post, panels = sending.sight, sending.post, sending.services.panels
    asked_for_new = any(isinstance(mail, Panel) and mail.new for mail in sending.mails)
    new = sound or (asked_for_new and (post is None or sight.my_move or sight.table.is_over))
    if not new and post and panels.dm_is_current(sight, sending.lane.recipient, post.message_id):
        return
    if not (new or post or sight.my_move):
        return
    screen = await panels.build(sight)
    # An old panel whose edit Discord may refuse is replaced when its player needs its buttons.
    needed = sight.my_move and not sending.post_is_young and sight.table.options.pace is Pace.LIVE
    if post and not new and not needed and (await sending.edit(post, screen) or not sight.my_move):
        return
    channel_id = await _channel(sending)
    sending.receipt.post = Post(channel_id, await sending.send(channel_id, screen, sound=sound), sight.now)


async def _channel(sending: Sending) -> int:
    """The DM channel's id, which is stored so that a turn does not cost a request to look it up."""
    if channel_id := sending.sight.person.dm_channel:
        return channel_id
    user = sending.lane.recipient
    channel = await sending.services.client.create_dm(discord.Object(user))
    await sending.tables.people.update(user, dm_channel=channel.id)
    return channel.id
