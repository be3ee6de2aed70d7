"""Brings rules of thumb that were made for a full-size game down to a short one."""

from math import sqrt

from engine.boards.board import Board
from engine.cards import ALL_CARDS
from engine.setup import FULL_SIZE_TRAINS
from engine.views import PublicView

_SHORT_SUPPLY = 25
_LOW_PILE = 25
"""Of the usual deck."""


def is_short(board: Board) -> bool:
    return board.rules.trains < _SHORT_SUPPLY


def scaled_hand(board: Board, cards: float) -> float:
    return cards * min(1.0, board.rules.trains / FULL_SIZE_TRAINS)


def scaled_length(board: Board, trains: float) -> float:
    """Lengths shrink more slowly than the supply of trains does."""
    return trains * min(1.0, sqrt(board.rules.trains / FULL_SIZE_TRAINS))


def pile_shortage(public: PublicView) -> float:
    """By how many cards the deck and discards are too few for everyone to draw in comfort."""
    low = _LOW_PILE * sum(public.board.train_cards) / sum(ALL_CARDS)
    return max(0.0, low - public.deck_size - sum(public.discards))
