"""New York and London: small decks, attractions and districts."""

import pytest

from tests.support.positions import Seat, cards, chain, dealt, position


@pytest.mark.parametrize(("board", "trains", "own"), [("new_york", 15, "red"), ("london", 17, "yellow")])
def test_the_set_up(board, trains, own):
    game = dealt(board, players=4)
    assert game.board.train_cards == cards(
        f"8 locomotive, 6 blue, 6 green, 6 black, 6 pink, 6 orange, 6 {own}"
    )
    assert {(each.trains, each.cards, each.offered) for each in game.public.players} == {(trains, 2, 2)}
    before = game.public.ticket_deck_size
    game.keep(0)
    assert game.public.ticket_deck_size == before + 1


@pytest.mark.parametrize("board", ["new_york", "london"])
def test_double_routes_open_with_three(board):
    assert [dealt(board, players=n).public.doubles_open for n in (2, 3)] == [False, True]


def test_each_attraction_touched_scores_once_for_everyone_and_the_longest_path_nothing():
    uptown = chain("Central Park", "Times Square", "Empire State Building", "Gramercy Park")
    tickets = ["Central Park/Gramercy Park/4", "Brooklyn/Chelsea/8"]
    first = Seat(routes=[*uptown, "Chinatown/Wall Street"], tickets=tickets)
    second = Seat(routes=["Chelsea/Soho", "Midtown West/Times Square"])
    scores = position(first, second, board="new_york").score().players
    assert [(s.route_points, s.ticket_points, s.bonus_points, s.total) for s in scores] == [
        (5, -4, 5, 6),
        (8, 0, 2, 10),
    ]


def test_a_district_must_be_joined_up_and_the_way_may_leave_it():
    one = chain("British Museum", "Piccadilly Circus", "Covent Garden")
    three = chain("Elephant & Castle", "Globe Theatre", "Waterloo")
    four_in_two_pieces = ["Brick Lane/The Charterhouse", "St Paul's/Tower of London"]
    game = position(Seat(routes=one + three), Seat(routes=four_in_two_pieces), board="london")
    assert [(s.districts, s.total) for s in game.score().players] == [((1, 3), 7 + 4), ((), 8)]


def test_a_tie_is_shared_whoever_has_the_longer_path():
    apart = ["Big Ben/Waterloo", "St Paul's/The Charterhouse"]
    result = position(Seat(routes=apart), Seat(routes=["Baker Street/Regent's Park"]), board="london").score()
    assert (result.winners, result.tie_break) == ((0, 1), "shared")
