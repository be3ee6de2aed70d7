"""Choosing what is at stake and how turns are timed, agreeing to a proposal, and resigning."""

from bot.chat.blocks import Screen
from bot.chat.handlers.registry import handles
from bot.chat.handlers.request import Request
from bot.chat.handlers.table import running
from bot.chat.screens.table import lobby_options, menu
from bot.chat.taps import BadTap, Verb, number
from bot.chat.wording.fair_play import awaiting, has_stake
from bot.tables.changes import absence, agreement, lobby
from bot.tables.model import CLOCKS, DAY, Status

_MOST_PROPOSALS = 999_999_999


@handles(Verb.SET_RATED)
async def set_rated(request: Request, on: str) -> Screen:
    await request.change(lobby.choose, rated=bool(number(on, 1)))
    return await request.write(lobby_options.options)


@handles(Verb.SET_COVER)
async def set_cover(request: Request, on: str) -> Screen:
    await request.change(lobby.choose, cover=bool(number(on, 1)))
    return await request.write(lobby_options.options)


@handles(Verb.SET_CLOCK)
async def set_clock(request: Request, seconds: str) -> Screen:
    clock = number(seconds, DAY)
    if (clock or None) not in CLOCKS:
        raise BadTap
    await request.change(lobby.choose, clock=clock)
    return await request.write(lobby_options.options)


@handles(Verb.AGREE)
async def agree(request: Request, proposal: str, yes: str) -> Screen:
    proposal_id, agrees = number(proposal, _MOST_PROPOSALS), bool(number(yes, 1))
    if await request.change(agreement.answer, proposal_id, agree=agrees):
        return await request.confirm(request.say("Everyone has agreed."))
    for each in request.context.table.proposals:
        if each.id == proposal_id:
            return await request.confirm(awaiting(request.context, each))
    return await request.confirm(request.say("It is turned down, and the table has been told."))


@handles(Verb.ASK_RESIGN)
async def ask_resign(request: Request) -> Screen | None:
    table = request.context.table
    under_way = table.status in (Status.PLAYING, Status.SHELVED)
    if under_way and len(table.people) > 1 and has_stake(request.context):
        return await request.write(menu.confirm_resign)
    return await running.ask_leave(request)


@handles(Verb.RESIGN)
async def resign(request: Request) -> Screen:
    await request.change(absence.resign)
    return Screen(request.say("You've resigned from {game}.", game=request.context.title))
