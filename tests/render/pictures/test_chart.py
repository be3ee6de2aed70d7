"""The score chart."""

import pytest

from render import (
    score_chart,
)
from render.drawing.palette import (
    PLAYERS,
)
from tests.render.pixels import TWO, area, opened
from tests.support.positions import Seat, position, ticket


@pytest.mark.parametrize("scores", [[], [[0, 0]], [[0, 0], [7, 0], [7, 15]]])
def test_the_chart_copes_with_short_games_and_negative_totals(scores):
    game = position(Seat(tickets=[ticket("Seattle/Miami/30")]), Seat(routes=["Calgary/Winnipeg"]))
    picture = score_chart(TWO, scores, game.score())
    assert min(area(opened(picture), PLAYERS[plate.color].body) for plate in TWO) > 1000
    assert picture.alt.endswith("from routes, -30 in all.")
