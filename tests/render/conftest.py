"""Games and a record of lettering, shared by the picture tests."""

from functools import cache

import pytest

from render.drawing import lettering
from render.map import inscriptions
from scripts.baking.sample_game import sample_game


@pytest.fixture(scope="session")
def game_on():
    """A whole seeded game on a board, with as many players as it seats."""
    return cache(lambda board: sample_game(board.key, board.rules.max_players, seed=3))


@pytest.fixture
def lettered(monkeypatch):
    """Every text that is written on a picture during the test."""
    texts, inked = [], lettering._inked

    def record(text, *style):
        texts.append(text)
        return inked(text, *style)

    def record_inscription(inscription, words):
        texts.append(words)
        return mask(inscription, words)

    mask = inscriptions.inscription_mask
    monkeypatch.setattr(lettering, "_inked", record)
    monkeypatch.setattr(inscriptions, "inscription_mask", record_inscription)
    return texts
