"""The private screens behind a lobby's Options."""

from bot.chat.blocks import Button, Buttons, Heading, Menu, Option, Screen, SmallPrint
from bot.chat.context import ScreenContext
from bot.chat.screens.language_menu import language_menu
from bot.chat.taps import REMOVE, Verb
from bot.chat.wording.times import deadline_length, duration
from bot.tables.limits import BANK
from bot.tables.model import CLOCKS, DEADLINES, Holder, Occupant, Pace
from engine.ai import LEVELS, PLAYERS


def options(context: ScreenContext, note: str = "") -> Screen:
    say, button, chosen = context.say, context.button, context.table.options
    has_computers = any(each.holder is Holder.COMPUTER for each in context.table.seats)
    is_opener = context.table.seat_of(context.table.opener) == context.table_view.seat
    return Screen(
        note,
        Heading(say("Options")),
        say("**Planner** Routes for your tickets, odds and hints, for everyone at the table."),
        say("**Rated** The result moves ratings. Whoever leaves or resigns places last."),
        _timing_explained(context),
        say("**Seats** How many, who may take them, and the lock.") if is_opener else None,
        SmallPrint(say("Each choice shows in the lobby at once.")),
        Buttons(
            button(
                say("Planner: on") if chosen.planner else say("Planner: off"),
                Verb.SET_PLANNER,
                int(not chosen.planner),
            ),
            button(
                say("Rated: on") if chosen.rated else say("Rated: off"), Verb.SET_RATED, int(not chosen.rated)
            ),
            _cover_switch(context),
            button(say("Computers"), Verb.COMPUTERS) if has_computers else None,
            button(say("Seats"), Verb.SEATS) if is_opener else None,
        ),
        _clock_menu(context) if chosen.pace is Pace.LIVE else None,
        None if chosen.live_clock else deadline_menu(context),
        language_menu(
            context.language,
            context.tap(Verb.SET_LANGUAGE),
            chosen.language,
            say("Table's language: the server's"),
        ),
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


def _timing_explained(context: ScreenContext) -> list[str]:
    say, chosen = context.say, context.table.options
    lines = []
    if chosen.pace is Pace.LIVE:
        lines.append(
            say(
                "**Clock** The computer plays a turn that runs out. Each player has a bank of {bank} extra.",
                bank=duration(context.language, BANK),
            )
        )
    if not chosen.covers_turns:
        lines.append(
            say("**Deadline** After it, the others may wait on, or let the computer or a substitute play.")
        )
    elif chosen.pace is Pace.ASYNC:
        lines.append(
            say("**Deadline** At it, the computer plays that turn. Three in a row become autopilot.")
        )
    return lines


def _cover_switch(context: ScreenContext) -> Button | None:
    say, chosen = context.say, context.table.options
    if chosen.pace is Pace.LIVE or not chosen.deadline:
        return None
    label = say("When late: computer plays") if chosen.cover else say("When late: the others choose")
    return context.button(label, Verb.SET_COVER, int(not chosen.cover))


def _clock_menu(context: ScreenContext) -> Menu:
    say = context.say
    options = [
        Option(
            say("Clock: {length} a turn", length=duration(context.language, seconds))
            if seconds
            else say("Clock: off"),
            str(seconds or 0),
            chosen=seconds == context.table.options.clock,
        )
        for seconds in CLOCKS
    ]
    return Menu(say("Clock"), context.tap(Verb.SET_CLOCK), options)


def _levels(context: ScreenContext, computer: Occupant) -> Menu:
    say = context.say
    levels = [
        Option(
            context.language.labelled(computer.name, say(PLAYERS[level].title).lower()),
            level,
            say(PLAYERS[level].description),
            chosen=level == computer.level,
        )
        for level in LEVELS
    ]
    remove = Option(say("Remove {name}", name=computer.name), REMOVE)
    return Menu(computer.name, context.tap(Verb.SET_COMPUTER, computer.name), [*levels, remove])
