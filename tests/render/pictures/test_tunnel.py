"""The tunnel picture."""

import pytest

from engine import events as ev
from engine.cards import Card
from render import (
    tunnel_picture,
)
from render.drawing.palette import (
    CUT_OFF,
)
from scripts.baking.sample_game import PLATES
from tests.render.pixels import EUROPE, opened, shows
from tests.support.positions import cards, route


@pytest.mark.parametrize(
    ("laid", "surcharge", "flagged"),
    [
        ("2 green", 2, [True, True, False]),
        ("2 green", 1, [True, False, False]),
        ("2 locomotives", 1, [False, True, False]),
    ],
)
def test_a_tunnel_flags_the_cards_that_cost_more(laid, surcharge, flagged):
    revealed = Card.GREEN, Card.LOCOMOTIVE, Card.WHITE
    event = ev.TunnelTried(0, route(EUROPE, "Venezia/Zürich"), cards(laid.rstrip("s")), revealed, surcharge)
    picture = tunnel_picture(event, PLATES[0])
    assert [shows(opened(picture), (x, 244), CUT_OFF) for x in (364, 540, 716)] == flagged
    assert f"laid {laid} for the tunnel Venezia–Zürich and turned up green, locomotive, white." in picture.alt


def test_a_tunnel_with_no_cards_left_to_turn_up():
    event = ev.TunnelTried(0, route(EUROPE, "Venezia/Zürich"), cards("2 green"), (), 0)
    assert tunnel_picture(event, PLATES[0]).alt.endswith("turned up no cards. Nothing more to pay.")
