"""The game's own nouns: cards, colours, and counts of things."""

from engine.cards import KINDS, Card, Cards
from engine.words.language import Language, mark, mark_as, mark_plural

PLACE = "a place"
"""The context of the names of cities and countries."""

_CARD_NAMES = {
    # Translators: A train card, named by its colour alone: "took pink and white", "Take pink".
    Card.PINK: mark_as("a card", "pink"),
    Card.WHITE: mark_as("a card", "white"),
    Card.BLUE: mark_as("a card", "blue"),
    Card.YELLOW: mark_as("a card", "yellow"),
    Card.ORANGE: mark_as("a card", "orange"),
    Card.BLACK: mark_as("a card", "black"),
    Card.RED: mark_as("a card", "red"),
    Card.GREEN: mark_as("a card", "green"),
    Card.LOCOMOTIVE: mark_as("a card", "locomotive"),
}
_ROUTE_COLORS = {
    # Translators: After a route's name: "Paris–Wien (pink)".
    Card.PINK: mark_as("a route", "pink"),
    Card.WHITE: mark_as("a route", "white"),
    Card.BLUE: mark_as("a route", "blue"),
    Card.YELLOW: mark_as("a route", "yellow"),
    Card.ORANGE: mark_as("a route", "orange"),
    Card.BLACK: mark_as("a route", "black"),
    Card.RED: mark_as("a route", "red"),
    Card.GREEN: mark_as("a route", "green"),
    None: mark_as("a route", "gray"),
}
_PLAYER_COLORS = {
    # Translators: A player's colour, standing alone: "Alice (red)", "Colour: red".
    "blue": mark_as("a player", "blue"),
    "red": mark_as("a player", "red"),
    "green": mark_as("a player", "green"),
    "yellow": mark_as("a player", "yellow"),
    "black": mark_as("a player", "black"),
}
_PIECE_NAMES = {"train": mark("trains"), "taxi": mark("taxis"), "bus": mark("buses")}
_AMOUNTS = {
    # Translators: Train cards, as briefly as can be: "Pay 3 pink + 1 locomotive".
    Card.PINK: mark_plural("{n} pink", "{n} pink"),
    Card.WHITE: mark_plural("{n} white", "{n} white"),
    Card.BLUE: mark_plural("{n} blue", "{n} blue"),
    Card.YELLOW: mark_plural("{n} yellow", "{n} yellow"),
    Card.ORANGE: mark_plural("{n} orange", "{n} orange"),
    Card.BLACK: mark_plural("{n} black", "{n} black"),
    Card.RED: mark_plural("{n} red", "{n} red"),
    Card.GREEN: mark_plural("{n} green", "{n} green"),
    Card.LOCOMOTIVE: mark_plural("{n} locomotive", "{n} locomotives"),
}
_COLORED_CARDS = {
    Card.PINK: mark_plural("{n} pink card", "{n} pink cards"),
    Card.WHITE: mark_plural("{n} white card", "{n} white cards"),
    Card.BLUE: mark_plural("{n} blue card", "{n} blue cards"),
    Card.YELLOW: mark_plural("{n} yellow card", "{n} yellow cards"),
    Card.ORANGE: mark_plural("{n} orange card", "{n} orange cards"),
    Card.BLACK: mark_plural("{n} black card", "{n} black cards"),
    Card.RED: mark_plural("{n} red card", "{n} red cards"),
    Card.GREEN: mark_plural("{n} green card", "{n} green cards"),
}


def card_name(language: Language, card: Card | None) -> str:
    """None stands for the cards that a gray route takes."""
    return route_color(language, None) if card is None else language.say(_CARD_NAMES[card])


def route_color(language: Language, color: Card | None) -> str:
    """None is gray."""
    return language.say(_ROUTE_COLORS[color])


def place_name(language: Language, place: str) -> str:
    """`Vienne` for Wien, as someone might type it. Screens and maps show the name printed on the board."""
    return language.say(mark_as(PLACE, place))


def player_color(language: Language, color: str) -> str:
    """One of `PLAYER_COLORS`."""
    return language.say(_PLAYER_COLORS[color])


def amount(language: Language, card: Card, n: int) -> str:
    """`3 red`, `2 locomotives`."""
    return language.say_plural(*_AMOUNTS[card], n)


def colored_cards(language: Language, color: Card, n: int) -> str:
    """`3 red cards`."""
    return language.say_plural(*_COLORED_CARDS[color], n)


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


def more_trains(language: Language, n: int, piece: str) -> str:
    if piece == "taxi":
        return language.say_plural("{n} more taxi", "{n} more taxis", n)
    if piece == "bus":
        return language.say_plural("{n} more bus", "{n} more buses", n)
    return language.say_plural("{n} more train", "{n} more trains", n)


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
