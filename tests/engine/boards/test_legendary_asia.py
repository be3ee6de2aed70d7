"""Legendary Asia: mountains, and the bonus for the most cities."""

import json
from functools import partial

import pytest

from engine import refusals as no
from engine.actions import Claim
from engine.gamefile.reader import GameFileError, read_game_file
from engine.gamefile.writer import record, write_game_file
from tests.support.positions import Seat, chain, position, refused

asia = partial(position, board="legendary_asia")


def test_a_mountain_takes_a_train_and_no_card_and_scores_two():
    game = asia(Seat("2 orange", trains=6))
    game.claim("Kathmandu/Mandalay", "2 orange")
    assert (game.player().trains, game.player().score, game.public.turns_left) == (2, 2 + 4, 2)


def test_the_trains_for_the_mountains_must_be_there():
    game = asia(Seat("2 orange", trains=3))
    route = game.route("Kathmandu/Mandalay")
    assert route not in [action.route for action in game.legal() if isinstance(action, Claim)]
    with refused(no.NotEnoughTrains(route, 3)):
        game.claim("Kathmandu/Mandalay", "2 orange")


def test_the_most_cities_in_one_network_score_ten_for_all_who_tie():
    branching = ["Agra/Bombay", "Agra/Calcutta", "Agra/Karachi"]
    line = ["Moscow/Perm/red", "Perm/Omsk/white", "Omsk/Krasnoyarsk/pink"]
    two_networks = [*chain("Ankara", "Tbilisi", "Tehran"), *chain("Bangkok", "Hanoi", "Mandalay")]
    scores = asia(*(Seat(routes=routes) for routes in (branching, line, two_networks))).score().players
    assert [(s.network_cities, s.total) for s in scores] == [(4, 6 + 10), (4, 18 + 10), (3, 18)]


def test_a_tie_goes_to_the_most_mountain_routes_and_not_the_most_mountains():
    one_route = Seat(routes=["Kathmandu/Mandalay", "Agra/Bombay"])
    two_routes = Seat(routes=["Ankara/Tbilisi", "Bangkok/Hanoi"])
    result = asia(one_route, two_routes).score()
    assert ([s.total for s in result.players], result.winners, result.tie_break) == (
        [18, 18],
        (1,),
        "mountains",
    )


def test_a_file_tells_two_gray_halves_apart_by_their_mountains():
    seats = Seat(routes=["Khabarovsk/Vladivostok/gray"]), Seat(routes=["Khabarovsk/Vladivostok/gray/2"])
    written = json.loads(write_game_file(record(asia(*seats, players=4).state, "ABCD", ())))
    assert [player["routes"][0][2:] for player in written["players"][:2]] == [["gray", 0], ["gray", 1]]
    read = read_game_file(json.dumps(written).encode())
    assert [player.score for player in read.public.players] == [2, 4, 0, 0]
    written["players"][0]["routes"][0].pop()
    with pytest.raises(GameFileError, match="differ in mountains; add their number after the colour, 0 or 1"):
        read_game_file(json.dumps(written).encode())
