"""The three house rules, each changing one thing."""

import pytest

from engine import refusals as no
from engine.actions import PaySurcharge, Withdraw
from engine.boards.catalog import load_board
from engine.phases import SecondCard
from engine.setup import HouseRule
from tests.support.positions import Seat, cards, position, refused


def test_blind_locomotive_ends_draw():
    game = position(top="locomotive, red", house_rules=["blind_locomotive_ends_draw"])
    game.draw()
    assert (game.hand(), game.public.turn) == (cards("locomotive"), 1)
    game.draw()
    assert game.public.phase == SecondCard()


def test_blind_locomotive_ends_draw_still_allows_one_as_the_second_card():
    game = position(top="red, locomotive", house_rules=["blind_locomotive_ends_draw"])
    game.draw_two()
    assert game.hand() == cards("red, locomotive")


@pytest.mark.parametrize(
    ("laid", "surcharge"),
    [("2 red", 1), ("red, locomotive", 1), ("2 blue", 0), ("2 locomotive", 2)],
)
def test_tunnels_ignore_locomotives_when_laid_with_coloured_cards(laid, surcharge):
    game = position(
        Seat(laid), board="europe", top="2 locomotive, red", house_rules=["tunnels_ignore_locomotives"]
    )
    assert game.claim("Barcelona/Pamplona", laid)[0].surcharge == surcharge


def test_tunnels_ignore_locomotives_still_takes_them_in_payment():
    game = position(
        Seat("2 red, locomotive"), board="europe", top="red", house_rules=["tunnels_ignore_locomotives"]
    )
    game.claim("Barcelona/Pamplona", "2 red")
    assert game.legal() == [PaySurcharge(cards("locomotive")), Withdraw()]


def test_mixed_station_cards():
    seat = Seat("2 red, blue, green", stations=["Roma", "Riga"])
    game = position(seat, board="europe", house_rules=["mixed_station_cards"])
    with refused(no.WrongPayment):
        game.build("Wien", "red, blue")
    with refused(no.WrongPayment):
        game.claim("Wien/Zágráb", "red, blue")
    game.build("Wien", "red, blue, green")
    assert game.hand() == cards("red")


@pytest.mark.parametrize(("board", "rules"), [("usa", 1), ("india", 1), ("nordic", 2), ("europe", 3)])
def test_a_house_rule_matters_only_where_the_board_has_what_it_changes(board, rules):
    assert [rule for rule in HouseRule if rule.matters_on(load_board(board))] == list(HouseRule)[:rules]
