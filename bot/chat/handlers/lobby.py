"""Opening a table, and everything done in its lobby."""

from collections.abc import Sequence

import discord

from bot.chat import permissions
from bot.chat.blocks import Screen
from bot.chat.context import ScreenContext
from bot.chat.handlers.registry import handles
from bot.chat.input.request import Request
from bot.chat.screens.personal.doctor import doctor
from bot.chat.screens.table import lobby as screens
from bot.chat.taps import BadTap, Verb, number, one_of
from bot.chat.typed import places
from bot.chat.wording.refusals import explain_denial
from bot.chat.wording.text import shorten
from bot.tables.changes import absence, lobby
from bot.tables.denials import Denial, Denied
from bot.tables.draft import Draft
from bot.tables.model import Options, Pace, Status
from engine.ai import LEVELS
from engine.boards.catalog import board_names
from engine.cards import PLAYER_COLORS
from engine.setup import HouseRule


async def new(
    request: Request, board: str | None, deck: str | None, pace: Pace | None, computers: int, thread: bool
) -> Screen | None:
    home, tables = request.home, request.tables
    channel = request.interaction.channel
    if thread and not isinstance(channel, discord.TextChannel):
        return Screen("I can only open a thread from a text channel. Leave `thread` out to play right here.")
    if needs := permissions.blocking(request.interaction, new_thread=thread):
        return doctor(needs, blocking=True)
    if board and board not in board_names():
        return Screen("That board isn't installed. Leave `board` out, and choose one in the lobby.")
    options = lobby.revised(
        lobby.usable(await tables.store.last_options(home.channel_id)), board=board, pace=pace
    )
    chosen = options.setup.board
    if deck:
        options = lobby.revised(options, deck=places.find_deck(chosen, deck))
    if computers >= (most := chosen.rules.max_players):
        return Screen(
            f"{chosen.title} takes {most} players, so it has room for {most - 1} computers at most."
        )
    await tables.check_room(request.user, home.guild_id, None if thread else home.channel_id)
    if not (thread and isinstance(channel, discord.TextChannel)):
        await _open_here(request, options, ["normal"] * computers)
        return None
    await request.reply.acknowledge()
    title = shorten(f"Ticket to Ride: {chosen.title} with {request.name}", 100)
    try:
        made = await channel.create_thread(
            name=title, type=discord.ChannelType.public_thread, auto_archive_duration=10080
        )
    except discord.HTTPException:
        return Screen("Discord wouldn't open a thread here. Leave `thread` out, or check `/ttr doctor`.")
    home = home._replace(channel_id=made.id, name=f"a thread of {home.name}", parent_id=home.channel_id)
    await tables.create(home, request.user, request.name, options, ["normal"] * computers)
    return Screen(f"Your table is in <#{made.id}>. Mention your friends there to bring them in.")


async def _open_here(request: Request, options: Options, computers: Sequence[str]) -> None:
    home, waiting = request.home, request.services.awaiting_lobby
    await request.reply.acknowledge_publicly()
    if waiting.setdefault(home.channel_id, request.interaction) is not request.interaction:
        raise Denied(Denial.CHANNEL_BUSY)
    try:
        await request.tables.create(home, request.user, request.name, options, computers)
    except BaseException:
        waiting.pop(home.channel_id, None)
        raise


@handles(Verb.REMATCH)
async def rematch(request: Request) -> Screen:
    """Open a lobby like the last, or join the one that someone else just opened."""
    old, tables = request.context.table, request.tables
    if not old.is_over and old.status is not Status.LOBBY:
        return Screen("This game isn't over yet. `/ttr end` calls a vote to stop it early.")
    if old.homeless or (request.interaction.guild_id is None and request.context.table_view.seat is None):
        return Screen("I can't open a table there. Use `/ttr new` in a channel.")
    where = f"<#{old.channel_id}>"
    computers = [seat.level for seat in old.seats if seat.user_id is None and not seat.vacant]
    try:
        await tables.create(old.home, request.user, request.name, old.options, computers)
    except Denied as denied:
        # Trying first, and not looking first, lets two people who tap at once both get a seat.
        found = await tables.store.at_channel(old.channel_id)
        if denied.why is not Denial.CHANNEL_BUSY or found is None:
            raise
        if (await tables.look(found[0])).table.status is not Status.LOBBY:
            raise
        await tables.join(found[0], request.user, request.name)
        return Screen(f"You've joined the rematch in {where}.")
    return Screen(f"The rematch is open in {where}. The others join with **Rematch** or **Join**.")


def _unless_tapped(request: Request, text: str) -> Screen | None:
    """A tap in the lobby shows there. A command or a private screen needs an answer of its own."""
    silent = request.interaction.response.type is discord.InteractionResponseType.deferred_message_update
    return None if silent and not request.reply.in_place else Screen(text)


@handles(Verb.JOIN, silent=True)
async def join(request: Request) -> Screen | None:
    await request.tables.join(request.context.table.id, request.user, request.name)
    if (await request.look()).view is not None:
        return await request.panel("The seat is yours.")
    return _unless_tapped(request, "You're seated. Anyone at the table can start with `/ttr start`.")


@handles(Verb.START, silent=True)
async def start(request: Request) -> Screen | None:
    await request.tables.begin(request.context.table.id, request.user)
    return _unless_tapped(request, "The cards are dealt. `/ttr hand` shows yours.")


@handles(Verb.LOBBY_LEAVE, silent=True)
async def leave(request: Request) -> Screen | None:
    def leave_lobby(draft: Draft, user: int) -> None:
        lobby.check_seated(draft.table, user)
        absence.leave(draft, user)

    await request.change(leave_lobby)
    return _unless_tapped(request, "You've left the lobby.")


@handles(Verb.ADD_COMPUTER, silent=True)
async def add_computer(request: Request, level: str, seated: str = "") -> Screen | None:
    await request.change(lobby.add_computer, _level(level), number(seated, 5) if seated else None)
    return _unless_tapped(request, f"A computer ({level}) has a seat.")


@handles(Verb.COMPUTERS)
async def computers(request: Request) -> Screen:
    return screens.computers(_seated_in_lobby(request))


@handles(Verb.SET_COMPUTER)
async def set_computer(request: Request, name: str, level: str) -> Screen:
    await request.change(lobby.set_computer, name, None if level == screens.REMOVE else _level(level))
    return screens.computers(request.context)


@handles(Verb.COLORS)
async def colors(request: Request) -> Screen:
    return screens.colors(_seated_in_lobby(request))


@handles(Verb.SET_COLOR)
async def set_color(request: Request, color: str) -> Screen:
    if color not in PLAYER_COLORS:
        raise BadTap
    try:
        await request.change(lobby.choose_color, color)
    except Denied as denied:
        if denied.why is not Denial.COLOR_TAKEN:
            raise
        await request.look()
        return screens.colors(request.context, explain_denial(denied))
    return screens.colors(request.context)


@handles(Verb.SET_BOARD, silent=True)
async def set_board(request: Request, board: str) -> None:
    await request.change(lobby.choose, board=board)


@handles(Verb.SET_DECK, silent=True)
async def set_deck(request: Request, deck: str) -> None:
    await request.change(lobby.choose, deck=deck)


@handles(Verb.SET_RULES, silent=True)
async def set_rules(request: Request, *rules: str) -> None:
    await request.change(lobby.choose, house_rules=[one_of(HouseRule, rule) for rule in rules])


@handles(Verb.SET_PLANNER, silent=True)
async def set_planner(request: Request, on: str) -> None:
    await request.change(lobby.choose, planner=bool(number(on, 1)))


@handles(Verb.LOBBY_PACE, silent=True)
async def set_pace(request: Request, pace: str) -> None:
    await request.change(lobby.choose, pace=one_of(Pace, pace))


@handles(Verb.DEADLINES)
async def deadlines(request: Request) -> Screen:
    return screens.deadlines(_seated_in_lobby(request))


def _seated_in_lobby(request: Request) -> ScreenContext:
    """Refuse before showing choices that the person could not make."""
    lobby.check_seated(request.context.table, request.user)
    return request.context


def _level(text: str) -> str:
    if text not in LEVELS:
        raise BadTap
    return text
