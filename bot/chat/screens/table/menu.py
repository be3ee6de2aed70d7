"""The table's menu, and the confirmations for leaving and ending."""

from bot.chat.blocks import Buttons, Heading, Part, Screen, Style
from bot.chat.context import ScreenContext
from bot.chat.screens.learning import guide
from bot.chat.screens.table.lobby_options import deadline_menu
from bot.chat.screens.table.notices import remedies
from bot.chat.taps import Verb
from bot.chat.wording.times import PACE_MEANINGS, PACE_NAMES
from bot.tables.model import DAY, Pace, Remedy, Status


def menu(context: ScreenContext) -> Screen:
    if context.table.guided:
        return guide.menu(context)
    if not context.table.has_channel:
        return _menu_alone(context)
    say, button, table = context.say, context.button, context.table
    pace = table.options.pace
    other_pace = Pace.ASYNC if pace is Pace.LIVE else Pace.LIVE
    stopped = table.paused or table.status is Status.SHELVED
    return Screen(
        Heading(context.title),
        say(
            "{pace} pace: {meaning}. Any player can change these.",
            pace=say(PACE_NAMES[pace]).capitalize(),
            meaning=say(PACE_MEANINGS[pace]),
        ),
        Buttons(
            button(say("History"), Verb.HISTORY),
            context.rules,
            button(say("Board as text"), Verb.BOARD_TEXT),
            button(say("My notices"), Verb.SETTINGS),
        ),
        Buttons(
            button(say("Resume"), Verb.RESUME) if stopped else button(say("Pause"), Verb.PAUSE),
            button(say("Switch to {pace}", pace=say(PACE_NAMES[other_pace])), Verb.SET_PACE, other_pace),
            button(say("Go away…"), Verb.AWAY),
            button(say("Snooze"), Verb.SNOOZE, DAY) if context.me.wait else button(say("Nudge"), Verb.NUDGE),
        ),
        deadline_menu(context),
        _stragglers(context),
        Buttons(
            context.back,
            button(say("Leave…"), Verb.ASK_LEAVE, style=Style.DANGER),
            button(say("End the game…"), Verb.ASK_END, style=Style.DANGER),
        ),
    )


def _menu_alone(context: ScreenContext) -> Screen:
    """Nobody else is waiting, so there is no pace, deadline or absence to settle."""
    say, button = context.say, context.button
    return Screen(
        Heading(context.title),
        Buttons(
            button(say("History"), Verb.HISTORY),
            context.rules,
            button(say("Board as text"), Verb.BOARD_TEXT),
            button(say("My notices"), Verb.SETTINGS),
        ),
        Buttons(context.back, button(say("End the game…"), Verb.ASK_END, style=Style.DANGER)),
    )


def confirm_leave(context: ScreenContext) -> Screen:
    say = context.say
    if len(context.table.people) == 1:
        effect = say("You're the last person here, so that ends it.")
    else:
        effect = say(
            "The computer takes your seat, and a substitute may. For a break, **Go away** keeps it yours."
        )
    return Screen(
        Heading(say("Leave {game}?", game=context.title)),
        effect,
        Buttons(
            context.button(say("Leave the game"), Verb.LEAVE, style=Style.DANGER),
            context.button(say("Go away…"), Verb.AWAY),
            context.back,
        ),
    )


def confirm_end(context: ScreenContext, *, moderator: bool) -> Screen:
    say, table, mine = context.say, context.table, context.table_view.seat
    votes, needed = len(table.end_votes), table.votes_to_end
    tally = vote = None
    if mine in table.end_votes and votes < needed:
        tally = say("You've voted: {votes} of the {needed} votes needed.", votes=votes, needed=needed)
        vote = context.button(say("Withdraw my vote"), Verb.VOTE, 0)
    elif mine is not None and table.status is Status.PLAYING and len({*table.end_votes, mine}) < needed:
        tally = say("It takes {needed} votes, and has {votes}.", votes=votes, needed=needed)
        vote = context.button(say("Vote to end"), Verb.VOTE, 1, style=Style.DANGER)
    elif mine is not None:
        vote = context.button(say("End the game"), Verb.VOTE, 1, style=Style.DANGER)
    overrule = context.button(say("End it now, as a moderator"), Verb.END, style=Style.DANGER)
    started = context.table_view.public is not None
    return Screen(
        Heading(say("End {game}?", game=context.title)),
        say("Everyone's tickets are shown, and it counts on nobody's record.") if started else None,
        tally,
        Buttons(
            vote,
            overrule if moderator and (mine is None or tally) else None,
            context.back if started and mine is not None else None,
        ),
    )


def _stragglers(context: ScreenContext) -> Part:
    others = [(seat, each) for seat, each in enumerate(context.table.seats) if seat != context.view.seat]
    for seat, occupant in others:
        if occupant.wait and occupant.wait.overdue:
            return [
                context.say("⏰ {player} is past the deadline.", player=context.name(seat)),
                remedies(context, seat),
            ]
    buttons = [
        context.button(
            context.say("Find a substitute for {player}", player=context.labels[seat]),
            Verb.REMEDY,
            seat,
            Remedy.SUBSTITUTE,
        )
        for seat, occupant in others
        if occupant.abandoned and not occupant.vacant
    ]
    return Buttons(*buttons)
