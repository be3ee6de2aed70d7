"""Setting up a game against computers in the bot's DM. The choices so far travel in the controls' ids."""

from typing import NamedTuple

from bot.chat.blocks import Button, Buttons, Heading, Menu, Option, Screen, SmallPrint, Style
from bot.chat.context import ScreenContext
from bot.chat.screens.board_menu import board_options, deck_options
from bot.chat.taps import Tap, Verb
from bot.chat.wording.times import duration, game_length
from bot.chat.wording.variants import variant_lines
from bot.tables.limits import KEPT_WITHOUT_CHANNEL
from bot.tables.model import Pace
from engine.ai import LEVELS, PLAYERS
from engine.boards.board import Board
from engine.setup import Variant, make_setup
from engine.words.language import Language


class Choices(NamedTuple):
    board: str
    deck: str
    computers: str
    level: str
    variant: str = ""


def setting_up(language: Language, choices: Choices, note: str = "") -> Screen:
    setup = make_setup(choices.board, variants=choices.variant.split())
    say, board = language.say, setup.board

    def menu(title: str, field: str, options: list[Option]) -> Menu:
        return Menu(title, Tap(Verb.SOLO_SET, (*choices, field)), options if len(options) > 1 else [])

    def label(each: Board) -> str:
        length = game_length(language, each, Pace.LIVE, people=1)
        return say("{board} · ~{length}", board=say(each.title), length=length)

    boards = board_options(language, board, label)
    decks = deck_options(language, board, choices.deck)
    counts = [
        Option(
            language.say_plural("{n} computer", "{n} computers", n),
            str(n),
            chosen=str(n) == choices.computers,
        )
        for n in range(board.rules.min_players - 1, board.rules.max_players)
    ]
    levels = [
        Option(
            say("Level: {level}", level=say(PLAYERS[level].title).lower()),
            level,
            say(PLAYERS[level].description),
            chosen=level == choices.level,
        )
        for level in LEVELS
    ]
    return Screen(
        Heading(say("{board} against the computer", board=say(board.title))),
        say(board.description),
        variant_lines(language, setup),
        note,
        SmallPrint(
            say(
                "Played here, at your own pace. It counts on no record, and is deleted {length} after it "
                "ends. To play with friends, use `/ttr new` in a server channel.",
                length=duration(language, KEPT_WITHOUT_CHANNEL),
            )
        ),
        # Translators: The map to play on.
        menu(say("Board"), "board", boards),
        menu(say("Tickets"), "deck", decks),
        menu(say("Computers"), "computers", counts),
        menu(say("Level"), "level", levels),
        Buttons(
            Button(say("Start"), Tap(Verb.SOLO_START, tuple(choices)), Style.GO),
            _depots_switch(language, choices) if Variant.DEPOTS.fits(board) else None,
        ),
    )


def _depots_switch(language: Language, choices: Choices) -> Button:
    if choices.variant:
        label, other = language.say("Warehouses & Depots: on"), ""
    else:
        label, other = language.say("Warehouses & Depots: off"), Variant.DEPOTS.value
    return Button(label, Tap(Verb.SOLO_SET, (*choices, "variant", other)))


def dealt(context: ScreenContext) -> Screen:
    """The panel itself comes as a message that lasts, which an answer to a command does not."""
    return Screen(
        context.say("The cards are dealt. Your panel comes as a message here, and **Play** opens it too."),
        Buttons(context.play),
    )
