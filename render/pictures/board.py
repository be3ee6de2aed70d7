"""The public picture: the map, with the players and the row beside it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from engine.boards.board import Board
from engine.events import Event
from engine.piles import ROW_SIZE
from engine.scoring.final import Result
from engine.views import PublicView
from engine.words.language import ENGLISH, Language
from render.drawing.geometry import Box, Point
from render.drawing.lettering import shortened, wrapped, write, write_in
from render.drawing.palette import PAPER
from render.drawing.pen import stamp
from render.encoding import Picture, still_picture
from render.map.layout import layout_of
from render.map.position import blank_sheet, draw_pieces, mark_recent
from render.map.tokens import roundel
from render.nameplate import Nameplate
from render.pictures.captions import describe_position, move_caption, stage
from render.pictures.key import Meaning, draw_key, game_key, key_height, map_key
from render.pictures.legend import (
    GAP,
    MARGIN,
    PLATE_HEIGHT,
    draw_banner,
    draw_heading,
    draw_piles,
    draw_plate,
    draw_row,
    widened_banner,
)
from render.pictures.tallies import TALLIES_HEIGHT, draw_tallies, has_tallies

_LINE = 48
_CAPTION_SIZE = 29
_CAPTION_NAME = 290
# The least that an upright sheet needs for the caption, the row, the piles and the banner.
_UNDER_PLATES = 800


class _Sheet(NamedTuple):
    size: tuple[int, int]
    plates: list[Box]
    row: list[Box]
    piles: list[Point]
    heading: Box | None
    caption: Box
    banner: Box


def board_picture(
    view: PublicView,
    plates: Sequence[Nameplate],
    recent: Sequence[Event] = (),
    *,
    language: Language = ENGLISH,
    position_only: bool = False,
    piles: bool = True,
) -> Picture:
    """`position_only` leaves out cards and the stage of play, and `piles=False` the sizes of the decks."""
    image = draw_board(view, plates, recent, piles=piles, language=language, position_only=position_only)
    alt = describe_position(view, plates, recent, language, position_only=position_only)
    return still_picture(image, "board", alt, lean=True)


@lru_cache(maxsize=8)
def preview_picture(board: Board, *, language: Language = ENGLISH) -> Picture:
    cities = sum(not city.country for city in board.cities.values())
    alt = language.say(
        "Map of {board}, with {cities} and {routes}, all unclaimed.",
        board=language.say(board.title),
        cities=language.say_plural("{n} city", "{n} cities", cities),
        routes=language.say_plural("{n} route", "{n} routes", len(board.routes)),
    )
    key, (width, height) = map_key(board, language), layout_of(board).box.size
    canvas = blank_sheet(board, (width, height + key_height(key)), language)
    draw_key(canvas, key)
    return still_picture(canvas, "board", alt, lean=True)


def draw_board(
    view: PublicView,
    plates: Sequence[Nameplate],
    recent: Sequence[Event] = (),
    *,
    piles: bool = True,
    result: Result | None = None,
    language: Language = ENGLISH,
    position_only: bool = False,
) -> Image.Image:
    """With a `result`, the plates show final scores and the winners' are lit."""
    tallied, key = has_tallies(view.setup), game_key(view.setup, language)
    sheet = _sheet(view.board, len(plates), PLATE_HEIGHT + TALLIES_HEIGHT * tallied)
    canvas = _keyed_sheet(view.board, sheet.size, key, language)
    draw_pieces(canvas, view, plates)
    mark_recent(canvas, view, recent)
    lit = result.winners if result else view.waiting_on
    for seat, (box, plate, player) in enumerate(zip(sheet.plates, plates, view.players, strict=True)):
        score = result.players[seat].total if result else player.score
        draw_plate(
            canvas,
            box,
            plate,
            player,
            score,
            view.board.rules.stations,
            seat in lit,
            language,
            cards=not position_only,
            piece=view.board.rules.piece,
        )
        if tallied:
            foot = box._replace(top=box.top + PLATE_HEIGHT)
            draw_tallies(canvas, foot, view.setup, player, lit=seat in lit, cards=not position_only)
    if position_only:
        return canvas
    if sheet.heading:
        draw_heading(canvas, sheet.heading, language.say("Face up"))
    draw_row(canvas, sheet.row, view, language)
    if piles:
        draw_piles(canvas, sheet.piles, view, language)
    caption, banner, words = sheet.caption, sheet.banner, stage(view, language)
    if not view.board.upright:
        # They share a line.
        banner = widened_banner(banner, words or "")
        caption = caption._replace(right=banner.left - GAP if words else banner.right)
    if words:
        draw_banner(canvas, banner, words)
    names = [shortened(plate.written_in(language), _CAPTION_SIZE, _CAPTION_NAME) for plate in plates]
    if result and len(lit) == 1:
        _draw_caption(canvas, caption, plates[lit[0]], language.say("{name} wins", name=names[lit[0]]))
    elif move := move_caption(language, recent, names):
        _draw_caption(canvas, caption, plates[move[0]], move[1])
    return canvas


def _keyed_sheet(
    board: Board, size: tuple[int, int], key: Sequence[Meaning], language: Language
) -> Image.Image:
    """The key goes under everything, unless a column of plates has left it room under the map."""
    (width, height), the_map = size, layout_of(board).box
    tucked = board.upright and the_map.height + key_height(key) <= height
    canvas = blank_sheet(board, size if tucked else (width, height + key_height(key)), language)
    draw_key(canvas, key, the_map.width if tucked else width)
    return canvas


def _draw_caption(canvas: Image.Image, box: Box, plate: Nameplate, sentence: str) -> None:
    x, y = box.left + 54, box.top + _LINE / 2
    stamp(canvas, roundel(plate.color, 42), (box.left + 22, y))
    if box.height == _LINE:
        write_in(canvas, Box(x, box.top - 6, box.right, box.bottom + 6), sentence, _CAPTION_SIZE, PAPER)
        return
    for row, line in enumerate(wrapped(sentence, _CAPTION_SIZE, box.right - x, 4)):
        write(canvas, (x, y + 34 * row), line, _CAPTION_SIZE, PAPER, room=box.right - x)


@lru_cache(maxsize=32)
def _sheet(board: Board, players: int, plate_height: int) -> _Sheet:
    width, height = layout_of(board).box.size
    if board.upright:
        left, inner = width + MARGIN, 356
        plates = Box.sized(left, MARGIN, inner, players * (plate_height + GAP) - GAP)
        height = max(height, plates.bottom + _UNDER_PLATES)
        banner = Box.sized(left, height - MARGIN - 64, inner, 64)
        caption = Box.sized(left, plates.bottom + 20, inner, 140)
        row = Box(left, caption.bottom + _LINE, left + inner, min(banner.top - 150, caption.bottom + 860))
        piles: list[Point] = [(left + 4, row.bottom + 36 + 40 * line) for line in range(3)]
        heading = Box.sized(left, caption.bottom, inner, _LINE)
        size = width + inner + 2 * MARGIN, height
        return _Sheet(
            size, plates.grid(1, players, GAP), row.grid(1, ROW_SIZE, GAP), piles, heading, caption, banner
        )
    row = Box(width - MARGIN - 532, height + 18, width - MARGIN, height + 18 + plate_height)
    plates = Box(MARGIN, row.top, row.left - 24, row.bottom)
    banner = Box(plates.right - 330, row.bottom + GAP, plates.right, row.bottom + GAP + _LINE)
    caption = Box(MARGIN, banner.top, banner.left - GAP, banner.bottom)
    piles = [(row.left + x, banner.centre[1]) for x in (4, 170, 378)]
    size = width, banner.bottom + 14
    return _Sheet(size, plates.grid(players, 1, GAP), row.grid(ROW_SIZE, 1, 8), piles, None, caption, banner)
