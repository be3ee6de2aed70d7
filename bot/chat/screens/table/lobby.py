"""The lobby, and the private screens that open from it."""

from bot.chat.blocks import Buttons, Heading, Menu, Option, Screen, SmallPrint, Style
from bot.chat.context import ScreenContext
from bot.chat.screens import pictures
from bot.chat.screens.board_menu import board_options, deck_options
from bot.chat.screens.learning.guide import learn_button
from bot.chat.screens.servers import seating
from bot.chat.taps import Verb
from bot.chat.wording.fair_play import timing
from bot.chat.wording.markup import dotted
from bot.chat.wording.phone import in_lines
from bot.chat.wording.rules import HOUSE_RULES
from bot.chat.wording.times import PACE_NAMES, game_length
from bot.chat.wording.variants import VARIANTS, variant_lines
from bot.tables.model import Holder, Pace
from engine.ai import PLAYERS
from engine.boards.board import Board
from engine.cards import PLAYER_COLORS
from engine.setup import HouseRule
from engine.words import terms
from engine.words.language import capital
from render import PLAYER_MARKERS


def lobby(context: ScreenContext) -> Screen:
    say, options = context.say, context.table.options
    seated = len(context.table.seats)
    house = dotted(*(say(HOUSE_RULES[HouseRule(rule)].title) for rule in options.house_rules))
    full = not context.table.free_seats
    return Screen(
        Heading(say("Ticket to Ride: {board}", board=context.board_title), large=True),
        say(context.board.description),
        _tickets(context),
        variant_lines(context.language, options.setup),
        say("**House rules** {rules}", rules=house) if house else None,
        _terms(context),
        SmallPrint(say("Your hand comes by DM, unless you tap **No DMs**.")),
        pictures.empty_board(context),
        # Beside Join, since a phone shows the end of a message first.
        _pace(context),
        in_lines([f"**{_players(context)}**", *(_seat_line(context, seat) for seat in range(seated))]),
        seating.terms(context),
        Buttons(
            context.button(say("Join"), Verb.JOIN, style=Style.MAIN, disabled=full),
            context.button(say("Start"), Verb.START, style=Style.GO),
            context.button(say("Add computer"), Verb.ADD_COMPUTER, "normal", seated, disabled=full),
            # Translators: Choose the colour of one's pieces.
            context.button(say("Colour"), Verb.COLORS),
            # Translators: Give up one's seat.
            context.button(say("Leave"), Verb.LOBBY_LEAVE),
        ),
        _settings(context),
        _choices(context),
    )


def closed_lobby(context: ScreenContext) -> Screen:
    text = context.say(
        "This {board} lobby closed without a game. `/ttr new` opens another.", board=context.board_title
    )
    return Screen(SmallPrint(text))


def colors(context: ScreenContext, note: str = "") -> Screen:
    seats = context.table.seats
    taken = {each.color: seat for seat, each in enumerate(seats) if each.holder is Holder.PERSON}
    buttons = [
        context.button(
            f"{PLAYER_MARKERS[color]} {capital(terms.player_color(context.language, color))}",
            Verb.SET_COLOR,
            color,
            style=Style.GO if color in taken and taken[color] == context.table_view.seat else Style.PLAIN,
            disabled=color in taken,
        )
        for color in PLAYER_COLORS
    ]
    return Screen(
        note or context.say("Choose your colour. Each has its own marker on the map."),
        Buttons(*buttons),
    )


def _tickets(context: ScreenContext) -> str | None:
    """The board's usual deck goes without saying."""
    say, options = context.say, context.table.options
    if options.deck == next(iter(context.board.decks)):
        return None
    deck = options.setup.deck
    return say("**Tickets** {deck}. {description}", deck=say(deck.title), description=say(deck.description))


def _pace(context: ScreenContext) -> str:
    board, pace = context.board, context.table.options.pace
    players = max(len(context.table.seats), board.rules.min_players)
    length = game_length(context.language, board, pace, _people_expected(context, board))
    if pace is Pace.LIVE:
        return context.say("**Live**: one sitting, about {length} for {n}", length=length, n=players)
    return context.say("**Async**: play when you can, about {length} for {n}", length=length, n=players)


def _people_expected(context: ScreenContext, board: Board) -> int:
    """Those seated, and as many more as the game needs to start."""
    seats = context.table.seats
    people = sum(each.holder is Holder.PERSON for each in seats)
    return min(people + max(0, board.rules.min_players - len(seats)), board.rules.max_players)


def _board_label(context: ScreenContext, board: Board) -> str:
    pace, rules = context.table.options.pace, board.rules
    return context.say(
        "{board} · ~{length} · {least}–{most} players",
        board=context.say(board.title),
        length=game_length(context.language, board, pace, _people_expected(context, board)),
        least=rules.min_players,
        most=rules.max_players,
    )


def _players(context: ScreenContext) -> str:
    table, least = context.table, context.board.rules.min_players
    if table.capacity == least:
        return context.say("Players ({n} of {most})", n=len(table.seats), most=least)
    return context.say(
        "Players ({n} of {least}–{most})", n=len(table.seats), least=least, most=table.capacity
    )


def _seat_line(context: ScreenContext, seat: int) -> str:
    occupant = context.table.seats[seat]
    level = context.say(PLAYERS[occupant.level].title).lower() if occupant.holder is Holder.COMPUTER else None
    name = context.name_with_marker(seat)
    return f"{name} ({level})" if level else name


def _terms(context: ScreenContext) -> str:
    """What has been changed under Options, which others would not otherwise see."""
    say, options = context.say, context.table.options
    terms = [timing(context.language, options)]
    if not options.rated:
        terms.append(say("Casual: no rating moves"))
    if not options.planner:
        terms.append(say("Planner: off"))
    return dotted(*terms)


def _settings(context: ScreenContext) -> Buttons:
    say, button, pace = context.say, context.button, context.table.options.pace
    other_pace = Pace.ASYNC if pace is Pace.LIVE else Pace.LIVE
    return Buttons(
        button(say("Pace: {pace}", pace=say(PACE_NAMES[pace])), Verb.LOBBY_PACE, other_pace),
        button(say("Options"), Verb.OPTIONS),
        context.rules,
        learn_button(context.language),
        button(say("No DMs"), Verb.DMS_OFF),
    )


def _choices(context: ScreenContext) -> list[Menu]:
    say, options, board = context.say, context.table.options, context.board
    boards = board_options(context.language, board, lambda each: _board_label(context, each))
    decks = deck_options(context.language, board, options.deck)
    house = [
        Option(say(told.title), rule.value, say(told.description), chosen=rule in options.house_rules)
        for rule, told in HOUSE_RULES.items()
        if rule.matters_on(board)
    ]
    variants = [
        Option(say(told.title), variant.value, say(told.description), chosen=variant in options.variants)
        for variant, told in VARIANTS.items()
        if variant.fits(board)
    ]
    none = say("Variant and house rules: none") if variants else say("House rules: none")
    rules = [*variants, *house]
    return [
        Menu(say("Board"), context.tap(Verb.SET_BOARD), boards),
        Menu(say("Tickets"), context.tap(Verb.SET_DECK), decks if len(decks) > 1 else []),
        Menu(none, context.tap(Verb.SET_RULES), rules, least=0, most=len(rules)),
    ]
