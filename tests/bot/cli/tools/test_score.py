"""`ttr score`."""

import json
import re
from pathlib import Path

import pytest

from engine.gamefile.writer import record, write_game_file
from tests.support.positions import Seat, chain, position
from tests.support.terminal import ttr, ttr_refuses

ROOT = Path(__file__).parents[4]


@pytest.fixture
def sheet(tmp_path):
    """The score sheet of a position, with its columns' padding taken out."""

    def score(*seats, names=("Ann", "Bob"), **table):
        path = tmp_path / "game.json"
        path.write_bytes(write_game_file(record(position(*seats, **table).state, names, ())))
        return [" ".join(line.split()) for line in ttr("score", path).splitlines()]

    return score


@pytest.mark.parametrize("name", ["europe-stations.json", "usa-dense.json"])
def test_json_is_the_files_result(name):
    path = ROOT / "tests/fixtures" / name
    assert json.loads(ttr("score", path, "--json")) == json.loads(path.read_bytes())["result"]


def test_the_example_in_the_docs_prints_what_they_say(tmp_path):
    blocks = dict(
        re.findall(r"```(\w*)\n(.*?)```", (ROOT / "docs/game-file.md").read_text("utf-8"), re.DOTALL)
    )
    (tmp_path / "game.json").write_text(blocks["json"], "utf-8")
    assert ttr("score", tmp_path / "game.json") == blocks["text"]


def test_the_winner_comes_first_with_only_the_bonuses_of_the_deck(sheet):
    bob = Seat(routes=["Dallas/Houston"], tickets=["Dallas/Houston/3", "Boston/Miami/12"])
    assert sheet(Seat(), bob, deck="1910")[:9] == [
        "USA, 1910 deck",
        "",
        "1. Bob",
        "Routes: 1, with 1 train 1",
        "Tickets: 1 of 2 completed -9",
        "+3 Dallas–Houston",
        "-12 Boston–Miami, not completed",
        "Bonus for most tickets 15",
        "Total 7",
    ]


def test_mandalas_and_the_country_reached_are_shown(sheet):
    ring = Seat(routes=chain("Agra", "Delhi", "Jaipur", "Agra"), tickets=["Agra/Delhi/2"])
    assert "Mandalas: 1 5" in sheet(ring, board="india")
    border = Seat(routes=["Lugano/Italia (Lugano)"], tickets=["Lugano/France|Italia/14|2"])
    assert "+2 Lugano–Italia" in sheet(border, board="switzerland")


def test_a_tie_says_how_it_was_settled(sheet):
    assert sheet()[-1] == "Ann and Bob share the win with 0 points."
    bob = Seat(routes=["Dallas/Houston"], tickets=["Dallas/Houston/1"])
    tied = sheet(Seat(routes=["Denver/Santa Fe"]), bob, deck="big_cities")
    assert tied[-1] == "Bob wins with 2 points, on most tickets completed."


def test_names_are_plain_text(sheet):
    names = ("[bold]:train:[/]", "\x1b[2J\u202eBob\x07\x9b")
    assert sheet(names=names)[-1] == "[bold]:train:[/] and [2JBob share the win with 0 points."


def test_a_faulty_file_is_named_with_the_place_and_cause(tmp_path):
    path = tmp_path / "game.json"
    path.write_text('{"board": "usa", "players": [{"routes": [["Miami", "Boston"]]}, {}]}')
    assert (
        ttr_refuses("score", path)
        == f"{path}: players[0].routes[0]: unknown route: none joins Miami and Boston"
    )


def test_a_file_that_cannot_be_read_is_refused(tmp_path):
    missing = tmp_path / "missing.json"
    assert ttr_refuses("score", missing) == f"cannot read {missing}: No such file or directory"
    assert ttr_refuses("score", tmp_path).startswith(f"cannot read {tmp_path}: ")


def test_a_huge_file_is_refused(tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(50_000_000)
    assert ttr_refuses("score", tmp_path / "huge.json").endswith("larger than the limit of 4 MB")


@pytest.mark.parametrize(
    ("table", "seat", "expected"),
    [
        (
            {"board": "new_york"},
            Seat(routes=["Chelsea/Soho"]),
            ["Routes: 1, with 4 taxis 7", "Attractions: 1 reached 1", "+1 Chelsea"],
        ),
        (
            {"board": "london"},
            Seat(routes=["British Museum/Covent Garden"]),
            ["Routes: 1, with 1 bus 1", "Districts: 1 joined 1", "+1 British Museum, Covent Garden"],
        ),
        (
            {"board": "legendary_asia"},
            Seat(routes=["Kathmandu/Mandalay"]),
            ["Routes: 1, with 2 trains and 2 mountains 6", "Cities in the largest network: 2 10"],
        ),
        (
            {"variants": ["depots"]},
            Seat(depots=["Miami"], depots_left=2),
            ["USA, Classic deck, with Warehouses & Depots", "Depots: 2 unused 0", "Depots: 5 unused 10"],
        ),
    ],
)
def test_the_sheet_shows_what_a_board_or_variant_adds(sheet, table, seat, expected):
    assert set(expected) <= set(sheet(seat, **table))
