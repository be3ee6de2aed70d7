"""The shapes that stand for card colours and players, so that colour is never the only signal."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache

from PIL import Image

from engine.cards import Card
from render.drawing.geometry import Box, Point
from render.drawing.palette import Color
from render.drawing.pen import Pen

CARD_SYMBOLS: Mapping[Card | None, str] = {
    Card.PINK: "🎀",
    Card.WHITE: "⚪",
    Card.BLUE: "💧",
    Card.YELLOW: "⭐",
    Card.ORANGE: "🔶",
    Card.BLACK: "♠️",
    Card.RED: "❤️",
    Card.GREEN: "☘️",
    Card.LOCOMOTIVE: "🚂",
    None: "🔘",
}
PLAYER_MARKERS: Mapping[str, str] = {"blue": "🔵", "red": "🔺", "green": "🟩", "yellow": "🌙", "black": "➕"}

# A figure is outlines in a square from -1 to 1, each filled (True) or cut out (False) in turn.
Figure = Sequence[tuple[Sequence[Point], bool]]


def _circle(x: float, y: float, radius: float, first: float = 0, last: float = 360) -> list[Point]:
    turns = (math.radians(first + (last - first) * step / 40) for step in range(41))
    return [(x + radius * math.cos(turn), y + radius * math.sin(turn)) for turn in turns]


def _block(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _solid(*outlines: Sequence[Point]) -> Figure:
    return [(outline, True) for outline in outlines]


def _cut(*outlines: Sequence[Point]) -> Figure:
    return [(outline, False) for outline in outlines]


def _star() -> list[Point]:
    rays = ((math.radians(36 * point), 0.46 if point % 2 else 1.06) for point in range(10))
    return [(reach * math.sin(turn), 0.08 - reach * math.cos(turn)) for turn, reach in rays]


def _wheel(x: float, y: float, radius: float) -> Figure:
    return [
        *_cut(_circle(x, y, radius + 0.03)),
        *_solid(_circle(x, y, radius)),
        *_cut(_circle(x, y, radius / 3)),
    ]


_STEM = [(0, 0.1), (0.1, 0.7), (0.36, 0.98), (-0.36, 0.98), (-0.1, 0.7)]
_LOCOMOTIVE: Figure = [
    *_solid(
        _block(-0.92, -0.4, -0.42, 0.2),
        _block(-1, -0.48, -0.34, -0.38),
        _block(-0.5, -0.19, 0.64, 0.2),
        _circle(0.62, 0.005, 0.19),
        [(0.44, -0.15), (0.34, -0.44), (0.38, -0.5), (0.66, -0.5), (0.7, -0.44), (0.6, -0.15)],
        _circle(0.02, -0.23, 0.115),
        _block(-0.98, 0.15, 0.8, 0.27),
        [(0.74, 0.15), (1, 0.48), (0.74, 0.48)],
    ),
    *_cut(_block(-0.8, -0.29, -0.55, -0.07)),
    *_wheel(-0.6, 0.26, 0.24),
    *_wheel(-0.07, 0.26, 0.24),
    *_wheel(0.32, 0.38, 0.12),
    *_wheel(0.59, 0.38, 0.12),
]

CARD_FIGURES: Mapping[Card | None, Figure] = {
    Card.PINK: _solid(
        [(0, 0), (-0.86, -0.74), (-1, -0.66), (-1, 0.66), (-0.86, 0.74)],
        [(0, 0), (0.86, -0.74), (1, -0.66), (1, 0.66), (0.86, 0.74)],
        _circle(0, 0, 0.28),
    ),
    Card.WHITE: [*_solid(_circle(0, 0, 0.86)), *_cut(_circle(0, 0, 0.56))],
    Card.BLUE: _solid([(0, -1), *_circle(0, 0.32, 0.68, -31, 211)]),
    Card.YELLOW: _solid(_star()),
    Card.ORANGE: _solid([(0, -1), (0.76, 0), (0, 1), (-0.76, 0)]),
    Card.BLACK: _solid(
        [(0, -1), *_circle(0.44, 0.2, 0.44, -48, 160), *_circle(-0.44, 0.2, 0.44, 20, 228)], _STEM
    ),
    Card.RED: _solid(
        [(0, 0.94), *_circle(-0.47, -0.34, 0.51, 136, 338), *_circle(0.47, -0.34, 0.51, 202, 404)]
    ),
    Card.GREEN: _solid(
        _circle(0, -0.54, 0.44),
        _circle(-0.54, 0.2, 0.44),
        _circle(0.54, 0.2, 0.44),
        _circle(0, 0, 0.25),
        _STEM,
    ),
    Card.LOCOMOTIVE: _LOCOMOTIVE,
    None: [*_solid(_circle(0, 0, 0.86)), *_cut(_circle(0, 0, 0.66)), *_solid(_circle(0, 0, 0.4))],
}

PLAYER_FIGURES: Mapping[str, Figure] = {
    "blue": _solid(_circle(0, 0, 0.78)),
    "red": _solid([(0, -0.98), (0.98, 0.7), (-0.98, 0.7)]),
    "green": _solid(_block(-0.79, -0.79, 0.79, 0.79)),
    "yellow": [*_solid(_circle(0, 0, 0.95)), *_cut(_circle(-0.42, -0.34, 0.76))],
    "black": _solid(_block(-0.92, -0.29, 0.92, 0.29), _block(-0.29, -0.92, 0.29, 0.92)),
}

# A goods shed with a saw-toothed roof, which is not to be taken for a station's gable.
DEPOT: Sequence[Point] = (
    (-1, 0.8),
    (-1, -0.3),
    (-0.33, -0.85),
    (-0.33, -0.3),
    (0.33, -0.85),
    (0.33, -0.3),
    (1, -0.85),
    (1, 0.8),
)


def _crate(x: float, y: float) -> Figure:
    return [
        *_solid(_block(x - 0.45, y - 0.42, x + 0.45, y + 0.42)),
        *_cut(_block(x - 0.1, y - 0.44, x + 0.1, y - 0.05)),
    ]


ICONS: Mapping[str, Figure] = {
    "trains": [
        *_solid(_block(-0.9, -0.5, 0.9, 0.42), _block(-1, -0.62, 1, -0.46)),
        *_cut(*(_block(x, -0.34, x + 0.36, 0.02) for x in (-0.7, -0.18, 0.34))),
        *_wheel(-0.5, 0.52, 0.25),
        *_wheel(0.5, 0.52, 0.25),
    ],
    "stations": [
        *_solid(
            [(0, -0.9), (1, -0.08), (0.72, -0.08), (0.72, 0.78), (-0.72, 0.78), (-0.72, -0.08), (-1, -0.08)]
        ),
        *_cut([*_circle(0, 0.26, 0.26, 180, 360), (0.26, 0.8), (-0.26, 0.8)]),
    ],
    "camera": [
        *_solid(_block(-1, -0.52, 1, 0.7), [(-0.5, -0.5), (-0.3, -0.84), (0.3, -0.84), (0.5, -0.5)]),
        *_cut(_circle(0, 0.08, 0.46)),
        *_solid(_circle(0, 0.08, 0.24)),
    ],
    "depots": [*_solid(DEPOT), *_cut(_block(-0.3, 0.15, 0.3, 0.82))],
    "warehouse": [*_crate(0, -0.48), *_crate(-0.52, 0.48), *_crate(0.52, 0.48)],
    "network": [
        *_solid([(0, -0.76), (0.8, 0.64), (-0.8, 0.64)]),
        *_cut([(0, -0.4), (0.49, 0.46), (-0.49, 0.46)]),
        *_solid(_circle(0, -0.58, 0.36), _circle(0.64, 0.55, 0.36), _circle(-0.64, 0.55, 0.36)),
    ],
    "tick": _solid([(-0.98, 0.1), (-0.62, -0.26), (-0.26, 0.12), (0.62, -0.8), (0.98, -0.44), (-0.26, 0.84)]),
    "cross": _solid(
        [(-0.86, -0.52), (-0.52, -0.86), (0.86, 0.52), (0.52, 0.86)],
        [(0.86, -0.52), (0.52, -0.86), (-0.86, 0.52), (-0.52, 0.86)],
    ),
    "crown": _solid(
        [(-1, -0.5), (-0.48, -0.02), (0, -0.8), (0.48, -0.02), (1, -0.5), (0.78, 0.44), (-0.78, 0.44)],
        _block(-0.78, 0.56, 0.78, 0.78),
    ),
}


@lru_cache(maxsize=256)
def card_symbol(card: Card | None, size: int, color: Color) -> Image.Image:
    return sprite_of(CARD_FIGURES[card], size, color)


@lru_cache(maxsize=128)
def player_marker(player: str, size: int, color: Color) -> Image.Image:
    return sprite_of(PLAYER_FIGURES[player], size, color)


@lru_cache(maxsize=128)
def icon(name: str, size: int, color: Color) -> Image.Image:
    return sprite_of(ICONS[name], size, color)


def locomotive(size: int, color: Color, heading: float = 0) -> Image.Image:
    """A locomotive turned to run along `heading`, in radians, and never upside down."""
    return sprite_of(_LOCOMOTIVE, size, color, (heading + math.pi / 2) % math.pi - math.pi / 2)


def sprite_of(figure: Figure, size: int, color: Color, turn: float = 0) -> Image.Image:
    middle = size / 2 + 2
    pen = Pen(Box(0, 0, size + 4, size + 4), "L", oversize=8 if size < 48 else 4)
    cos, sin = math.cos(turn) * size / 2, math.sin(turn) * size / 2
    for outline, filled in figure:
        pen.polygon(
            [(middle + x * cos - y * sin, middle + x * sin + y * cos) for x, y in outline], 255 * filled
        )
    sprite = Image.new("RGBA", pen.box.size, color)
    sprite.putalpha(pen.finish())
    return sprite
