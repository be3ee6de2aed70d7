"""The faces of train cards."""

from functools import lru_cache
from io import BytesIO

from PIL import Image

from engine.cards import LOCOMOTIVE, Card
from engine.words.language import ENGLISH, Language, capital
from engine.words.terms import card_name
from render.drawing.lettering import write
from render.drawing.palette import CARDS, CLOTH, INK, PAPER, RAISED_CLOTH, blend
from render.drawing.pen import Pen, stamp
from render.drawing.symbols import card_symbol

_EMOJI_SIZE = 128


@lru_cache(maxsize=96)
def card_face(card: Card | None, size: tuple[int, int], language: Language = ENGLISH) -> Image.Image:
    """A card lying on the cloth, upright or on its side. None is an empty slot."""
    if card is None:
        return empty_slot(size)
    face = _on_cloth(card, size)
    width, height = size
    ink = CARDS[card].symbol
    if width > height:
        stamp(face, emblem(card, min(height * 0.52, 70)), (width * 0.22, height / 2))
        write(
            face,
            (width * 0.67, height / 2),
            capital(card_name(language, card)),
            36,
            ink,
            "centre",
            room=round(width * 0.53),
        )
    else:
        stamp(face, emblem(card, width * 0.54), (width / 2, height * 0.41))
        write(
            face,
            (width / 2, height * 0.79),
            _short_name(language, card),
            width // 5,
            ink,
            "centre",
            room=width - 26,
        )
    return face


@lru_cache(maxsize=16)
def card_emoji(card: Card | None) -> bytes:
    """The card's symbol on its colour, as a PNG. None is gray, which any colour pays for."""
    body, ink = CARDS[card]
    pen = Pen.sized(_EMOJI_SIZE, _EMOJI_SIZE)
    # The rim keeps the black card visible on Discord's dark theme, and the white one on its light theme.
    pen.rectangle(pen.box, blend(body, PAPER if card is Card.BLACK else INK, 0.55), 26)
    pen.rectangle(pen.box.grown(-6), body, 20)
    emoji = pen.finish()
    stamp(emoji, card_symbol(card, 104 if card is LOCOMOTIVE else 84, ink), pen.box.centre)
    buffer = BytesIO()
    emoji.save(buffer, "PNG")
    return buffer.getvalue()


def _short_name(language: Language, card: Card) -> str:
    # Translators: "locomotive", on a narrow card in a picture. At most 6 characters.
    return language.say("Loco") if card is LOCOMOTIVE else capital(card_name(language, card))


def emblem(card: Card, size: float) -> Image.Image:
    return card_symbol(card, round(size * (1.36 if card is LOCOMOTIVE else 1)), CARDS[card].symbol)


def card_blank(card: Card, size: tuple[int, int]) -> Image.Image:
    body, ink = CARDS[card]
    pen = Pen.sized(*size, oversize=3)
    for trim, color in ((0, CLOTH), (1, PAPER), (4, body), (8, blend(body, ink, 0.45)), (9, body)):
        pen.rectangle(pen.box.grown(-trim), color, 12 - trim)
    return pen.finish()


def _on_cloth(card: Card, size: tuple[int, int]) -> Image.Image:
    face = Image.new("RGB", size, CLOTH)
    stamp(face, card_blank(card, size), (size[0] / 2, size[1] / 2))
    return face


def empty_slot(size: tuple[int, int]) -> Image.Image:
    slot = Image.new("RGB", size, CLOTH)
    pen = Pen.sized(*size, oversize=3)
    pen.rectangle(pen.box, blend(RAISED_CLOTH, PAPER, 0.08), 12)
    pen.rectangle(pen.box.grown(-2), CLOTH, 10)
    pen.onto(slot)
    return slot
