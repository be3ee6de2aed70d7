"""A person's own games, settings, records and data."""

from typing import Any

import discord

from bot.chat.handlers.registry import Needs, handles
from bot.chat.scene import Scene
from bot.chat.screen import Screen
from bot.chat.screens import personal, records
from bot.chat.taps import BadTap, Verb
from bot.chat.typed_times import find_quiet_hours, find_zone
from bot.chat.visit import Visit


async def games(visit: Visit) -> Screen:
    sights = await visit.tables.games_of(visit.user)
    return personal.games([Scene(sight, visit.services.symbols) for sight in sights])


async def stats(visit: Visit, about: discord.abc.User | None) -> Screen:
    about, guild_id = about or visit.interaction.user, visit.interaction.guild_id
    if guild_id is None and about.id != visit.user:
        return Screen("Ask in a server to see someone else's record there.")
    record = await visit.tables.records.stats(about.id, guild_id)
    return records.stats(about.display_name, record, everywhere=guild_id is None)


async def leaderboard(visit: Visit) -> Screen:
    return records.leaderboard(await visit.tables.records.leaderboard(visit.home.guild_id), visit.user)


@handles(Verb.SETTINGS, Needs.TABLE_IF_ANY)
async def settings(visit: Visit) -> Screen:
    return await change_settings(visit)


@handles(Verb.SET, Needs.TABLE_IF_ANY)
async def set_one(visit: Visit, name: str, value: str) -> Screen:
    if name not in ("quiet", "notify", "dms"):
        raise BadTap
    return await change_settings(visit, **{name: value})


@handles(Verb.DMS_OFF, Needs.NOTHING)
async def dms_off(visit: Visit) -> Screen:
    return await change_settings(visit, dms="off")


async def change_settings(
    visit: Visit, zone: str = "", quiet: str = "", notify: str = "", dms: str = ""
) -> Screen:
    changes: dict[str, Any] = {}
    if zone:
        changes["zone"] = find_zone(zone)
    if quiet:
        changes["quiet"] = find_quiet_hours(quiet)
    if notify:
        changes["prefers_mention"] = notify == "mention"
    if dms or notify == "dm":
        changes |= {"dms": dms != "off", "dms_closed": False}
    person = await visit.tables.people.update(visit.user, **changes)
    table = visit.sight.table.id if visit.sight and visit.sight.view else 0
    return personal.settings(person, visit.tables.clock.now(), "✅ Saved." * bool(changes), table)


@handles(Verb.FORGET, Needs.NOTHING)
async def forget(visit: Visit) -> Screen:
    await visit.services.retention.forget(visit.user)
    return Screen("Done. Nothing about you is stored now, outside the host's backups: see `/ttr privacy`.")
