"""The lobby, and the private screens that open from it."""

from functools import partial

from bot.chat.blocks import Menu, Option, Screen, Style, lines
from bot.chat.context import ScreenContext
from bot.chat.screens.table.rules import HOUSE_RULES
from bot.chat.taps import Verb
from bot.chat.wording.text import duration, listed
from bot.tables.model import DEADLINES, Pace
from engine.ai import LEVELS
from engine.boards.catalog import board_names, load_board
from engine.cards import PLAYER_COLORS
from engine.setup import HouseRule
from render import PLAYER_MARKERS, preview_picture

PACES = {Pace.LIVE: "everyone plays in one sitting", Pace.ASYNC: "a turn when you can, over days"}
REMOVE = "remove"
_LEVELS = dict(
    zip(LEVELS, ("Good for a first game", "Plans its whole network", "Also blocks you"), strict=True)
)


def lobby(context: ScreenContext) -> Screen:
    table, options, board = context.table, context.table.options, context.board
    rules, deck = board.rules, options.setup.deck
    seats = [
        context.marked(place) + (f" · {seat.level}" if seat.user_id is None else "")
        for place, seat in enumerate(table.seats)
    ]
    house = listed(HOUSE_RULES[HouseRule(rule)][0].lower() for rule in options.house_rules)
    text = lines(
        f"## Ticket to Ride: {board.title}",
        board.description,
        f"**Tickets** {deck.title}. {deck.description}",
        f"**Pace** {options.pace.title()}: {PACES[options.pace]}.",
        house and f"**House rules** {house.capitalize()}.",
        f"### Players ({len(seats)} of {rules.min_players}–{rules.max_players})",
        seats,
        "-# Joining sends you your hand and tickets by DM. **No DMs** turns that off in all your games, "
        "and **Play** on the board always shows them privately. Turn order is drawn at the start.",
    )
    full = len(seats) >= rules.max_players
    other_pace = Pace.ASYNC if options.pace is Pace.LIVE else Pace.LIVE
    settings = [
        context.button(f"Pace: {options.pace}", Verb.LOBBY_PACE, other_pace),
        context.button(f"Deadline: {deadline_words(options.deadline).lower()}", Verb.DEADLINES),
        context.button(
            f"Planner: {'on' if options.planner else 'off'}", Verb.SET_PLANNER, int(not options.planner)
        ),
        context.button("No DMs", Verb.DMS_OFF),
    ]
    if any(seat.user_id is None for seat in table.seats):
        settings.append(context.button("Computers", Verb.COMPUTERS))
    rows = [
        [
            context.button("Join", Verb.JOIN, style=Style.MAIN, disabled=full),
            context.button("Start", Verb.START, style=Style.GO),
            context.button("Add computer", Verb.ADD_COMPUTER, "normal", len(seats), disabled=full),
            context.button("Colour", Verb.COLORS),
            context.button("Leave", Verb.LOBBY_LEAVE),
        ],
        settings,
    ]
    return Screen(text, [*rows, *_choices(context)], partial(preview_picture, board))


def closed_lobby(context: ScreenContext) -> Screen:
    return Screen(f"-# This {context.board.title} lobby closed without a game. `/ttr new` opens another.")


def colors(context: ScreenContext, note: str = "") -> Screen:
    holders = {
        seat.color: place for place, seat in enumerate(context.table.seats) if seat.user_id is not None
    }
    buttons = [
        context.button(
            f"{PLAYER_MARKERS[color]} {color.title()}",
            Verb.SET_COLOR,
            color,
            style=Style.GO if color in holders and holders[color] == context.table_view.seat else Style.PLAIN,
            disabled=color in holders,
        )
        for color in PLAYER_COLORS
    ]
    return Screen(note or "Choose the colour of your trains. Each has its own marker on the map.", [buttons])


def computers(context: ScreenContext) -> Screen:
    menus = [
        Menu(
            seat.name,
            context.tap(Verb.SET_COMPUTER, seat.name),
            [
                *(
                    Option(f"{seat.name}: {lv}", lv, says, chosen=lv == seat.level)
                    for lv, says in _LEVELS.items()
                ),
                Option(f"Remove {seat.name}", REMOVE),
            ],
        )
        for seat in context.table.seats
        if seat.user_id is None
    ]
    return Screen("Choose how well each computer plays." if menus else "No computers are seated.", menus)


def deadlines(context: ScreenContext) -> Screen:
    text = (
        "When a turn passes its deadline, the others may wait on, or let the computer or a substitute play."
    )
    return Screen(text, [deadline_menu(context)])


def deadline_menu(context: ScreenContext) -> Menu:
    now = context.table.options.deadline
    options = [
        Option(f"Turn deadline: {deadline_words(seconds).lower()}", str(seconds or 0), chosen=seconds == now)
        for seconds in DEADLINES
    ]
    return Menu("Turn deadline", context.tap(Verb.SET_DEADLINE), options)


def deadline_words(seconds: int | None) -> str:
    return duration(seconds) if seconds else "None"


def _choices(context: ScreenContext) -> list[Menu]:
    options, board = context.table.options, context.board
    boards = [
        Option(
            f"Board: {each.title} ({each.rules.min_players}–{each.rules.max_players} players)",
            each.key,
            each.description,
            chosen=each is board,
        )
        for each in map(load_board, board_names())
    ]
    decks = [
        Option(f"Tickets: {deck.title}", name, deck.description, chosen=name == options.deck)
        for name, deck in board.decks.items()
    ]
    house = [
        Option(title, rule.value, description, chosen=rule in options.house_rules)
        for rule, (title, description) in HOUSE_RULES.items()
        if rule.matters_on(board)
    ]
    return [
        Menu("Board", context.tap(Verb.SET_BOARD), boards),
        Menu("Tickets", context.tap(Verb.SET_DECK), decks if len(decks) > 1 else []),
        Menu("House rules: none", context.tap(Verb.SET_RULES), house, least=0, most=len(house)),
    ]
