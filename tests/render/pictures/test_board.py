"""The public picture."""

import math
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.boards.catalog import board_names, load_board
from engine.cards import Card
from render import (
    Nameplate,
    board_picture,
    preview_picture,
    seat_picture,
)
from render.drawing.palette import (
    LAST_MOVE,
    PAPER,
    PLAYERS,
    RAISED_CLOTH,
    SPACES,
)
from render.map import trains
from render.map.layout import layout_of
from render.map.mountains import peak_spots
from scripts.baking.sample_game import PLATES
from tests.render.pixels import EUROPE, TWO, area, on_track, opened, shows
from tests.support.positions import Seat, position, route


@pytest.mark.parametrize("name", board_names())
def test_every_claimed_route_shows_its_owner_and_the_picture_stays_small(name, game_on):
    board = load_board(name)
    state, events = game_on(board)[-1]
    plates = PLATES[: board.rules.max_players]
    image = opened(picture := board_picture(state.public, plates))
    assert 1600 <= max(image.size) <= 1920
    assert (image.height > image.width) == board.upright
    for player, plate in zip(state.public.players, plates, strict=True):
        for owned in player.routes:
            track = layout_of(board).tracks[owned.key]
            beside_marker = track.curve.at(sum(track.spaces[owned.length // 2]) / 2 + 12)
            if owned.mountains:
                x, y = peak_spots(layout_of(board), track)[-1]
                beside_marker = x - 12, y + 7
            if not any(math.dist(beside_marker, city) < 40 for city in track.cities):
                assert shows(image, beside_marker, PLAYERS[plate.color].body), owned
    assert len(picture.data) <= 650_000
    middle = game_on(board)[len(game_on(board)) // 2].state
    assert len(seat_picture(middle.view(0), plates, events).data) <= 650_000


def test_free_track_shows_its_colour():
    image = opened(preview_picture(EUROPE))
    by_land = [each for each in EUROPE.routes if not each.locomotives]
    assert [r for r in by_land if not shows(image, on_track(EUROPE, r), SPACES[r.color].body)] == []


@pytest.mark.parametrize(("players", "closed"), [(3, True), (4, False)])
def test_the_other_half_of_a_double_route_is_papered_over_only_when_closed(players, closed):
    game = position(Seat(routes=["Berlin/Warszawa/pink"]), board="europe", players=players)
    image = opened(board_picture(game.public, PLATES[:players]))
    twin = route(EUROPE, "Berlin/Warszawa/yellow")
    assert shows(image, on_track(EUROPE, twin), SPACES[Card.YELLOW].body) != closed


def test_the_last_claim_is_ringed_and_told():
    game = position(Seat("4 red"), board="europe")
    events = game.claim("Kyïv/Warszawa", "4 red")
    picture = board_picture(game.public, TWO, events)
    track = layout_of(EUROPE).tracks[game.route("Kyïv/Warszawa").key]
    assert shows(opened(picture), track.curve.at(track.curve.length / 2, -50), LAST_MOVE)
    assert area(opened(board_picture(game.public, TWO)), LAST_MOVE) == 0
    assert picture.alt == (
        "Map of Europe. Ada claimed Kyïv–Warszawa. Brunel to play. "
        "Face up: pink, white, blue, yellow, orange. "
        "Ada (blue): 7 points, 1 route, 41 trains left, 0 cards, 0 tickets. "
        "Brunel (red): 0 points, 0 routes, 45 trains left, 0 cards, 0 tickets."
    )


def test_only_the_plate_of_the_player_to_move_is_lit():
    game = position(board="europe")
    game.draw_two()
    image = opened(board_picture(game.public, TWO))
    assert shows(image, (40, 1400), RAISED_CLOTH)
    assert shows(image, (706, 1400), PAPER)


def test_a_station_stands_on_its_city():
    game = position(Seat(), Seat(stations=["Riga"]), board="europe")
    x, y = layout_of(EUROPE).cities["Riga"]
    assert shows(opened(board_picture(game.public, TWO)), (x - 13, y + 2), PLAYERS["red"].body)


def test_pictures_are_the_same_from_any_thread_whatever_was_drawn_before(game_on):
    def both(turn):
        return board_picture(turn.state.public, PLATES, turn.events), seat_picture(turn.state.view(2), PLATES)

    turns = game_on(EUROPE)[::40]
    in_order = list(map(both, turns))
    board_picture(turns[-1].state.public, [Nameplate("Other", plate.color) for plate in reversed(PLATES)])
    trains.train.cache_clear()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(both, reversed(turns))) == in_order[::-1]
