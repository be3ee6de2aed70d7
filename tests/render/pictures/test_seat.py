"""The private map."""

import pytest
from msgspec.structs import replace

from engine.boards.catalog import board_names
from render import (
    Nameplate,
    seat_picture,
    seat_picture_key,
)
from render.drawing.palette import (
    CUT_OFF,
    DONE,
    OFFERS,
    PLAN,
    PLAYERS,
)
from render.map.layout import layout_of
from scripts.baking.sample_game import PLATES
from tests.render.pixels import EUROPE, TWO, area, on_pin, on_track, opened, shows
from tests.support.positions import Seat, position, route


def test_tickets_are_marked_done_open_or_cut_off():
    mine = Seat(
        "3 red, locomotive", ["Danzig/Riga"], tickets=["Danzig/Riga/3", "Roma/Wien/6", "Edinburgh/Paris/7"]
    )
    game = position(mine, Seat(routes=["Edinburgh/London"]), board="europe")
    picture = seat_picture(game.view(0), TWO)
    image = opened(picture)
    assert shows(image, on_pin("Riga"), DONE)
    assert shows(image, on_pin("Edinburgh"), CUT_OFF)
    x, y = layout_of(EUROPE).cities["Roma"]
    assert shows(image, (x - 14, y), PLAN)
    assert picture.alt == (
        "Your private map of Europe. Tickets: Danzig–Riga, 3 points, done; "
        "Roma–Wien, 6 points, 6 trains to go; Edinburgh–Paris, 7 points, cut off."
    )


def test_the_private_map_stresses_own_trains_and_frames_the_plan():
    game = position(Seat(routes=["Kyïv/Warszawa"]), Seat(routes=["Moskva/Petrograd"]), board="europe")
    own, rival, planned = map(game.route, ("Kyïv/Warszawa", "Moskva/Petrograd", "Riga/Wilno"))
    image = opened(seat_picture(game.view(0), TWO, plan=[planned], plan_stations=["Sochi"]))
    assert shows(image, on_track(EUROPE, own, 8), PLAYERS["blue"].body)
    assert not shows(image, on_track(EUROPE, rival, 8), PLAYERS["red"].body)
    assert shows(image, on_track(EUROPE, rival), PLAYERS["red"].body)
    assert shows(image, on_track(EUROPE, planned, 15), PLAN)


@pytest.mark.parametrize("name", board_names())
def test_the_fullest_private_picture_shows_every_offer(name):
    game = position(board=name)
    deck = game.public.setup.tickets
    view = replace(game.view(0), hand=(7, 7, 7, 7, 6, 6, 6, 0, 14), tickets=deck[:20], offer=deck[-7:])
    picture = seat_picture(view, TWO)
    image = opened(picture)
    assert all(area(image, color) > 100 for color in OFFERS)
    assert max(image.size) < 2500
    assert len(picture.alt) == 1024
    assert f"G, {deck[-1].name}, " in picture.alt


def test_taking_a_card_changes_no_pixel():
    game = position(Seat("2 red", tickets=["Roma/Wien/6"]), board="europe")
    before = game.view(0)
    for _ in range(4):
        game.draw(0)
        assert seat_picture_key(game.view(0), TWO, game.events) == seat_picture_key(before, TWO)
    assert seat_picture(game.view(0), TWO, game.events) == seat_picture(before, TWO)


def test_keys_are_equal_exactly_when_pictures_are(game_on):
    turns = game_on(EUROPE)
    view, planned = turns[0].state.view(1), route(EUROPE, "Riga/Wilno")
    calls = [(turn.state.view(1), PLATES, turn.events) for turn in turns[:2] + turns[60:76]]
    calls += [
        (turns[0].state.view(2), PLATES),
        (view, PLATES, (), [planned]),
        (view, PLATES, (), [planned, planned]),
        (view, PLATES, (), (), ["Sochi"]),
        (view, [Nameplate("Renamed", plate.color) for plate in PLATES]),
        (turns[60].state.view(1), PLATES[::-1], turns[60].events),
    ]
    pairs = {(seat_picture_key(*call), seat_picture(*call)) for call in calls}
    keys, pictures = map(set, zip(*pairs, strict=True))
    assert 8 < len(keys) == len(pictures) == len(pairs) < len(calls) - 4


@pytest.mark.parametrize("name", board_names())
def test_the_private_map_is_never_taller_than_it_is_wide(name):
    view = position(board=name).view(0)
    image = opened(seat_picture(view, TWO))
    assert layout_of(view.board).box.height == image.height <= image.width
