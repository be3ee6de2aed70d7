"""Public functions of earlier releases that no picture uses now. Only data/moved.toml leads here."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from engine.cards import PLAYER_COLORS, Card
from engine.events import Event
from engine.scoring.progress import Progress
from engine.views import Player
from engine.words.language import ENGLISH
from render.drawing.cards import card_blank, emblem, empty_slot
from render.drawing.geometry import Box
from render.drawing.lettering import write
from render.drawing.palette import (
    BRASS,
    CARDS,
    CLOTH,
    CUT_OFF,
    DONE,
    INK,
    PAPER,
    PLAN,
    PLAYERS,
    RAISED_CLOTH,
    SEPIA,
    WHITE,
    Color,
    blend,
)
from render.drawing.pen import Pen, stamp
from render.drawing.symbols import card_symbol, icon, player_marker
from render.map.tickets import held_pin, offer_color, offer_pin
from render.nameplate import Nameplate
from render.pictures.captions import move_caption
from render.pictures.legend import plaque
from render.pictures.results import ticket_title
from render.pictures.seat import standing

SLIP_HEIGHT = 76


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if abs(number) == 1 else 's'}"


def last_move(recent: Sequence[Event]) -> tuple[int, str] | None:
    move = move_caption(ENGLISH, recent, ["" for _ in PLAYER_COLORS])
    return (move[0], move[1].strip()) if move else None


def draw_held_slip(canvas: Image.Image, box: Box, index: int, progress: Progress) -> None:
    color = {"done": DONE, "open": PLAN, "cut off": CUT_OFF}[progress.status]
    ground = PAPER if progress.status == "open" else blend(PAPER, color, 0.2)
    points = str(progress.ticket.points) if progress.status == "open" else f"{progress.points:+}"
    pin = held_pin(index, progress, min(box.height - 6, 50))
    _draw_slip(canvas, box, progress, pin, points.replace("-", "−"), ground, color)


def draw_offered_slip(canvas: Image.Image, box: Box, index: int, progress: Progress) -> None:
    points = progress.points if progress.status == "done" else progress.ticket.points
    pin = offer_pin(index, min(box.height - 6, 56))
    _draw_slip(canvas, box, progress, pin, str(points), WHITE, offer_color(index))


def _draw_slip(
    canvas: Image.Image,
    box: Box,
    progress: Progress,
    pin: Image.Image,
    points: str,
    ground: Color,
    color: Color,
) -> None:
    canvas.paste(plaque(box.size, ground, BRASS), box)
    y, left, room = box.centre[1], box.left + 72, box.width - 150
    stamp(canvas, pin, (box.left + 36, y))
    write(canvas, (box.right - 12, y), points, min(38, box.height - 8), INK, "right", room=60)
    if box.height < 58:
        write(canvas, (left, y), ticket_title(progress.ticket), 26, INK, room=room)
        return
    write(canvas, (left, y - box.height * 0.2), ticket_title(progress.ticket), 28, INK, room=room)
    note = standing(progress).capitalize() + (" · long" if progress.ticket.long and ground == WHITE else "")
    write(canvas, (left, y + box.height * 0.23), note, 22, blend(color, SEPIA, 0.3))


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


@lru_cache(maxsize=96)
def card_pile(card: Card, depth: int, size: tuple[int, int]) -> Image.Image:
    """Up to three cards of a kind, fanned a little, with the lower half left for their number."""
    width, height = size
    if not depth:
        pile = Image.new("RGB", size, CLOTH)
        pile.paste(empty_slot((width - 10, height - 10)), (0, 10))
        stamp(
            pile,
            card_symbol(card, round(width * 0.4), blend(RAISED_CLOTH, PAPER, 0.16)),
            (width / 2 - 5, height / 2 + 5),
        )
        return pile
    pile = Image.new("RGBA", size, CLOTH)
    top = card_blank(card, (width - 10, height - 10))
    for under in reversed(range(depth)):
        pile.alpha_composite(top, (5 * under, 10 - 5 * under))
    pile = pile.convert("RGB")
    stamp(pile, emblem(card, min(width * 0.46, height * 0.34)), (width / 2 - 5, height * 0.35))
    return pile


def draw_pile(canvas: Image.Image, box: Box, card: Card, count: int) -> None:
    canvas.paste(card_pile(card, min(count, 3), box.size), box)
    if count:
        at = box.centre[0] - 5, box.top + box.height * 0.73
        write(canvas, at, str(count), round(box.height * 0.34), CARDS[card].symbol, "centre")
