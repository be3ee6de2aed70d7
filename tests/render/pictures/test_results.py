"""The results picture."""

import pytest

from engine.scoring.final import score
from render import (
    results_picture,
)
from render.drawing.palette import (
    CUT_OFF,
    LAST_MOVE,
    PLAYERS,
)
from render.map.layout import layout_of
from scripts.baking.sample_game import PLATES
from tests.render.pixels import EUROPE, TWO, area, on_track, opened, shows
from tests.support.positions import Seat, chain, position


def test_results_trace_the_longest_path_and_frame_what_a_station_borrows():
    game = position(
        Seat(routes=["Danzig/Riga"], stations=["Riga"], tickets=["Danzig/Wilno/7"]),
        Seat(routes=chain("Riga", "Wilno", "Petrograd", "Moskva"), tickets=["Roma/Wien/6"]),
        board="europe",
    )
    picture = results_picture(game.public, TWO, game.score())
    image, tracks = opened(picture), layout_of(EUROPE).tracks
    traced, plain = (tracks[game.route(text).key].curve for text in ("Moskva/Petrograd", "Danzig/Riga"))
    assert shows(image, traced.at(traced.length / 2, 25), LAST_MOVE)
    assert not shows(image, plain.at(plain.length / 2, 25), LAST_MOVE)
    assert shows(image, on_track(EUROPE, game.route("Riga/Wilno"), 15), PLAYERS["blue"].body)
    assert picture.alt.endswith(
        "1st, Brunel (red): 37 points, 0 of 1 ticket, longest path 12. "
        "2nd, Ada (blue): 19 points, 1 of 1 ticket, longest path 3."
    )


@pytest.mark.parametrize("name", ["usa", "india"])
def test_results_make_room_for_twenty_tickets_each(name):
    game = position(board=name, players=4)
    few, many = (
        opened(
            results_picture(game.public, PLATES[:4], score(game.public, [game.public.setup.tickets[:n]] * 4))
        )
        for n in (2, 20)
    )
    assert area(many, CUT_OFF) > 3 * area(few, CUT_OFF) > 0
    assert many.width * many.height > few.width * few.height


@pytest.mark.parametrize(
    ("board", "deck", "claimed"), [("nordic", "base", "Kiruna/Boden"), ("usa", "1910", "Calgary/Winnipeg")]
)
def test_a_path_that_scores_nothing_is_neither_traced_nor_listed(board, deck, claimed, lettered):
    game = position(Seat(routes=[claimed]), board=board, deck=deck)
    picture = results_picture(game.public, TWO, game.score())
    assert area(opened(picture), LAST_MOVE) == 0
    assert "Most tickets (0)" in lettered
    assert "path" not in " ".join([*lettered, picture.alt])
