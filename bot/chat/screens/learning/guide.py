"""`/ttr help`, and the guided game's ways in and out."""

from bot.chat.blocks import Button, Buttons, Heading, Part, Screen, SmallPrint, Style
from bot.chat.context import ScreenContext
from bot.chat.taps import AGAIN, QUIT, Tap, Verb
from bot.tables.model import Status
from engine.words.language import Language


def help_screen(language: Language) -> Screen:
    say = language.say
    return Screen(
        Heading(say("Ticket to Ride")),
        say(
            "Collect coloured cards, spend them to claim routes, and join the cities on your secret "
            "tickets. The most points wins."
        ),
        say("- **New to it?** Learn to play in a few minutes. Only you see that game."),
        _ways_to_play(language),
        say("- `/ttr hand` opens your panel, and `/ttr games` lists your games."),
        Buttons(learn_button(language, Style.GO), Button(say("Rules"), Tap(Verb.RULES, ("", "basics")))),
    )


def learn_button(language: Language, style: Style = Style.PLAIN) -> Button:
    return Button(language.say("Learn to play"), Tap(Verb.GUIDE), style)


def welcome(context: ScreenContext) -> SmallPrint | None:
    if not context.table.guided or context.view.tickets:
        return None
    return SmallPrint(context.say("Follow the 🎓 line. **More** lets you quit or start again."))


def menu(context: ScreenContext) -> Screen:
    say = context.say
    return Screen(
        Heading(context.title),
        say("Only you see it, and it counts on no record. `/ttr help` brings you back to it."),
        Buttons(context.back, context.rules, context.button(say("History"), Verb.HISTORY)),
        Buttons(_again(context), Button(say("Quit"), Tap(Verb.GUIDE, (QUIT,)), Style.DANGER)),
    )


def ending(context: ScreenContext) -> Part:
    """Under the result, in place of Rematch, Replay and Export."""
    say, setup = context.say, context.public.setup
    lesson = [
        say(
            "🎓 **The score** is your routes, plus tickets joined, less tickets missed, and {n} for the "
            "longest path.",
            n=setup.deck.longest_path,
        ),
        say(
            "That's the whole game! A real one on this board gives you {n} trains.",
            n=setup.board.rules.trains,
        ),
    ]
    return [
        lesson if context.table.status is Status.FINISHED else None,
        _ways_to_play(context.language),
        Buttons(_again(context), context.rules),
    ]


def after_quitting(language: Language) -> Screen:
    return Screen(
        language.say("You've quit the guided game."), _ways_to_play(language), Buttons(learn_button(language))
    )


def _again(context: ScreenContext) -> Button:
    return Button(context.say("Start again"), Tap(Verb.GUIDE, (AGAIN,)))


def _ways_to_play(language: Language) -> list[str]:
    return [
        language.say("- **With friends:** `/ttr new` in a channel opens a table."),
        language.say("- **Alone:** `/ttr new` in my DM plays the computer."),
    ]
