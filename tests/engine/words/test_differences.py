"""The lines that tell a newcomer what differs."""

from dataclasses import replace

import pytest
from msgspec import structs

from engine.boards.catalog import board_names, load_board
from engine.setup import HouseRule, Setup, make_setup
from engine.words.differences import what_differs
from engine.words.language import ENGLISH


def told(*setup):
    return what_differs(ENGLISH, make_setup(*setup))


@pytest.mark.parametrize("house_rules", [(), tuple(HouseRule)])
@pytest.mark.parametrize("board", board_names())
def test_every_deck_gets_two_or_three_short_lines(board, house_rules):
    for deck in load_board(board).decks:
        lines = told(board, deck, house_rules)
        assert 2 <= len(set(lines)) == len(lines) <= 3
        assert all(len(line) <= 100 for line in lines if not line.startswith("House rule"))


@pytest.mark.parametrize(
    ("board", "deck", "phrases"),
    [
        ("usa", "base", ["costs as much", "path scores 10"]),
        ("usa", "1910", ["costs as much", "most tickets scores 15. The longest path scores nothing"]),
        ("usa", "mega", ["most tickets scores 15", "path scores 10"]),
        ("usa", "big_cities", ["costs as much", "longest path scores nothing"]),
        ("europe", "base", ["each locomotive or card of the paid colour", "station", "ferry"]),
        ("switzerland", "base", ["pay only for tunnels.", "lose its lowest value", "tunnel"]),
        ("nordic", "base", ["pay only for tunnels and ferries.", "tunnel", "most tickets scores 10"]),
        ("new_york", "base", ["only 15 taxis", "attraction that your routes touch scores 1."]),
        ("london", "base", ["only 17 buses", "district"]),
        (
            "legendary_asia",
            "base",
            ["1 more train, and scores 2", "most cities in one network scores 10", "ferry"],
        ),
        ("india", "base", ["up to 40", "ferry", "path scores 10"]),
    ],
)
def test_the_costliest_rule_comes_first(board, deck, phrases):
    for phrase, line in zip(phrases, told(board, deck), strict=True):
        assert phrase in line


def test_house_rules_are_never_cut_and_no_line_contradicts_them():
    tunnels, _, house_rules = told("europe", None, HouseRule)
    assert "locomotive" not in tunnels
    assert house_rules.count(";") == len(HouseRule) - 1


def test_depots_are_told_first_and_push_out_no_house_rule():
    depots, tunnels, house_rules = told("europe", None, HouseRule, ["depots"])
    assert "warehouses" in depots
    assert len(depots) <= 100
    assert [tunnels, house_rules] == told("europe", None, HouseRule)[::2]


def test_a_house_rule_that_changes_nothing_here_is_not_told():
    assert told("usa", None, [HouseRule.MIXED_STATION_CARDS]) == told("usa")


def test_the_figures_come_from_the_data():
    board = load_board("india")
    richer = replace(board, decks={"base": structs.replace(board.decks["base"], mandala=(7, 99))})
    assert "a bonus of 7, up to 99" in what_differs(ENGLISH, Setup(richer, "base"))[0]
