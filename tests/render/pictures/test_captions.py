"""Captions."""

import pytest

from engine import events as ev
from engine.cards import Card
from engine.words.language import ENGLISH
from render.pictures.captions import move_caption
from tests.support.positions import cards


@pytest.mark.parametrize(
    ("events", "words"),
    [
        (
            [ev.TookFromRow(1, Card.RED), ev.RowChanged(()), ev.UnseenDraw(1, 1)],
            "took red and 1 from the deck",
        ),
        ([ev.UnseenDraw(0, 1), ev.TookFromRow(1, Card.LOCOMOTIVE)], "took locomotive"),
        ([ev.DrewBlind(1, Card.RED), ev.DrewBlind(1, Card.BLUE)], "took 2 from the deck"),
        ([ev.UnseenOffer(1, 3), ev.UnseenKeep(1, 1)], "kept 1 ticket"),
        ([ev.StationBuilt(1, "Wien", cards("red")), ev.LastRound(1)], "built a station in Wien"),
        ([ev.Withdrew(1)], "turned back from a tunnel"),
        ([ev.Passed(1)], "passed"),
    ],
)
def test_captions_tell_only_what_an_onlooker_saw(events, words):
    assert move_caption(ENGLISH, events, ["Ada", "Bob"]) == (1, f"Bob {words}")
