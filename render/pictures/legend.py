"""The parts of the legend beside the map: players' plates, the row and the caption."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from engine.views import Player, PublicView
from render.drawing.cards import card_face
from render.drawing.geometry import Box, Point
from render.drawing.lettering import write
from render.drawing.palette import (
    BRASS,
    CLOTH,
    CRIMSON,
    INK,
    ON_CLOTH,
    PAPER,
    PLAYERS,
    RAISED_CLOTH,
    SEPIA,
    Color,
    blend,
)
from render.drawing.pen import Pen, stamp
from render.drawing.symbols import icon, player_marker
from render.nameplate import Nameplate

MARGIN = 22
GAP = 12
PLATE_HEIGHT = 172
NAME_BAND = 60


def draw_plate(
    canvas: Image.Image, box: Box, plate: Nameplate, player: Player, score: int, stations: int, lit: bool
) -> None:
    """A player's name, score and counts. The plate of whoever is to play is lit."""
    canvas.paste(_plate(plate.color, box.size, lit), box)
    draw_name(canvas, box, plate)
    ink, faint = (INK, SEPIA) if lit else (PAPER, ON_CLOTH)
    top = box.top + NAME_BAND
    numbers = box.left + min(box.width - 106, box.width // 2 + 48)
    room = numbers - box.left - 50
    x = box.left + 12 + room / 2
    write(canvas, (x, top + (41 if stations else 54)), str(score), 60, ink, "centre", room=room)
    for place in range(stations):
        unbuilt = place < stations - len(player.stations)
        color = (SEPIA if lit else BRASS) if unbuilt else blend(PAPER if lit else RAISED_CLOTH, faint, 0.2)
        stamp(canvas, icon("stations", 22, color), (x + 28 * (place - (stations - 1) / 2), top + 88))
    counts = {"train": player.trains, "card": player.cards, "ticket": player.tickets}
    for line, (noun, count) in enumerate(counts.items()):
        y = top + 22 + 32 * line
        write(canvas, (numbers, y), str(count), 28, ink, "right")
        write(canvas, (numbers + 7, y + 2), noun if count == 1 else f"{noun}s", 22, faint)


def draw_name(canvas: Image.Image, box: Box, plate: Nameplate) -> None:
    at = box.left + 54, box.top + NAME_BAND / 2 + 2
    write(canvas, at, plate.written, 35, PLAYERS[plate.color].symbol, room=box.width - 66)


def banded_plaque(
    player: str, size: tuple[int, int], ground: Color, rim: Color, rim_width: int
) -> Image.Image:
    """A plaque headed by a band in the player's colour, with their marker."""
    body, symbol = PLAYERS[player]
    pen = Pen.sized(*size, oversize=2)
    inner = pen.box.grown(-rim_width)
    pen.rectangle(pen.box, rim, 14)
    pen.rectangle(inner, ground, 14 - rim_width)
    pen.rectangle((*inner[:3], NAME_BAND), body, 14 - rim_width)
    pen.rectangle((inner.left, NAME_BAND / 2, inner.right, NAME_BAND), body)
    image = Image.new("RGB", size, CLOTH)
    pen.onto(image)
    stamp(image, player_marker(player, 28, symbol), (30, NAME_BAND / 2 + 2))
    return image


@lru_cache(maxsize=48)
def _plate(player: str, size: tuple[int, int], lit: bool) -> Image.Image:
    if lit:
        return banded_plaque(player, size, PAPER, BRASS, 6)
    return banded_plaque(player, size, RAISED_CLOTH, blend(RAISED_CLOTH, PAPER, 0.2), 2)


def draw_chip(canvas: Image.Image, box: Box, plate: Nameplate, player: Player, lit: bool) -> None:
    """A plate cut down to one line: name, score and trains."""
    canvas.paste(_chip(plate.color, box.size, lit), box)
    ink, y = INK if lit else PAPER, box.centre[1]
    write(canvas, (box.left + 62, y), plate.written, 27, ink, room=box.width - 214)
    write(canvas, (box.right - 92, y), str(player.score), 30, ink, "right", room=54)
    write(canvas, (box.right - 46, y), str(player.trains), 24, ink)


@lru_cache(maxsize=48)
def _chip(player: str, size: tuple[int, int], lit: bool) -> Image.Image:
    body, symbol = PLAYERS[player]
    width, height = size
    chip = plaque(
        size, PAPER if lit else RAISED_CLOTH, BRASS if lit else blend(RAISED_CLOTH, PAPER, 0.2)
    ).copy()
    pen = Pen.sized(52, height)
    pen.rectangle((3, 3, 52, height - 3), body, 7)
    pen.onto(chip)
    stamp(chip, player_marker(player, 26, symbol), (27.5, height / 2))
    stamp(chip, icon("trains", 24, SEPIA if lit else BRASS), (width - 64, height / 2))
    return chip


@lru_cache(maxsize=48)
def plaque(size: tuple[int, int], ground: Color, rim: Color) -> Image.Image:
    pen = Pen.sized(*size, oversize=3)
    pen.rectangle(pen.box, rim, 10)
    pen.rectangle(pen.box.grown(-2), ground, 8)
    image = Image.new("RGB", size, CLOTH)
    pen.onto(image)
    return image


def draw_row(canvas: Image.Image, places: Sequence[Box], view: PublicView) -> None:
    for box, card in zip(places, view.row, strict=True):
        canvas.paste(card_face(card, box.size), box)


def draw_piles(canvas: Image.Image, places: Sequence[Point], view: PublicView) -> None:
    """The sizes of the deck, the discards and the ticket deck, each starting at one of `places`."""
    sizes = {"Deck": view.deck_size, "Discards": sum(view.discards), "Tickets": view.ticket_deck_size}
    for (x, y), (name, size) in zip(places, sizes.items(), strict=True):
        x += write(canvas, (x, y), name, 25, ON_CLOTH)
        write(canvas, (x + 9, y), str(size), 28, PAPER)


def draw_banner(canvas: Image.Image, box: Box, words: str) -> None:
    canvas.paste(plaque(box.size, CRIMSON, BRASS), box)
    write(canvas, box.centre, words.upper(), round(box.height * 0.62), PAPER, "centre", room=box.width - 24)


def draw_heading(canvas: Image.Image, box: Box, words: str) -> None:
    """A title with a rule that runs on to the end of its box."""
    y = box.centre[1]
    end = box.left + write(canvas, (box.left, y), words, 25, BRASS)
    canvas.paste(blend(CLOTH, BRASS, 0.4), (end + 14, y, box.right, y + 2))
