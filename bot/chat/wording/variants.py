"""The variants by name, for wherever a table is set up or listed."""

from bot.chat.wording.rules import Described
from engine.boards.board import Board
from engine.setup import Setup, Variant
from engine.words.language import Language, mark

VARIANTS = {
    Variant.DEPOTS: Described(
        mark("Warehouses & Depots"),
        mark("Draws fill warehouses. Claim a route into a depot's city to take one."),
    )
}


def variant_names(language: Language, setup: Setup) -> list[str]:
    return [language.say(told.title) for variant, told in VARIANTS.items() if variant in setup.variants]


def variant_lines(language: Language, setup: Setup) -> list[str]:
    return [
        f"**{language.say(told.title)}** {language.say(told.description)}"
        for variant, told in VARIANTS.items()
        if variant in setup.variants
    ]


def needs_full_size(language: Language, variant: Variant, board: Board) -> str:
    return language.say(
        "{variant} needs a full-size board, and {board} is not one.",
        variant=language.say(VARIANTS[variant].title),
        board=language.say(board.title),
    )
