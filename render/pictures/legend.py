"""The parts of the legend beside the map: players' plates, the row and the caption."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from engine.views import Player, PublicView
from engine.words import terms
from engine.words.language import ENGLISH, Language, mark_as
from render.drawing.cards import card_face
from render.drawing.geometry import Box, Point
from render.drawing.lettering import text_width, write, write_in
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
from render.nameplate import Nameplate, write_name

MARGIN = 22
GAP = 12
PLATE_HEIGHT = 172
NAME_BAND = 60


def draw_plate(
    canvas: Image.Image,
    box: Box,
    plate: Nameplate,
    player: Player,
    score: int,
    stations: int,
    lit: bool,
    language: Language = ENGLISH,
    *,
    cards: bool = True,
    piece: str = "train",
) -> None:
    """A player's name, score and counts. The plate of whoever is to play is lit."""
    canvas.paste(_plate(plate.color, box.size, lit), box)
    draw_name(canvas, box, plate, language)
    ink, faint = (INK, SEPIA) if lit else (PAPER, ON_CLOTH)
    top = box.top + NAME_BAND
    numbers = box.left + min(box.width - 106, box.width // 2 + 48)
    room = numbers - box.left - 50
    x = box.left + 12 + room / 2
    write(canvas, (x, top + (41 if stations else 54)), str(score), 60, ink, "centre", room=room)
    for index in range(stations):
        unbuilt = index < stations - len(player.stations)
        color = (SEPIA if lit else BRASS) if unbuilt else blend(PAPER if lit else RAISED_CLOTH, faint, 0.2)
        stamp(canvas, icon("stations", 22, color), (x + 28 * (index - (stations - 1) / 2), top + 88))
    counts = [(player.trains, terms.trains(language, player.trains, piece))]
    if cards:
        counts.append((player.cards, terms.cards(language, player.cards)))
    # Translators: beside a player's score, where about 8 letters fit. Abbreviate a longer word.
    tickets = language.say_plural(mark_as("in a picture", "{n} ticket"), "{n} tickets", player.tickets)
    counts.append((player.tickets, tickets))
    for line, (count, phrase) in enumerate(counts):
        y = top + 54 + 32 * (line - (len(counts) - 1) / 2)
        # The numbers stand in a column, wherever a language puts them in the phrase.
        write(canvas, (numbers, y), str(count), 28, ink, "right")
        noun = phrase.replace(str(count), "", 1).strip()
        write(canvas, (numbers + 7, y + 2), noun, 22, faint, room=box.right - numbers - 13)


def draw_name(canvas: Image.Image, box: Box, plate: Nameplate, language: Language = ENGLISH) -> None:
    at = box.left + 54, box.top + NAME_BAND / 2 + 2
    write_name(canvas, at, plate.written_in(language), 35, PLAYERS[plate.color].symbol, box.width - 66)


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


@lru_cache(maxsize=48)
def plaque(size: tuple[int, int], ground: Color, rim: Color) -> Image.Image:
    pen = Pen.sized(*size, oversize=3)
    pen.rectangle(pen.box, rim, 10)
    pen.rectangle(pen.box.grown(-2), ground, 8)
    image = Image.new("RGB", size, CLOTH)
    pen.onto(image)
    return image


def draw_row(
    canvas: Image.Image, slots: Sequence[Box], view: PublicView, language: Language = ENGLISH
) -> None:
    for box, card in zip(slots, view.row, strict=True):
        canvas.paste(card_face(card, box.size, language), box)


def draw_piles(
    canvas: Image.Image, starts: Sequence[Point], view: PublicView, language: Language = ENGLISH
) -> None:
    """The sizes of the deck, the discards and the ticket deck, each written from one of `starts`."""
    sizes = (
        # Translators: in a picture, before the number of train cards left to draw. At most 9 characters.
        (language.say("Deck"), view.deck_size, 100),
        # Translators: in a picture, before the number of discarded cards. At most 12 characters.
        (language.say("Discards"), sum(view.discards), 140),
        # Translators: before the number of tickets left to draw. At most 10 characters.
        (language.say(mark_as("in a picture", "Tickets")), view.ticket_deck_size, 108),
    )
    for (x, y), (label, size, room) in zip(starts, sizes, strict=True):
        x += write(canvas, (x, y), label, 25, ON_CLOTH, room=room)
        write(canvas, (x + 9, y), str(size), 28, PAPER)


def draw_banner(canvas: Image.Image, box: Box, words: str) -> None:
    canvas.paste(plaque(box.size, CRIMSON, BRASS), box)
    inside = Box(box.left + 12, box.top + 4, box.right - 12, box.bottom - 4)
    write_in(canvas, inside, words.upper(), _banner_size(box), PAPER, "centre")


def widened_banner(box: Box, words: str) -> Box:
    """Stretched to the left if the words would otherwise shrink by more than a quarter."""
    needed = round(text_width(words.upper(), _banner_size(box)) * 0.75) + 24
    return box._replace(left=box.right - min(max(box.width, needed), box.width * 3 // 2))


def _banner_size(box: Box) -> int:
    return round(box.height * 0.62)


def draw_heading(canvas: Image.Image, box: Box, words: str) -> None:
    """A title with a rule that runs on to the end of its box."""
    y = box.centre[1]
    end = box.left + write(canvas, (box.left, y), words, 25, BRASS, room=box.width - 14)
    canvas.paste(blend(CLOTH, BRASS, 0.4), (end + 14, y, box.right, y + 2))
