"""Brings rules of thumb that were made for a full-size game down to a short one."""

from math import sqrt

from engine.boards.board import Board
from engine.cards import ALL_CARDS
from engine.views import PublicView

_FULL_SUPPLY = 40
_LOW_PILE = 25
"""Of the usual deck."""


def scaled_hand(board: Board, cards: float) -> float:
    return cards * min(1.0, board.rules.trains / _FULL_SUPPLY)


def scaled_length(board: Board, trains: float) -> float:
    """Lengths shrink more slowly than the supply of trains does."""
    return trains * min(1.0, sqrt(board.rules.trains / _FULL_SUPPLY))


def pile_shortage(public: PublicView) -> float:
    """By how many cards the deck and discards are too few for everyone to draw in comfort."""
    low = _LOW_PILE * sum(public.board.train_cards) / sum(ALL_CARDS)
    return max(0.0, low - public.deck_size - sum(public.discards))
