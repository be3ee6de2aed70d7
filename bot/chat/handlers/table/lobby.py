"""Everything done in a lobby."""

import discord

from bot.chat.blocks import Screen
from bot.chat.handlers.registry import handles
from bot.chat.handlers.request import Request
from bot.chat.screens.table import lobby as screens
from bot.chat.screens.table import lobby_options
from bot.chat.taps import REMOVE, BadTap, Verb, number, one_of
from bot.chat.wording.reasons.denials import explain_denial
from bot.chat.wording.variants import needs_full_size
from bot.tables.changes import absence, lobby
from bot.tables.denials import Denial, Denied
from bot.tables.draft import Draft
from bot.tables.model import Pace
from engine.ai import LEVELS, PLAYERS
from engine.cards import PLAYER_COLORS
from engine.setup import HouseRule, Variant


def _unless_tapped(request: Request, text: str) -> Screen | None:
    """A tap in the lobby shows there. A command or a private screen needs an answer of its own."""
    silent = request.interaction.response.type is discord.InteractionResponseType.deferred_message_update
    return None if silent and not request.reply.in_place else Screen(text)


@handles(Verb.JOIN, silent=True)
async def join(request: Request) -> Screen | None:
    await request.join()
    if request.context.table_view.view is not None:
        return await request.panel(request.say("The seat is yours."))
    if request.context.table.seating.opener_only:
        return _unless_tapped(request, request.say("You're seated. The table's opener starts the game."))
    return _unless_tapped(
        request, request.say("You're seated. Anyone at the table can start with `/ttr start`.")
    )


@handles(Verb.START, silent=True)
async def start(request: Request) -> Screen | None:
    await request.tables.begin(request.context.table.id, request.user)
    return _unless_tapped(request, request.say("The cards are dealt. `/ttr hand` shows yours."))


@handles(Verb.LOBBY_LEAVE, silent=True)
async def leave(request: Request) -> Screen | None:
    def leave_lobby(draft: Draft, user: int) -> None:
        lobby.check_seated(draft.table, user)
        absence.leave(draft, user)

    await request.change(leave_lobby)
    return _unless_tapped(request, request.say("You've left the lobby."))


@handles(Verb.ADD_COMPUTER, silent=True)
async def add_computer(request: Request, level: str, seated: str = "") -> Screen | None:
    await request.change(lobby.add_computer, _level(level), number(seated, 5) if seated else None)
    return _unless_tapped(
        request,
        request.say("A computer ({level}) has a seat.", level=request.say(PLAYERS[level].title).lower()),
    )


@handles(Verb.COMPUTERS)
async def computers(request: Request) -> Screen:
    _check_seated(request)
    return await request.write(lobby_options.computers)


@handles(Verb.SET_COMPUTER)
async def set_computer(request: Request, name: str, level: str) -> Screen:
    await request.change(lobby.set_computer, name, None if level == REMOVE else _level(level))
    return await request.write(lobby_options.computers)


@handles(Verb.COLORS)
async def colors(request: Request) -> Screen:
    _check_seated(request)
    return await request.write(screens.colors)


@handles(Verb.SET_COLOR)
async def set_color(request: Request, color: str) -> Screen:
    if color not in PLAYER_COLORS:
        raise BadTap
    try:
        await request.change(lobby.choose_color, color)
    except Denied as denied:
        if denied.why is not Denial.COLOR_TAKEN:
            raise
        await request.look()
        return await request.write(screens.colors, explain_denial(request.language, denied))
    return await request.write(screens.colors)


@handles(Verb.SET_BOARD, silent=True)
async def set_board(request: Request, board: str) -> Screen | None:
    before = request.context.table.options.variants
    await request.change(lobby.choose, board=board)
    context = request.context
    dropped = [Variant(each) for each in before if each not in context.table.options.variants]
    if not dropped:
        return None
    return Screen(
        [needs_full_size(request.language, each, context.board) for each in dropped],
        request.say("The table now plays without it."),
    )


@handles(Verb.SET_DECK, silent=True)
async def set_deck(request: Request, deck: str) -> None:
    await request.change(lobby.choose, deck=deck)


@handles(Verb.SET_RULES, silent=True)
async def set_rules(request: Request, *chosen: str) -> None:
    """One menu holds the variants and the house rules."""
    variants = [each for each in Variant if each in chosen]
    rules = [one_of(HouseRule, each) for each in chosen if each not in variants]
    await request.change(lobby.choose, house_rules=rules, variants=variants)


@handles(Verb.SET_PLANNER, silent=True)
async def set_planner(request: Request, on: str) -> Screen | None:
    await request.change(lobby.choose, planner=bool(number(on, 1)))
    return await request.write(lobby_options.options) if request.reply.in_place else None


@handles(Verb.LOBBY_PACE, silent=True)
async def set_pace(request: Request, pace: str) -> None:
    await request.change(lobby.choose, pace=one_of(Pace, pace))


@handles(Verb.OPTIONS)
@handles(Verb.DEADLINES)
async def options(request: Request) -> Screen:
    lobby.check_may_choose(request.context.table, request.user)
    return await request.write(lobby_options.options)


def _check_seated(request: Request) -> None:
    """Refuse before showing choices that the person could not make."""
    lobby.check_seated(request.context.table, request.user)


def _level(text: str) -> str:
    if text not in LEVELS:
        raise BadTap
    return text
