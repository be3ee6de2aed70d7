"""Running the table: its pace, pauses, leaving and ending."""

from bot.chat import permissions
from bot.chat.blocks import Screen
from bot.chat.handlers.access import check_can_post
from bot.chat.handlers.registry import Needs, handles
from bot.chat.handlers.request import Request
from bot.chat.handlers.servers.places import check_may_move_here
from bot.chat.handlers.table import lobby as lobby_handlers
from bot.chat.screens.table import menu as screens
from bot.chat.taps import BadTap, Verb, language_code, number, one_of
from bot.chat.wording.fair_play import awaiting
from bot.chat.wording.markup import dated
from bot.chat.wording.times import PACE_NAMES, deadline_length
from bot.tables.changes import absence, administration, moderation
from bot.tables.denials import Denial, Denied
from bot.tables.model import DAY, DEADLINES, Matter, Pace, Status


@handles(Verb.MENU)
async def menu(request: Request) -> Screen:
    if request.context.table.is_over:
        raise Denied(Denial.OVER)
    return await request.write(screens.menu)


@handles(Verb.SET_PACE)
async def set_pace(request: Request, pace: str) -> Screen:
    await request.change(administration.set_pace, one_of(Pace, pace))
    if request.context.table.options.pace != pace:
        return await _asked(request, Matter.TERMS)
    return await request.confirm(
        request.say("The table now plays at {pace} pace.", pace=request.say(PACE_NAMES[Pace(pace)]))
    )


@handles(Verb.SET_LANGUAGE)
async def set_language(request: Request, code: str) -> Screen:
    await request.change(administration.set_language, language_code(code))
    table = request.context.table
    if table.status is Status.LOBBY and request.reply.in_place:
        return await lobby_handlers.options(request)
    public = await request.services.languages.of_table(table.guild_id, table.options)
    return await request.confirm(
        request.say(
            "The table's language is now {language}. Your own screens follow `/ttr settings`.",
            language=public.name,
        )
    )


@handles(Verb.SET_DEADLINE)
async def set_deadline(request: Request, seconds: str) -> Screen:
    deadline = number(seconds, 99 * DAY) or None
    if deadline not in DEADLINES:
        raise BadTap
    await request.change(administration.set_deadline, deadline)
    if request.context.table.options.deadline != deadline:
        return await _asked(request, Matter.TERMS)
    if request.context.table.status is Status.LOBBY and request.reply.in_place:
        return await lobby_handlers.options(request)
    return await request.confirm(
        request.say("Turn deadline: {length}.", length=deadline_length(request.language, deadline))
    )


@handles(Verb.PAUSE)
async def pause(request: Request) -> Screen:
    await request.change(administration.pause)
    table = request.context.table
    if not table.paused:
        return await _asked(request, Matter.PAUSE)
    if table.paused_by is not None:
        return await request.confirm(
            request.say(
                "Paused until someone resumes, or until {date}, when your time for pausing runs out.",
                date=dated(table.pause_ends),
            )
        )
    return await request.confirm(
        request.say("Paused: no moves, reminders or deadlines until someone resumes.")
    )


@handles(Verb.RESUME, Needs.OWN_TABLE)
async def resume(request: Request) -> Screen:
    try:
        await request.change(administration.resume)
    except Denied as denied:
        if denied.why is not Denial.CHANNEL_BUSY:
            raise
        return Screen(
            request.say(
                "Its channel has another game now. Use `/ttr table move` in a free channel or thread."
            )
        )
    return await request.confirm(request.say("The game is on again."))


@handles(Verb.CARRY_ON)
async def carry_on(request: Request) -> Screen:
    await request.change(administration.carry_on)
    return await request.confirm(request.say("The game stays on the table."))


@handles(Verb.MOVE_HERE, Needs.OWN_TABLE)
async def move_here(request: Request) -> Screen:
    await check_may_move_here(request)
    await check_can_post(request)
    await request.change(administration.move, request.home)
    return Screen(request.say("The game is in this channel now."))


@handles(Verb.ASK_LEAVE)
async def ask_leave(request: Request) -> Screen | None:
    context = request.context
    if context.table.status is Status.LOBBY:
        return await lobby_handlers.leave(request)
    if context.table.is_over or context.table_view.seat is None:
        raise Denied(Denial.OVER if context.table.is_over else Denial.NOT_SEATED)
    return await request.write(screens.confirm_leave)


@handles(Verb.LEAVE)
async def leave(request: Request) -> Screen:
    await request.change(absence.leave)
    return Screen(request.say("You've left {game}.", game=request.context.title))


@handles(Verb.ASK_END)
async def ask_end(request: Request) -> Screen:
    context = request.context
    if context.table.is_over:
        raise Denied(Denial.OVER)
    if context.table_view.seat is None and not _moderates(request):
        return Screen(
            request.say("Only its players, or someone who can manage messages here, can end this game.")
        )
    return await request.write(screens.confirm_end, moderator=_moderates(request), user=request.user)


@handles(Verb.VOTE)
async def vote(request: Request, agree: str) -> Screen:
    await request.change(administration.vote_to_end, agree=bool(number(agree, 1)))
    if request.context.table.is_over:
        return Screen(request.say("The game has ended."))
    return await request.confirm(
        request.say("Your vote is in.") if int(agree) else request.say("Your vote is withdrawn.")
    )


@handles(Verb.END)
async def end(request: Request) -> Screen:
    if not _moderates(request):
        return await ask_end(request)
    await request.change(moderation.end)
    return Screen(request.say("The game has ended."))


async def _asked(request: Request, matter: Matter) -> Screen:
    """The answer when a change has not been made, but put to the table."""
    context = request.context
    proposal = next(each for each in context.table.proposals if each.matter is matter)
    return await request.confirm(awaiting(context, proposal))


def _moderates(request: Request) -> bool:
    here = request.interaction.channel_id == request.context.table.channel_id
    return here and permissions.is_moderator(request.interaction)
