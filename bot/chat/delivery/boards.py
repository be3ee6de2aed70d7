"""Keeps a table's public message current: its lobby, then its board, then its result."""

import asyncio

from msgspec.structs import replace

from bot.chat.blocks import Screen
from bot.chat.delivery.burial import is_buried
from bot.chat.delivery.sending import Sending
from bot.chat.gather import results_screen
from bot.chat.outgoing.failures import DISCORD_FAULTS, PATIENCE, UNKNOWN_MESSAGE, code_of
from bot.chat.screens.table import board, lobby
from bot.chat.wording.reasons.troubles import LOBBY_DELAYED
from bot.tables.mail import BoardUpdate, Post
from bot.tables.model import Pace


async def send_board(sending: Sending) -> None:
    """Send the table as it is now, however many updates were owed: superseded pictures are never drawn."""
    boards = [mail for mail in sending.mails if isinstance(mail, BoardUpdate)]
    new = any(mail.new for mail in boards) or await is_buried(sending)
    if not boards and not new:
        if not await _is_gone(sending):
            return
        new = True
    if sending.table_view.public is None:
        await _send_lobby(sending, new=new)
        return
    calls = await sending.audible(sending.calls)
    await _send_game(sending, tuple(dict.fromkeys(call.user for call in calls)), new=new or bool(calls))


async def _is_gone(sending: Sending) -> bool:
    if sending.post is None:
        return True
    try:
        async with asyncio.timeout(PATIENCE):
            await sending.message(sending.post.channel_id, sending.post.message_id).fetch()
    except DISCORD_FAULTS as fault:
        return code_of(fault) == UNKNOWN_MESSAGE
    return False


async def _send_lobby(sending: Sending, *, new: bool) -> None:
    table, post = sending.table_view.table, sending.post
    picture = f"{table.options.board} {sending.context.language.code}"
    if post is None and (answer := await _answer_command(sending)):
        sending.receipt.post = Post(table.channel_id, answer, sending.table_view.now, picture=picture)
        return
    screen = await sending.write(lobby.lobby if table.is_open else lobby.closed_lobby)
    if post and not new and (sending.post_is_young or not table.is_open):
        same_picture = table.is_open and post.picture == picture
        if (
            await sending.edit(post, screen.keeping_picture() if same_picture else screen)
            or not table.is_open
        ):
            sending.receipt.post = replace(post, picture=picture)
            return
    message_id = await sending.send(table.channel_id, screen, sound=False)
    sending.receipt.post = Post(table.channel_id, message_id, sending.table_view.now, picture=picture)
    if post and post.message_id != message_id:
        sending.tidy(post.channel_id, post.message_id)


async def _answer_command(sending: Sending) -> int | None:
    """The lobby as the answer to the `/ttr new` that opened it, if that is waiting."""
    reply = sending.services.awaiting_lobby.pop(sending.table_view.table.channel_id, None)
    if reply is None:
        return None
    try:
        return await reply.show_publicly(await sending.write(lobby.lobby), sending.context.language)
    except Exception:
        # Posting it in the channel comes next, and logs the fault if it is still there.
        await reply.show(Screen(reply.language.say(LOBBY_DELAYED)))
        return None


async def _send_game(sending: Sending, called: tuple[int, ...], *, new: bool) -> None:
    context, post, table = sending.context, sending.post, sending.table_view.table
    live, played = table.options.pace is Pace.LIVE, context.public.turns_played
    was_after, was_until = post.turns if post and post.turns else (0, 0)
    moved_on = played != was_until
    # A live board tells the last round. An async one tells what is new, or again what the last one told.
    after = max(0, played - len(table.seats)) if live else min(was_until if moved_on else was_after, played)
    turns = await sending.tables.turns(sending.table_view, min(after, was_after))
    told = {number: events for number, events in turns.items() if number > after}
    if table.is_over:
        screen = await results_screen(sending.tables, context, told, called)
    else:
        marked = {
            number: events
            for number, events in told.items()
            if not live or number > min(was_until, played - 1)
        }
        screen = await sending.write(board.board, told, marked, called)
    same_place = post is not None and post.turns is not None and post.channel_id == table.channel_id
    editable = same_place and not new and sending.post_is_young and (live or not moved_on)
    if post and editable and await sending.edit(post, screen):
        sending.receipt.post = replace(post, turns=(after, played), notices=() if moved_on else post.notices)
    else:
        # A silent message still mentions whoever is to move, which gives them a badge and no sound.
        message_id = await sending.send(
            table.channel_id, screen, sound=bool(called), mention=called or table.awaited
        )
        sending.receipt.post = Post(table.channel_id, message_id, sending.table_view.now, (after, played))
        if post and post.message_id != message_id:
            history = {n: events for n, events in turns.items() if was_after < n <= min(was_until, after)}
            line = await asyncio.to_thread(
                board.retired, context, {} if live else history, was_lobby=post.turns is None
            )
            sending.tidy(post.channel_id, post.message_id, line)
    if post and not sending.receipt.post.notices:
        for message_id in post.notices:
            sending.tidy(post.channel_id, message_id)
