"""The panel's order, its few buttons, and the reasons beside those that are dead."""

import pytest
from msgspec.structs import replace

from bot.chat.blocks import Buttons, Image, Text
from bot.chat.screens.turn import sites
from bot.chat.screens.turn.panel import panel
from engine import events as ev
from engine.cards import Card
from tests.support.positions import Seat, cards, position, route
from tests.support.screens import buttons_of, context_of, labels_of, menus_of, pictures_of, text_of

RICH = "6 red, 6 blue, 6 green, 6 black, 4 locomotive"


def test_it_is_read_from_the_bottom_picture_then_news_tickets_hand_and_buttons():
    game = position(Seat("2 red", tickets=["Seattle/Portland/1"]))
    screen = panel(context_of(game), {1: [ev.UnseenDraw(1, 1), ev.UnseenDraw(1, 1)]})
    kinds = [type(block) for block in screen.blocks]
    text = [block.text for block in screen.blocks[kinds.index(Image) :] if isinstance(block, Text)]
    assert "drew two cards" in text[0]
    assert "Seattle–Portland (1)" in text[2]
    assert text[-1].startswith("**Hand**")
    assert set(kinds[kinds.index(Buttons) :]) == {Buttons}


def test_only_the_plans_routes_are_buttons_and_each_says_what_it_does():
    screen = panel(context_of(position(Seat(RICH, tickets=["Chicago/Saint Louis/2"]))), {})
    assert [label for label in labels_of(screen) if "–" in label] == ["Claim Chicago–Saint Louis"]
    assert menus_of(screen) == []


def test_on_the_last_turn_the_buttons_are_the_routes_that_score_most():
    game = position(Seat(RICH, tickets=["Seattle/New York/22"]))
    game.state = replace(game.state, public=replace(game.state.public, turns_left=1))
    for planner in (True, False):
        claims = [b for b in buttons_of(panel(context_of(game, planner=planner), {})) if "Claim" in b.label]
        assert {game.state.public.board.route_by_key[b.tap.args[0]].points for b in claims} == {15}


@pytest.mark.parametrize(
    ("board", "label"), [("usa", "Locomotive (ends turn)"), ("switzerland", "Locomotive")]
)
def test_a_face_up_locomotive_says_if_it_ends_the_turn(board, label):
    assert label in labels_of(panel(context_of(position(board=board, row="locomotive, 4 red")), {}))


@pytest.mark.parametrize(
    ("layout", "reason"),
    [
        ({"pile": ""}, "The deck and the discards are empty"),
        ({"pile": "red"}, "Only one card is left"),
        ({"ticket_deck": []}, "No tickets are left"),
    ],
)
def test_a_dead_button_has_its_reason_nearby(layout, reason):
    screen = panel(context_of(position(Seat("6 red"), **layout)), {})
    assert any(button.disabled for button in buttons_of(screen))
    assert reason in text_of(screen)
    assert reason not in text_of(panel(context_of(position()), {}))


def test_build_says_why_nothing_can_be_built():
    screen = sites.build(context_of(position(board="europe")))
    assert labels_of(screen) == ["Back"]
    assert "can't afford any route" in text_of(screen)
    assert "A station would cost 1 card" in text_of(screen)


def test_station_menus_name_their_first_and_last_city():
    menus = menus_of(sites.stations(context_of(position(Seat("red"), board="europe"))))
    assert menus[0].placeholder == f"Cities from Amsterdam to {menus[0].options[-1].label}"


def test_a_long_absence_tells_the_claims_first_and_counts_the_rest():
    game = position(Seat(), Seat(routes=["Dallas/Houston"]))
    claim = [ev.Claimed(1, route(game.state.public.board, "Dallas/Houston"), cards("red"))]
    turns = {1: claim} | {n: [ev.UnseenDraw(1, 1), ev.UnseenDraw(1, 1)] for n in range(2, 41)}
    text = text_of(panel(context_of(game), turns))
    told = text.count("drew two cards")
    assert 0 < told < 12
    assert text.index("claimed **Dallas–Houston**") < text.index("drew two cards")
    assert f"and {39 - told} turns in" in text


def test_ones_own_queued_turns_are_told_as_ones_own():
    turns = {1: [ev.DrewBlind(0, Card.RED), ev.DrewBlind(0, Card.BLUE)]}
    assert "You drew" in text_of(panel(context_of(position()), turns))


def test_the_map_has_one_name_until_track_tickets_or_plan_change():
    def name(*seats, **layout):
        return pictures_of(panel(context_of(position(*seats, **layout)), {}))[0].name

    mine = ["Seattle/Portland/1"]
    assert name(Seat(tickets=mine)) == name(Seat(RICH, tickets=mine), Seat("2 pink"), row="5 white")
    assert len({name(Seat(tickets=mine)), name(Seat()), name(Seat(), Seat(routes=["Dallas/Houston"]))}) == 3
