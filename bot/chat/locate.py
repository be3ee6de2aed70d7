"""Which game a slash command means."""

from bot.chat.handlers import Needs
from bot.chat.scene import Scene
from bot.chat.screen import Screen
from bot.chat.screens.personal import which_game
from bot.chat.taps import Tap, Verb
from bot.chat.visit import Answer, Visit
from bot.tables.model import Status

_NONE_HERE = "There's no game in this channel. `/ttr new` starts one, and `/ttr games` lists yours."
_NONE_AT_ALL = "You're in no games. `/ttr new` in a server channel starts one."


async def locate(visit: Visit, tap: Tap, needs: Needs) -> int:
    """The channel's table, or in a DM the person's own. 0 if there is none and none is needed."""
    interaction, tables = visit.interaction, visit.tables
    here = await tables.store.at_channel(interaction.channel_id or 0) if interaction.guild_id else None
    if interaction.guild_id and needs is not Needs.OWN_TABLE:
        if here is None and needs is Needs.TABLE:
            raise Answer(Screen(_NONE_HERE))
        return here[0] if here else 0
    sights = await tables.games_of(visit.user)
    if interaction.guild_id:
        sights = [sight for sight in sights if sight.table.guild_id == interaction.guild_id]
        at_home = [sight for sight in sights if sight.table.channel_id == interaction.channel_id]
        stranded = [s for s in sights if s.table.homeless]
        sights = (stranded or sights) if tap.verb is Verb.MOVE_HERE else (at_home or sights)
    if tap.verb is Verb.RESUME:
        sights = [s for s in sights if s.table.paused or s.table.status is Status.SHELVED] or sights
    if len(sights) == 1:
        return sights[0].table.id
    if needs is Needs.TABLE_IF_ANY:
        return 0
    if sights:
        raise Answer(which_game([Scene(sight, visit.services.symbols) for sight in sights], tap))
    if not interaction.guild_id and (latest := await tables.store.last_of_user(visit.user)):
        return latest
    raise Answer(
        Screen(
            "You have no game in this server. `/ttr new` starts one."
            if interaction.guild_id
            else _NONE_AT_ALL
        )
    )
