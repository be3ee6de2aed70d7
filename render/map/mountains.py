"""The peaks that stand on a route's spaces, one for each mountain."""

import math
from functools import lru_cache

from PIL import Image

from engine.cards import Card
from render.drawing.geometry import Point
from render.drawing.palette import BALLAST, INK, PLAYERS, SEPIA, SPACES, WHITE, Color, blend
from render.drawing.pen import Pen, stamp
from render.drawing.symbols import card_symbol, player_marker
from render.map.layout import Layout, Track

_SIZE = 44
_OUTLINE = ((-1, 0.62), (-0.06, -1), (0.3, -0.4), (0.44, -0.52), (1, 0.62))
_SNOW = ((-0.06, -1), (0.3, -0.4), (0.14, -0.28), (-0.04, -0.44), (-0.24, -0.26), (-0.41, -0.4))
# On a double route a peak leans away from the other half, so that it is clear whose it is.
_LEAN = 7


def draw_free_peaks(canvas: Image.Image, layout: Layout, track: Track) -> None:
    for spot in peak_spots(layout, track):
        stamp(canvas, free_peak(track.route.color), spot)


def draw_taken_peaks(canvas: Image.Image, layout: Layout, track: Track, player: str | None) -> None:
    """In the colour of the route's owner. With no `player`, the route is closed and they are papered over."""
    for spot in peak_spots(layout, track):
        stamp(canvas, _taken_peak(player), spot)


@lru_cache(maxsize=16)
def free_peak(color: Card | None) -> Image.Image:
    """It hides its space's symbol, so it carries it."""
    body, symbol = SPACES[color]
    sprite = _peak(body, INK)
    if color is not None:
        stamp(sprite, card_symbol(color, 14, symbol), (sprite.width / 2, sprite.height / 2 + 4))
    return sprite


@lru_cache(maxsize=8)
def _taken_peak(player: str | None) -> Image.Image:
    if player is None:
        return _peak(BALLAST, blend(SEPIA, BALLAST, 0.5))
    body, symbol = PLAYERS[player]
    sprite = _peak(body, blend(body, INK, 0.8))
    stamp(sprite, player_marker(player, 15, symbol), (sprite.width / 2, sprite.height / 2 + 4))
    return sprite


def _peak(body: Color, edge: Color) -> Image.Image:
    pen = Pen.sized(_SIZE + 12, _SIZE + 12)
    x, y = pen.box.centre
    outline, snow = (
        [(x + a * _SIZE / 2, y + b * _SIZE / 2) for a, b in shape] for shape in (_OUTLINE, _SNOW)
    )
    for width, ink in ((9, WHITE), (6, edge)):
        pen.line([*outline, outline[0]], width, ink)
    pen.polygon(outline, body)
    pen.polygon(snow, WHITE)
    pen.line(snow[1:], 1.6, edge)
    return pen.finish()


def peak_spots(layout: Layout, track: Track) -> list[Point]:
    """The spaces nearest the middle that show no locomotive. More peaks than spaces are spread evenly."""
    route = track.route
    if not route.mountains:
        return []
    spaces = [space for space in range(route.length) if space not in locomotive_spaces(track)]
    if len(spaces) >= route.mountains:
        nearest = sorted(spaces, key=lambda space: abs(space - (route.length - 1) / 2))[: route.mountains]
        distances = [sum(track.spaces[space]) / 2 for space in nearest]
    else:
        pitch = (track.end - track.start) / route.mountains
        distances = [track.start + pitch * (index + 0.5) for index in range(route.mountains)]
    twin = layout.board.twin(route)
    if twin is None:
        return [track.curve.at(distance) for distance in distances]
    other = layout.tracks[twin.key].curve
    middle = other.at(other.length / 2)
    lean = max(
        _LEAN, -_LEAN, key=lambda side: math.dist(track.curve.at(track.curve.length / 2, side), middle)
    )
    return [track.curve.at(distance, lean) for distance in distances]


def locomotive_spaces(track: Track) -> range:
    first = (track.route.length - track.route.locomotives) // 2
    return range(first, first + track.route.locomotives)
