"""Which tournament a request means, and whether its sender may run it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Concatenate, ParamSpec

from bot.chat.blocks import Screen
from bot.chat.handlers.request import Answer, Request
from bot.chat.handlers.servers.right import check_manages
from bot.chat.screens.tournaments.context import EventContext
from bot.chat.taps import table_id
from bot.chat.user_text import escaped, plain
from bot.tables.denials import Denied
from bot.tournaments.declines import Decline, Declined
from bot.tournaments.model import LONGEST_NAME, Match, Tournament

_P = ParamSpec("_P")


def check_organiser(request: Request) -> int:
    """Gives the server. Discord hides the command from others, but shows everyone the buttons."""
    check_manages(request)
    return request.home.guild_id


async def tapped(request: Request, packed_id: str) -> Tournament:
    """In a server, it must be that server's."""
    tournament = await request.services.tournaments.store.load(table_id(packed_id))
    if request.interaction.guild_id not in (None, tournament.guild_id):
        raise Declined(Decline.NO_SUCH_EVENT)
    return tournament


async def tapped_by_organiser(request: Request, packed_id: str) -> Tournament:
    check_organiser(request)
    return await tapped(request, packed_id)


async def meant_by_organiser(request: Request, typed: str | None) -> Tournament:
    """The one named; else this thread's, this channel's or the server's, an open one before the latest."""
    guild_id, store = check_organiser(request), request.services.tournaments.store
    if typed is None and (tournament_id := await _of_this_thread(request)):
        return await store.load(tournament_id)
    found = await store.latest(guild_id)
    if typed is not None:
        name = plain(typed, LONGEST_NAME).casefold()
        found = [each for each in found if typed == f"{each.id:x}" or name == each.name.casefold()][:1]
    found = [each for each in found if each.channel_id == request.interaction.channel_id] or found
    found = [each for each in found if each.is_open] or found[:1]
    if not found:
        raise Declined(Decline.NO_SUCH_EVENT)
    if len(found) > 1:
        names = request.language.one_of(f"**{escaped(each.name, LONGEST_NAME)}**" for each in found)
        raise Answer(Screen(request.say("Which event: {events}? Name it with `event`.", events=names)))
    return await store.load(found[0].id)


async def match_here(request: Request, tournament: Tournament) -> Match | None:
    """The one whose table is in this channel now, else the one that opened in it."""
    channel_id = request.interaction.channel_id or 0
    table = await request.tables.store.at_channel(channel_id)
    found = [each for each in tournament.matches if table and each.table_id == table[0]]
    found += [each for each in tournament.matches if each.channel_id == channel_id]
    return found[0] if found else None


def context_of(request: Request, tournament: Tournament) -> EventContext:
    return EventContext(tournament, request.language, request.tables.clock.downtime)


async def write(
    request: Request,
    tournament: Tournament,
    screen: Callable[Concatenate[EventContext, _P], Screen],
    *args: _P.args,
    **kwargs: _P.kwargs,
) -> Screen:
    return await asyncio.to_thread(screen, context_of(request, tournament), *args, **kwargs)


async def _of_this_thread(request: Request) -> int | None:
    with suppress(Denied):
        if here := await request.tables.store.at_channel(request.interaction.channel_id or 0):
            fixture = (await request.tables.look(here[0])).table.fixture
            return fixture.tournament_id if fixture else None
    return None
