"""Claiming plain routes, double routes and ferries."""

import pytest

from engine import refusals as no
from engine.actions import Claim
from engine.events import Claimed
from tests.support.positions import Seat, cards, position, refused


def test_a_route_costs_its_length_in_its_colour():
    game = position(Seat("4 red, blue"))
    route = game.route("Chicago/Duluth")
    assert game.claim("Chicago/Duluth", "3 red") == [Claimed(0, route, cards("3 red"))]
    assert (game.hand(), game.public.discards) == (cards("red, blue"), cards("3 red"))
    assert (game.player().trains, game.public.owner(route), game.public.turn) == (42, 0, 1)


@pytest.mark.parametrize("payment", ["3 blue", "2 red", "4 red", "2 red, blue", ""])
def test_a_route_takes_no_other_colour_and_no_other_number(payment):
    with refused(no.WrongPayment):
        position(Seat("4 red, 3 blue")).claim("Chicago/Duluth", payment)


def test_a_gray_route_takes_any_one_colour():
    game = position(Seat("2 red, 2 green"))
    with refused(no.WrongPayment):
        game.claim("Denver/Santa Fe", "red, green")
    game.claim("Denver/Santa Fe", "2 green")
    assert game.hand() == cards("2 red")


@pytest.mark.parametrize("payment", ["2 red, locomotive", "red, 2 locomotive", "3 locomotive"])
def test_locomotives_replace_any_of_the_cards_or_all(payment):
    game = position(Seat(payment))
    game.claim("Chicago/Duluth", payment)
    assert (game.player().cards, game.player().score) == (0, 4)


def test_a_player_pays_only_with_cards_they_hold():
    game = position(Seat("2 red, locomotive"))
    with refused(no.CardsNotHeld(cards("red"))):
        game.claim("Chicago/Duluth", "3 red")
    with refused(no.CannotAfford(game.route("Helena/Omaha").cost)):
        game.claim("Helena/Omaha", "5 red")


@pytest.mark.parametrize("payment", [(0, 0, -1, 0, 0, 0, 4, 0, 0), (3,), (0, 0, 0, 0, 0, 0, 3, 0, 0, 0)])
def test_a_payment_that_is_no_bundle_of_cards_is_refused(payment):
    game = position(Seat("4 red"))
    with refused(no.WrongPayment):
        game.act(Claim(game.route("Chicago/Duluth"), payment))


def test_a_claim_cannot_be_longer_than_the_trains_left():
    game = position(Seat("5 red", trains=4))
    with refused(no.NotEnoughTrains(game.route("Helena/Omaha"), 4)):
        game.claim("Helena/Omaha", "5 red")
    game.claim("Dallas/El Paso", "4 red")
    assert game.player().trains == 0


def test_a_route_need_not_touch_the_players_others():
    game = position(Seat("red", routes=["Boston/Montréal"]))
    game.claim("Portland/Seattle", "red")
    assert len(game.player().routes) == 2


@pytest.mark.parametrize(
    ("route", "payment", "points"),
    [
        ("Dieppe/Paris", "pink", 1),
        ("Berlin/Essen", "2 blue", 2),
        ("Berlin/Wien", "3 green", 4),
        ("Berlin/Danzig", "4 red", 7),
        ("Palermo/Smyrna", "4 red, 2 locomotive", 15),
        ("Petrograd/Stockholm", "8 red", 21),
    ],
)
def test_routes_score_at_once_by_length(route, payment, points):
    game = position(Seat(payment), board="europe", top="3 black")
    game.claim(route, payment)
    assert game.player().score == points


def test_a_route_of_five_scores_ten():
    game = position(Seat("5 red"))
    game.claim("Helena/Omaha", "5 red")
    assert game.player().score == 10


@pytest.mark.parametrize("owner", [0, 1])
def test_a_route_is_claimed_once(owner):
    game = position(*(Seat("3 red", routes=["Chicago/Duluth"] * (seat == owner)) for seat in range(2)))
    with refused(no.RouteTaken(game.route("Chicago/Duluth"), owner)):
        game.claim("Chicago/Duluth", "3 red")


def test_a_route_of_another_board_is_refused():
    with refused(no.NotOnBoard("Dieppe–Paris")):
        position(Seat("pink")).act(Claim(position(board="europe").route("Dieppe/Paris"), cards("pink")))


def test_nobody_owns_both_halves_of_a_double_route():
    game = position(Seat("2 red, 2 yellow"), players=4)
    game.claim("Boston/New York/red", "2 red")
    for _ in range(3):
        game.draw_two()
    with refused(no.OwnsOtherHalf(game.route("Boston/New York/yellow"))):
        game.claim("Boston/New York/yellow", "2 yellow")


@pytest.mark.parametrize(
    ("board", "pair", "players", "is_open"),
    [
        *(("usa", "Dallas/Houston", players, players >= 4) for players in (2, 3, 4, 5)),
        *(("europe", "Essen/København", players, players >= 4) for players in (3, 4)),
        *(("switzerland", "Bern/Luzern", players, players >= 3) for players in (2, 3)),
        *(("nordic", "Stockholm/Sundsvall", players, players >= 3) for players in (2, 3)),
        *(("india", "Ambala/Delhi", players, players >= 4) for players in (3, 4)),
    ],
)
def test_with_few_players_claiming_one_half_closes_the_other(board, pair, players, is_open):
    first = position(board=board).route(pair)
    payment = f"{first.length - first.locomotives} red, {first.locomotives} locomotive"
    game = position(Seat(payment), Seat(payment), board=board, players=players)
    second = game.board.twin(first)
    game.act(Claim(first, cards(payment)))
    assert game.public.is_closed(second) is not is_open
    if is_open:
        game.act(Claim(second, cards(payment)))
        assert game.public.owner(second) == 1
    else:
        with refused(no.RouteClosed(second)):
            game.act(Claim(second, cards(payment)))


@pytest.mark.parametrize("payment", ["4 red, 2 locomotive", "red, 5 locomotive", "6 locomotive"])
def test_a_ferry_takes_a_locomotive_for_each_symbol_within_its_length(payment):
    game = position(Seat(payment), board="europe")
    game.claim("Palermo/Smyrna", payment)
    assert (game.player().cards, game.player().trains) == (0, 39)


@pytest.mark.parametrize(
    "payment",
    ["6 red", "5 red, locomotive", "2 locomotive", "3 red, 2 locomotive", "2 red, 2 blue, 2 locomotive"],
)
def test_a_ferry_does_not_undercharge(payment):
    with refused(no.WrongPayment):
        position(Seat("6 red, 2 blue, 2 locomotive"), board="europe").claim("Palermo/Smyrna", payment)
