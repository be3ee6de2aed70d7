"""Which game a slash command means."""

import discord

from bot.chat.blocks import Screen
from bot.chat.handlers import Needs
from bot.chat.handlers.request import Answer, Request
from bot.chat.screens.personal.games import which_game
from bot.chat.taps import Tap, Verb
from bot.tables.manager import Tables
from bot.tables.model import Status, Table
from bot.tables.view import TableView

_AFTER_THE_END = {Verb.REPLAY, Verb.EXPORT, Verb.REVIEW}
_FOR_ANYONE = {Verb.TYPED_JOIN, Verb.BOARD, Verb.BOARD_TEXT, Verb.HISTORY, Verb.RULES, Verb.ASK_END}
"""These need no seat, so a table that is open in the channel comes before one's own in a thread."""


async def locate(request: Request, tap: Tap, needs: Needs) -> int:
    """The channel's table, or the person's own in its threads or in a DM. 0 if there is none nor need be."""
    if tap.verb in _AFTER_THE_END and (played := await _last_played(request)):
        return played
    if request.interaction.guild_id and needs is not Needs.OWN_TABLE:
        found = await _in_channel(request, tap, needs)
    else:
        found = await _among_own(request, tap, needs)
    if tap.verb is Verb.HISTORY and (await request.tables.look(found)).public is None:
        return await _last_played(request) or found
    return found


async def games_in_threads(tables: Tables, interaction: discord.Interaction) -> list[TableView]:
    """The person's games in threads of the channel that they are typing in."""
    games = await tables.games_of(interaction.user.id)
    return [each for each in games if _is_in_thread(each.table, interaction)]


async def _in_channel(request: Request, tap: Tap, needs: Needs) -> int:
    tables = request.tables
    here, is_open = await tables.store.at_channel(request.interaction.channel_id or 0) or (0, False)
    if here and tap.verb is Verb.REMATCH:
        return here
    if is_open and tap.verb in _FOR_ANYONE:
        return here
    mine = await tables.store.of_user(request.user)
    games = await games_in_threads(tables, request.interaction) if mine and here not in mine else []
    if len(games) == 1:
        return games[0].table.id
    if needs is Needs.TABLE_IF_ANY:
        return here
    if games:
        raise await _which(request, games, tap)
    if not here:
        say = request.say
        raise Answer(
            Screen(
                say("There's no game in this channel. `/ttr new` starts one, and `/ttr games` lists yours.")
            )
        )
    return here


async def _among_own(request: Request, tap: Tap, needs: Needs) -> int:
    say, tables = request.say, request.tables
    games = _likeliest(request, tap.verb, await tables.games_of(request.user))
    if len(games) == 1:
        return games[0].table.id
    if needs is Needs.TABLE_IF_ANY:
        return 0
    if games:
        raise await _which(request, games, tap)
    if request.interaction.guild_id:
        raise Answer(Screen(say("You have no game in this server. `/ttr new` starts one.")))
    if latest := await tables.store.last_of_user(request.user):
        return latest
    raise Answer(Screen(say("You're in no games. `/ttr new` starts one, and `/ttr help` teaches the game.")))


async def _last_played(request: Request) -> int | None:
    """The game that ended last: in this channel, or else the person's own in its threads or in a DM."""
    tables, interaction = request.tables, request.interaction
    if interaction.guild_id is None:
        return await tables.store.last_played_by(request.user)
    if here := await tables.store.last_played_at(interaction.channel_id or 0):
        return here
    own = await tables.store.last_played_by(request.user)
    return own if own and _is_in_thread((await tables.look(own)).table, interaction) else None


async def _which(request: Request, games: list[TableView], tap: Tap) -> Answer:
    return Answer(await request.write_general(which_game, list(map(request.context_of, games)), tap))


def _is_in_thread(table: Table, interaction: discord.Interaction) -> bool:
    # A table knows its thread's parent only if the bot opened the thread.
    thread = interaction.guild.get_thread(table.channel_id) if interaction.guild else None
    return (thread.parent_id if thread else table.parent_id) == interaction.channel_id


def _likeliest(request: Request, verb: Verb, games: list[TableView]) -> list[TableView]:
    if guild_id := request.interaction.guild_id:
        games = [each for each in games if each.table.guild_id == guild_id]
        if verb is Verb.MOVE_HERE:
            games = [each for each in games if each.table.homeless] or games
        else:
            games = [
                each for each in games if each.table.channel_id == request.interaction.channel_id
            ] or games
    if verb is Verb.RESUME:
        return [each for each in games if each.table.paused or each.table.status is Status.SHELVED] or games
    return games
