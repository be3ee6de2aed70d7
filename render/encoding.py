"""A finished picture, and its encoding."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from io import BytesIO

from PIL import Image

ALT_LIMIT = 1024


@dataclass(frozen=True)
class Picture:
    data: bytes = field(repr=False)
    filename: str
    alt: str


def _quantisation(base: float, slope: float) -> list[int]:
    return [8, *(round(base + slope * math.hypot(*divmod(cell, 8))) for cell in range(1, 64))]


# JPEG's own tables suit photographs and starve the fine detail that lettering is made of. These rise gently.
_FINE = [_quantisation(10.5, 2.4), _quantisation(12, 7)]
_LEAN = [_quantisation(12, 4), _quantisation(10, 3.5)]


def encode(image: Image.Image, *, lean: bool = False) -> bytes:
    """JPEG is the quickest encoder by far.

    `lean` is for the maps sent every turn. It keeps colour at half resolution, which halves the encoder's
    work. Their dark outlines hide that, where small coloured lettering would not.
    """
    buffer = BytesIO()
    image.save(buffer, "JPEG", qtables=_LEAN if lean else _FINE, subsampling="4:2:0" if lean else "4:4:4")
    return buffer.getvalue()


def still_picture(image: Image.Image, name: str, alt: str, *, lean: bool = False) -> Picture:
    return Picture(encode(image, lean=lean), f"{name}.jpg", within_alt_limit(alt))


def fullest_alt(described: Callable[[int], str], most_facts: int) -> str:
    """`described(n)` gives `n` facts on each player. All lose their last, so nobody is cut off."""
    for facts in range(most_facts, 1, -1):
        alt = described(facts)
        if within_alt_limit(alt) == alt:
            return alt
    return described(1)


def within_alt_limit(alt: str) -> str:
    # Discord counts UTF-16 units, and a name may be all emoji.
    units = alt.encode("utf-16-le")
    if len(units) <= 2 * ALT_LIMIT:
        return alt
    return units[: 2 * ALT_LIMIT - 2].decode("utf-16-le", "ignore") + "…"
