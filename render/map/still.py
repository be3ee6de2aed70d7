"""The empty board: terrain, free track, cities and names. Drawn once, and shared by all languages."""

import math
from functools import lru_cache
from io import BytesIO
from threading import Lock

from PIL import Image, ImageFilter

from engine.boards.board import Board
from render.drawing.geometry import Point
from render.drawing.lettering import write
from render.drawing.palette import INK, PAPER, SEPIA, SPACES, WHITE, blend
from render.drawing.pen import Pen, stamp
from render.drawing.symbols import card_symbol, locomotive
from render.map.cities import city_sprite, draw_city_marks, draw_district_halos
from render.map.layout import (
    SPACE_WIDTH,
    TERRAIN_FILE,
    TRACK_WIDTH,
    Label,
    Layout,
    Track,
    layout_of,
    read_baked,
)
from render.map.mountains import draw_free_peaks, locomotive_spaces

_OUTLINE = blend(INK, SEPIA, 0.6)
_ROCK = blend(INK, SEPIA, 0.45)

_drawing: dict[str, Lock] = {}


def still_map(board: Board) -> Image.Image:
    """Shared between threads: paste from it, never onto it."""
    # Many tables ask at once after a restart, and one drawing serves them all.
    with _drawing.setdefault(board.key, Lock()):
        return _still_map(board)


# Room for every board that ships and a few of a host's: past it, busy tables would redraw each other's maps.
@lru_cache(maxsize=12)
def _still_map(board: Board) -> Image.Image:
    layout = layout_of(board)
    with Image.open(BytesIO(read_baked(board, TERRAIN_FILE))) as terrain:
        canvas = terrain.convert("RGB")
    draw_railway(canvas, layout)
    return canvas


def draw_railway(canvas: Image.Image, layout: Layout) -> None:
    draw_district_halos(canvas, layout)
    for label in layout.labels.values():
        stamp(canvas, label_sprite(label), label.box.centre)
    for track in layout.tracks.values():
        _draw_track(canvas, track)
    for track in layout.tracks.values():
        draw_free_peaks(canvas, layout, track)
    for name, centre in layout.cities.items():
        stamp(canvas, city_sprite(layout.board, name), centre)
    draw_city_marks(canvas, layout)


@lru_cache(maxsize=384)
def label_sprite(label: Label) -> Image.Image:
    """A city's name, on a soft patch of paper that lifts it off coasts and marks."""
    box = label.box.grown(10)
    letters = Image.new("RGBA", box.size)
    leading = label.box.height / len(label.lines)
    for row, line in enumerate(label.lines):
        write(letters, (box.width / 2, 9 + leading * (row + 0.5)), line, label.size, INK, "centre")
    mask = letters.getchannel("A")
    sprite = Image.new("RGBA", box.size, PAPER)
    sprite.putalpha(mask.filter(ImageFilter.GaussianBlur(2.8)).point([min(6 * v, 215) for v in range(256)]))
    sprite.alpha_composite(letters)
    return sprite.convert("RGBa")


def _draw_track(canvas: Image.Image, track: Track) -> None:
    route, curve = track.route, track.curve
    livery = SPACES[route.color]
    pen = Pen(track.box.grown(TRACK_WIDTH // 2 + 2), oversize=3)
    pen.polygon(curve.ribbon(track.start, track.end, 3), _OUTLINE)
    for rail in track.rails:
        pen.polygon(rail.ribbon(-2, rail.length, 3), _OUTLINE)
    for start, end in track.spaces:
        if route.tunnel:
            pen.polygon(_toothed(track, start, end), _ROCK)
            pen.polygon(curve.ribbon(start + 2.6, end - 2.6, SPACE_WIDTH - 4.6), livery.body)
        elif route.locomotives:
            pen.polygon(curve.ribbon(start - 1, end + 1, SPACE_WIDTH + 2, corner=11), _OUTLINE)
            pen.polygon(curve.ribbon(start + 0.6, end - 0.6, SPACE_WIDTH - 1.2, corner=9.4), livery.body)
        else:
            pen.polygon(curve.ribbon(start, end, SPACE_WIDTH - 0.4, corner=2), _OUTLINE)
            pen.polygon(curve.ribbon(start + 1.5, end - 1.5, SPACE_WIDTH - 3.4), livery.body)
    pen.onto(canvas)
    for space, (start, end) in enumerate(track.spaces):
        centre = track.middles[space]
        if space in locomotive_spaces(track):
            (x0, y0), (x1, y1) = curve.at(start), curve.at(end)
            ink = WHITE if livery.symbol == WHITE else INK
            stamp(canvas, locomotive(30, ink, math.atan2(y1 - y0, x1 - x0)), centre)
        elif route.color is not None:
            stamp(canvas, card_symbol(route.color, 14, livery.symbol), centre)


def _toothed(track: Track, start: float, end: float) -> list[Point]:
    """A tunnel's rock: the outline of a space with saw teeth down both sides."""
    steps = 2 * max(2, round((end - start) / 9))
    edge = [(start + (end - start) * i / steps, TRACK_WIDTH / 2 - 4 * (i % 2)) for i in range(steps + 1)]
    return [track.curve.at(along, side * across) for side in (1, -1) for along, across in edge[::side]]
