"""Text in the bundled typefaces: measured, fitted and written."""

import re
import unicodedata
from enum import Enum
from functools import lru_cache
from importlib.resources import as_file, files
from itertools import accumulate
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw, ImageFont

from render.drawing.geometry import Box, Point
from render.drawing.palette import Color
from render.drawing.pen import paste_sprite

Align = Literal["left", "centre", "right"]

# Hinting at the final size spaces letters unevenly; twice the size, shrunk, does not.
_OVERSIZE = 2
_ELLIPSIS = "…"
# Text that is too wide first shrinks to one share of its size, then has its letters narrowed to the other.
_SHRUNK, _NARROWED = 0.8, 0.75
# Text is hard to read in less than this share of its own width.
LEGIBLE = _SHRUNK * _NARROWED
_LEADING = 1.14
_PLAIN_SPACES = str.maketrans("\u00a0\u202f\u2009\u2011", "   -")


class Face(Enum):
    BOLD = "Besley-Bold.ttf"
    ITALIC = "Besley-Italic.ttf"
    # Has the Greek, Cyrillic and Vietnamese letters that the other two lack.
    WIDE_RANGE = "Vollkorn-Bold.ttf"


class Lettering(NamedTuple):
    """A line of text as a mask. `middle` is the row halfway up its capitals."""

    mask: Image.Image
    middle: int


class _Glyph(NamedTuple):
    mask: Image.Image
    box: Box
    advance: int


def write(
    canvas: Image.Image,
    at: Point,
    text: str,
    size: int,
    color: Color,
    align: Align = "left",
    *,
    face: Face = Face.BOLD,
    room: int | None = None,
) -> int:
    """Writes text, vertically centred on `at` and whole within `room` pixels. Returns its width."""
    sprite, middle = _inked(text, size, face, room, color)
    left = at[0] - {"left": 0, "centre": sprite.width / 2, "right": sprite.width}[align]
    paste_sprite(canvas, sprite, round(left), round(at[1]) - middle)
    return sprite.width


def write_in(
    canvas: Image.Image,
    box: Box,
    text: str,
    size: int,
    color: Color,
    align: Align = "left",
    *,
    face: Face = Face.BOLD,
) -> None:
    """Writes text in the middle of a box's height, on more lines where that lets it be larger."""
    lines, size = _paragraph(text, size, box.width, box.height)
    x = {"left": box.left, "centre": (box.left + box.right) / 2, "right": box.right}[align]
    for row, line in enumerate(lines):
        y = (box.top + box.bottom) / 2 + size * _LEADING * (row - (len(lines) - 1) / 2)
        write(canvas, (x, y), line, size, color, align, face=face, room=box.width)


@lru_cache(maxsize=256)
def _paragraph(text: str, size: int, width: int, height: int) -> tuple[list[str], int]:
    def written_size(choice: tuple[list[str], int]) -> float:
        lines, size = choice
        return size * min(1, width / max(text_width(line, size) for line in lines))

    choices = [([text], size)]
    for rows in range(2, int(height / (size * LEGIBLE * _LEADING)) + 1):
        if written_size(choices[-1]) >= 0.9 * size:
            break
        smaller = min(size, int(height / (rows * _LEADING)))
        choices.append((wrapped(text, smaller, width, rows), smaller))
    return max(choices, key=written_size)


@lru_cache(maxsize=768)
def _inked(text: str, size: int, face: Face, room: int | None, color: Color) -> tuple[Image.Image, int]:
    """The line in colour, premultiplied, since that pastes in half the time of a mask."""
    mask, middle = lettering(text, size, face, room)
    sprite = Image.new("RGBA", mask.size, color)
    sprite.putalpha(mask)
    return sprite.convert("RGBa"), middle


def lettering(text: str, size: int, face: Face = Face.BOLD, room: int | None = None) -> Lettering:
    """Nothing is cut to make it fit: for a name, which can be any length, call `legible` first."""
    line = _line(text, size, face)
    if room is None or line.mask.width <= room:
        return line
    share = max(room, 1) / line.mask.width
    scale = min(max(share, _SHRUNK), share / _NARROWED)
    line = _line(text, max(1, round(size * scale)), face)
    if line.mask.width <= room:
        return line
    return line._replace(mask=line.mask.resize((max(room, 1), line.mask.height), Image.Resampling.LANCZOS))


def _line(text: str, size: int, face: Face) -> Lettering:
    text = text.translate(_PLAIN_SPACES)
    if not all(_has_glyph(face, character) for character in text):
        face = Face.WIDE_RANGE
        text = drawable(text)
    glyphs = [_glyph(face, size, character) for character in text or " "]
    pens = accumulate((glyph.advance for glyph in glyphs), initial=0)
    boxes = [glyph.box.moved(pen, 0) for glyph, pen in zip(glyphs, pens, strict=False)]
    bounds = Box.around(corner for box in boxes for corner in (box[:2], box[2:]))
    rise = -(bounds.top // _OVERSIZE)
    patch = Image.new("L", (bounds.width, rise * _OVERSIZE + bounds.bottom))
    for glyph, box in zip(glyphs, boxes, strict=True):
        patch.paste(255, box.moved(-bounds.left, rise * _OVERSIZE), glyph.mask)
    return Lettering(patch.reduce(_OVERSIZE), rise - round(size * 0.36))


@lru_cache(maxsize=4096)
def _glyph(face: Face, size: int, character: str) -> _Glyph:
    """Lines are set from cached letters, which is many times quicker than FreeType drawing each line."""
    font = _font(face, size * _OVERSIZE)
    left, top, right, bottom = (int(edge) for edge in font.getbbox(character, anchor="ls"))
    box = Box(left, top, max(right, left + 1), max(bottom, top + 1))
    mask = Image.new("L", box.size)
    ImageDraw.Draw(mask).text((-left, -top), character, 255, font, anchor="ls")
    return _Glyph(mask, box, round(font.getlength(character)))


@lru_cache(maxsize=512)
def text_width(text: str, size: int, face: Face = Face.BOLD) -> int:
    return lettering(text, size, face, None).mask.width


@lru_cache(maxsize=256)
def shortened(name: str, size: int, room: int) -> str:
    """A name that someone chose, cut to fit `room` pixels at this size. A short note in brackets is kept."""
    if text_width(name, size) <= room:
        return name
    found = re.search(r" \([^()]{1,10}\)$", name)
    note = found[0] if found else ""
    name = name.removesuffix(note)
    while name and text_width(name + _ELLIPSIS + note, size) > room:
        name = name[:-1].rstrip()
    return name + _ELLIPSIS + note


def legible(name: str, size: int, room: int) -> str:
    """A name that someone chose, cut only if it would be too small to read in `room` pixels."""
    return shortened(name, size, int(room / LEGIBLE))


def wrapped(text: str, size: int, room: int, most_lines: int) -> list[str]:
    """Text broken after spaces and dashes, outside brackets. Too few lines share what is too much."""
    lines = [""]
    for word in re.split(r"(?<=[ –-])(?![^(]*\))", text):
        if lines[-1] and text_width((lines[-1] + word).strip(), size) > room:
            lines.append("")
        lines[-1] += word
    if len(lines) > most_lines:
        return wrapped(text, size, room + room // 12 + 1, most_lines)
    return [line.strip() for line in lines]


@lru_cache(maxsize=2048)
def drawable(text: str) -> str:
    """What the typefaces can show of a text: decorated letters made plain, anything else left out."""
    kept: list[str] = []
    for character in unicodedata.normalize("NFC", text):
        forms = character if _printable(character) else unicodedata.normalize("NFKD", character)
        kept += [" "] if character.isspace() else filter(_printable, forms)
    return " ".join("".join(kept).split())


def _printable(character: str) -> bool:
    # Loose accents pile up over other text, and controls reorder or break it.
    return unicodedata.category(character)[0] not in "CMZ" and _has_glyph(Face.WIDE_RANGE, character)


@lru_cache(maxsize=4096)
def _has_glyph(face: Face, character: str) -> bool:
    """Pillow cannot list a font's characters, but a missing one measures the same as a non-character."""
    return character == " " or _measures(face, character) != _measures(face, "\uffff")


@lru_cache(maxsize=8)
def _measures(face: Face, character: str) -> tuple[float, ...]:
    return _font(face, 400).getbbox(character)


@lru_cache(maxsize=96)
def _font(face: Face, size: int) -> ImageFont.FreeTypeFont:
    # The basic engine gives the same pixels whichever text-shaping libraries a machine has.
    with as_file(files("data") / "fonts" / face.value) as path:
        return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
