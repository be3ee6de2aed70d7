"""Opening a table: a new one, or a rematch."""

from collections.abc import Sequence

import discord

from bot.chat import permissions
from bot.chat.blocks import Button, Buttons, Screen, Style
from bot.chat.handlers import guide, solo
from bot.chat.handlers.access import check_can_post
from bot.chat.handlers.registry import Needs, handles
from bot.chat.handlers.request import Answer, Request
from bot.chat.handlers.servers import places as server_places
from bot.chat.outgoing.failures import DISCORD_FAULTS, is_passing, log_fault
from bot.chat.outgoing.threads import bring_in, open_thread
from bot.chat.taps import Tap, Verb, number, one_of
from bot.chat.thread_allowance import Opening
from bot.chat.typed import places
from bot.chat.user_text import shorten
from bot.chat.wording import markup
from bot.chat.wording.reasons.denials import explain_denial
from bot.chat.wording.variants import needs_full_size
from bot.tables.changes import lobby
from bot.tables.denials import Denial, Denied
from bot.tables.limits import THREADS_AN_HOUR
from bot.tables.model import Holder, Options, Pace, Status
from bot.tables.servers.seating import is_advertised
from engine.boards.catalog import board_names
from engine.setup import Variant


async def new(
    request: Request,
    board: str | None,
    deck: str | None,
    pace: Pace | None,
    computers: int,
    thread: bool,
    depots: bool | None = None,
) -> Screen | None:
    if request.interaction.guild_id is None:
        options = with_depots(request, _chosen(request, None, board, deck, computers), depots)
        await request.reply.acknowledge()
        await request.tables.check_room(request.user)
        return await solo.set_up(request, options, computers)
    say, home, tables, channel = request.say, request.home, request.tables, request.interaction.channel
    if thread and not isinstance(channel, discord.TextChannel):
        return Screen(
            say("I can only open a thread from a text channel. Leave `thread` out to play right here.")
        )
    rules = await tables.servers.rules(home.guild_id)
    server_places.check_may_open(request, rules)
    thread = thread or server_places.needs_thread(request, rules)
    await check_can_post(request, new_thread=thread)
    options = _chosen(request, await tables.store.last_options(home.channel_id), board, deck, computers)
    options = lobby.revised(with_depots(request, options, depots), pace=pace)
    await tables.servers.check_admits(home.guild_id, request.user)
    try:
        await tables.check_room(request.user, home.guild_id, None if thread else home.channel_id)
    except Denied as denied:
        if denied.why is not Denial.CHANNEL_BUSY or not isinstance(channel, discord.TextChannel):
            raise
        return await _offer_thread(request, options, computers)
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
        options = lobby.revised(options, deck=places.find_deck(chosen, deck, request.language))
    if computers >= (most := chosen.rules.max_players):
        text = say(
            "{board} takes {n} players, so it has room for {room} computers at most.",
            board=say(chosen.title),
            n=most,
            room=most - 1,
        )
        raise Answer(Screen(text))
    return options


def with_depots(request: Request, options: Options, depots: bool | None) -> Options:
    """`options` with a command's `depots`, if it was given."""
    if depots is None:
        return options
    if depots and not Variant.DEPOTS.fits(board := options.setup.board):
        why = needs_full_size(request.language, Variant.DEPOTS, board)
        raise Answer(Screen(why, request.say("Leave `depots` out, or choose another `board`.")))
    return lobby.revised(options, variants=[Variant.DEPOTS] if depots else [])


@handles(Verb.NEW_THREAD, Needs.NOTHING)
async def new_thread(
    request: Request, board: str, deck: str, pace: str, computers: str, depots: str = ""
) -> Screen | None:
    wanted = bool(number(depots, 1)) if depots else None
    return await new(
        request, board, deck, one_of(Pace, pace), number(computers, 4), thread=True, depots=wanted
    )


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
    options = lobby.on_offer(old.options)
    if options is None or len(computers) >= options.setup.board.rules.max_players:
        return Screen(say("That board has been removed or changed. `/ttr new` opens a table on another."))
    if not old.has_channel:
        return await solo.deal(request, options, computers)
    if old.homeless or (request.interaction.guild_id is None and request.context.table_view.seat is None):
        return Screen(say("I can't open a table there. Use `/ttr new` in a channel."))
    await server_places.check_may_rematch(request, old)
    where = markup.channel(old.channel_id)
    await request.remember_language()
    try:
        await tables.create(old.home, request.user, request.name, options, computers)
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


async def _offer_thread(request: Request, options: Options, computers: int) -> Screen:
    say = request.say
    depots = str(int(options.setup.has_depots))
    tap = Tap(Verb.NEW_THREAD, (options.board, options.deck, options.pace, str(computers), depots))
    buttons = [Button(say("Open a thread"), tap, Style.MAIN)]
    if found := await request.tables.store.at_channel(request.home.channel_id):
        context = request.context_of(await request.tables.look(found[0], request.user))
        if context.table.opener and context.table_view.seat is None and is_advertised(context.table):
            buttons.append(context.button(say("Join the table here"), Verb.SIT))
    return Screen(
        say("This channel already has a game. Yours can have a thread, as with `/ttr new thread:True`."),
        Buttons(*buttons),
    )


def _take_thread(request: Request) -> Opening:
    """Counted before Discord is asked, so that several commands at once count too."""
    allowance, message = request.services.threads, request.interaction.message
    offer = message.id if message else None
    opening = Opening(request.home.guild_id, request.user, request.tables.clock.now(), offer)
    if allowance.is_repeat(opening):
        raise Answer(Screen(request.say("That thread is opened already. `/ttr games` links to it.")))
    next_at = allowance.next_at(opening.guild_id, opening.user, opening.at)
    if next_at and not permissions.is_moderator(request.interaction):
        text = request.say(
            "You've opened {n} threads in an hour, the most for one person. Use `/ttr new` in one of them, "
            "or open another {when}.",
            n=THREADS_AN_HOUR,
            when=markup.relative(next_at),
        )
        raise Answer(Screen(text))
    allowance.take(opening)
    return opening


async def _open_here(request: Request, options: Options, computers: Sequence[str]) -> None:
    home, waiting = request.home, request.services.awaiting_lobby
    await request.reply.acknowledge_publicly()
    await request.remember_language()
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
    opening = _take_thread(request)
    await request.remember_language()
    public = await request.services.languages.of_table(parent.guild_id, options)
    title = public.say(
        "Ticket to Ride: {board} with {name}", board=public.say(options.setup.board.title), name=request.name
    )
    try:
        thread = await open_thread(request.services.client, channel, shorten(title, 100))
    except DISCORD_FAULTS as fault:
        request.services.threads.give_back(opening)
        log_fault("A thread was not opened", fault)
        if is_passing(fault):
            return Screen(
                say(
                    "Discord isn't opening threads for me just now. Try again in a few minutes, or leave "
                    "`thread` out."
                )
            )
        return Screen(say("Discord wouldn't open a thread here. Leave `thread` out, or check `/ttr doctor`."))
    label = public.say("a thread of {channel}", channel=parent.name)
    home = parent._replace(channel_id=thread.id, name=label, parent_id=parent.channel_id)
    await request.tables.create(home, request.user, request.name, options, computers)
    await bring_in(thread, [request.user])
    return Screen(
        say(
            "Your table is in {thread}. Mention your friends there to bring them in.",
            thread=markup.channel(thread.id),
        )
    )
