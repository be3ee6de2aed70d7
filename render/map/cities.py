"""What marks a city: a plain stop, a border post, an attraction's rosette or a district's badge."""

import math
from functools import lru_cache

from PIL import Image

from engine.boards.board import Board
from render.drawing.geometry import Box, Point
from render.drawing.lettering import write
from render.drawing.palette import ATTRACTION, BRASS, CRIMSON, DISTRICTS, INK, WHITE, blend
from render.drawing.pen import Pen, stamp
from render.drawing.symbols import icon
from render.map.layout import BADGE_OVERHANG, CITY_RADIUS, Layout, city_radius

_HALO_RADIUS = 62
_HALO_OPACITY = 120

# The number of corners, the turn of the first in degrees, and their reach. None is round, as pins are.
_SHAPES = ((4, 45, 1.08), (4, 0, 1.12), (6, 0, 0.98), (3, 90, 1.26), (5, -90, 1.02))


def city_sprite(board: Board, name: str) -> Image.Image:
    city, radius = board.cities[name], city_radius(board)
    if city.country:
        countries = {other.country for other in board.cities.values() if other.country}
        alone = sum(other[0] == city.country[0] for other in countries) == 1
        return _border_post(city.country[: 1 if alone else 2])
    if city.district:
        return district_badge(board, city.district, 2 * (radius + BADGE_OVERHANG))
    if city.attraction:
        return _attraction(board, name, 2 * (radius + BADGE_OVERHANG))
    return _stop(radius)


def draw_city_marks(canvas: Image.Image, layout: Layout) -> None:
    """Stamps the attractions and districts, which nothing on a route may hide."""
    for city in layout.board.cities.values():
        centre = layout.cities[city.name]
        if city.district or city.attraction:
            stamp(canvas, city_sprite(layout.board, city.name), centre)
        if city.district and city.attraction:
            stamp(canvas, _attraction(layout.board, city.name, 36), (centre[0] + 26, centre[1] - 26))


def draw_district_halos(canvas: Image.Image, layout: Layout) -> None:
    """A wide wash of its district's colour and shape round each city, to be seen at a glance on a phone."""
    for index, cities in enumerate(layout.board.districts.values()):
        for city in cities:
            stamp(canvas, _halo(index), layout.cities[city])


def district_badge(board: Board, number: int, size: int) -> Image.Image:
    return _district_badge(list(board.districts).index(number), number, size)


@lru_cache(maxsize=64)
def _district_badge(index: int, number: int, size: int) -> Image.Image:
    pen = Pen.sized(size * 4 // 3, size * 4 // 3)
    outline = _shape(index, pen.box, size * 0.44)
    color = DISTRICTS[index % len(DISTRICTS)]
    for width, ink in ((size / 5.5, WHITE), (size / 9, INK)):
        pen.line([*outline, outline[0]], width, ink)
    pen.polygon(outline, color)
    sprite = pen.finish()
    write(sprite, pen.box.centre, str(number), round(size * 0.6), INK, "centre", room=round(size * 0.55))
    return sprite


@lru_cache(maxsize=16)
def _halo(index: int) -> Image.Image:
    pen = Pen.sized(3 * _HALO_RADIUS, 3 * _HALO_RADIUS, oversize=2)
    outline, color = _shape(index, pen.box, _HALO_RADIUS), DISTRICTS[index % len(DISTRICTS)]
    pen.line([*outline, outline[0]], 5, (*blend(color, INK, 0.3), 200))
    pen.polygon(outline, (*color, _HALO_OPACITY))
    return pen.finish()


def _shape(index: int, box: Box, radius: float) -> list[Point]:
    corners, first, reach = _SHAPES[index % len(_SHAPES)]
    turns = (math.radians(first + 360 * corner / corners) for corner in range(corners))
    x, y = box.centre
    return [(x + radius * reach * math.cos(turn), y + radius * reach * math.sin(turn)) for turn in turns]


def attraction_points(board: Board) -> int | None:
    """What each attraction scores, if they all score the same."""
    values = set(board.attractions.values())
    return values.pop() if len(values) == 1 else None


def _attraction(board: Board, city: str, size: int) -> Image.Image:
    # A number that every attraction shares tells nothing, and could be taken for a ticket's.
    return rosette(None if attraction_points(board) else board.attractions[city], size)


@lru_cache(maxsize=32)
def rosette(points: int | None, size: int) -> Image.Image:
    """An attraction's seal, with its points if they are given, and otherwise a camera."""
    pen = Pen.sized(size + 8, size + 8)
    x, y = pen.box.centre
    for share, ink in ((0.56, WHITE), (0.51, INK), (0.44, ATTRACTION)):
        rays = ((math.pi * ray / 10, size * share * (0.78 if ray % 2 else 1)) for ray in range(20))
        pen.polygon([(x + reach * math.sin(turn), y - reach * math.cos(turn)) for turn, reach in rays], ink)
    sprite = pen.finish()
    if points is None:
        stamp(sprite, icon("camera", round(size * 0.5), INK), (x, y))
    else:
        write(sprite, (x, y), str(points), round(size * 0.56), INK, "centre", room=round(size * 0.55))
    return sprite


@lru_cache(maxsize=4)
def _stop(radius: int) -> Image.Image:
    pen = Pen.sized(2 * radius + 2, 2 * radius + 2)
    # Beside attractions, a brass centre would pass for one.
    centre = BRASS if radius == CITY_RADIUS else WHITE
    for reach, ink in ((radius, INK), (radius - 3, WHITE), (radius / 2, INK), (radius / 2 - 1.2, centre)):
        pen.disc(pen.box.centre, reach, ink)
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
