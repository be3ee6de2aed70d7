"""What anyone can do in a tournament: sign up, withdraw, find their game, and read the standings."""

from bot.chat.blocks import Screen
from bot.chat.handlers.registry import Needs, handles
from bot.chat.handlers.request import Request
from bot.chat.handlers.tournaments.finding import context_of, tapped, write
from bot.chat.screens.tournaments import personal
from bot.chat.screens.tournaments.standings import standings
from bot.chat.taps import Verb, number
from bot.tournaments import changes
from bot.tournaments.model import Stage

_MOST_PAGES = 1000


@handles(Verb.EVENT_SIGN_UP, Needs.NOTHING)
async def sign_up(request: Request, event: str) -> Screen:
    tournament = await tapped(request, event)
    await request.remember_language()
    tournament = await request.services.tournaments.sign_up(tournament.id, request.user, request.name)
    return await write(request, tournament, personal.signed_up)


@handles(Verb.EVENT_ASK_WITHDRAW, Needs.NOTHING)
async def ask_withdraw(request: Request, event: str) -> Screen:
    """Before the start it costs nothing, so it asks nothing."""
    tournament = await tapped(request, event)
    entrant = changes.playing_entrant(tournament, request.user)
    if tournament.stage is Stage.SIGN_UP:
        return await withdraw(request, event)
    return await write(request, tournament, personal.confirm_withdraw, entrant)


@handles(Verb.EVENT_WITHDRAW, Needs.NOTHING)
async def withdraw(request: Request, event: str) -> Screen:
    tournament = await tapped(request, event)
    await request.services.tournaments.change(tournament.id, changes.withdraw, request.user)
    return Screen(request.say("You've withdrawn from {event}.", event=context_of(request, tournament).title))


@handles(Verb.EVENT_MINE, Needs.NOTHING)
async def my_game(request: Request, event: str) -> Screen:
    tournament = await tapped(request, event)
    # A game may have moved since it opened, or lost its thread.
    tables = [each.table for each in await request.tables.games_of(request.user)]
    channels = {table.id: table.channel_id for table in tables if not table.homeless}
    return await write(request, tournament, personal.my_game, request.user, channels)


@handles(Verb.EVENT_STANDINGS, Needs.NOTHING)
async def show_standings(request: Request, event: str, page: str = "") -> Screen | None:
    tournament = await tapped(request, event)
    if tournament.round == 0:
        return Screen(request.say("There are no standings until the event starts."))
    chosen = number(page, _MOST_PAGES) if page else None
    screen = await write(request, tournament, standings, chosen, request.user)
    if not request.reply.in_dm:
        return screen
    # In place, it would take away a game's result.
    await request.reply.follow_up(screen)
    return None
