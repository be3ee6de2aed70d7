"""Close views."""

import pytest

from render import (
    zoom_picture,
)
from render.drawing.palette import (
    PLAN,
)
from render.map.layout import layout_of
from tests.render.pixels import TWO, area, opened
from tests.support.positions import Seat, position


def test_a_zoom_holds_the_whole_of_the_longest_route():
    game = position(board="nordic")
    picture = zoom_picture(game.public, TWO, game.route("Lieksa/Murmansk"))
    cities = layout_of(game.public.board).cities
    assert opened(picture).height > cities["Lieksa"][1] - cities["Murmansk"][1] + 150
    assert area(opened(picture), PLAN) > 2000
    assert picture.alt == "Close view of Lieksa–Murmansk: 9 of any one colour, 27 points, free."


def test_a_zoom_on_a_city_lists_its_routes():
    game = position(Seat(routes=["Edinburgh/London/black"]), board="europe")
    assert zoom_picture(game.public, TWO, "Edinburgh").alt == (
        "Close view of Edinburgh. Routes: Edinburgh–London, 4 black, 7 points, claimed by Ada; "
        "Edinburgh–London, 4 orange, 7 points, closed."
    )
    with pytest.raises(ValueError, match="Europe has no city 'Atlantis'"):
        zoom_picture(game.public, TWO, "Atlantis")
