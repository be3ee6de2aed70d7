"""The small pieces that stand on cities: stations, depots and pins."""

from functools import lru_cache

from PIL import Image

from render.drawing.lettering import write
from render.drawing.palette import INK, PLAYERS, WHITE, Color
from render.drawing.pen import Pen, stamp
from render.drawing.symbols import DEPOT, icon, player_marker

_HOUSE = (
    (0, -1.12),
    (1.1, -0.16),
    (1.1, 0.04),
    (0.84, 0.04),
    (0.84, 0.9),
    (-0.84, 0.9),
    (-0.84, 0.04),
    (-1.1, 0.04),
    (-1.1, -0.16),
)


@lru_cache(maxsize=16)
def station(player: str, planned: Color | None = None) -> Image.Image:
    """A house in the player's colour; one that is only planned is an outline in the colour given."""
    body, symbol = (WHITE, planned) if planned else PLAYERS[player]
    pen = Pen.sized(66, 66)
    outline = [(33 + 21 * x, 33 + 21 * y) for x, y in _HOUSE]
    for width, ink in ((13, WHITE), (5, planned or INK)):
        pen.line([*outline, outline[0]], width, ink)
    pen.polygon(outline, body)
    sprite = pen.finish()
    stamp(sprite, player_marker(player, 20, symbol), (33, 36))
    return sprite


@lru_cache(maxsize=8)
def depot(player: str) -> Image.Image:
    body, symbol = PLAYERS[player]
    pen = Pen.sized(70, 70)
    outline = [(35 + 25 * x, 33 + 24 * y) for x, y in DEPOT]
    for width, ink in ((13, WHITE), (5, INK)):
        pen.line([*outline, outline[0]], width, ink)
    pen.polygon(outline, body)
    sprite = pen.finish()
    stamp(sprite, player_marker(player, 20, symbol), (35, 39))
    return sprite


@lru_cache(maxsize=32)
def roundel(player: str, size: int) -> Image.Image:
    body, symbol = PLAYERS[player]
    sprite = _button(size, body)
    stamp(sprite, player_marker(player, round(size * 0.46), symbol), (size / 2, size / 2))
    return sprite


@lru_cache(maxsize=128)
def lettered_pin(letters: str, color: Color, size: int) -> Image.Image:
    sprite = _button(size, color)
    write(
        sprite,
        (size / 2, size / 2),
        letters,
        round(size * (0.6 if len(letters) == 1 else 0.46)),
        WHITE,
        "centre",
    )
    return sprite


@lru_cache(maxsize=16)
def lettered_tag(letter: str, color: Color, size: int) -> Image.Image:
    """Square, so that it is not taken for a pin on a city."""
    pen = Pen.sized(size, size)
    for trim, ink in ((0, color), (4, WHITE)):
        pen.rectangle(pen.box.grown(-trim), ink, 10 - trim)
    sprite = pen.finish()
    write(sprite, pen.box.centre, letter, round(size * 0.76), color, "centre")
    return sprite


@lru_cache(maxsize=32)
def icon_pin(name: str, color: Color, size: int) -> Image.Image:
    sprite = _button(size, color)
    stamp(sprite, icon(name, size // 2, WHITE), (size / 2, size / 2))
    return sprite


def _button(size: int, color: Color) -> Image.Image:
    pen = Pen.sized(size, size)
    for trim, ink in ((0, INK), (1.2, WHITE), (1.2 + size / 18, color)):
        pen.disc((size / 2, size / 2), size / 2 - trim, ink)
    return pen.finish()
