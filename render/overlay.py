"""Long, thin shapes laid over the map, kept so that colouring and pasting them is cheap.

A shape is drawn once as a relief: one channel whose levels step from the outside in. A palette turns
the relief into any player's colours, and the result is cut into tiles that leave out the empty corners
of a slanting route.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image

from render.geometry import Box, Point
from render.pen import Pen, stamp

# Shrinking blends neighbouring levels, so each must be drawn inside the one before it.
OUTSIDE, EDGE, BODY, DETAIL = 0, 85, 170, 255
_TILE = 56

Rgba = tuple[int, int, int, int]
Inks = tuple[Rgba, Rgba, Rgba]
"""The colours of EDGE, BODY and DETAIL."""

Overlay = tuple[tuple[Image.Image, Box], ...]


class Relief(NamedTuple):
    levels: Image.Image
    box: Box
    tiles: tuple[Box, ...]


def relief_pen(box: Box, oversize: int = 3) -> Pen:
    return Pen(box, "L", oversize)


def relief_of(pen: Pen) -> Relief:
    levels = pen.finish()
    width, height = levels.size
    if width > height:
        strips = [Box(x, 0, min(x + _TILE, width), height) for x in range(0, width, _TILE)]
    else:
        strips = [Box(0, y, width, min(y + _TILE, height)) for y in range(0, height, _TILE)]
    tiles = [
        Box(*used).moved(strip.left, strip.top) for strip in strips if (used := levels.crop(strip).getbbox())
    ]
    return Relief(levels, pen.box, tuple(tiles))


def tinted(relief: Relief, inks: Inks, stamps: Sequence[tuple[Image.Image, Point]] = ()) -> Overlay:
    indexed = relief.levels.copy()
    indexed.putpalette(_ramp(inks), "RGBA")
    colored = indexed.convert("RGBA")
    left, top = relief.box[:2]
    for sprite, (x, y) in stamps:
        stamp(colored, sprite, (x - left, y - top))
    return tuple((colored.crop(tile), tile.moved(left, top)) for tile in relief.tiles)


def lay(canvas: Image.Image, overlay: Overlay) -> None:
    for tile, box in overlay:
        canvas.paste(tile, box, tile)


@lru_cache(maxsize=64)
def _ramp(inks: Inks) -> bytes:
    stops = [(*inks[0][:3], 0), *inks]
    steps = (
        round(low + (high - low) * step / EDGE)
        for outer, inner in pairwise(stops)
        for step in range(EDGE)
        for low, high in zip(outer, inner, strict=True)
    )
    return bytes([*steps, *inks[-1]])
