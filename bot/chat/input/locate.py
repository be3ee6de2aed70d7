"""Which game a slash command means."""

from bot.chat.blocks import Screen
from bot.chat.handlers import Needs
from bot.chat.handlers.request import Answer, Request
from bot.chat.screens.personal.games import which_game
from bot.chat.taps import Tap, Verb
from bot.tables.model import Status
from bot.tables.view import TableView


async def locate(request: Request, tap: Tap, needs: Needs) -> int:
    """The channel's table, or in a DM the person's own. 0 if there is none and none is needed."""
    say, interaction, tables = request.say, request.interaction, request.tables
    if interaction.guild_id and needs is not Needs.OWN_TABLE:
        here = await tables.store.at_channel(interaction.channel_id or 0)
        if here is None and needs is Needs.TABLE:
            raise Answer(
                Screen(
                    say(
                        "There's no game in this channel. `/ttr new` starts one, and `/ttr games` lists "
                        "yours."
                    )
                )
            )
        return here[0] if here else 0
    games = _likeliest(request, tap.verb, await tables.games_of(request.user))
    if len(games) == 1:
        return games[0].table.id
    if needs is Needs.TABLE_IF_ANY:
        return 0
    if games:
        raise Answer(await request.write_general(which_game, list(map(request.context_of, games)), tap))
    if interaction.guild_id:
        raise Answer(Screen(say("You have no game in this server. `/ttr new` starts one.")))
    if latest := await tables.store.last_of_user(request.user):
        return latest
    raise Answer(Screen(say("You're in no games. `/ttr new` starts one, and `/ttr help` teaches the game.")))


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
