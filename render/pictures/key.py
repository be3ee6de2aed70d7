"""The key under a map: what its special marks mean. A game that has none has no key."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from engine.boards.board import MOUNTAIN_POINTS, Board
from engine.setup import Setup
from engine.words import terms
from engine.words.language import Language
from render.drawing.geometry import Box
from render.drawing.lettering import write_in
from render.drawing.palette import BRASS, CLOTH, PAPER, blend
from render.drawing.pen import stamp
from render.drawing.symbols import icon
from render.map.cities import attraction_points, district_badge, rosette
from render.map.mountains import free_peak
from render.pictures.legend import MARGIN

_ROW = 68
_MARK = 46
_PITCH = 56
_TEXT = 34
_MOST_BADGES = 5


class Meaning(NamedTuple):
    marks: Sequence[Image.Image]
    words: str


def map_key(board: Board, language: Language) -> list[Meaning]:
    key = []
    if points := attraction_points(board):
        words = language.say("Attraction: reach it to score {points}", points=terms.points(language, points))
        key.append(Meaning([rosette(None, _MARK)], words))
    elif board.attractions:
        key.append(Meaning([rosette(None, _MARK)], language.say("Attraction: reach it to score its number")))
    if board.districts:
        badges = [district_badge(board, number, _MARK) for number in list(board.districts)[:_MOST_BADGES]]
        key.append(Meaning(badges, language.say("District: join all its places to score its number")))
    if board.has_mountains:
        words = language.say(
            "Mountain: costs {trains} more, scores {points}",
            trains=terms.trains(language, 1, board.rules.piece),
            points=terms.points(language, MOUNTAIN_POINTS),
        )
        key.append(Meaning([free_peak(None)], words))
    return key


def game_key(setup: Setup, language: Language) -> list[Meaning]:
    """The map's marks, and the counts at the foot of each player's plate."""
    key = map_key(setup.board, language)
    if setup.deck.most_cities:
        key.append(Meaning([icon("network", _MARK, BRASS)], language.say("Cities in the largest network")))
    if setup.has_depots:
        key.append(Meaning([icon("depots", _MARK, BRASS)], language.say("Unused depots")))
        key.append(Meaning([icon("warehouse", _MARK, BRASS)], language.say("Cards in the warehouse")))
    return key


def key_height(key: Sequence[Meaning]) -> int:
    return _ROW * math.ceil(len(key) / 2) + 8 if key else 0


def draw_key(canvas: Image.Image, key: Sequence[Meaning], width: int | None = None) -> None:
    """Along the foot of the canvas, which has `key_height` to spare, or along its first `width` pixels."""
    if not key:
        return
    box = Box(MARGIN, canvas.height - key_height(key), (width or canvas.width) - MARGIN, canvas.height - 8)
    canvas.paste(blend(CLOTH, BRASS, 0.4), (box.left, box.top, box.right, box.top + 2))
    cells = box.moved(0, 4).grid(min(len(key), 2), math.ceil(len(key) / 2), 0)
    for cell, (marks, words) in zip(cells, key, strict=False):
        for index, mark in enumerate(marks):
            stamp(canvas, mark, (cell.left + _PITCH * (index + 0.5), cell.centre[1]))
        left = cell.left + _PITCH * len(marks) + 12
        write_in(canvas, Box(left, cell.top, cell.right - 16, cell.bottom), words, _TEXT, PAPER)
