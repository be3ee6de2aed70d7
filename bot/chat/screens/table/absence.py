"""Being away: snoozing a turn, going, and the report on coming back."""

import math
from collections.abc import Iterator, Sequence

from bot.chat.blocks import Buttons, Heading, Menu, Option, Part, Screen, SmallPrint
from bot.chat.context import ScreenContext
from bot.chat.taps import AUTOPILOT, WAIT, Verb
from bot.chat.wording import fair_play
from bot.chat.wording.markup import dated
from bot.chat.wording.reasons.denials import explain_denial
from bot.chat.wording.story import Turns, mover, tell_turns
from bot.chat.wording.times import duration
from bot.tables.denials import Denied
from bot.tables.fair.rules import time_off_left
from bot.tables.model import DAY, HOUR, Departure, Pace
from engine.words.language import Language

MOST_REPORTED = 20
_DAYS = (1, 2, 3, 7, 14, 28)


def away(context: ScreenContext) -> Screen:
    say, table = context.say, context.table
    spans = [_span(context, days * DAY) for days in _DAYS]
    waits = [_span(context, days * DAY) for days in _DAYS if days * DAY <= _longest_wait(context)]
    if waits:
        choice = say(
            "**Autopilot** has the computer play your tickets, drawing no new ones. Or the game can **wait** "
            "at your turn, with no reminders and no deadline. You can come back early."
        )
    else:
        choice = say(
            "**Autopilot** has the computer play your tickets, drawing no new ones, until you're back."
        )
    limited = table.has_rivals and table.options.pace is Pace.ASYNC and not table.fixture
    return Screen(
        Heading(say("Going away?")),
        choice,
        fair_play.cost_of_autopilot(context),
        say("Autopilot cancels your queued moves.") if context.table_view.queue.orders else None,
        fair_play.time_off(context) if limited and not context.me.overdue else None,
        SmallPrint(say("`/ttr away` takes a date, and can cover all your games.")),
        Menu(
            say("Autopilot…"),
            context.tap(Verb.SET_AWAY, AUTOPILOT),
            [Option(say("Until I'm back"), "0"), *spans],
        ),
        Menu(say("Wait for me…"), context.tap(Verb.SET_AWAY, WAIT), waits) if waits else None,
        Buttons(context.back),
    )


def snoozed(context: ScreenContext, until: float) -> Screen:
    say, due = context.say, context.my_deadline
    holds = context.table.fixture is None
    spans = [
        context.button(say("Make it {length}", length=duration(context.language, span)), Verb.SNOOZE, span)
        for span in (2 * HOUR, 8 * HOUR, 3 * DAY)
    ]
    return Screen(
        say("💤 No reminders or nudges until {date}.", date=dated(until)),
        say("The turn is still due {date}; `/ttr away` holds that too.", date=dated(due))
        if due and holds
        else None,
        say("The turn is still due {date}.", date=dated(due)) if due and not holds else None,
        SmallPrint(context.title),
        Buttons(context.play, *spans),
    )


def gone(context: ScreenContext, departure: Departure) -> str:
    """What will happen now that the player is away."""
    return " ".join([*_effects(context, departure), context.say("`/ttr join` brings you back.")])


def gone_everywhere(
    language: Language, departures: Sequence[tuple[ScreenContext, Departure | Denied]]
) -> Screen:
    games_by_effect: dict[str, list[str]] = {}
    for context, departure in departures:
        if isinstance(departure, Denied):
            effect = language.say("Nothing changed. {reason}", reason=explain_denial(language, departure))
        else:
            effect = " ".join(_effects(context, departure))
        games_by_effect.setdefault(effect, []).append(context.title)
    return Screen(
        [
            [
                language.say_plural(
                    "In {n} game: {effect}", "In {n} games: {effect}", len(games), effect=effect
                ),
                SmallPrint(", ".join(games)),
            ]
            for effect, games in games_by_effect.items()
        ],
        language.say("`/ttr join` brings you back."),
    )


def report(context: ScreenContext, turns: Turns) -> Screen:
    """What autopilot did in `turns`, for someone who has taken their seat back."""
    return Screen(
        Heading(context.say("Welcome back. While you were away:")),
        _autopilot_moves(context, turns),
        Buttons(context.play),
    )


def report_by_dm(context: ScreenContext, turns: Turns) -> Screen:
    """The same, unasked, when autopilot ends on its date."""
    return Screen(
        context.say("Autopilot has ended, and your seat is yours again. While you were away:"),
        _autopilot_moves(context, turns),
        SmallPrint(context.title),
        Buttons(context.play),
    )


def _span(context: ScreenContext, seconds: int) -> Option:
    return Option(context.say("For {length}", length=duration(context.language, seconds)), str(seconds))


def _longest_wait(context: ScreenContext) -> float:
    table = context.table
    if not table.has_rivals:
        return math.inf
    if table.options.pace is Pace.LIVE or context.me.overdue or table.fixture:
        return 0
    return time_off_left(table, context.view.seat, context.table_view.now)


def _autopilot_moves(context: ScreenContext, turns: Turns) -> Part:
    own = {turn: events for turn, events in turns.items() if mover(events) == context.view.seat}
    return tell_turns(context, own, MOST_REPORTED) or context.say("Autopilot played no turns.")


def _effects(context: ScreenContext, departure: Departure) -> Iterator[str]:
    say, me = context.say, context.me
    date = dated(me.away_until) if me.away_until else None
    if not me.autopilot:
        yield say("The game waits at your turn until {date}.", date=date)
    elif not (context.table.covers_turns or any(occupant.attended for occupant in context.table.seats)):
        yield say("Autopilot plays only while another person does, and nobody else is playing here.")
        yield say("The game rests until {date}.", date=date) if date else say("The game rests for now.")
    else:
        if date:
            yield say("Autopilot plays for you until {date}.", date=date)
        else:
            yield say("Autopilot plays for you until you're back.")
        if not departure.game_goes_on:
            yield say("The game is paused, so it starts when someone resumes.")
    if me.autopilot and (cost := fair_play.cost_of_autopilot(context)):
        yield cost
    if departure.queue_dropped:
        yield say("Your queued moves are cancelled.")
