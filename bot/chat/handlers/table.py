"""Running the table: its pace, pauses, absences, leaving and ending."""

from bot.chat import permissions
from bot.chat.handlers import lobby as lobby_handlers
from bot.chat.handlers.registry import Needs, handles
from bot.chat.screen import Screen
from bot.chat.screens import lobby as lobby_screens
from bot.chat.screens import table as screens
from bot.chat.screens.doctor import doctor
from bot.chat.screens.story import mover
from bot.chat.taps import BadTap, Verb, number, one_of
from bot.chat.text import counted, dated
from bot.chat.typed import Unclear
from bot.chat.typed_times import find_return
from bot.chat.visit import Visit
from bot.tables import absence, upkeep
from bot.tables.denials import Denied, Why
from bot.tables.model import DAY, DEADLINES, Pace, Status

_SEATS = 5


@handles(Verb.MENU)
async def menu(visit: Visit) -> Screen:
    if visit.scene.table.is_over:
        raise Denied(Why.OVER)
    return screens.menu(visit.scene)


async def _done(visit: Visit, note: str) -> Screen:
    """After a change: back to the panel if it was made from there, else a word of confirmation."""
    sight = visit.scene.sight
    if sight.view is None:
        return Screen(note)
    return await visit.panel(note) if visit.reply.in_place else Screen(note, [[visit.scene.play]])


@handles(Verb.SET_PACE)
async def set_pace(visit: Visit, pace: str) -> Screen:
    await visit.change(upkeep.set_pace, one_of(Pace, pace))
    return await _done(visit, f"The table now plays at {pace} pace.")


@handles(Verb.SET_DEADLINE)
async def set_deadline(visit: Visit, seconds: str) -> Screen:
    deadline = number(seconds, 99 * DAY) or None
    if deadline not in DEADLINES:
        raise BadTap
    await visit.change(upkeep.set_deadline, deadline)
    return await _done(visit, f"Turn deadline: {lobby_screens.deadline_words(deadline).lower()}.")


@handles(Verb.PAUSE)
async def pause(visit: Visit) -> Screen:
    await visit.change(upkeep.pause)
    return await _done(visit, "Paused: no moves, reminders or deadlines until someone resumes.")


@handles(Verb.RESUME, Needs.OWN_TABLE)
async def resume(visit: Visit) -> Screen:
    try:
        await visit.change(upkeep.resume)
    except Denied as denied:
        if denied.why is not Why.CHANNEL_BUSY:
            raise
        return Screen("Its channel has another game now. Use `/ttr table move` in a free channel or thread.")
    return await _done(visit, "The game is on again.")


@handles(Verb.CARRY_ON)
async def carry_on(visit: Visit) -> Screen:
    await visit.change(upkeep.carry_on)
    return await _done(visit, "The game stays on the table.")


@handles(Verb.MOVE_HERE, Needs.OWN_TABLE)
async def move_here(visit: Visit) -> Screen:
    home = visit.home
    if needs := permissions.blocking(visit.interaction):
        return doctor(needs, blocking=True)
    await visit.change(upkeep.move, home)
    return Screen("The game is in this channel now.")


@handles(Verb.NUDGE)
async def nudge(visit: Visit) -> Screen:
    nudged = await visit.change(absence.nudge)
    return await _done(visit, f"You nudged {visit.scene.names(nudged)}.")


@handles(Verb.SNOOZE)
async def snooze(visit: Visit, seconds: str) -> Screen:
    until = await visit.change(absence.snooze, number(seconds, 7 * DAY))
    return screens.snoozed(visit.scene, until)


@handles(Verb.AWAY)
async def away(visit: Visit) -> Screen:
    return screens.away(visit.scene)


@handles(Verb.SET_AWAY)
async def set_away(visit: Visit, mode: str, seconds: str) -> Screen:
    span = number(seconds, 99 * DAY)
    until = visit.scene.sight.now + span if span else None
    await visit.change(absence.go_away, until, autopilot=mode == screens.AUTOPILOT)
    return await _done(visit, _away_words(mode, until))


@handles(Verb.TYPED_AWAY)
async def typed_away(visit: Visit, mode: str = "", until: str = "") -> Screen:
    if not mode and not until:
        return await away(visit)
    moment = await _return_time(visit, mode, until)
    await visit.change(absence.go_away, moment, autopilot=mode == screens.AUTOPILOT)
    return await _done(visit, _away_words(mode, moment))


async def away_everywhere(visit: Visit, mode: str, until: str) -> Screen:
    moment = await _return_time(visit, mode, until)
    games = [
        sight for sight in await visit.tables.games_of(visit.user) if sight.table.status is Status.PLAYING
    ]
    for sight in games:
        await visit.tables.change(
            sight.table.id, visit.user, absence.go_away, moment, autopilot=mode == screens.AUTOPILOT
        )
    if not games:
        return Screen("You have no game under way.")
    return Screen(f"In {counted(len(games), 'game')}: {_away_words(mode, moment)}")


async def _return_time(visit: Visit, mode: str, until: str) -> float | None:
    if until:
        return find_return(until, visit.tables.clock.now(), (await visit.tables.people.get(visit.user)).tz)
    if mode != screens.AUTOPILOT:
        raise Unclear("Say when you'll be back in `until`, like `3 days` or `monday`, or choose autopilot.")
    return None


def _away_words(mode: str, until: float | None) -> str:
    when = "you're back" if until is None else dated(until)
    what = "Autopilot plays for you" if mode == screens.AUTOPILOT else "The game waits at your turn"
    return f"{what} until {when}. `/ttr join` brings you back."


@handles(Verb.BACK)
async def back(visit: Visit) -> Screen:
    since = await visit.change(absence.come_back)
    if since is None:
        return await visit.panel("Welcome back.")
    scene = visit.scene
    turns = await visit.tables.turns(scene.sight, since)
    own = {turn: events for turn, events in turns.items() if mover(events) == scene.view.seat}
    return screens.report(scene, own)


@handles(Verb.TYPED_JOIN)
async def typed_join(visit: Visit) -> Screen | None:
    return await (lobby_handlers.join(visit) if visit.scene.sight.view is None else back(visit))


@handles(Verb.REMEDY)
async def remedy(visit: Visit, seat: str, choice: str) -> Screen:
    await visit.change(absence.remedy, number(seat, _SEATS), one_of(absence.Remedy, choice))
    return await _done(visit, "Done. The table has been told.")


@handles(Verb.SUBSTITUTE)
async def substitute(visit: Visit, seat: str) -> Screen:
    await visit.tables.join(visit.scene.table.id, visit.user, visit.name, number(seat, _SEATS))
    await visit.look()
    return await visit.panel("The seat is yours. Your panel comes by DM too; `/ttr settings` turns that off.")


@handles(Verb.ASK_LEAVE)
async def ask_leave(visit: Visit) -> Screen | None:
    scene = visit.scene
    if scene.table.status is Status.LOBBY:
        return await lobby_handlers.leave(visit)
    if scene.table.is_over or scene.sight.seat is None:
        raise Denied(Why.OVER if scene.table.is_over else Why.NOT_SEATED)
    return screens.confirm_leave(scene)


@handles(Verb.LEAVE)
async def leave(visit: Visit) -> Screen:
    await visit.change(absence.leave)
    return Screen(f"You've left {visit.scene.title}.")


@handles(Verb.ASK_END)
async def ask_end(visit: Visit) -> Screen:
    scene = visit.scene
    if scene.table.is_over:
        raise Denied(Why.OVER)
    if scene.sight.seat is None and not _moderates(visit):
        return Screen("Only its players, or someone who can manage messages here, can end this game.")
    return screens.confirm_end(scene, moderator=_moderates(visit))


@handles(Verb.VOTE)
async def vote(visit: Visit, agree: str) -> Screen:
    await visit.change(upkeep.vote_to_end, agree=bool(number(agree, 1)))
    if visit.scene.table.is_over:
        return Screen("The game has ended.")
    return await _done(visit, "Your vote is in." if int(agree) else "Your vote is withdrawn.")


@handles(Verb.END)
async def end(visit: Visit) -> Screen:
    if not _moderates(visit):
        return await ask_end(visit)
    await visit.change(upkeep.end)
    return Screen("The game has ended.")


def _moderates(visit: Visit) -> bool:
    here = visit.interaction.channel_id == visit.scene.table.channel_id
    return here and permissions.is_moderator(visit.interaction)
