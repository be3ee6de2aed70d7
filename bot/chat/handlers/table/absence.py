"""Being away and coming back, and what the others can do about someone who is missing."""

from bot.chat.blocks import Screen
from bot.chat.context import ScreenContext
from bot.chat.handlers.registry import handles
from bot.chat.handlers.request import Request
from bot.chat.handlers.table import lobby
from bot.chat.screens.table import absence as screens
from bot.chat.screens.table import menu
from bot.chat.taps import AUTOPILOT, Verb, number, one_of
from bot.chat.typed.dates import find_return
from bot.chat.typed.unclear import Unclear
from bot.chat.wording.fair_play import has_stake
from bot.tables.changes import absence, reminders
from bot.tables.denials import Denied
from bot.tables.model import DAY, Departure, Remedy, Status
from engine.words.language import mark

_SEATS = 5


@handles(Verb.NUDGE)
async def nudge(request: Request) -> Screen:
    nudged = await request.change(reminders.nudge)
    return await request.confirm(request.say("You nudged {players}.", players=request.context.names(nudged)))


@handles(Verb.SNOOZE)
async def snooze(request: Request, seconds: str) -> Screen:
    until = await request.change(reminders.snooze, number(seconds, 7 * DAY))
    return await request.write(screens.snoozed, until)


@handles(Verb.AWAY)
async def away(request: Request) -> Screen:
    return await request.write(screens.away)


@handles(Verb.SET_AWAY)
async def set_away(request: Request, mode: str, seconds: str) -> Screen:
    span = number(seconds, 99 * DAY)
    return await _go_away(request, mode, request.context.table_view.now + span if span else None)


@handles(Verb.TYPED_AWAY)
async def typed_away(request: Request, mode: str = "", until: str = "") -> Screen:
    if not mode and not until:
        return await away(request)
    return await _go_away(request, mode, await _return_time(request, mode, until))


async def away_everywhere(request: Request, mode: str, until: str) -> Screen:
    moment = await _return_time(request, mode, until)
    games = [
        each for each in await request.tables.games_of(request.user) if each.table.status is Status.PLAYING
    ]
    if not games:
        return Screen(request.say("You have no game under way."))
    departures: list[tuple[ScreenContext, Departure | Denied]] = []
    for game in games:
        try:
            departure, table_view = await request.tables.change_and_look(
                game.table.id, request.user, absence.go_away, moment, autopilot=mode == AUTOPILOT
            )
        except Denied as denied:
            departures.append((request.context_of(game), denied))
        else:
            departures.append((request.context_of(table_view), departure))
    return await request.write_general(screens.gone_everywhere, departures)


@handles(Verb.BACK)
async def back(request: Request) -> Screen:
    since = await request.change(absence.come_back)
    if since is None:
        return await request.panel(request.say("Welcome back."))
    turns = await request.tables.turns(request.context.table_view, since)
    return await request.write(screens.report, turns)


@handles(Verb.TYPED_JOIN)
async def typed_join(request: Request) -> Screen | None:
    return await (lobby.join(request) if request.context.table_view.view is None else back(request))


@handles(Verb.REMEDY)
async def remedy(request: Request, seat: str, choice: str) -> Screen:
    context, about, chosen = request.context, number(seat, _SEATS), one_of(Remedy, choice)
    # Chosen for oneself these can cost a place, so they go by the screens that say so.
    if about == context.table_view.seat and context.me.overdue and has_stake(context):
        if chosen is Remedy.AUTOPILOT:
            return await request.write(screens.away)
        if chosen is Remedy.SUBSTITUTE:
            return await request.write(menu.confirm_leave)
    await request.change(absence.remedy, about, chosen)
    return await request.confirm(request.say("Done. The table has been told."))


@handles(Verb.SUBSTITUTE)
async def substitute(request: Request, seat: str) -> Screen:
    await request.join(number(seat, _SEATS))
    forfeit = request.context.me.forfeit
    if forfeit and forfeit.user_id == request.user:
        return await request.panel(request.say("The seat is yours again, but you still place last."))
    return await request.panel(
        request.say(
            "The seat is yours, and substitutes are not rated. Your panel comes by DM too; `/ttr settings` "
            "turns that off."
        )
    )


async def _go_away(request: Request, mode: str, until: float | None) -> Screen:
    departure = await request.change(absence.go_away, until, autopilot=mode == AUTOPILOT)
    return await request.confirm(screens.gone(request.context, departure))


async def _return_time(request: Request, mode: str, until: str) -> float | None:
    if until:
        person = await request.tables.people.get(request.user)
        return find_return(until, request.tables.clock.now(), person.tz, request.language)
    if mode != AUTOPILOT:
        raise Unclear(
            mark("Say when you'll be back in `until`, like `3 days` or `monday`, or choose autopilot.")
        )
    return None
