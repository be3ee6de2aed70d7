"""Opening a table: a new one, or a rematch."""

from collections.abc import Sequence

import discord

from bot.chat.blocks import Buttons, Screen
from bot.chat.handlers import guide, solo
from bot.chat.handlers.access import check_can_post
from bot.chat.handlers.registry import handles
from bot.chat.handlers.request import Answer, Request
from bot.chat.outgoing.failures import DISCORD_FAULTS, is_passing, log_fault
from bot.chat.outgoing.threads import bring_in, open_thread
from bot.chat.taps import Verb
from bot.chat.typed import places
from bot.chat.user_text import shorten
from bot.chat.wording import markup
from bot.chat.wording.denials import explain_denial
from bot.tables.changes import lobby
from bot.tables.denials import Denial, Denied
from bot.tables.model import Holder, Options, Pace, Status
from engine.boards.catalog import board_names


async def new(
    request: Request, board: str | None, deck: str | None, pace: Pace | None, computers: int, thread: bool
) -> Screen | None:
    if request.interaction.guild_id is None:
        options = _chosen(request, None, board, deck, computers)
        await request.reply.acknowledge()
        await request.tables.check_room(request.user)
        return await solo.set_up(request, options, computers)
    say, home, tables, channel = request.say, request.home, request.tables, request.interaction.channel
    if thread and not isinstance(channel, discord.TextChannel):
        return Screen(
            say("I can only open a thread from a text channel. Leave `thread` out to play right here.")
        )
    await check_can_post(request, new_thread=thread)
    options = _chosen(request, await tables.store.last_options(home.channel_id), board, deck, computers)
    options = lobby.revised(options, pace=pace)
    await tables.check_room(request.user, home.guild_id, None if thread else home.channel_id)
    if thread and isinstance(channel, discord.TextChannel):
        return await _open_in_thread(request, channel, options, ["normal"] * computers)
    await _open_here(request, options, ["normal"] * computers)
    return None


def _chosen(
    request: Request, last: Options | None, board: str | None, deck: str | None, computers: int
) -> Options:
    """The `last` options, with what the command asked for."""
    say = request.say
    if board and board not in board_names():
        raise Answer(
            Screen(say("That board isn't installed. Leave `board` out, and choose one in the lobby."))
        )
    options = lobby.revised(lobby.usable(last), board=board)
    chosen = options.setup.board
    if deck:
        options = lobby.revised(options, deck=places.find_deck(chosen, deck))
    if computers >= (most := chosen.rules.max_players):
        text = say(
            "{board} takes {n} players, so it has room for {room} computers at most.",
            board=say(chosen.title),
            n=most,
            room=most - 1,
        )
        raise Answer(Screen(text))
    return options


@handles(Verb.REMATCH)
async def rematch(request: Request) -> None:
    """The answer is a message of its own, so that the result which was tapped stays."""
    try:
        answer = await _rematch(request)
    except Denied as denied:
        answer = Screen(explain_denial(request.language, denied))
    if answer is not None:
        await request.reply.follow_up(answer)


async def _rematch(request: Request) -> Screen | None:
    """Open a lobby like the last, or join the one that someone else just opened."""
    say, old, tables = request.say, request.context.table, request.tables
    if not old.is_over and old.status is not Status.LOBBY:
        return Screen(say("This game isn't over yet. `/ttr end` calls a vote to stop it early."))
    computers = [each.level for each in old.seats if each.holder is Holder.COMPUTER]
    if old.guided:
        return await guide.guide(request)
    if not old.has_channel:
        return await solo.deal(request, old.options, computers)
    if old.homeless or (request.interaction.guild_id is None and request.context.table_view.seat is None):
        return Screen(say("I can't open a table there. Use `/ttr new` in a channel."))
    where = markup.channel(old.channel_id)
    try:
        await tables.create(old.home, request.user, request.name, old.options, computers)
    except Denied as denied:
        # Trying first, and not looking first, lets two people who tap at once both get a seat.
        found = await tables.store.at_channel(old.channel_id)
        if denied.why is not Denial.CHANNEL_BUSY or found is None:
            raise
        following = request.context_of(await tables.look(found[0], request.user))
        if following.table_view.seat is not None:
            return Screen(
                say("You already have your seat in the next game in {channel}.", channel=where),
                Buttons(following.play) if following.table_view.view else None,
            )
        if following.table.status is not Status.LOBBY:
            raise
        await tables.join(found[0], request.user, request.name)
        return Screen(say("You've joined the rematch in {channel}.", channel=where))
    return Screen(
        say("The rematch is open in {channel}. The others join with **Rematch** or **Join**.", channel=where)
    )


async def _open_here(request: Request, options: Options, computers: Sequence[str]) -> None:
    home, waiting = request.home, request.services.awaiting_lobby
    await request.reply.acknowledge_publicly()
    if waiting.setdefault(home.channel_id, request.reply) is not request.reply:
        raise Denied(Denial.CHANNEL_BUSY)
    try:
        await request.tables.create(home, request.user, request.name, options, computers)
    except BaseException:
        waiting.pop(home.channel_id, None)
        raise


async def _open_in_thread(
    request: Request, channel: discord.TextChannel, options: Options, computers: Sequence[str]
) -> Screen:
    say, parent = request.say, request.home
    await request.reply.acknowledge()
    title = say(
        "Ticket to Ride: {board} with {name}", board=say(options.setup.board.title), name=request.name
    )
    try:
        thread = await open_thread(request.services.client, channel, shorten(title, 100))
    except DISCORD_FAULTS as fault:
        log_fault("A thread was not opened", fault)
        if is_passing(fault):
            return Screen(
                say(
                    "Discord isn't opening threads for me just now. Try again in a few minutes, or leave "
                    "`thread` out."
                )
            )
        return Screen(say("Discord wouldn't open a thread here. Leave `thread` out, or check `/ttr doctor`."))
    label = say("a thread of {channel}", channel=parent.name)
    home = parent._replace(channel_id=thread.id, name=label, parent_id=parent.channel_id)
    await request.tables.create(home, request.user, request.name, options, computers)
    await bring_in(thread, [request.user])
    return Screen(
        say(
            "Your table is in {thread}. Mention your friends there to bring them in.",
            thread=markup.channel(thread.id),
        )
    )
