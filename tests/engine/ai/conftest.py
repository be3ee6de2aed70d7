"""Keeps `hard` quick: it takes the same steps on less work."""

import pytest

from engine.ai.players import lookahead, playouts


@pytest.fixture(autouse=True)
def _little_work(monkeypatch):
    monkeypatch.setattr(playouts, "WORK", 30)
    monkeypatch.setattr(lookahead, "WORK", 30)
