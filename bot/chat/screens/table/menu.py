"""The table's menu: pace, deadline, absence, leaving and ending."""

from bot.chat.blocks import Button, Menu, Option, Row, Screen, Style, lines
from bot.chat.context import ScreenContext
from bot.chat.screens.table.lobby import PACES, deadline_menu
from bot.chat.screens.table.notices import remedies
from bot.chat.taps import Verb
from bot.chat.wording.story import Turns, tell_turns
from bot.chat.wording.text import dated, duration
from bot.tables.model import DAY, HOUR, Pace, Remedy, Status

AUTOPILOT = "autopilot"
WAIT = "wait"
MOST_REPORTED = 20


def menu(context: ScreenContext) -> Screen:
    table, mine = context.table, context.view.seat
    pace = table.options.pace
    other_pace = Pace.ASYNC if pace is Pace.LIVE else Pace.LIVE
    stopped = table.paused or table.status is Status.SHELVED
    rows: list[Row] = [
        [
            context.button("History", Verb.HISTORY),
            context.button("Rules", Verb.RULES, "", "basics"),
            context.button("Board as text", Verb.BOARD_TEXT),
            context.button("My notices", Verb.SETTINGS),
        ],
        [
            context.button("Resume", Verb.RESUME) if stopped else context.button("Pause", Verb.PAUSE),
            context.button(f"Switch to {other_pace}", Verb.SET_PACE, other_pace),
            context.button("Go away…", Verb.AWAY),
            context.button("Snooze", Verb.SNOOZE, DAY)
            if table.seats[mine].wait
            else context.button("Nudge", Verb.NUDGE),
        ],
        deadline_menu(context),
    ]
    late, help_row = _stragglers(context)
    rows += [
        help_row,
        [
            context.back,
            context.button("Leave…", Verb.ASK_LEAVE, style=Style.DANGER),
            context.button("End the game…", Verb.ASK_END, style=Style.DANGER),
        ],
    ]
    text = lines(
        f"### {context.title}", f"{pace.title()} pace: {PACES[pace]}. Any player can change these.", late
    )
    return Screen(text, rows)


def _stragglers(context: ScreenContext) -> tuple[str | None, list[Button]]:
    others = [(place, seat) for place, seat in enumerate(context.table.seats) if place != context.view.seat]
    for place, seat in others:
        if seat.wait and seat.wait.overdue:
            return f"⏰ {context.name(place)} is past the deadline.", remedies(context, place)
    return None, [
        context.button(f"Find a substitute for {context.label(place)}", Verb.REMEDY, place, Remedy.SUBSTITUTE)
        for place, seat in others
        if seat.abandoned and not seat.vacant
    ]


def away(context: ScreenContext) -> Screen:
    spans = [Option(f"For {duration(days * DAY)}", str(days * DAY)) for days in (1, 2, 3, 7, 14, 28)]
    text = lines(
        "### Going away?",
        "**Autopilot** has the computer play your tickets, drawing no new ones. Or the game can **wait** "
        "at your turn, with no reminders and no deadline. You can come back early.",
        "-# `/ttr away` takes a date, and can cover all your games.",
    )
    rows: list[Row] = [
        Menu("Autopilot…", context.tap(Verb.SET_AWAY, AUTOPILOT), [Option("Until I'm back", "0"), *spans]),
        Menu("Wait for me…", context.tap(Verb.SET_AWAY, WAIT), spans),
        [context.back],
    ]
    return Screen(text, rows)


def snoozed(context: ScreenContext, until: float) -> Screen:
    due = context.table_view.deadlines.get(context.view.seat)
    text = lines(
        f"💤 No reminders or nudges until {dated(until)}.",
        f"The turn is still due {dated(due)}; `/ttr away` holds that too." if due else None,
        f"-# {context.title}",
    )
    spans = [
        context.button(f"Make it {duration(span)}", Verb.SNOOZE, span)
        for span in (2 * HOUR, 8 * HOUR, 3 * DAY)
    ]
    return Screen(text, [[context.play, *spans]])


def report(context: ScreenContext, turns: Turns) -> Screen:
    """What autopilot did. `turns` are the seat's own."""
    told = tell_turns(context, turns, MOST_REPORTED) or ["Autopilot made no moves."]
    return Screen(lines("### Welcome back. While you were away:", told), [[context.play]])


def confirm_leave(context: ScreenContext) -> Screen:
    if len(context.table.people) == 1:
        effect = "You're the last person here, so that ends it."
    else:
        effect = (
            "The computer takes your seat, and a substitute may. For a break, **Go away** keeps it yours."
        )
    buttons = [
        context.button("Leave the game", Verb.LEAVE, style=Style.DANGER),
        context.button("Go away…", Verb.AWAY),
    ]
    return Screen(lines(f"### Leave {context.title}?", effect), [[*buttons, context.back]])


def confirm_end(context: ScreenContext, *, moderator: bool) -> Screen:
    table, mine = context.table, context.table_view.seat
    buttons = []
    if mine is None:
        effect = ""
    elif mine in table.end_votes and len(table.end_votes) < table.votes_to_end:
        effect = f"You've voted: {len(table.end_votes)} of the {table.votes_to_end} votes needed."
        buttons.append(context.button("Withdraw my vote", Verb.VOTE, 0))
    else:
        decides = table.status is not Status.PLAYING or len({*table.end_votes, mine}) >= table.votes_to_end
        effect = "" if decides else f"It takes {table.votes_to_end} votes, and has {len(table.end_votes)}."
        buttons.append(
            context.button("End the game" if decides else "Vote to end", Verb.VOTE, 1, style=Style.DANGER)
        )
    if moderator and (mine is None or effect):
        buttons.append(context.button("End it now, as a moderator", Verb.END, style=Style.DANGER))
    started = context.table_view.public is not None
    text = lines(
        f"### End {context.title}?",
        "Everyone's tickets are shown, and it counts on nobody's record." * started,
        effect,
    )
    return Screen(text, [[*buttons, *[context.back] * (started and mine is not None)]])
