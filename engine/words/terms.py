"""The game's own nouns: cards, colours, and counts of things."""

from engine.cards import KINDS, LOCOMOTIVE, Card, Cards
from engine.words.language import Language, mark

_CARD_NAMES = {
    Card.PINK: mark("pink"),
    Card.WHITE: mark("white"),
    Card.BLUE: mark("blue"),
    Card.YELLOW: mark("yellow"),
    Card.ORANGE: mark("orange"),
    Card.BLACK: mark("black"),
    Card.RED: mark("red"),
    Card.GREEN: mark("green"),
    Card.LOCOMOTIVE: mark("locomotive"),
    None: mark("gray"),
}
_PIECE_NAMES = {"train": mark("trains"), "taxi": mark("taxis"), "bus": mark("buses")}


def card_name(language: Language, card: Card | None) -> str:
    """A card, or a route's colour, of which None is gray."""
    return language.say(_CARD_NAMES[card])


def player_color(language: Language, color: str) -> str:
    """One of `PLAYER_COLORS`, each of which is also a card's."""
    return card_name(language, Card[color.upper()])


def amount(language: Language, card: Card, n: int) -> str:
    """`3 red`, `2 locomotives`."""
    if card is LOCOMOTIVE:
        return language.say_plural("{n} locomotive", "{n} locomotives", n)
    return language.say("{n} {color}", n=n, color=card_name(language, card))


def amounts(language: Language, held: Cards) -> list[str]:
    return [amount(language, card, held[card]) for card in KINDS if held[card]]


def payment(language: Language, paid: Cards) -> str:
    """`3 red + 1 locomotive`."""
    return " + ".join(amounts(language, paid))


def points(language: Language, n: int) -> str:
    return language.say_plural("{n} point", "{n} points", n)


def trains(language: Language, n: int, piece: str = "train") -> str:
    """`5 trains`, or `5 taxis` where that is the board's `Rules.piece`."""
    if piece == "taxi":
        return language.say_plural("{n} taxi", "{n} taxis", n)
    if piece == "bus":
        return language.say_plural("{n} bus", "{n} buses", n)
    return language.say_plural("{n} train", "{n} trains", n)


def trains_name(language: Language, piece: str) -> str:
    """`taxis`, for a label. A sentence takes the counted `trains`, or does without."""
    return language.say(_PIECE_NAMES[piece])


def mountains(language: Language, n: int) -> str:
    return language.say_plural("{n} mountain", "{n} mountains", n)


def cards(language: Language, n: int) -> str:
    return language.say_plural("{n} card", "{n} cards", n)


def tickets(language: Language, n: int) -> str:
    return language.say_plural("{n} ticket", "{n} tickets", n)


def stations(language: Language, n: int) -> str:
    return language.say_plural("{n} station", "{n} stations", n)


def turns(language: Language, n: int) -> str:
    return language.say_plural("{n} turn", "{n} turns", n)
