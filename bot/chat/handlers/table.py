"""Running the table: its pace, pauses, absences, leaving and ending."""

from bot.chat import permissions
from bot.chat.blocks import Screen
from bot.chat.handlers import lobby as lobby_handlers
from bot.chat.handlers.registry import Needs, handles
from bot.chat.input.request import Request
from bot.chat.screens.personal.doctor import doctor
from bot.chat.screens.table import lobby as lobby_screens
from bot.chat.screens.table import menu as screens
from bot.chat.taps import BadTap, Verb, number, one_of
from bot.chat.typed.places import Unclear
from bot.chat.typed.times import find_return
from bot.chat.wording.story import mover
from bot.chat.wording.text import counted, dated
from bot.tables.changes import absence, administration, reminders
from bot.tables.denials import Denial, Denied
from bot.tables.model import DAY, DEADLINES, Pace, Remedy, Status

_SEATS = 5


@handles(Verb.MENU)
async def menu(request: Request) -> Screen:
    if request.context.table.is_over:
        raise Denied(Denial.OVER)
    return screens.menu(request.context)


async def _done(request: Request, note: str) -> Screen:
    """After a change: back to the panel if it was made from there, else a word of confirmation."""
    table_view = request.context.table_view
    if table_view.view is None:
        return Screen(note)
    return await request.panel(note) if request.reply.in_place else Screen(note, [[request.context.play]])


@handles(Verb.SET_PACE)
async def set_pace(request: Request, pace: str) -> Screen:
    await request.change(administration.set_pace, one_of(Pace, pace))
    return await _done(request, f"The table now plays at {pace} pace.")


@handles(Verb.SET_DEADLINE)
async def set_deadline(request: Request, seconds: str) -> Screen:
    deadline = number(seconds, 99 * DAY) or None
    if deadline not in DEADLINES:
        raise BadTap
    await request.change(administration.set_deadline, deadline)
    return await _done(request, f"Turn deadline: {lobby_screens.deadline_words(deadline).lower()}.")


@handles(Verb.PAUSE)
async def pause(request: Request) -> Screen:
    await request.change(administration.pause)
    return await _done(request, "Paused: no moves, reminders or deadlines until someone resumes.")


@handles(Verb.RESUME, Needs.OWN_TABLE)
async def resume(request: Request) -> Screen:
    try:
        await request.change(administration.resume)
    except Denied as denied:
        if denied.why is not Denial.CHANNEL_BUSY:
            raise
        return Screen("Its channel has another game now. Use `/ttr table move` in a free channel or thread.")
    return await _done(request, "The game is on again.")


@handles(Verb.CARRY_ON)
async def carry_on(request: Request) -> Screen:
    await request.change(administration.carry_on)
    return await _done(request, "The game stays on the table.")


@handles(Verb.MOVE_HERE, Needs.OWN_TABLE)
async def move_here(request: Request) -> Screen:
    home = request.home
    if needs := permissions.blocking(request.interaction):
        return doctor(needs, blocking=True)
    await request.change(administration.move, home)
    return Screen("The game is in this channel now.")


@handles(Verb.NUDGE)
async def nudge(request: Request) -> Screen:
    nudged = await request.change(reminders.nudge)
    return await _done(request, f"You nudged {request.context.names(nudged)}.")


@handles(Verb.SNOOZE)
async def snooze(request: Request, seconds: str) -> Screen:
    until = await request.change(reminders.snooze, number(seconds, 7 * DAY))
    return screens.snoozed(request.context, until)


@handles(Verb.AWAY)
async def away(request: Request) -> Screen:
    return screens.away(request.context)


@handles(Verb.SET_AWAY)
async def set_away(request: Request, mode: str, seconds: str) -> Screen:
    span = number(seconds, 99 * DAY)
    until = request.context.table_view.now + span if span else None
    await request.change(absence.go_away, until, autopilot=mode == screens.AUTOPILOT)
    return await _done(request, _away_words(mode, until))


@handles(Verb.TYPED_AWAY)
async def typed_away(request: Request, mode: str = "", until: str = "") -> Screen:
    if not mode and not until:
        return await away(request)
    moment = await _return_time(request, mode, until)
    await request.change(absence.go_away, moment, autopilot=mode == screens.AUTOPILOT)
    return await _done(request, _away_words(mode, moment))


async def away_everywhere(request: Request, mode: str, until: str) -> Screen:
    moment = await _return_time(request, mode, until)
    games = [
        table_view
        for table_view in await request.tables.games_of(request.user)
        if table_view.table.status is Status.PLAYING
    ]
    for table_view in games:
        await request.tables.change(
            table_view.table.id, request.user, absence.go_away, moment, autopilot=mode == screens.AUTOPILOT
        )
    if not games:
        return Screen("You have no game under way.")
    return Screen(f"In {counted(len(games), 'game')}: {_away_words(mode, moment)}")


async def _return_time(request: Request, mode: str, until: str) -> float | None:
    if until:
        return find_return(
            until, request.tables.clock.now(), (await request.tables.people.get(request.user)).tz
        )
    if mode != screens.AUTOPILOT:
        raise Unclear("Say when you'll be back in `until`, like `3 days` or `monday`, or choose autopilot.")
    return None


def _away_words(mode: str, until: float | None) -> str:
    when = "you're back" if until is None else dated(until)
    what = "Autopilot plays for you" if mode == screens.AUTOPILOT else "The game waits at your turn"
    return f"{what} until {when}. `/ttr join` brings you back."


@handles(Verb.BACK)
async def back(request: Request) -> Screen:
    since = await request.change(absence.come_back)
    if since is None:
        return await request.panel("Welcome back.")
    context = request.context
    turns = await request.tables.turns(context.table_view, since)
    own = {turn: events for turn, events in turns.items() if mover(events) == context.view.seat}
    return screens.report(context, own)


@handles(Verb.TYPED_JOIN)
async def typed_join(request: Request) -> Screen | None:
    return await (lobby_handlers.join(request) if request.context.table_view.view is None else back(request))


@handles(Verb.REMEDY)
async def remedy(request: Request, seat: str, choice: str) -> Screen:
    await request.change(absence.remedy, number(seat, _SEATS), one_of(Remedy, choice))
    return await _done(request, "Done. The table has been told.")


@handles(Verb.SUBSTITUTE)
async def substitute(request: Request, seat: str) -> Screen:
    await request.tables.join(request.context.table.id, request.user, request.name, number(seat, _SEATS))
    await request.look()
    return await request.panel(
        "The seat is yours. Your panel comes by DM too; `/ttr settings` turns that off."
    )


@handles(Verb.ASK_LEAVE)
async def ask_leave(request: Request) -> Screen | None:
    context = request.context
    if context.table.status is Status.LOBBY:
        return await lobby_handlers.leave(request)
    if context.table.is_over or context.table_view.seat is None:
        raise Denied(Denial.OVER if context.table.is_over else Denial.NOT_SEATED)
    return screens.confirm_leave(context)


@handles(Verb.LEAVE)
async def leave(request: Request) -> Screen:
    await request.change(absence.leave)
    return Screen(f"You've left {request.context.title}.")


@handles(Verb.ASK_END)
async def ask_end(request: Request) -> Screen:
    context = request.context
    if context.table.is_over:
        raise Denied(Denial.OVER)
    if context.table_view.seat is None and not _moderates(request):
        return Screen("Only its players, or someone who can manage messages here, can end this game.")
    return screens.confirm_end(context, moderator=_moderates(request))


@handles(Verb.VOTE)
async def vote(request: Request, agree: str) -> Screen:
    await request.change(administration.vote_to_end, agree=bool(number(agree, 1)))
    if request.context.table.is_over:
        return Screen("The game has ended.")
    return await _done(request, "Your vote is in." if int(agree) else "Your vote is withdrawn.")


@handles(Verb.END)
async def end(request: Request) -> Screen:
    if not _moderates(request):
        return await ask_end(request)
    await request.change(administration.end)
    return Screen("The game has ended.")


def _moderates(request: Request) -> bool:
    here = request.interaction.channel_id == request.context.table.channel_id
    return here and permissions.is_moderator(request.interaction)
