"""The table's menu, and the confirmations for leaving and ending."""

from bot.chat.blocks import Button, Buttons, Heading, Part, Screen, SmallPrint, Style
from bot.chat.context import ScreenContext
from bot.chat.screens.learning import guide
from bot.chat.screens.table.lobby_options import deadline_menu
from bot.chat.screens.table.notices import remedies
from bot.chat.taps import Verb
from bot.chat.wording import fair_play
from bot.chat.wording.markup import dotted
from bot.chat.wording.times import PACE_MEANINGS, PACE_NAMES, duration
from bot.tables.fair import rules
from bot.tables.limits import BANK, GRACE
from bot.tables.model import DAY, Pace, Remedy, Status
from engine.words.language import capital


def menu(context: ScreenContext) -> Screen:
    if context.table.guided:
        return guide.menu(context)
    if not context.table.has_channel:
        return _menu_alone(context)
    if context.table.fixture:
        return _menu_in_event(context)
    say, button, table = context.say, context.button, context.table
    pace = table.options.pace
    other_pace = Pace.ASYNC if pace is Pace.LIVE else Pace.LIVE
    switch = button(say("Switch to {pace}", pace=say(PACE_NAMES[other_pace])), Verb.SET_PACE, other_pace)
    may_resign = len(table.people) > 1 and fair_play.has_stake(context)
    on_the_clock = table.options.live_clock and table.covers_turns
    stopped = table.paused or table.status is Status.SHELVED
    return Screen(
        Heading(context.title),
        say(
            "{pace} pace: {meaning}.",
            pace=capital(say(PACE_NAMES[pace])),
            meaning=say(PACE_MEANINGS[pace]),
        ),
        _stakes(context),
        _proposal(context),
        _lookups(context),
        Buttons(
            button(say("Resume"), Verb.RESUME) if stopped else button(say("Pause"), Verb.PAUSE),
            None if table.locked else switch,
            button(say("Go away…"), Verb.AWAY),
            _snooze_or_nudge(context),
        ),
        # A message has five rows, and a proposal takes this one.
        None if table.proposals or table.locked or on_the_clock else deadline_menu(context),
        _stragglers(context),
        Buttons(
            context.back,
            button(say("Resign…"), Verb.ASK_RESIGN, style=Style.DANGER) if may_resign else None,
            button(say("Leave…"), Verb.ASK_LEAVE, style=Style.DANGER),
            button(say("End the game…"), Verb.ASK_END, style=Style.DANGER),
        ),
    )


def _menu_alone(context: ScreenContext) -> Screen:
    """Nobody else is waiting, so there is no pace, deadline or absence to settle."""
    say, button = context.say, context.button
    return Screen(
        Heading(context.title),
        _lookups(context),
        Buttons(context.back, button(say("End the game…"), Verb.ASK_END, style=Style.DANGER)),
    )


def _menu_in_event(context: ScreenContext) -> Screen:
    """Others wait for this game, so its players cannot stop it or change it."""
    say, button = context.say, context.button
    return Screen(
        Heading(context.title),
        dotted(say("Part of an event"), fair_play.timing(context.language, context.table.options)),
        _lookups(context),
        Buttons(
            context.event_standings,
            button(say("Go away…"), Verb.AWAY),
            _snooze_or_nudge(context),
        ),
        _proposal(context),
        Buttons(context.back, button(say("Resign…"), Verb.ASK_RESIGN, style=Style.DANGER)),
    )


def _lookups(context: ScreenContext) -> Buttons:
    say, button = context.say, context.button
    return Buttons(
        button(say("History"), Verb.HISTORY),
        context.rules,
        button(say("Board as text"), Verb.BOARD_TEXT),
        button(say("My notices"), Verb.SETTINGS),
    )


def _snooze_or_nudge(context: ScreenContext) -> Button:
    if context.me.wait:
        # Translators: Put off reminders.
        return context.button(context.say("Snooze"), Verb.SNOOZE, DAY)
    return context.button(context.say("Nudge"), Verb.NUDGE)


def confirm_leave(context: ScreenContext) -> Screen:
    if context.table.fixture:
        return confirm_resign(context)
    say = context.say
    cost = None
    if len(context.table.people) == 1:
        effect = say("You're the last person here, so that ends it.")
        if any(each.forfeit for each in context.table.seats):
            cost = say("It counts as it stands, with those who left last.")
    else:
        cost = fair_play.cost_of_going(context)
        effect = say(
            "The computer takes your seat, and a substitute may. For a break, **Go away** keeps it yours."
        )
    return Screen(
        Heading(say("Leave {game}?", game=context.title)),
        cost,
        effect,
        Buttons(
            context.button(say("Leave the game"), Verb.LEAVE, style=Style.DANGER),
            context.button(say("Go away…"), Verb.AWAY),
            context.back,
        ),
    )


def confirm_resign(context: ScreenContext) -> Screen:
    say = context.say
    if rules.ends_without(context.table, context.view.seat):
        effect = say("The game ends here.")
    else:
        effect = say("The computer plays your seat to the end, and you can't come back.")
    return Screen(
        Heading(say("Resign from {game}?", game=context.title)),
        fair_play.cost_of_going(context),
        effect,
        say("You stay in the event, with no points for this game.") if context.table.fixture else None,
        Buttons(context.button(say("Resign"), Verb.RESIGN, style=Style.DANGER), context.back),
    )


def confirm_end(context: ScreenContext, *, moderator: bool, user: int = 0) -> Screen:
    say, table, mine = context.say, context.table, context.table_view.seat
    cost = fair_play.cost_of_ending(context.language, table, user) if moderator else None
    if table.fixture and moderator:
        return Screen(
            Heading(say("End {game}?", game=context.title)),
            say("Everyone's tickets are shown, and its event takes the places as they stand."),
            cost,
            Buttons(context.button(say("End it now, as a moderator"), Verb.END, style=Style.DANGER)),
        )
    table.check_not_in_event()
    votes, needed = len(table.end_votes), table.votes_to_end
    tally = vote = None
    if mine in table.end_votes and votes < needed:
        tally = say("You've voted: {votes} of the {needed} votes needed.", votes=votes, needed=needed)
        vote = context.button(say("Withdraw my vote"), Verb.VOTE, 0)
    elif (
        mine is not None
        and table.status is not Status.LOBBY
        and not _ends_alone(context)
        and len({*table.end_votes, mine}) < needed
    ):
        tally = say("It takes {needed} votes, and has {votes}.", votes=votes, needed=needed)
        vote = context.button(say("Vote to end"), Verb.VOTE, 1, style=Style.DANGER)
    elif mine is not None:
        vote = context.button(say("End the game"), Verb.VOTE, 1, style=Style.DANGER)
    overrule = context.button(say("End it now, as a moderator"), Verb.END, style=Style.DANGER)
    started = context.table_view.public is not None
    return Screen(
        Heading(say("End {game}?", game=context.title)),
        (cost if mine is None and cost else _what_ending_does(context)) if started else None,
        tally,
        cost or say("Ended by a moderator, it counts on nobody's record.")
        if moderator and started and tally
        else None,
        Buttons(
            vote,
            overrule if moderator and (mine is None or tally) else None,
            context.button(say("Resign…"), Verb.ASK_RESIGN)
            if tally and fair_play.has_stake(context)
            else None,
            context.back if started and mine is not None else None,
        ),
    )


def _ends_alone(context: ScreenContext) -> bool:
    mine = context.table_view.seat
    return mine is not None and rules.may_end_alone(context.table, mine, context.public.waiting_on)


def _what_ending_does(context: ScreenContext) -> list[str]:
    say, table, mine = context.say, context.table, context.table_view.seat
    votes = table.end_votes if mine is None else sorted({*table.end_votes, mine})
    absent = [] if mine is None or table.status is Status.SHELVED else rules.left_out_of_vote(table, votes)
    ends_now = len(votes) >= table.votes_to_end or _ends_alone(context)
    gone = [seat for seat in absent if seat not in table.voters]
    if mine is None or not (any(each.forfeit for each in table.seats) or (gone if ends_now else absent)):
        return [say("Everyone's tickets are shown, and it counts on nobody's record.")]
    lines = [
        say("Everyone's tickets are shown. It counts as it stands, with anyone who left or is absent last.")
    ]
    if not ends_now and absent:
        lines.append(
            say(
                "It waits for {players}, who can stop it by coming back within {length} of waking time.",
                players=context.names(seat for seat in absent if seat not in gone),
                length=duration(context.language, GRACE[table.options.pace]),
            )
        )
    return lines


def _stakes(context: ScreenContext) -> Part:
    say, table = context.say, context.table
    if not table.has_rivals:
        return None
    timing = fair_play.timing(context.language, table.options) if table.covers_turns or table.locked else None
    if table.options.live_clock:
        timing = say(
            "Clock: {length} a turn, and {bank} left in your bank",
            length=duration(context.language, table.options.live_clock),
            bank=duration(context.language, BANK - context.me.bank_spent),
        )
    return [
        # Translators: Whether a game moves ratings.
        dotted(say("Rated") if table.options.rated else say("Casual"), timing),
        SmallPrint(fair_play.time_off(context)) if rules.pause_costs_time(table) else None,
    ]


def _proposal(context: ScreenContext) -> Part:
    """One at a time, starting with any that this player has not answered."""
    mine = context.view.seat
    proposal = min(context.table.proposals, key=lambda each: mine in each.agreed, default=None)
    if proposal is None:
        return None
    return [
        f"{fair_play.asked(context, proposal)} {fair_play.awaiting(context, proposal)}",
        fair_play.answers(context, proposal),
    ]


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
        if occupant.abandoned and not occupant.vacant and occupant.sought_by is None
    ]
    return Buttons(*buttons)
