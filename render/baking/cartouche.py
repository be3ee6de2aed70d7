"""The plaque that bears a map's title."""

import math

import numpy as np
from PIL import Image

from engine.words.language import mark
from render.drawing.geometry import Box, Point
from render.drawing.lettering import Face, write
from render.drawing.palette import CRIMSON, INK, PAPER, SEPIA
from render.drawing.pen import CLEAR, Pen, stamp
from render.drawing.symbols import locomotive
from render.map.layout import Inscription

# The left edge, width and height of each building, and the height of its spire.
_SKYLINE = (
    (0, 11, 13, 0),
    (12, 9, 22, 0),
    (22, 12, 17, 6),
    (35, 10, 25, 11),
    (46, 13, 19, 0),
    (60, 11, 12, 5),
)


def draw_cartouche(
    image: Image.Image, box: Box, scale: float, title: str, year: int, town: bool
) -> list[Inscription]:
    """Draws all but the words that have translations, and returns those."""
    pen = Pen(box.grown(8))
    pen.polygon([(x + 4, y + 4) for x, y in _scalloped(box, 16 * scale, 0)], (*SEPIA, 70))
    for inset, ink in ((0, INK), (2.5, PAPER), (7, CRIMSON), (8.3, PAPER)):
        pen.polygon(_scalloped(box, 16 * scale, inset), ink)
    x = box.centre[0]

    def level(share: float) -> int:
        return round(box.top + box.height * share)

    def band(share: float, size: int, margin: int) -> tuple[tuple[int, int, int, int], int]:
        size, margin = round(size * scale), round(margin * scale)
        return (box.left + margin, level(share) - size, box.right - margin, level(share) + size), size

    rail = level(0.855)
    pen.line([(x - 110 * scale, rail), (x + 110 * scale, rail)], 1.6, INK)
    for side in (-1, 1):
        pen.disc((x + side * 116 * scale, rail), 2.2 * scale, CRIMSON)
    pen.onto(image)
    emblem = _skyline(scale) if town else locomotive(round(74 * scale), INK)
    stamp(image, emblem, (x, rail - 18.5 * scale))
    for side, words in ((-1, "Anno"), (1, str(year))):
        at = x + side * 78 * scale, level(0.755)
        write(image, at, words, round(19 * scale), INK, "centre", face=Face.ITALIC)
    heading = mark("New Street Plan") if town else mark("New Railway Map")
    return [
        Inscription("heading", heading, *band(0.19, 22, 28)),
        Inscription("title", title, *band(0.44, 50, 22)),
    ]


def _skyline(scale: float) -> Image.Image:
    ground = 37
    pen = Pen.sized(round(72 * scale), round(ground * scale))
    for left, width, height, spire in _SKYLINE:
        right, roof = left + width, ground - height
        outline = [(left, ground), (left, roof), (left + 2, roof), (left + width / 2, roof - spire)]
        outline += [(right - 2, roof), (right, roof), (right, ground)]
        pen.polygon([(x * scale, y * scale) for x, y in outline], INK)
        for x in np.linspace(left, right, 4)[1:-1]:
            for y in range(roof + 3, ground - 3, 5):
                pen.rectangle([edge * scale for edge in (x - 0.8, y, x + 0.8, y + 2.4)], CLEAR)
    return pen.finish()


def _scalloped(box: Box, notch: float, inset: float) -> list[Point]:
    """A plaque with a quarter circle bitten from each corner."""
    radius = notch + inset
    skip = math.asin(inset / radius)
    corners = ((box.left, box.top), (box.right, box.top), (box.right, box.bottom), (box.left, box.bottom))
    return [
        (x + radius * math.cos(turn), y + radius * math.sin(turn))
        for quarter, (x, y) in enumerate(corners)
        for turn in quarter * math.pi / 2 + np.linspace(math.pi / 2 - skip, skip, 10)
    ]
