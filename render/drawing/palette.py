"""Every colour in the pictures."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.cards import Card

Color = tuple[int, int, int]

INK = (43, 33, 27)
SEPIA = (96, 72, 52)
PAPER = (247, 238, 214)
WHITE = (255, 253, 246)
CRIMSON = (150, 36, 32)
BRASS = (222, 178, 92)
BALLAST = (232, 223, 200)

# The legend beside the map is bound in green cloth.
CLOTH = (27, 44, 41)
RAISED_CLOTH = (42, 64, 59)
ON_CLOTH = (203, 204, 180)

# Marks on the map take colours that no player has.
LAST_MOVE = (214, 16, 124)
PLAN = (122, 40, 170)
DONE = (22, 118, 84)
CUT_OFF = (190, 34, 34)
OFFERS = (
    (176, 22, 100),
    (10, 84, 140),
    (186, 80, 0),
    (20, 96, 56),
    (44, 40, 48),
    (98, 64, 200),
    (116, 72, 30),
)

ATTRACTION = (255, 196, 60)
# Light, to carry a dark number.
DISTRICTS = (
    (96, 214, 226),
    (255, 150, 128),
    (196, 160, 255),
    (255, 214, 84),
    (160, 220, 104),
    (255, 170, 220),
)


class Livery(NamedTuple):
    """A colour, and the one for a symbol on it."""

    body: Color
    symbol: Color


CARDS: Mapping[Card | None, Livery] = {
    Card.PINK: Livery((238, 140, 190), (94, 14, 60)),
    Card.WHITE: Livery(WHITE, INK),
    Card.BLUE: Livery((52, 128, 210), WHITE),
    Card.YELLOW: Livery((250, 218, 66), (74, 52, 6)),
    Card.ORANGE: Livery((240, 140, 44), (70, 30, 4)),
    Card.BLACK: Livery((48, 46, 50), WHITE),
    Card.RED: Livery((204, 50, 44), WHITE),
    Card.GREEN: Livery((58, 146, 76), WHITE),
    Card.LOCOMOTIVE: Livery((92, 52, 134), (255, 226, 140)),
    None: Livery((176, 170, 158), INK),
}

# Free track is a pale wash with a dark symbol, so that the trains are the strongest thing on the map.
SPACES: Mapping[Card | None, Livery] = {
    Card.PINK: Livery((246, 184, 218), (122, 24, 84)),
    Card.WHITE: Livery(WHITE, INK),
    Card.BLUE: Livery((138, 188, 238), (14, 54, 122)),
    Card.YELLOW: Livery((252, 232, 116), (92, 66, 4)),
    Card.ORANGE: Livery((250, 180, 96), (110, 48, 4)),
    Card.BLACK: Livery((104, 100, 102), WHITE),
    Card.RED: Livery((236, 122, 110), (104, 8, 10)),
    Card.GREEN: Livery((146, 202, 128), (14, 76, 30)),
    None: Livery((204, 197, 182), INK),
}

PLAYERS: Mapping[str, Livery] = {
    "blue": Livery((22, 82, 204), WHITE),
    "red": Livery((212, 36, 24), WHITE),
    "green": Livery((0, 136, 108), WHITE),
    "yellow": Livery((255, 204, 0), INK),
    "black": Livery((26, 24, 28), WHITE),
}


def blend(base: Color, other: Color, share: float) -> Color:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return red, green, blue
