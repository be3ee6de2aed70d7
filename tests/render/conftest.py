"""Games shared by the picture tests."""

from functools import cache

import pytest

from scripts.baking.sample_game import sample_game


@pytest.fixture(scope="session")
def game_on():
    """A whole seeded game on a board, with as many players as it seats."""
    return cache(lambda board: sample_game(board.key, board.rules.max_players, seed=3))
