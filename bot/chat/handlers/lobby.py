"""Opening a table, and everything done in its lobby."""

from collections.abc import Sequence

import discord

from bot.chat import permissions, typed
from bot.chat.handlers.registry import handles
from bot.chat.scene import Scene
from bot.chat.screen import Screen
from bot.chat.screens import lobby as screens
from bot.chat.screens.doctor import doctor
from bot.chat.screens.explain import explain_denial
from bot.chat.taps import BadTap, Verb, number, one_of
from bot.chat.text import shorten
from bot.chat.visit import Visit
from bot.tables import absence, lobby
from bot.tables.denials import Denied, Why
from bot.tables.draft import Draft
from bot.tables.model import Options, Pace, Status
from engine.ai import LEVELS
from engine.cards import PLAYER_COLORS
from engine.catalog import board_names
from engine.setup import HouseRule


async def new(
    visit: Visit, board: str | None, deck: str | None, pace: Pace | None, computers: int, thread: bool
) -> Screen | None:
    home, tables = visit.home, visit.tables
    channel = visit.interaction.channel
    if thread and not isinstance(channel, discord.TextChannel):
        return Screen("I can only open a thread from a text channel. Leave `thread` out to play right here.")
    if needs := permissions.blocking(visit.interaction, new_thread=thread):
        return doctor(needs, blocking=True)
    if board and board not in board_names():
        return Screen("That board isn't installed. Leave `board` out, and choose one in the lobby.")
    options = lobby.revised(
        lobby.usable(await tables.store.last_options(home.channel_id)), board=board, pace=pace
    )
    chosen = options.setup.board
    if deck:
        options = lobby.revised(options, deck=typed.find_deck(chosen, deck))
    if computers >= (most := chosen.rules.max_players):
        return Screen(
            f"{chosen.title} takes {most} players, so it has room for {most - 1} computers at most."
        )
    await tables.check_room(visit.user, home.guild_id, None if thread else home.channel_id)
    if not (thread and isinstance(channel, discord.TextChannel)):
        await _open_here(visit, options, ["normal"] * computers)
        return None
    await visit.reply.acknowledge()
    title = shorten(f"Ticket to Ride: {chosen.title} with {visit.name}", 100)
    try:
        made = await channel.create_thread(
            name=title, type=discord.ChannelType.public_thread, auto_archive_duration=10080
        )
    except discord.HTTPException:
        return Screen("Discord wouldn't open a thread here. Leave `thread` out, or check `/ttr doctor`.")
    home = home._replace(channel_id=made.id, name=f"a thread of {home.name}", parent_id=home.channel_id)
    await tables.create(home, visit.user, visit.name, options, ["normal"] * computers)
    return Screen(f"Your table is in <#{made.id}>. Mention your friends there to bring them in.")


async def _open_here(visit: Visit, options: Options, computers: Sequence[str]) -> None:
    home, waiting = visit.home, visit.services.awaiting_lobby
    await visit.reply.acknowledge_publicly()
    if waiting.setdefault(home.channel_id, visit.interaction) is not visit.interaction:
        raise Denied(Why.CHANNEL_BUSY)
    try:
        await visit.tables.create(home, visit.user, visit.name, options, computers)
    except BaseException:
        waiting.pop(home.channel_id, None)
        raise


@handles(Verb.REMATCH)
async def rematch(visit: Visit) -> Screen:
    """Open a lobby like the last, or join the one that someone else just opened."""
    old, tables = visit.scene.table, visit.tables
    if not old.is_over and old.status is not Status.LOBBY:
        return Screen("This game isn't over yet. `/ttr end` calls a vote to stop it early.")
    if old.homeless or (visit.interaction.guild_id is None and visit.scene.sight.seat is None):
        return Screen("I can't open a table there. Use `/ttr new` in a channel.")
    where = f"<#{old.channel_id}>"
    computers = [seat.level for seat in old.seats if seat.user_id is None and not seat.vacant]
    try:
        await tables.create(old.home, visit.user, visit.name, old.options, computers)
    except Denied as denied:
        # Trying first, and not looking first, lets two people who tap at once both get a seat.
        found = await tables.store.at_channel(old.channel_id)
        if denied.why is not Why.CHANNEL_BUSY or found is None:
            raise
        if (await tables.look(found[0])).table.status is not Status.LOBBY:
            raise
        await tables.join(found[0], visit.user, visit.name)
        return Screen(f"You've joined the rematch in {where}.")
    return Screen(f"The rematch is open in {where}. The others join with **Rematch** or **Join**.")


def _unless_tapped(visit: Visit, text: str) -> Screen | None:
    """A tap in the lobby shows there. A command or a private screen needs an answer of its own."""
    silent = visit.interaction.response.type is discord.InteractionResponseType.deferred_message_update
    return None if silent and not visit.reply.in_place else Screen(text)


@handles(Verb.JOIN, silent=True)
async def join(visit: Visit) -> Screen | None:
    await visit.tables.join(visit.scene.table.id, visit.user, visit.name)
    if (await visit.look()).view is not None:
        return await visit.panel("The seat is yours.")
    return _unless_tapped(visit, "You're seated. Anyone at the table can start with `/ttr start`.")


@handles(Verb.START, silent=True)
async def start(visit: Visit) -> Screen | None:
    await visit.tables.begin(visit.scene.table.id, visit.user)
    return _unless_tapped(visit, "The cards are dealt. `/ttr hand` shows yours.")


@handles(Verb.LOBBY_LEAVE, silent=True)
async def leave(visit: Visit) -> Screen | None:
    def leave_lobby(draft: Draft, user: int) -> None:
        lobby.check_seated(draft.table, user)
        absence.leave(draft, user)

    await visit.change(leave_lobby)
    return _unless_tapped(visit, "You've left the lobby.")


@handles(Verb.ADD_COMPUTER, silent=True)
async def add_computer(visit: Visit, level: str, seated: str = "") -> Screen | None:
    await visit.change(lobby.add_computer, _level(level), number(seated, 5) if seated else None)
    return _unless_tapped(visit, f"A computer ({level}) has a seat.")


@handles(Verb.COMPUTERS)
async def computers(visit: Visit) -> Screen:
    return screens.computers(_seated_in_lobby(visit))


@handles(Verb.SET_COMPUTER)
async def set_computer(visit: Visit, name: str, level: str) -> Screen:
    await visit.change(lobby.set_computer, name, None if level == screens.REMOVE else _level(level))
    return screens.computers(visit.scene)


@handles(Verb.COLORS)
async def colors(visit: Visit) -> Screen:
    return screens.colors(_seated_in_lobby(visit))


@handles(Verb.SET_COLOR)
async def set_color(visit: Visit, color: str) -> Screen:
    if color not in PLAYER_COLORS:
        raise BadTap
    try:
        await visit.change(lobby.choose_color, color)
    except Denied as denied:
        if denied.why is not Why.COLOR_TAKEN:
            raise
        await visit.look()
        return screens.colors(visit.scene, explain_denial(denied))
    return screens.colors(visit.scene)


@handles(Verb.SET_BOARD, silent=True)
async def set_board(visit: Visit, board: str) -> None:
    await visit.change(lobby.choose, board=board)


@handles(Verb.SET_DECK, silent=True)
async def set_deck(visit: Visit, deck: str) -> None:
    await visit.change(lobby.choose, deck=deck)


@handles(Verb.SET_RULES, silent=True)
async def set_rules(visit: Visit, *rules: str) -> None:
    await visit.change(lobby.choose, house_rules=[one_of(HouseRule, rule) for rule in rules])


@handles(Verb.SET_PLANNER, silent=True)
async def set_planner(visit: Visit, on: str) -> None:
    await visit.change(lobby.choose, planner=bool(number(on, 1)))


@handles(Verb.LOBBY_PACE, silent=True)
async def set_pace(visit: Visit, pace: str) -> None:
    await visit.change(lobby.choose, pace=one_of(Pace, pace))


@handles(Verb.DEADLINES)
async def deadlines(visit: Visit) -> Screen:
    return screens.deadlines(_seated_in_lobby(visit))


def _seated_in_lobby(visit: Visit) -> Scene:
    """Refuse before showing choices that the person could not make."""
    lobby.check_seated(visit.scene.table, visit.user)
    return visit.scene


def _level(text: str) -> str:
    if text not in LEVELS:
        raise BadTap
    return text
