"""Train cards, and bundles of them counted by kind."""

from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from operator import add, sub


class Card(IntEnum):
    """A kind of train card. The values are stored in saved games and button ids, so they never change."""

    PINK = 0
    WHITE = 1
    BLUE = 2
    YELLOW = 3
    ORANGE = 4
    BLACK = 5
    RED = 6
    GREEN = 7
    LOCOMOTIVE = 8

    @property
    def word(self) -> str:
        return self.name.lower()


Cards = tuple[int, ...]
"""A hand, a payment or the discards: how many of each `Card`, indexed by it."""

LOCOMOTIVE = Card.LOCOMOTIVE
KINDS = tuple(Card)
COLORS = KINDS[:LOCOMOTIVE]
CARD_BY_WORD = {card.word: card for card in KINDS}
GRAY = "gray"
NO_CARDS: Cards = (0,) * len(KINDS)
ALL_CARDS: Cards = (12,) * len(COLORS) + (14,)
PLAYER_COLORS = ("blue", "red", "green", "yellow", "black")


def count(cards: Iterable[Card]) -> Cards:
    counts = [0] * len(KINDS)
    for card in cards:
        counts[card] += 1
    return tuple(counts)


def spread(cards: Cards) -> list[Card]:
    """The cards one by one."""
    return [card for card in KINDS for _ in range(cards[card])]


@lru_cache(maxsize=4096)
def bundle(color: Card, colored: int, locomotives: int = 0) -> Cards:
    counts = [0] * len(KINDS)
    counts[color] = colored
    counts[LOCOMOTIVE] += locomotives
    return tuple(counts)


def plus(cards: Cards, more: Cards) -> Cards:
    return tuple(map(add, cards, more))


def minus(cards: Cards, fewer: Cards) -> Cards:
    return tuple(map(sub, cards, fewer))


def lacking(hand: Cards, wanted: Cards) -> Cards:
    """The part of `wanted` that `hand` does not hold."""
    return tuple(max(0, want - held) for held, want in zip(hand, wanted, strict=True))
