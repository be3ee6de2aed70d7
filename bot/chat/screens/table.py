"""The table's menu: pace, deadline, absence, leaving and ending."""

from bot.chat.scene import Scene
from bot.chat.screen import Button, Menu, Option, Row, Screen, Style, lines
from bot.chat.screens.lobby import PACES, deadline_menu
from bot.chat.screens.notices import remedies
from bot.chat.screens.story import Turns, tell_turns
from bot.chat.taps import Verb
from bot.chat.text import dated, duration
from bot.tables.absence import Remedy
from bot.tables.model import DAY, HOUR, Pace, Status

AUTOPILOT = "autopilot"
WAIT = "wait"
MOST_REPORTED = 20


def menu(scene: Scene) -> Screen:
    table, mine = scene.table, scene.view.seat
    pace = table.options.pace
    other_pace = Pace.ASYNC if pace is Pace.LIVE else Pace.LIVE
    stopped = table.paused or table.status is Status.SHELVED
    rows: list[Row] = [
        [
            scene.button("History", Verb.HISTORY),
            scene.button("Rules", Verb.RULES, "", "basics"),
            scene.button("Board as text", Verb.BOARD_TEXT),
            scene.button("My notices", Verb.SETTINGS),
        ],
        [
            scene.button("Resume", Verb.RESUME) if stopped else scene.button("Pause", Verb.PAUSE),
            scene.button(f"Switch to {other_pace}", Verb.SET_PACE, other_pace),
            scene.button("Go away…", Verb.AWAY),
            scene.button("Snooze", Verb.SNOOZE, DAY)
            if table.seats[mine].wait
            else scene.button("Nudge", Verb.NUDGE),
        ],
        deadline_menu(scene),
    ]
    late, help_row = _stragglers(scene)
    rows += [
        help_row,
        [
            scene.back,
            scene.button("Leave…", Verb.ASK_LEAVE, style=Style.DANGER),
            scene.button("End the game…", Verb.ASK_END, style=Style.DANGER),
        ],
    ]
    text = lines(
        f"### {scene.title}", f"{pace.title()} pace: {PACES[pace]}. Any player can change these.", late
    )
    return Screen(text, rows)


def _stragglers(scene: Scene) -> tuple[str | None, list[Button]]:
    others = [(place, seat) for place, seat in enumerate(scene.table.seats) if place != scene.view.seat]
    for place, seat in others:
        if seat.wait and seat.wait.overdue:
            return f"⏰ {scene.name(place)} is past the deadline.", remedies(scene, place)
    return None, [
        scene.button(f"Find a substitute for {scene.label(place)}", Verb.REMEDY, place, Remedy.SUBSTITUTE)
        for place, seat in others
        if seat.abandoned and not seat.vacant
    ]


def away(scene: Scene) -> Screen:
    spans = [Option(f"For {duration(days * DAY)}", str(days * DAY)) for days in (1, 2, 3, 7, 14, 28)]
    text = lines(
        "### Going away?",
        "**Autopilot** has the computer play your tickets, drawing no new ones. Or the game can **wait** "
        "at your turn, with no reminders and no deadline. You can come back early.",
        "-# `/ttr away` takes a date, and can cover all your games.",
    )
    rows: list[Row] = [
        Menu("Autopilot…", scene.tap(Verb.SET_AWAY, AUTOPILOT), [Option("Until I'm back", "0"), *spans]),
        Menu("Wait for me…", scene.tap(Verb.SET_AWAY, WAIT), spans),
        [scene.back],
    ]
    return Screen(text, rows)


def snoozed(scene: Scene, until: float) -> Screen:
    due = scene.sight.deadlines.get(scene.view.seat)
    text = lines(
        f"💤 No reminders or nudges until {dated(until)}.",
        f"The turn is still due {dated(due)}; `/ttr away` holds that too." if due else None,
        f"-# {scene.title}",
    )
    spans = [
        scene.button(f"Make it {duration(span)}", Verb.SNOOZE, span) for span in (2 * HOUR, 8 * HOUR, 3 * DAY)
    ]
    return Screen(text, [[scene.play, *spans]])


def report(scene: Scene, turns: Turns) -> Screen:
    """What autopilot did. `turns` are the seat's own."""
    told = tell_turns(scene, turns, MOST_REPORTED) or ["Autopilot made no moves."]
    return Screen(lines("### Welcome back. While you were away:", told), [[scene.play]])


def confirm_leave(scene: Scene) -> Screen:
    if len(scene.table.people) == 1:
        effect = "You're the last person here, so that ends it."
    else:
        effect = (
            "The computer takes your seat, and a substitute may. For a break, **Go away** keeps it yours."
        )
    buttons = [
        scene.button("Leave the game", Verb.LEAVE, style=Style.DANGER),
        scene.button("Go away…", Verb.AWAY),
    ]
    return Screen(lines(f"### Leave {scene.title}?", effect), [[*buttons, scene.back]])


def confirm_end(scene: Scene, *, moderator: bool) -> Screen:
    table, mine = scene.table, scene.sight.seat
    buttons = []
    if mine is None:
        effect = ""
    elif mine in table.end_votes and len(table.end_votes) < table.votes_to_end:
        effect = f"You've voted: {len(table.end_votes)} of the {table.votes_to_end} votes needed."
        buttons.append(scene.button("Withdraw my vote", Verb.VOTE, 0))
    else:
        decides = table.status is not Status.PLAYING or len({*table.end_votes, mine}) >= table.votes_to_end
        effect = "" if decides else f"It takes {table.votes_to_end} votes, and has {len(table.end_votes)}."
        buttons.append(
            scene.button("End the game" if decides else "Vote to end", Verb.VOTE, 1, style=Style.DANGER)
        )
    if moderator and (mine is None or effect):
        buttons.append(scene.button("End it now, as a moderator", Verb.END, style=Style.DANGER))
    started = scene.sight.public is not None
    text = lines(
        f"### End {scene.title}?",
        "Everyone's tickets are shown, and it counts on nobody's record." * started,
        effect,
    )
    return Screen(text, [[*buttons, *[scene.back] * (started and mine is not None)]])
