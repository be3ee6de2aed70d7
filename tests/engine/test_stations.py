"""Building stations, and what they borrow at the end."""

from itertools import product
from random import Random

import pytest

from engine import refusals as no
from engine.events import StationBuilt
from engine.scoring.connections import groups
from tests.support.positions import Seat, cards, chain, position, refused


def europe(*seats, **table):
    return position(*seats, board="europe", **table)


def borrowed(scored):
    return {loan.station: loan.route and loan.route.name for loan in scored.loans}


def test_a_station_goes_in_any_city_and_takes_the_turn():
    game = europe(Seat("red"))
    assert game.build("Lisboa", "red") == [StationBuilt(0, "Lisboa", cards("red"))]
    assert (game.public.station_owner("Lisboa"), game.public.turn) == (0, 1)
    assert (game.public.discards, game.player().trains) == (cards("red"), 45)


@pytest.mark.parametrize("built", [0, 1, 2])
def test_stations_cost_one_then_two_then_three_cards(built):
    game = europe(Seat("5 red", stations=["Roma", "Riga"][:built]))
    for wrong in (built, built + 2):
        with refused(no.WrongPayment):
            game.build("Wien", f"{wrong} red")
    game.build("Wien", f"{built + 1} red")
    assert game.player().cards == 4 - built


def test_a_stations_cards_are_of_one_colour_and_locomotives_replace_any():
    seat = Seat("2 red, blue, 3 locomotive", stations=["Roma", "Riga"])
    with refused(no.WrongPayment):
        europe(seat).build("Wien", "2 red, blue")
    for payment in ("2 red, locomotive", "3 locomotive"):
        assert europe(seat).build("Wien", payment) == [StationBuilt(0, "Wien", cards(payment))]


@pytest.mark.parametrize("owner", [0, 1])
def test_a_city_cannot_hold_two_stations(owner):
    game = europe(*(Seat("2 red", stations=["Wien"] * (seat == owner)) for seat in range(2)))
    with refused(no.CityHasStation("Wien", owner)):
        game.build("Wien", f"{2 - owner} red")


def test_a_player_has_three_stations():
    with refused(no.NoStationsLeft(3)):
        europe(Seat("4 red", stations=["Roma", "Riga", "Sofia"])).build("Wien", "4 red")


def test_a_board_without_stations_has_none_to_build_or_to_score():
    game = position(Seat("red"))
    with refused(no.NoStationsLeft(0)):
        game.build("Denver", "red")
    assert game.score().players[0].station_points == 0


def test_a_station_needs_a_city_of_the_board():
    with refused(no.NotOnBoard("Denver")):
        europe(Seat("red")).build("Denver", "red")


def test_each_unbuilt_station_scores_four():
    game = europe(Seat(), Seat(stations=["Wien"]), Seat(stations=["Roma", "Riga", "Sofia"]))
    assert [each.station_points for each in game.score().players] == [12, 8, 0]


def test_a_station_lends_one_opponents_route_at_its_city():
    mine = Seat(routes=["Berlin/Wien"], stations=["Wien"], tickets=["Berlin/Zágráb/5"])
    scored = europe(mine, Seat(routes=["Wien/Zágráb"])).score().players[0]
    assert (scored.ticket_points, borrowed(scored), scored.route_points) == (5, {"Wien": "Wien–Zágráb"}, 4)


def test_a_station_lends_neither_an_unclaimed_route_nor_one_elsewhere():
    mine = Seat(routes=["Berlin/Wien"], stations=["Berlin"], tickets=["Berlin/Zágráb/5", "Essen/Wien/6"])
    scored = europe(mine, Seat(routes=["Wien/Zágráb"])).score().players[0]
    assert (scored.ticket_points, borrowed(scored)) == (-11, {"Berlin": None})


def test_a_station_that_helps_no_ticket_borrows_nothing():
    scored = europe(Seat(stations=["Wien"]), Seat(routes=["Wien/Zágráb"])).score().players[0]
    assert borrowed(scored) == {"Wien": None}


def test_a_station_does_not_borrow_every_route_at_its_city():
    mine = Seat(stations=["Wien"], tickets=["Berlin/Zágráb/5"])
    assert europe(mine, Seat(routes=chain("Berlin", "Wien", "Zágráb"))).score().players[0].ticket_points == -5


def test_a_station_lends_the_same_route_to_every_ticket_and_picks_the_most_points():
    mine = Seat(stations=["Wien"], tickets=["Wien/Zágráb/2", "Wien/Zágráb/3", "Wien/Berlin/6"])
    scored = europe(mine, Seat(routes=chain("Berlin", "Wien", "Zágráb"))).score().players[0]
    assert [each.points for each in scored.tickets] == [-2, -3, 6]


@pytest.mark.parametrize("order", [1, -1])
def test_on_equal_points_a_station_picks_the_most_tickets(order):
    mine = Seat(stations=["Wien"], tickets=["Wien/Zágráb/2", "Wien/Zágráb/4", "Wien/Berlin/6"])
    scored = europe(mine, Seat(routes=chain("Berlin", "Wien", "Zágráb")[::order])).score().players[0]
    assert [each.points for each in scored.tickets] == [2, 4, -6]


def test_stations_are_picked_in_combination_across_opponents():
    mine = Seat(stations=["Berlin", "Wien", "Zágráb"], tickets=["Berlin/Venezia/9", "Berlin/Essen/2"])
    rivals = Seat(routes=chain("Essen", "Berlin", "Wien")), Seat(routes=chain("Wien", "Zágráb", "Venezia"))
    scored = europe(mine, *rivals).score().players[0]
    assert [each.points for each in scored.tickets] == [9, -2]
    assert borrowed(scored) == {"Berlin": "Berlin–Wien", "Wien": "Wien–Zágráb", "Zágráb": "Venezia–Zágráb"}


def test_a_borrowed_route_never_counts_for_the_longest_path():
    mine = Seat(routes=["Berlin/Wien", "Zágráb/Venezia"], stations=["Wien"], tickets=["Berlin/Venezia/7"])
    scored = europe(mine, Seat(routes=["Wien/Zágráb"])).score().players[0]
    assert (scored.ticket_points, scored.longest_path) == (7, 3)


@pytest.mark.parametrize("seed", range(25))
def test_no_other_choice_of_loans_does_better(seed):
    chance, board = Random(seed), europe().board
    corner = ["Berlin", "Wien", "München", "Zágráb", "Budapest", "Venezia", "Frankfurt", "Zürich", "Essen"]
    pairs = {route.name: route for route in board.routes if route.a in corner and route.b in corner}
    routes = chance.sample(list(pairs.values()), len(pairs))
    mine, theirs, stations = routes[:3], routes[3:], chance.sample(corner, 3)
    tickets = [(*chance.sample(corner, 2), chance.randint(1, 6)) for _ in range(6)]

    def outcome(loans):
        joined = groups([*mine, *filter(None, loans)])
        done = [joined.get(a, a) == joined.get(b, b) for a, b, _ in tickets]
        return sum(points if ok else -points for ok, (*_, points) in zip(done, tickets, strict=True)), sum(
            done
        )

    seat = Seat(
        "", [route.key for route in mine], stations, [f"{a}/{b}/{points}" for a, b, points in tickets]
    )
    scored = europe(seat, Seat(routes=[route.key for route in theirs])).score().players[0]
    choices = product(*([None, *(r for r in theirs if city in (r.a, r.b))] for city in stations))
    assert (scored.ticket_points, scored.completed) == max(map(outcome, choices))
    assert (scored.ticket_points, scored.completed) == outcome(loan.route for loan in scored.loans)
