"""The three cards turned up for a tunnel, and what they add to its price."""

import math
from functools import lru_cache

from PIL import Image

from engine.cards import COLORS, LOCOMOTIVE, Card
from engine.events import TunnelTried
from engine.words import terms
from engine.words.language import ENGLISH, Language
from render.drawing.cards import card_face
from render.drawing.geometry import Box, Point
from render.drawing.lettering import write
from render.drawing.palette import BRASS, CLOTH, CUT_OFF, INK, PAPER, SEPIA, blend
from render.drawing.pen import Pen, stamp
from render.encoding import Picture, still_picture
from render.map.tokens import lettered_pin, roundel
from render.nameplate import Nameplate, write_name

_SIZE = 1080, 620
_FLOOR = 512
_MOUTH = 340, 330
_CARD = 150, 214


def tunnel_picture(event: TunnelTried, plate: Nameplate, *, language: Language = ENGLISH) -> Picture:
    canvas = _portal().copy()
    middle = _SIZE[0] // 2
    write(canvas, (middle, 52), event.route.name, 50, INK, "centre", room=_SIZE[0] - 80)
    costly = _costly_cards(event)
    for index, card in enumerate(event.revealed):
        left = middle + round((index - len(event.revealed) / 2) * (_CARD[0] + 26)) + 13
        box = Box.sized(left, _FLOOR - _CARD[1] - 22, *_CARD)
        face = card_face(card, _CARD, language)
        canvas.paste(face if card in costly else Image.blend(face, Image.new("RGB", _CARD, CLOTH), 0.3), box)
        if card in costly:
            stamp(canvas, lettered_pin("+1", CUT_OFF, 72), (box.centre[0], box.top - 10))
    laid = terms.payment(language, event.laid)
    if event.surcharge:
        verdict = language.say_plural("{n} more card to pay", "{n} more cards to pay", event.surcharge)
    else:
        verdict = language.say("Nothing more to pay")
    y = (_FLOOR + _SIZE[1]) / 2 + 2
    stamp(canvas, roundel(plate.color, 60), (56, y))
    write_name(canvas, (100, y - 18), plate.written_in(language), 32, PAPER, 400)
    # Translators: the cards put down to try a tunnel.
    write(canvas, (100, y + 20), language.say("Laid: {cards}", cards=laid), 26, PAPER, room=400)
    write(canvas, (_SIZE[0] - 28, y), verdict, 48, BRASS, "right", room=530)
    revealed = ", ".join(terms.card_name(language, card) for card in event.revealed)
    alt = language.say(
        "{name} laid {laid} for the tunnel {route} and turned up {revealed}. {verdict}.",
        name=plate.spoken_in(language),
        laid=laid,
        route=event.route.name,
        revealed=revealed or language.say("no cards"),
        verdict=verdict,
    )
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
