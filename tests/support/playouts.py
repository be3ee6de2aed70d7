"""Plays seeded games of random legal actions, on any board and deck."""

from collections import defaultdict
from functools import cache
from itertools import islice
from random import Random

from engine import actions
from engine.boards.catalog import board_names, load_board
from engine.legal import legal_actions
from engine.setup import Variant
from tests.support.positions import dealt

DECKS = [(board, deck) for board in board_names() for deck in load_board(board).decks]
GAMES = [(board, deck, ()) for board, deck in DECKS] + [
    (board, None, (variant.value,))
    for board in board_names()
    for variant in Variant
    if variant.fits(load_board(board))
]
"""Board, deck and variants: every deck plain, and each variant on every board that it fits."""

# Choosing evenly among actions would drown everything else in the thousands of ways to pay.
_WEIGHTS = {
    actions.DrawCard: 8,
    actions.Claim: 8,
    actions.PaySurcharge: 3,
    actions.DrawTickets: 0.5,
    actions.PlaceDepot: 0.5,
}


def random_action(view, chance):
    by_kind = defaultdict(list)
    for action in islice(legal_actions(view), 200):
        by_kind[type(action)].append(action)
    [kind] = chance.choices(list(by_kind), [_WEIGHTS.get(kind, 1) for kind in by_kind])
    return chance.choice(by_kind[kind])


def play_out(game, seed):
    """Play `game` to its end, yielding the state before the first action and after each."""
    chance = Random(seed)
    yield game.state
    while not game.public.finished:
        seat = chance.choice(game.public.waiting_on)
        game.act(random_action(game.view(seat), chance), seat)
        yield game.state


@cache
def whole_game(board, deck=None, players=2, seed=1, house_rules=(), variants=()):
    """Every state of one game, and all its events."""
    game = dealt(board, deck, players=players, seed=seed, house_rules=house_rules, variants=variants)
    return tuple(play_out(game, seed)), tuple(game.events)
