"""Games to review, each played once for all tests."""

from functools import cache

from bot.cli.tools.match import play
from engine.ai.review import making
from engine.setup import make_setup

HASTY = 0.02


@cache
def played(board="usa", players=("easy", "rush"), seed=1, variants=()):
    return play(make_setup(board, variants=variants), players, seed, 0)[1]


@cache
def reviewed(board="usa", players=("easy", "rush"), seat=0):
    return making.review(played(board, players), seat, HASTY)
