"""Players' names are untrusted text."""

from random import Random

import pytest

from render import Nameplate, board_picture
from render.drawing.lettering import legible, lettering, text_width
from render.encoding import within_alt_limit
from tests.support.positions import position


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Zoë", "Zoë"),
        ("Zoe\u0308", "Zoë"),
        ("Жора Ωμέγα Nguyễn", "Жора Ωμέγα Nguyễn"),
        ("🚂 Ada 🎉", "Ada"),
        ("𝓒𝓸𝓸𝓵 Ｂｏｂ", "Cool Bob"),
        ("Z\u0338\u0322a\u0337lgo", "Zalgo"),
        ("two\nlines\u202e", "two lines"),
        ("山田太郎", "Green"),
        ("山田太郎 2", "Green"),
        ("محمد", "Green"),
        ("🎉🎉", "Green"),
        ("", "Green"),
    ],
)
def test_a_name_is_drawn_as_far_as_the_typefaces_allow(name, written):
    assert Nameplate(name, "green").written == written


def test_alt_text_keeps_any_script_but_no_controls():
    assert Nameplate("\u202e山田\n太郎 🎉", "red").spoken == "山田 太郎 🎉"


def test_a_long_name_shrinks_and_then_is_cut():
    natural = text_width("Bartholomew", 35)
    assert natural - 40 < lettering("Bartholomew", 35, room=natural - 20).mask.width <= natural - 20
    assert legible("Bartholomew", 35, natural * 2 // 3) == "Bartholomew"
    assert legible("Bartholomew", 35, natural // 2) == "Bartholo…"


def test_a_name_that_is_cut_keeps_its_note():
    assert legible("Flying Scotsman of Leith (bot)", 35, 190).endswith("… (bot)")


def test_any_characters_at_all_fit_their_room():
    chance = Random(1)
    for _ in range(30):
        name = "".join(chr(chance.randrange(chance.choice((0x250, 0x2200, 0x1FFFF)))) for _ in range(32))
        plate = Nameplate(name, "black")
        assert 0 < lettering(plate.written, 35, room=190).mask.width <= 196
        assert len(plate.spoken.encode()) <= 128


def test_five_of_the_longest_names_fit_in_alt_text():
    plates = [Nameplate("🚂" * 32, color) for color in ("blue", "red", "green", "yellow", "black")]
    alt = board_picture(position(players=5).public, plates).alt
    assert alt.endswith("(black): 0 points, 0 routes, 45 trains left, 0 cards, 0 tickets.")
    assert within_alt_limit("🚂" * 600) == "🚂" * 511 + "…"


def test_an_unknown_colour_is_refused():
    with pytest.raises(ValueError, match="unknown player colour 'mauve'"):
        Nameplate("Ada", "mauve")
