"""Cards in words, each beside its symbol."""

from collections.abc import Iterable

from bot.chat.context import ScreenContext
from engine.cards import KINDS, Card, Cards
from engine.words import terms


def card_words(context: ScreenContext, card: Card) -> str:
    return f"{context.symbols.of(card)}\N{NO-BREAK SPACE}{terms.card_name(context.language, card)}"


def row_words(context: ScreenContext, cards: Iterable[Card | None]) -> str:
    shown = [card_words(context, card) for card in cards if card is not None]
    # Translators: A place in the face-up row that has no card.
    return " · ".join(shown) or context.say("empty")


def row_line(context: ScreenContext) -> str:
    return context.say("**Face up** {cards}", cards=row_words(context, context.public.row))


def bundle_words(context: ScreenContext, cards: Cards, separator: str = " + ") -> str:
    return separator.join(
        f"{context.symbols.of(card)}\N{NO-BREAK SPACE}{terms.amount(context.language, card, cards[card])}"
        for card in KINDS
        if cards[card]
    )
