"""A person's own games, settings, records and data."""

import asyncio
from typing import Any

import discord

from bot.chat.blocks import Screen
from bot.chat.handlers.registry import Needs, handles
from bot.chat.handlers.request import Request
from bot.chat.handlers.servers import open_seats
from bot.chat.screens.personal import games as game_screens
from bot.chat.screens.personal import records, settings
from bot.chat.taps import BadTap, Verb, language_code
from bot.chat.typed.months import find_month
from bot.chat.typed.times import find_quiet_hours
from bot.chat.typed.unclear import Unclear
from bot.chat.typed.zones import find_zone
from bot.tables.limits import LEADERBOARD_TOP
from bot.tables.servers.ladders import Ladder
from engine.boards.catalog import board_names
from engine.words.language import mark


async def games(request: Request) -> Screen:
    table_views = await request.tables.games_of(request.user)
    contexts = list(map(request.context_of, table_views))
    return await request.write_general(game_screens.games, contexts, await open_seats.offers(request))


async def stats(request: Request, about: discord.abc.User | None) -> Screen:
    about, guild_id = about or request.interaction.user, request.interaction.guild_id
    if guild_id is None and about.id != request.user:
        return Screen(request.say("Ask in a server to see someone else's record there."))
    record = await request.tables.records.stats(about.id, guild_id)
    return await request.write_general(records.stats, about.display_name, record, everywhere=guild_id is None)


async def leaderboard(request: Request, board: str | None = None, month: str | None = None) -> Screen:
    tables, guild_id = request.tables, request.home.guild_id
    if board and board not in board_names():
        return Screen(request.say("That board isn't installed. Leave `board` out to count them all."))
    ladder = Ladder(board, find_month(request.language, month, tables.clock.now()) if month else None)
    standings = await tables.records.leaderboard(guild_id, LEADERBOARD_TOP, request.user, ladder)
    return await request.write_general(records.leaderboard, standings, request.user, ladder)


@handles(Verb.SETTINGS, Needs.TABLE_IF_ANY)
async def show_settings(request: Request) -> Screen:
    return await change_settings(request)


@handles(Verb.SET, Needs.TABLE_IF_ANY)
async def set_one(request: Request, name: str, value: str, pending: str = "") -> Screen:
    """`pending` is what was typed for the other of `zone` and `quiet`, and is still to be asked about."""
    if name not in ("zone", "quiet", "notify", "dms", "language"):
        raise BadTap
    return await change_settings(request, **{"quiet" if name == "zone" else "zone": pending, name: value})


@handles(Verb.DMS_OFF, Needs.NOTHING)
async def dms_off(request: Request) -> Screen:
    return await change_settings(request, dms="off")


async def change_settings(
    request: Request, zone: str = "", quiet: str = "", notify: str = "", dms: str = "", language: str = ""
) -> Screen:
    changes: dict[str, Any] = {}
    problems: list[tuple[str, Unclear]] = []
    for name, text, find in (("zone", zone, find_zone), ("quiet", quiet, find_quiet_hours)):
        try:
            if text:
                changes[name] = await asyncio.to_thread(find, text, request.language)
        except Unclear as problem:
            problems.append((name, problem))
    if notify == "dm" and dms == "off":
        problems.append(("notify", Unclear(mark("With DMs off, your turn can only sound as a mention."))))
    if notify:
        changes["prefers_mention"] = notify == "mention"
    if dms or notify == "dm":
        changes |= {"dms": dms != "off", "dms_closed": False}
    if language:
        changes["language"] = language_code(language)
    if changes:
        changes["discord_locale"] = request.interaction.locale.value
    person = await request.tables.people.update(request.user, **changes)
    request.language = request.reply.language = request.services.languages.of_sender(request.interaction)
    table = request.table_view.table.id if request.table_view and request.table_view.view else 0
    note = ""
    if changes:
        note = request.say("✅ Saved, except what is marked ⚠️.") if problems else request.say("✅ Saved.")
    now = request.tables.clock.now()
    return await request.write_general(settings.settings, person, now, note, table, problems)


@handles(Verb.FORGET, Needs.NOTHING)
async def forget(request: Request) -> Screen:
    if not await request.services.retention.forget(request.user):
        return Screen(
            request.say("Done. The last traces leave the disk as soon as the backup that is running ends.")
        )
    return Screen(
        request.say(
            "Done. Nothing about you is stored now, but for the host's backups and a keyed hash in any "
            "unfinished game or bar from tables: see `/ttr privacy`."
        )
    )
