"""The final score, each deck's bonuses, and tie-breaks."""

import pytest

from tests.support.positions import Seat, chain, position


def test_completed_tickets_are_added_and_the_others_subtracted():
    seat = Seat(
        routes=chain("Denver", "Santa Fe", "El Paso"), tickets=["Denver/El Paso/4", "Boston/Miami/12"]
    )
    scored = position(seat).score().players[0]
    assert [(each.completed, each.points) for each in scored.tickets] == [(True, 4), (False, -12)]
    assert scored.total == 4 + 4 - 12 + 10


def test_an_opponents_route_completes_no_ticket_and_a_total_can_be_negative():
    mine = Seat(routes=["Denver/Santa Fe"], tickets=["Denver/El Paso/20"])
    assert position(mine, Seat(routes=["Santa Fe/El Paso"])).score().players[0].total == 2 - 20 + 10


def test_a_ticket_is_not_completed_by_touching_both_cities():
    seat = Seat(routes=["Denver/Omaha", "El Paso/Dallas"], tickets=["Denver/El Paso/4"])
    assert position(seat).score().players[0].ticket_points == -4


def test_the_longest_path_is_counted_in_trains():
    many = Seat(routes=chain("Vancouver", "Seattle", "Portland"))
    result = position(many, Seat(routes=["Chicago/Duluth"])).score()
    assert [(each.longest_path, each.path_bonus) for each in result.players] == [(2, 0), (3, 10)]


def test_all_who_tie_for_the_longest_path_get_the_bonus():
    game = position(*(Seat(routes=[r]) for r in ("Denver/Omaha", "Dallas/Houston", "Dallas/El Paso")))
    assert [each.path_bonus for each in game.score().players] == [10, 0, 10]


def test_a_path_of_nothing_and_no_completed_tickets_earn_no_bonus():
    result = position(Seat(tickets=["Boston/Miami/12"]), deck="mega").score()
    assert [each.bonus_points for each in result.players] == [0, 0]


@pytest.mark.parametrize(
    ("board", "deck", "longest", "most"),
    [
        ("usa", "base", 10, 0),
        ("usa", "1910", 0, 15),
        ("usa", "mega", 10, 15),
        ("usa", "big_cities", 0, 0),
        *(("europe", deck, 10, 0) for deck in ("base", "expanded", "mega", "big_cities")),
        ("switzerland", "base", 10, 0),
        ("nordic", "base", 0, 10),
        ("india", "base", 10, 0),
    ],
)
def test_each_deck_has_its_bonuses(board, deck, longest, most):
    route = position(board=board).board.routes[0]
    seat = Seat(routes=[route.key], tickets=[f"{route.a}/{route.b}/1"])
    winner, other = position(seat, board=board, deck=deck).score().players
    assert (winner.path_bonus, winner.most_tickets_bonus) == (longest, most)
    assert (winner.bonus_points, other.bonus_points) == (longest + most, 0)


def test_globetrotter_counts_completed_tickets_and_all_who_tie_get_it():
    seats = [
        Seat(routes=["Denver/Omaha"], tickets=["Denver/Omaha/1"] * 2),
        Seat(routes=["Dallas/Houston"], tickets=["Dallas/Houston/20", *["Boston/Miami/1"] * 3]),
        Seat(routes=["Chicago/Duluth"], tickets=["Chicago/Duluth/1"] * 2),
    ]
    assert [each.most_tickets_bonus for each in position(*seats, deck="1910").score().players] == [15, 0, 15]


def outcome(*seats, **table):
    result = position(*seats, **table).score()
    return [each.total for each in result.players], result.winners, result.tie_break


def test_the_highest_total_wins():
    assert outcome(Seat(), Seat(routes=["Dallas/Houston"])) == ([0, 11], (1,), None)


def test_a_tie_goes_first_to_the_most_completed_tickets():
    longest = Seat(routes=["Berlin/Essen"], tickets=["Berlin/Essen/2"])
    busiest = Seat(routes=["Dieppe/Paris"], stations=["Roma"], tickets=["Dieppe/Paris/8", "Dieppe/Paris/9"])
    assert outcome(longest, busiest, board="europe") == ([26, 26], (1,), "tickets")


def test_then_in_europe_to_the_fewest_stations_built():
    longest = Seat(routes=["Berlin/Essen"], stations=["Roma"], tickets=["Berlin/Essen/2"])
    thrifty = Seat(routes=["Dieppe/Paris"], tickets=["Dieppe/Paris/9"])
    assert outcome(longest, thrifty, board="europe") == ([22, 22], (1,), "stations")


def test_then_to_whoever_holds_the_longest_path_bonus():
    short = Seat(routes=["Dallas/Houston"], tickets=["Dallas/Houston/13"])
    longest = Seat(routes=["Denver/Santa Fe"], tickets=["Denver/Santa Fe/2"])
    assert outcome(short, longest) == ([14, 14], (1,), "longest_path")


def test_a_longer_path_breaks_no_tie_where_the_deck_has_no_such_bonus():
    short, long = Seat(routes=["Dallas/Houston", "Portland/Seattle"]), Seat(routes=["Denver/Santa Fe"])
    assert outcome(short, long, deck="1910") == ([2, 2], (0, 1), "shared")


def test_then_the_win_is_shared_and_so_is_the_place():
    seats = Seat(routes=["Dallas/Houston"]), Seat(), Seat(routes=["Portland/Seattle"])
    assert outcome(*seats) == ([11, 0, 11], (0, 2), "shared")
    assert [position(*seats).score().place(seat) for seat in range(3)] == [1, 3, 1]
