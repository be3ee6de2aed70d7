"""The private screens behind a lobby's Options."""

from bot.chat.blocks import Button, Buttons, Heading, Menu, Option, Screen, SmallPrint
from bot.chat.context import ScreenContext
from bot.chat.taps import REMOVE, Verb
from bot.chat.wording.times import deadline_length
from bot.tables.model import DEADLINES, Holder, Occupant
from engine.ai import LEVELS, PLAYERS


def options(context: ScreenContext, note: str = "") -> Screen:
    say, button, chosen = context.say, context.button, context.table.options
    has_computers = any(each.holder is Holder.COMPUTER for each in context.table.seats)
    is_opener = context.table.seat_of(context.table.opener) == context.table_view.seat
    return Screen(
        note,
        Heading(say("Options")),
        say("**Planner** Routes for your tickets, odds and hints, for everyone at the table."),
        say("**Deadline** After it, the others may wait on, or let the computer or a substitute play."),
        say("**Seats** How many, who may take them, and the lock.") if is_opener else None,
        SmallPrint(say("Each choice shows in the lobby at once.")),
        Buttons(
            button(
                say("Planner: on") if chosen.planner else say("Planner: off"),
                Verb.SET_PLANNER,
                int(not chosen.planner),
            ),
            button(say("Computers"), Verb.COMPUTERS) if has_computers else None,
            button(say("Seats"), Verb.SEATS) if is_opener else None,
        ),
        deadline_menu(context),
    )


def computers(context: ScreenContext) -> Screen:
    menus = [_levels(context, each) for each in context.table.seats if each.holder is Holder.COMPUTER]
    if not menus:
        return options(context, context.say("No computers are seated."))
    return Screen(context.say("Choose how well each computer plays."), menus, Buttons(back(context)))


def back(context: ScreenContext) -> Button:
    return context.button(context.say("Back"), Verb.OPTIONS)


def deadline_menu(context: ScreenContext) -> Menu:
    options = [
        Option(
            context.say("Turn deadline: {length}", length=deadline_length(context.language, seconds)),
            str(seconds or 0),
            chosen=seconds == context.table.options.deadline,
        )
        for seconds in DEADLINES
    ]
    return Menu(context.say("Turn deadline"), context.tap(Verb.SET_DEADLINE), options)


def _levels(context: ScreenContext, computer: Occupant) -> Menu:
    say = context.say
    levels = [
        Option(
            f"{computer.name}: {say(PLAYERS[level].title).lower()}",
            level,
            say(PLAYERS[level].description),
            chosen=level == computer.level,
        )
        for level in LEVELS
    ]
    remove = Option(say("Remove {name}", name=computer.name), REMOVE)
    return Menu(computer.name, context.tap(Verb.SET_COMPUTER, computer.name), [*levels, remove])
