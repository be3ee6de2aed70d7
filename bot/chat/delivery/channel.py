"""Sends what a table owes its channel."""

from msgspec.structs import replace

from bot.chat.delivery.boards import send_board
from bot.chat.delivery.sending import Sending
from bot.chat.outgoing.failures import DISCORD_FAULTS, is_shut_out, log_fault
from bot.chat.screens.servers.seating import still_invited
from bot.chat.screens.table import news, notices
from bot.tables.mail import News, Notice, Topic
from bot.tables.model import Pace
from bot.tables.storage.outbox import Receipt


async def send_to_channel(sending: Sending) -> None:
    """Once the channel is lost, its notifications go by DM."""
    table = sending.table_view.table
    if not table.has_channel:
        return  # A DM that could not be sent ends up here.
    if not table.homeless:
        try:
            await _send(sending)
            return
        except DISCORD_FAULTS as fault:
            if not is_shut_out(fault):
                raise
            log_fault(f"Table {table.id:x} lost its channel", fault)
            await sending.tables.lose_home(table.id, table.channel_id)
    sending.receipt = Receipt()
    for call in sending.calls:
        if (await sending.tables.people.get(call.user)).reachable_by_dm:
            sending.receipt.then.append((call.user, Notice(call), sending.table_view.now))


async def _send(sending: Sending) -> None:
    table, first = sending.table_view.table, sending.mails[0]
    if isinstance(first, News):
        if first.topic is Topic.INVITED:
            if invited := still_invited(table):
                screen = await sending.write(news.in_channel, first)
                await sending.send(table.channel_id, screen, sound=False, mention=invited)
        elif first.ruling or not table.is_over:
            overdue = first.topic is Topic.OVERDUE
            screen = await sending.write(news.in_channel, first)
            await sending.send(table.channel_id, screen, sound=False, mention=table.people if overdue else ())
    elif not isinstance(first, Notice):
        await send_board(sending)
    elif first.silent:
        if sending.table_view.still_wanted(first.call):
            screen = await sending.write(notices.mention, [first.call])
            await sending.send(table.channel_id, screen, sound=False, mention=[first.call.user])
    elif calls := await sending.audible(sending.calls):
        screen = await sending.write(notices.mention, calls)
        message_id = await sending.send(table.channel_id, screen, sound=True, mention=[c.user for c in calls])
        if (post := sending.post) and table.options.pace is Pace.LIVE and first.call.wait is not None:
            sending.receipt.post = replace(post, notices=(*post.notices, message_id))
