"""The boards in a menu, a page at a time when there are more than it can hold."""

from collections.abc import Callable

from bot.chat.blocks import MAX_OPTIONS, Option, chunks
from engine.boards.board import Board
from engine.boards.catalog import board_names, load_board
from engine.words.language import Language


def board_options(language: Language, chosen: Board, label: Callable[[Board], str]) -> list[Option]:
    """The page is that of the `chosen` board, so choosing one from the next page turns to it."""
    boards = [load_board(name) for name in board_names()]
    pages = chunks(boards, MAX_OPTIONS if len(boards) <= MAX_OPTIONS else MAX_OPTIONS - 1)
    here = next((n for n, page in enumerate(pages) if any(each.name == chosen.name for each in page)), 0)
    options = [
        Option(label(each), each.name, language.say(each.description), chosen=each is chosen)
        for each in pages[here]
    ]
    if len(pages) > 1:
        roomiest = max(pages[(here + 1) % len(pages)], key=lambda each: each.rules.max_players)
        hint = language.say("Changes to {board}, and lists the others", board=language.say(roomiest.title))
        options.append(Option(language.say("More boards…"), roomiest.name, hint))
    return options


def deck_options(language: Language, board: Board, chosen: str) -> list[Option]:
    say = language.say
    return [
        Option(
            say("Tickets: {deck}", deck=say(deck.title)), name, say(deck.description), chosen=name == chosen
        )
        for name, deck in board.decks.items()
    ]
