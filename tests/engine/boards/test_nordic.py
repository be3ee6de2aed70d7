"""What the Nordic Countries change: locomotives, cards that stand in, and uneven double routes."""

import pytest

from engine import refusals as no
from engine.cards import LOCOMOTIVE
from engine.game import new_game
from engine.legal import claimable
from engine.setup import make_setup
from tests.support.positions import Seat, cards, position, refused, sequence

PINK_FERRY = "Bergen/Stavanger"
NINE = "Lieksa/Murmansk"
PLENTY = "9 red, 6 pink, 6 blue, 6 green, 6 black, 6 locomotive"


def nordic(*seats, **table):
    return position(*seats, board="nordic", **table)


def test_locomotives_do_not_pay_for_plain_routes():
    with refused(no.CannotAfford):
        nordic(Seat("orange, locomotive")).claim("Göteborg/Oslo", "orange, locomotive")


def test_locomotives_pay_for_tunnels_and_their_surcharge():
    game = nordic(Seat("pink, 2 locomotive"), top="locomotive, 2 blue")
    game.claim("Lillehammer/Oslo", "pink, locomotive")
    game.pay("locomotive")
    assert game.player().score == 2


def test_a_face_up_locomotive_is_drawn_like_any_other_card():
    game = nordic(row="2 locomotive, 3 red")
    game.draw(0)
    game.draw(1)
    assert (game.hand(), game.public.turn) == (cards("2 locomotive"), 1)


def test_a_third_locomotive_stays_in_the_row():
    game = nordic(row="2 locomotive, 3 red", top="locomotive, 5 green")
    game.draw(2)
    assert game.public.row == sequence("3 locomotive, 2 red")


def test_the_opening_row_may_hold_three_locomotives():
    rows = [new_game(make_setup("nordic"), 2, seed)[0].public for seed in range(200)]
    assert any(public.row.count(LOCOMOTIVE) >= 3 for public in rows)
    assert not any(sum(public.discards) for public in rows)


def test_the_longer_path_wins_a_tie_though_it_scores_nothing():
    result = nordic(
        Seat(routes=["Helsinki/Lahti", "Kuopio/Lieksa"]), Seat(routes=["Boden/Tornio", "Oulu/Tornio"])
    ).score()
    assert [(each.total, each.path_bonus) for each in result.players] == [(2, 0), (2, 0)]
    assert (result.winners, result.tie_break, result.rank(0)) == ((1,), "longest_path", 2)


def test_equal_paths_share_the_win():
    result = nordic(Seat(routes=["Helsinki/Lahti"]), Seat(routes=["Boden/Tornio"])).score()
    assert (result.winners, result.tie_break) == ((0, 1), "shared")


@pytest.mark.parametrize("payment", ["pink, locomotive", "2 locomotive"])
def test_locomotives_pay_for_ferries(payment):
    game = nordic(Seat(payment))
    game.claim(PINK_FERRY, payment)
    assert game.player().score == 2


@pytest.mark.parametrize(
    "payment", ["pink, red, blue, green", "4 pink", "locomotive, 3 red", "pink, 2 red, locomotive"]
)
def test_on_a_ferry_any_three_cards_stand_for_a_locomotive(payment):
    game = nordic(Seat(payment))
    game.claim(PINK_FERRY, payment)
    assert (game.player().trains, game.player().score, game.public.discards) == (38, 2, cards(payment))


def test_each_symbol_of_a_ferry_can_have_its_own_three_cards():
    game = nordic(Seat(PLENTY))
    game.claim("Stockholm/Tallinn", "2 green, 3 red, 3 blue")
    assert game.player().score == 7


@pytest.mark.parametrize("payment", ["2 pink", "pink, 2 red", "red, locomotive", "4 red", "6 red", "5 pink"])
def test_a_ferry_keeps_its_colour_and_three_cards_do_not_stand_for_a_coloured_space(payment):
    with refused(no.WrongPayment):
        nordic(Seat(PLENTY)).claim(PINK_FERRY, payment)


def test_nothing_stands_in_on_plain_routes_or_tunnels():
    for route in ("Imatra/Kuopio", "Lillehammer/Oslo"):
        with refused(no.WrongPayment):
            nordic(Seat(PLENTY)).claim(route, "pink, 3 red")


@pytest.mark.parametrize(
    "payment",
    ["9 red", "8 red, pink, blue, green, black", "8 red, 4 locomotive", "7 red, 5 blue, 3 locomotive"],
)
def test_on_the_route_of_nine_any_four_cards_stand_for_one(payment):
    game = nordic(Seat(PLENTY))
    assert claimable(game.view()) & game.route(NINE).bit
    game.claim(NINE, payment)
    assert (game.player().trains, game.player().score) == (31, 27)


@pytest.mark.parametrize("payment", ["8 red, locomotive", "8 red, 3 blue", "7 red, 5 blue", "9 red, blue"])
def test_the_route_of_nine_takes_no_lone_locomotive_and_no_fewer_than_four(payment):
    with refused(no.WrongPayment):
        nordic(Seat(PLENTY)).claim(NINE, payment)


@pytest.mark.parametrize(
    ("tunnel", "ferry", "payment"),
    [
        ("Kristiansand/Stavanger/green", "Kristiansand/Stavanger/orange", "3 locomotive"),
        ("Mo I Rana/Trondheim/green", "Mo I Rana/Trondheim/red", "6 locomotive"),
    ],
)
def test_the_uneven_pairs_are_double_routes(tunnel, ferry, payment):
    with refused(no.RouteClosed):
        nordic(Seat(payment), Seat(routes=[tunnel])).claim(ferry, payment)
    with refused(no.OwnsOtherHalf):
        nordic(Seat(payment, routes=[tunnel]), players=3).claim(ferry, payment)
    game = nordic(Seat(payment), Seat(routes=[tunnel]), players=3)
    game.claim(ferry, payment)
    assert game.public.owner(game.route(ferry)) == 0
