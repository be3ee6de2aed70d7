"""The kinds of option that several commands take."""

from collections.abc import Callable
from typing import TypeVar

from discord import Interaction, app_commands
from discord.app_commands import Choice, Transform

from bot.chat.blocks import MAX_OPTIONS
from bot.chat.taps import AUTOMATIC
from bot.chat.typed.spelling import without_aside
from bot.tables.model import Pace
from engine.boards.catalog import board_names, load_board
from engine.boards.names import fold
from engine.words.language import languages, mark

_F = TypeVar("_F")


class _Text(app_commands.Transformer):
    """Free text of a bounded length, as typed or as taken from a suggestion."""

    @property
    def min_value(self) -> int:
        return 1

    @property
    def max_value(self) -> int:
        return 100

    async def transform(self, _: Interaction, value: str, /) -> str:
        return without_aside(value)


Typed = Transform[str, _Text]
SERVERS_LANGUAGE = mark("The server's language")
PACES = [
    Choice(name=mark("live: everyone plays in one sitting"), value=Pace.LIVE.value),
    Choice(name=mark("async: a turn when you can, over days"), value=Pace.ASYNC.value),
]


def language_choices(automatic: str) -> list[Choice[str]]:
    """`automatic` names the choice of none."""
    named = [Choice(name=each.name, value=each.code) for each in languages()]
    return [Choice(name=automatic, value=AUTOMATIC), *named][:MAX_OPTIONS]


def board_option() -> Callable[[_F], _F]:
    """Lists the boards for an option called `board`, or suggests them if Discord cannot list so many."""
    if len(board_names()) > MAX_OPTIONS:
        return app_commands.autocomplete(board=_suggest_boards)
    return app_commands.choices(board=_boards())


def _boards() -> list[Choice[str]]:
    return [Choice(name=load_board(name).title, value=name) for name in board_names()]


async def _suggest_boards(_: Interaction, current: str) -> list[Choice[str]]:
    return [each for each in _boards() if fold(current) in fold(f"{each.name} {each.value}")][:MAX_OPTIONS]
