"""What earlier releases exported, and no picture uses, still works by its old name."""

from pkgutil import resolve_name

import pytest
from PIL import Image

from engine.cards import Card
from engine.events import Passed
from engine.scoring.progress import Progress
from engine.views import Player
from render import Nameplate
from render.drawing.geometry import Box
from tests.support.positions import ticket

OPEN = Progress(ticket("Roma/Wien/6"), "open", 6)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("render.cards:draw_pile", (Card.RED, 3)),
        ("render.legend:draw_chip", (Nameplate("Ada", "blue"), Player(45), True)),
        ("render.tickets:draw_held_slip", (0, OPEN)),
        ("render.tickets:draw_offered_slip", (0, OPEN)),
    ],
)
def test_a_piece_fills_its_box(name, arguments):
    canvas, box = Image.new("RGB", (400, 200)), Box(20, 50, 380, 150)
    resolve_name(name)(canvas, box, *arguments)
    assert canvas.getbbox() == box


def test_words_are_as_they_were():
    assert resolve_name("render.captions:last_move")([Passed(1)]) == (1, "passed")
    assert resolve_name("render.captions:counted")(2, "card") == "2 cards"
