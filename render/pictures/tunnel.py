"""The three cards turned up for a tunnel, and what they add to its price."""

import math
from functools import lru_cache

from PIL import Image

from engine.cards import COLORS, KINDS, LOCOMOTIVE, Card
from engine.events import TunnelTried
from render.drawing.cards import card_face
from render.drawing.geometry import Box, Point
from render.drawing.lettering import write
from render.drawing.palette import BRASS, CLOTH, CUT_OFF, INK, PAPER, SEPIA, blend
from render.drawing.pen import Pen, stamp
from render.encoding import Picture, still_picture
from render.map.tokens import lettered_pin, roundel
from render.nameplate import Nameplate
from render.pictures.captions import counted

_SIZE = 1080, 620
_FLOOR = 512
_MOUTH = 340, 330
_CARD = 150, 214


def tunnel_picture(event: TunnelTried, plate: Nameplate) -> Picture:
    canvas = _portal().copy()
    middle = _SIZE[0] // 2
    write(canvas, (middle, 52), event.route.name, 50, INK, "centre", room=_SIZE[0] - 80)
    costly = _costly_cards(event)
    for place, card in enumerate(event.revealed):
        left = middle + round((place - len(event.revealed) / 2) * (_CARD[0] + 26)) + 13
        box = Box.sized(left, _FLOOR - _CARD[1] - 22, *_CARD)
        face = card_face(card, _CARD)
        canvas.paste(face if card in costly else Image.blend(face, Image.new("RGB", _CARD, CLOTH), 0.3), box)
        if card in costly:
            stamp(canvas, lettered_pin("+1", CUT_OFF, 72), (box.centre[0], box.top - 10))
    laid = " + ".join(f"{count} {card.word}" for card, count in zip(KINDS, event.laid, strict=True) if count)
    verdict = f"{counted(event.surcharge, 'more card')} to pay" if event.surcharge else "Nothing more to pay"
    y = (_FLOOR + _SIZE[1]) / 2 + 2
    stamp(canvas, roundel(plate.color, 60), (56, y))
    write(canvas, (100, y - 18), plate.written, 32, PAPER, room=400)
    write(canvas, (100, y + 20), f"laid {laid}", 26, PAPER, room=400)
    write(canvas, (_SIZE[0] - 28, y), verdict, 48, BRASS, "right", room=530)
    revealed = ", ".join(card.word for card in event.revealed) or "no cards"
    alt = f"{plate.spoken} laid {laid} for the tunnel {event.route.name} and turned up {revealed}. {verdict}."
    return still_picture(canvas, "tunnel", alt)


def _costly_cards(event: TunnelTried) -> set[Card]:
    """A house rule can excuse locomotives, and the surcharge shows whether it did."""
    colors = {color for color in COLORS if event.laid[color]}
    by_color = sum(card in colors for card in event.revealed)
    return colors | {LOCOMOTIVE} if event.surcharge > by_color else colors


@lru_cache(maxsize=1)
def _portal() -> Image.Image:
    """A masonry arch in a wall of dressed stone."""
    width, height = _SIZE
    stone, mortar = (214, 196, 160), blend(SEPIA, PAPER, 0.35)

    def arch(share: float, beyond: float) -> Point:
        turn = math.pi * share
        return width / 2 - (_MOUTH[0] + beyond) * math.cos(turn), _FLOOR - (_MOUTH[1] + beyond) * abs(
            math.sin(turn)
        ) ** 0.8

    def stretch(first: float, last: float, beyond: float) -> list[Point]:
        return [arch(first + (last - first) * step / 48, beyond) for step in range(49)]

    pen = Pen.sized(width, height, oversize=2)
    pen.rectangle(pen.box, mortar)
    for course, top in enumerate(range(104, _FLOOR, 51)):
        for block, left in enumerate(range(-60 * (course % 2), width, 120)):
            shade = (course * 7 + block * 3) % 5 / 40
            pen.rectangle((left + 1, top + 1, left + 119, top + 50), blend(stone, SEPIA, shade), 3)
    pen.rectangle((0, 0, width, 104), INK)
    pen.rectangle((0, 0, width, 100), PAPER)
    pen.polygon(stretch(0, 1, 60), SEPIA)
    for block in range(21):
        first, last = (block + 0.03) / 21, (block + 0.97) / 21
        outer = stretch(first, last, 70 if block == 10 else 57)
        pen.polygon(
            outer + stretch(last, first, 0), BRASS if block == 10 else blend(PAPER, stone, block % 2 * 0.5)
        )
    pen.polygon(stretch(0, 1, 3), INK)
    pen.polygon(stretch(0, 1, -10), CLOTH)
    pen.rectangle((0, _FLOOR, width, height), BRASS)
    pen.rectangle((0, _FLOOR + 3, width, height), CLOTH)
    return pen.finish().convert("RGB")
