"""Long, thin shapes laid over the map, kept so that colouring and pasting them is cheap.

A shape is drawn once as a relief: one channel whose levels step from the outside in. A palette turns
the relief into any player's colours, and it is cut into tiles that leave out the empty corners
of a slanting route.
"""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageChops

from render.drawing.geometry import Box, Point
from render.drawing.palette import Color
from render.drawing.pen import Pen, paste_sprite

# Shrinking blends neighbouring levels, so each must be drawn inside the one before it.
OUTSIDE, EDGE, BODY, DETAIL = 0, 85, 170, 255
_TILE = 40
# One more tile takes about as long to paste as this many more pixels.
_TILE_COST = 1500

Rgba = tuple[int, int, int, int]
Inks = tuple[Rgba, Rgba, Rgba]
"""The colours of EDGE, BODY and DETAIL."""

Overlay = tuple[tuple[Image.Image, Box], ...]


class Relief(NamedTuple):
    box: Box
    tiles: tuple[tuple[bytes, Box], ...]
    """Levels, compressed since thousands are kept, and their place on the map."""


def relief_pen(box: Box, oversize: int = 3) -> Pen:
    return Pen(box, "L", oversize)


def relief_of(pen: Pen) -> Relief:
    levels = pen.finish()
    width, height = levels.size
    if width > height:
        strips = [Box(x, 0, min(x + _TILE, width), height) for x in range(0, width, _TILE)]
    else:
        strips = [Box(0, y, width, min(y + _TILE, height)) for y in range(0, height, _TILE)]
    boxes: list[Box] = []
    for strip in strips:
        if used := levels.crop(strip).getbbox():
            box = Box(*used).moved(*strip[:2])
            if boxes and (both := box.union(boxes[-1])).area < box.area + boxes[-1].area + _TILE_COST:
                boxes[-1] = both
            else:
                boxes.append(box)
    return Relief(pen.box, tuple((_packed(levels.crop(box)), box.moved(*pen.box[:2])) for box in boxes))


def tinted(relief: Relief, inks: Inks) -> Overlay:
    tiles = []
    for packed, box in relief.tiles:
        indexed = _unpacked(packed, box, "P")
        indexed.putpalette(_ramp(inks), "RGBA")
        # Premultiplied alpha pastes in half the time.
        tiles.append((indexed.convert("RGBA").convert("RGBa"), box))
    return tuple(tiles)


def imprint(overlay: Overlay, sprite: Image.Image, color: Color, centres: Sequence[Point]) -> Overlay:
    """Prints a sprite's shape onto an overlay that nothing else holds yet."""
    for x, y in centres:
        spot = Box.sized(round(x - sprite.width / 2), round(y - sprite.height / 2), *sprite.size)
        for tile, box in overlay:
            if box.meets(spot):
                tile.paste((*color, 255), spot.moved(-box.left, -box.top), sprite)
    return overlay


def joined(relief: Relief, others: Sequence[Relief]) -> Relief:
    """The relief with the inner level winning wherever others cross it, so that a chain has one outline."""
    theirs = [
        tile
        for other in others
        if other is not relief and other.box.meets(relief.box)
        for tile in other.tiles
    ]

    def join(packed: bytes, box: Box) -> bytes:
        for other, spot in theirs:
            if spot.meets(box):
                shared = _unpacked(other, spot).crop(box.moved(-spot.left, -spot.top))
                packed = _packed(ImageChops.lighter(_unpacked(packed, box), shared))
        return packed

    return Relief(relief.box, tuple((join(packed, box), box) for packed, box in relief.tiles))


def lay(canvas: Image.Image, overlay: Overlay) -> None:
    for tile, box in overlay:
        paste_sprite(canvas, tile, box.left, box.top)


def _packed(levels: Image.Image) -> bytes:
    return zlib.compress(levels.tobytes(), 1)


def _unpacked(packed: bytes, box: Box, mode: str = "L") -> Image.Image:
    return Image.frombytes(mode, box.size, zlib.decompress(packed))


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
