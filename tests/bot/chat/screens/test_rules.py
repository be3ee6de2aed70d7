"""The rules pages are those of the table's board, deck and house rules."""

import pytest

from bot.chat.screens.table.rules import rules
from engine.setup import HouseRule, make_setup
from engine.words.language import ENGLISH
from tests.support.screens import options_of, text_of

COMMON = ["basics", "cards", "routes", "tickets", "scoring", "long"]


def read_rules(setup):
    """Each topic that the menu offers, and its text."""
    topics = [option.value for option in options_of(rules(ENGLISH, setup, "basics"))]
    return {topic: text_of(rules(ENGLISH, setup, topic)) for topic in topics}


@pytest.mark.parametrize(
    ("board", "extra", "facts"),
    [
        (
            "usa",
            [],
            ["45 trains", "Below 4 players", "go under the deck.", "in spaces, adds 10", "whole turn"],
        ),
        ("europe", ["tunnels", "ferries", "stations"], ["1 long and 3", "8 → 21", "fewest stations"]),
        (
            "switzerland",
            ["tunnels"],
            ["40 trains", "only on tunnels", "other countries", "like any other card"],
        ),
        ("nordic", ["tunnels", "ferries"], ["any 4 cards", "Any 3 cards", "9 → 27", "most tickets adds 10"]),
        ("new_york", ["attractions"], ["15 taxis", "2 taxis or fewer", "Below 3", "**1 point** Brooklyn"]),
        ("london", ["districts"], ["17 buses", "**1** British Museum, Covent Garden", "start with 2 cards"]),
        ("legendary_asia", ["ferries", "mountains"], ["one network adds 10", "then most mountain routes"]),
        ("india", ["ferries"], ["Mandala", "5, 10, 20, 30 or at most 40"]),
    ],
)
def test_the_rules_are_those_of_the_board(board, extra, facts):
    topics = read_rules(make_setup(board))
    assert sorted(topics) == sorted(COMMON + extra)
    text = "\n".join(topics.values())
    assert [fact for fact in facts if fact not in text] == []
    assert ("station" in text) == ("stations" in extra)


@pytest.mark.parametrize(("board", "dealt_again"), [("usa", True), ("nordic", False)])
def test_the_row_and_the_tie_break_are_told_as_they_are_played(board, dealt_again):
    topics = read_rules(make_setup(board))
    assert ("dealt again" in topics["cards"]) is dealt_again
    assert "then longest path" in topics["scoring"]


def test_a_house_rule_is_told_where_it_applies():
    topics = read_rules(make_setup("europe", None, [HouseRule.MIXED_STATION_CARDS]))
    assert [topic for topic, text in topics.items() if "of any colours" in text] == ["stations", "house"]


@pytest.mark.parametrize("variants", [(), ("depots",)])
def test_depots_are_in_the_menu_and_the_scoring_only_where_they_are_played(variants):
    setup = make_setup("usa", variants=variants)
    topics = read_rules(setup)
    assert ("depots" in topics) is bool(variants)
    assert ("most depots unused adds 10" in topics["scoring"]) is bool(variants)
    page = text_of(rules(ENGLISH, setup, "depots"))
    assert "5 depots" in page
    assert ("only where the lobby turns them on" in page) is not bool(variants)
