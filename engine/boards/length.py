"""About how many turns a game lasts, from the board's data alone, so that it holds for a host's own."""

from engine.boards.board import Board

_CARDS_A_DRAW = 2
_OTHER_TURNS = 1.15
"""For drawing tickets, and cards that are never spent."""


def typical_rounds(board: Board) -> float:
    """The turns that each player gets: those to draw a card for every train, and those to lay the trains."""
    routes = board.routes
    spaces, trains = sum(route.length for route in routes), sum(route.trains for route in routes)
    # Players favour long routes, so a claim is taken to be the route under a space picked at random.
    claim = sum(route.length**2 for route in routes) / spaces
    cards = board.rules.trains * spaces / trains
    return (cards / _CARDS_A_DRAW + cards / claim) * _OTHER_TURNS
