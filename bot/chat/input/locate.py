"""Which game a slash command means."""

from bot.chat.blocks import Screen
from bot.chat.context import ScreenContext
from bot.chat.handlers import Needs
from bot.chat.input.request import Answer, Request
from bot.chat.screens.personal.settings import which_game
from bot.chat.taps import Tap, Verb
from bot.tables.model import Status

_NONE_HERE = "There's no game in this channel. `/ttr new` starts one, and `/ttr games` lists yours."
_NONE_AT_ALL = "You're in no games. `/ttr new` in a server channel starts one."


async def locate(request: Request, tap: Tap, needs: Needs) -> int:
    """The channel's table, or in a DM the person's own. 0 if there is none and none is needed."""
    interaction, tables = request.interaction, request.tables
    here = await tables.store.at_channel(interaction.channel_id or 0) if interaction.guild_id else None
    if interaction.guild_id and needs is not Needs.OWN_TABLE:
        if here is None and needs is Needs.TABLE:
            raise Answer(Screen(_NONE_HERE))
        return here[0] if here else 0
    table_views = await tables.games_of(request.user)
    if interaction.guild_id:
        table_views = [
            table_view for table_view in table_views if table_view.table.guild_id == interaction.guild_id
        ]
        at_home = [
            table_view for table_view in table_views if table_view.table.channel_id == interaction.channel_id
        ]
        stranded = [s for s in table_views if s.table.homeless]
        table_views = (stranded or table_views) if tap.verb is Verb.MOVE_HERE else (at_home or table_views)
    if tap.verb is Verb.RESUME:
        table_views = [
            s for s in table_views if s.table.paused or s.table.status is Status.SHELVED
        ] or table_views
    if len(table_views) == 1:
        return table_views[0].table.id
    if needs is Needs.TABLE_IF_ANY:
        return 0
    if table_views:
        raise Answer(
            which_game(
                [ScreenContext(table_view, request.services.symbols) for table_view in table_views], tap
            )
        )
    if not interaction.guild_id and (latest := await tables.store.last_of_user(request.user)):
        return latest
    raise Answer(
        Screen(
            "You have no game in this server. `/ttr new` starts one."
            if interaction.guild_id
            else _NONE_AT_ALL
        )
    )
