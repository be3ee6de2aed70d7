"""The matches against a release."""

import subprocess

import pytest

from engine.setup import make_setup
from scripts import duel


def test_the_releases_players_answer_from_history_and_each_deal_is_played_from_both_seats():
    if subprocess.run(["git", "cat-file", "-e", duel.RELEASE], cwd=duel.ROOT, check=False).returncode:
        pytest.skip("this checkout has no history")
    tally = duel.Tally()
    with duel.checked_out(duel.RELEASE) as old:
        for number in range(2):
            duel.play(make_setup("europe"), ["old-hoarder", "old-hoarder"], 1, number, old, tally)
    assert sum(tally.wins) == 1
    assert tally.margins[0] == -tally.margins[1] != 0
    assert str(tally).startswith("2 games, won 50.0% (9.5–90.5)")
