"""Colour is never the only signal, and the players' colours survive colour blindness."""

from io import BytesIO
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from engine.cards import KINDS, PLAYER_COLORS
from render import CARD_SYMBOLS, PLAYER_MARKERS, card_emoji
from render.drawing.palette import CARDS, INK, PLAYERS, SPACES
from render.drawing.symbols import card_symbol, player_marker

# Linear RGB as seen without one kind of cone (Machado, Oliveira and Fernandes, 2009).
VISIONS = {
    "typical": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def lab(color, vision):
    seen = (np.array(VISIONS[vision]) @ (np.array(color) / 255) ** 2.2).clip(0, 1)
    x, y, z = np.cbrt(TO_XYZ @ seen / TO_XYZ.sum(1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("vision", VISIONS)
def test_players_colours_stay_far_apart(vision):
    for first, second in combinations(PLAYERS.values(), 2):
        assert np.linalg.norm(lab(first.body, vision) - lab(second.body, vision)) > 30


@pytest.mark.parametrize("vision", VISIONS)
def test_every_symbol_stands_out_from_its_colour(vision):
    for body, symbol in (*PLAYERS.values(), *CARDS.values(), *SPACES.values()):
        assert abs(lab(body, vision)[0] - lab(symbol, vision)[0]) > 35


def test_shapes_differ_at_the_size_they_have_on_track():
    for sprites in (
        [card_symbol(card, 14, INK) for card in KINDS],
        [player_marker(color, 16, INK) for color in PLAYER_COLORS],
    ):
        for first, second in combinations([np.asarray(sprite)[..., 3] > 127 for sprite in sprites], 2):
            assert (first ^ second).sum() > 0.15 * (first | second).sum()


def test_every_card_and_player_has_its_own_character():
    assert set(CARD_SYMBOLS) == {*KINDS, None}
    assert set(PLAYER_MARKERS) == set(PLAYER_COLORS)
    assert len({*CARD_SYMBOLS.values(), *PLAYER_MARKERS.values()}) == 15


@pytest.mark.parametrize("card", [*KINDS, None])
def test_an_emoji_is_a_rounded_tile_in_the_cards_colour(card):
    emoji = Image.open(BytesIO(card_emoji(card)))
    assert (emoji.format, emoji.size) == ("PNG", (128, 128))
    assert emoji.getpixel((0, 0))[3] == 0
    assert emoji.getpixel((64, 12)) == (*CARDS[card].body, 255)
