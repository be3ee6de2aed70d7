"""The opener's choices of who sits in a lobby."""

from bot.chat.blocks import Screen
from bot.chat.handlers.registry import handles
from bot.chat.handlers.request import Request
from bot.chat.screens.servers import seating as screens
from bot.chat.taps import BadTap, Verb, number, snowflake
from bot.tables.changes import opener
from engine.cards import PLAYER_COLORS


@handles(Verb.SEATS)
async def seats(request: Request) -> Screen:
    opener.check_opener(request.context.table, request.user)
    return await _shown(request)


@handles(Verb.SET_SEATS)
async def set_size(request: Request, size: str) -> Screen:
    await request.change(opener.set_size, number(size, len(PLAYER_COLORS)))
    return await _shown(request)


@handles(Verb.SET_LOCK)
async def set_lock(request: Request, on: str) -> Screen:
    await request.change(opener.lock, on=bool(number(on, 1)))
    return await _shown(request)


@handles(Verb.SET_AUTO_START)
async def set_auto_start(request: Request, on: str) -> Screen:
    await request.change(opener.start_when_full, on=bool(number(on, 1)))
    return await _shown(request)


@handles(Verb.INVITE)
async def invite(request: Request, *people: str) -> Screen:
    if len(people) > screens.MOST_INVITED:
        raise BadTap
    await request.change(opener.invite, [snowflake(each) for each in people])
    if people:
        return await _shown(request, request.say("✅ Only those you invited can join."))
    return await _shown(request, request.say("✅ Anyone can join."))


@handles(Verb.SHOW_OUT)
async def remove(request: Request, person: str) -> Screen:
    await request.change(opener.remove, snowflake(person))
    return await _shown(request, request.say("✅ They're out of the lobby."))


async def _shown(request: Request, note: str = "") -> Screen:
    if request.context.table_view.view is not None:
        return await request.panel(request.say("The table is full, so the cards are dealt."))
    return await request.write(screens.seats, note)
