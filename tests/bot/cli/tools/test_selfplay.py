"""`ttr selfplay`."""

import json
import os

import pytest

from engine.gamefile.reader import read_game_file
from tests.support.terminal import ttr, ttr_refuses

MATCH = ("selfplay", "--board", "europe", "--players", "easy,random,hoarder", "--games", 3)


def results(*arguments):
    summary = json.loads(ttr(*arguments, "--json"))
    return summary["moves"], [(each["name"], each["wins"], each["mean_score"]) for each in summary["players"]]


def test_json_has_the_fields_of_the_contract():
    summary = json.loads(ttr(*MATCH, "--json"))
    assert list(summary) == ["games", "moves", "cpu_seconds", "players"]
    assert [list(each) for each in summary["players"]] == [
        ["name", "wins", "mean_score", "max_think_seconds"]
    ] * 3
    assert [each["name"] for each in summary["players"]] == ["easy", "random", "hoarder"]
    assert summary["games"] == sum(each["wins"] for each in summary["players"]) == 3
    assert summary["moves"] > 300


def test_a_seed_repeats_on_any_number_of_cores(monkeypatch):
    first = results(*MATCH, "--seed", 7)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0}, raising=False)
    assert results(*MATCH, "--seed", 7) == first != results(*MATCH, "--seed", 8)


def test_records_rotate_the_seats_and_add_up_to_the_summary(tmp_path):
    _, players = results(*MATCH, "--deck", "mega", "--records", tmp_path / "games")
    games = [read_game_file(path.read_bytes()) for path in sorted((tmp_path / "games").glob("*.json"))]
    assert [game.names[0] for game in games] == ["easy 1", "random 2", "hoarder 3"]
    assert {game.public.setup.deck_name for game in games} == {"mega"}
    totals = [game.result().players[game.names.index("easy 1")].total for game in games]
    assert players[0][2] == sum(totals) / 3


def test_a_variant_reaches_the_games_and_their_records(tmp_path):
    ttr("selfplay", "--variant", "depots", "--players", "random,random", "--games", 2, "--records", tmp_path)
    games = [read_game_file(path.read_bytes()) for path in tmp_path.glob("*.json")]
    assert [all(player.depots for player in game.public.players) for game in games] == [True, True]


def test_prints_a_table():
    lines = [line.split() for line in ttr("selfplay", "--players", "Easy, random", "--games", 2).splitlines()]
    assert [line[:3] for line in lines[1:3]] == [["easy", "2", "100.0%"], ["random", "0", "0.0%"]]
    assert lines[3][:2] == ["2", "games,"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--players", "easy,genius"), "unknown player 'genius'"),
        (("--players", "easy,"), "unknown player ''"),
        (("--players", "easy"), "takes 2 to 5 players, not 1"),
        (("--board", "nordic", "--players", "easy,easy,easy,easy"), "takes 2 to 3 players, not 4"),
        (("--board", "mars"), "unknown board 'mars'"),
        (("--deck", "tarot"), "deck 'tarot'"),
        (("--variant", "dice"), "unknown variant 'dice'; choose from depots"),
        (("--board", "london", "--variant", "depots"), "needs a full-size board"),
        (("--games", 0), "--games must be at least 1, not 0"),
        (("--seed", "lucky"), "--seed"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause):
    assert cause in ttr_refuses("selfplay", *arguments)


def test_records_need_a_folder(tmp_path):
    (tmp_path / "taken").touch()
    assert "cannot write records" in ttr_refuses(*MATCH, "--records", tmp_path / "taken")
