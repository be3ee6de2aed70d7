"""Being away: snoozing a turn, going, and the report on coming back."""

from bot.chat.blocks import Buttons, Heading, Menu, Option, Screen, SmallPrint
from bot.chat.context import ScreenContext
from bot.chat.taps import AUTOPILOT, WAIT, Verb
from bot.chat.wording.markup import dated
from bot.chat.wording.story import Turns, tell_turns
from bot.chat.wording.times import duration
from bot.tables.model import DAY, HOUR

MOST_REPORTED = 20


def away(context: ScreenContext) -> Screen:
    say = context.say
    spans = [
        Option(say("For {length}", length=duration(context.language, days * DAY)), str(days * DAY))
        for days in (1, 2, 3, 7, 14, 28)
    ]
    return Screen(
        Heading(say("Going away?")),
        say(
            "**Autopilot** has the computer play your tickets, drawing no new ones. Or the game can **wait** "
            "at your turn, with no reminders and no deadline. You can come back early."
        ),
        SmallPrint(say("`/ttr away` takes a date, and can cover all your games.")),
        Menu(
            say("Autopilot…"),
            context.tap(Verb.SET_AWAY, AUTOPILOT),
            [Option(say("Until I'm back"), "0"), *spans],
        ),
        Menu(say("Wait for me…"), context.tap(Verb.SET_AWAY, WAIT), spans),
        Buttons(context.back),
    )


def snoozed(context: ScreenContext, until: float) -> Screen:
    say, due = context.say, context.my_deadline
    spans = [
        context.button(say("Make it {length}", length=duration(context.language, span)), Verb.SNOOZE, span)
        for span in (2 * HOUR, 8 * HOUR, 3 * DAY)
    ]
    return Screen(
        say("💤 No reminders or nudges until {date}.", date=dated(until)),
        say("The turn is still due {date}; `/ttr away` holds that too.", date=dated(due)) if due else None,
        SmallPrint(context.title),
        Buttons(context.play, *spans),
    )


def report(context: ScreenContext, turns: Turns) -> Screen:
    """What autopilot did. `turns` are the seat's own."""
    return Screen(
        Heading(context.say("Welcome back. While you were away:")),
        tell_turns(context, turns, MOST_REPORTED) or context.say("Autopilot made no moves."),
        Buttons(context.play),
    )
