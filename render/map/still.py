"""The empty board: terrain, free track, cities and names. Drawn once for each board and never changed."""

import math
from functools import lru_cache
from io import BytesIO
from threading import Lock

from PIL import Image, ImageFilter

from engine.boards.board import Board
from render.drawing.geometry import Point
from render.drawing.lettering import write
from render.drawing.palette import BRASS, CRIMSON, INK, PAPER, SEPIA, SPACES, WHITE, blend
from render.drawing.pen import Pen, stamp
from render.drawing.symbols import card_symbol, locomotive
from render.map.layout import (
    CITY_RADIUS,
    SPACE_WIDTH,
    TERRAIN_FILE,
    TRACK_WIDTH,
    Label,
    Layout,
    Track,
    layout_of,
    read_baked,
)

_OUTLINE = blend(INK, SEPIA, 0.6)
_ROCK = blend(INK, SEPIA, 0.45)

_drawing: dict[str, Lock] = {}


def still_map(board: Board) -> Image.Image:
    """Shared between threads: paste from it, never onto it."""
    # Many tables ask at once after a restart, and one drawing serves them all.
    with _drawing.setdefault(board.key, Lock()):
        return _still_map(board)


@lru_cache(maxsize=6)
def _still_map(board: Board) -> Image.Image:
    layout = layout_of(board)
    with Image.open(BytesIO(read_baked(board, TERRAIN_FILE))) as terrain:
        canvas = terrain.convert("RGB")
    draw_railway(canvas, layout)
    return canvas


def draw_railway(canvas: Image.Image, layout: Layout) -> None:
    for label in layout.labels.values():
        stamp(canvas, label_sprite(label), label.box.centre)
    for track in layout.tracks.values():
        _draw_track(canvas, track)
    for name, centre in layout.cities.items():
        stamp(canvas, city_sprite(layout.board, name), centre)


@lru_cache(maxsize=256)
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


def city_sprite(board: Board, name: str) -> Image.Image:
    country = board.cities[name].country
    if country is None:
        return _city()
    countries = {city.country for city in board.cities.values() if city.country}
    alone = sum(other[0] == country[0] for other in countries) == 1
    return _border_post(country[: 1 if alone else 2])


@lru_cache(maxsize=1)
def _city() -> Image.Image:
    pen = Pen.sized(2 * CITY_RADIUS + 2, 2 * CITY_RADIUS + 2)
    for radius, ink in ((CITY_RADIUS, INK), (CITY_RADIUS - 3, WHITE), (7.5, INK), (6.3, BRASS)):
        pen.disc(pen.box.centre, radius, ink)
    return pen.finish()


@lru_cache(maxsize=32)
def _border_post(initial: str) -> Image.Image:
    pen = Pen.sized(40, 44)
    shield = [
        (-1, -1),
        (1, -1),
        (1, 0.3),
        (0.85, 0.62),
        (0.5, 0.92),
        (0, 1.16),
        (-0.5, 0.92),
        (-0.85, 0.62),
        (-1, 0.3),
    ]
    for half, ink in ((17.5, INK), (15.5, WHITE), (14, CRIMSON)):
        pen.polygon([(20 + x * half, 22 + y * half) for x, y in shield], ink)
    sprite = pen.finish()
    write(sprite, (20, 23), initial, 22 if len(initial) == 1 else 16, WHITE, "centre")
    return sprite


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
    first_locomotive = (route.length - route.locomotives) // 2
    for space, (start, end) in enumerate(track.spaces):
        centre = track.middles[space]
        if 0 <= space - first_locomotive < route.locomotives:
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
