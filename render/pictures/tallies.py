"""A player's public progress under a game's special rules, at the foot of their plate and in alt text."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from engine.boards.board import Board
from engine.scoring.cities import attractions_reached, districts_joined, largest_network
from engine.setup import Setup
from engine.views import Player
from engine.words.language import Language
from render.drawing.geometry import Box
from render.drawing.lettering import text_width, write
from render.drawing.palette import BRASS, INK, PAPER, RAISED_CLOTH, SEPIA, blend
from render.drawing.pen import stamp
from render.drawing.symbols import icon
from render.map.cities import district_badge, rosette

TALLIES_HEIGHT = 58
_MARK = 36
_FIGURE, _CROWDED_FIGURE = 36, 30


class _Tally(NamedTuple):
    mark: Image.Image
    figure: str = ""


def has_tallies(setup: Setup) -> bool:
    return bool(
        setup.board.attractions or setup.board.districts or setup.deck.most_cities or setup.has_depots
    )


def draw_tallies(
    canvas: Image.Image, box: Box, setup: Setup, player: Player, *, lit: bool, cards: bool
) -> None:
    """Without `cards`, the size of the warehouse is left out."""
    rule = blend(PAPER, SEPIA, 0.3) if lit else blend(RAISED_CLOTH, PAPER, 0.2)
    canvas.paste(rule, (box.left + 14, box.top - 4, box.right - 14, box.top - 2))
    tallies = _tallies(setup, player, lit, cards)
    size = _FIGURE if box.width >= 100 * len(tallies) else _CROWDED_FIGURE
    widths = [_MARK + (text_width(figure, size) + 4 if figure else 0) for _, figure in tallies]
    gap = (box.width - 12 - sum(widths)) / (len(widths) + 1)
    x, y = box.left + 6 + gap, box.centre[1] - 4
    for (mark, figure), width in zip(tallies, widths, strict=True):
        stamp(canvas, mark, (x + _MARK / 2, y))
        if figure:
            write(canvas, (x + _MARK + 4, y), figure, size, INK if lit else PAPER)
        x += width + gap


def describe_tallies(language: Language, setup: Setup, player: Player, *, cards: bool) -> list[str]:
    board, facts = setup.board, []
    if board.attractions:
        reached = len(attractions_reached(board, player.routes))
        facts.append(language.say_plural("{n} attraction", "{n} attractions", reached))
    if joined := districts_joined(board, player.routes):
        facts.append(_districts(language, joined))
    if setup.deck.most_cities:
        cities = largest_network(player.routes)
        facts.append(language.say_plural("{n} city in one network", "{n} cities in one network", cities))
    if setup.has_depots:
        facts.append(language.say_plural("{n} unused depot", "{n} unused depots", player.depots_left))
    if setup.has_depots and cards:
        facts.append(
            language.say_plural("{n} card in the warehouse", "{n} cards in the warehouse", player.warehouse)
        )
    return facts


def _districts(language: Language, joined: Sequence[int]) -> str:
    numbers = language.all_of(map(str, joined))
    return language.say_plural(
        "district {numbers} joined", "districts {numbers} joined", len(joined), numbers=numbers
    )


def _tallies(setup: Setup, player: Player, lit: bool, cards: bool) -> list[_Tally]:
    board, ink, tallies = setup.board, SEPIA if lit else BRASS, []
    if board.attractions:
        tallies.append(_Tally(rosette(None, _MARK), str(len(attractions_reached(board, player.routes)))))
    joined = districts_joined(board, player.routes)
    for number in board.districts:
        tallies.append(
            _Tally(district_badge(board, number, _MARK) if number in joined else _faded(board, number))
        )
    if setup.deck.most_cities:
        tallies.append(_Tally(icon("network", _MARK, ink), str(largest_network(player.routes))))
    if setup.has_depots:
        tallies.append(_Tally(icon("depots", _MARK, ink), str(player.depots_left)))
    if setup.has_depots and cards:
        tallies.append(_Tally(icon("warehouse", _MARK, ink), str(player.warehouse)))
    return tallies


@lru_cache(maxsize=32)
def _faded(board: Board, number: int) -> Image.Image:
    badge = district_badge(board, number, _MARK)
    faded = badge.convert("LA").convert("RGBA")
    faded.putalpha(badge.getchannel("A").point([level // 6 for level in range(256)]))
    return faded
