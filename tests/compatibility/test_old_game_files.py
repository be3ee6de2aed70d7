"""The game files that each release wrote still read, with their events, and score the same."""

import json

import pytest

from engine.boards.catalog import use_own_boards
from engine.gamefile.reader import read_game_file
from engine.gamefile.writer import result_json
from tests.compatibility.releases import HERE

FILES = sorted(HERE.glob("games/*/*.json"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_an_old_game_file_scores_the_same(path):
    use_own_boards(HERE / path.parent.name)
    game, then = read_game_file(path.read_bytes()), json.loads(path.read_bytes())["result"]
    assert game.events
    assert game.events_fault is None
    now = result_json(game.result())
    assert now["winners"] == then["winners"]
    for read, written in zip(now["players"], then["players"], strict=True):
        assert {key: read[key] for key in written} == written
