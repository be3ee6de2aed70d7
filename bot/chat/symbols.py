"""The symbol of each card colour: an application emoji once uploaded, plain Unicode otherwise."""

from engine.cards import Card
from render import CARD_SYMBOLS


class Symbols:
    def __init__(self) -> None:
        self.emojis: dict[Card | None, str] = {}

    def of(self, card: Card | None) -> str:
        return self.emojis.get(card) or CARD_SYMBOLS[card]
