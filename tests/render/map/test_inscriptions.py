"""The words on a map: in the picture's language, whole, and clear of the railway."""

from io import BytesIO

import pytest
from PIL import Image

import render
from engine.boards.catalog import board_names, load_board
from engine.words.language import ENGLISH
from render.drawing.geometry import Box
from render.map.inscriptions import inscribe, inscription_mask, wording
from render.map.layout import Inscription, layout_of
from tests.support.blots import BLOTTED


def ink(board, language):
    canvas = Image.new("RGB", layout_of(board).box.size)
    inscribe(canvas, board, language)
    return canvas.convert("L")


@pytest.mark.parametrize("name", board_names())
def test_every_map_has_a_title_and_no_words_lie_on_a_route_or_a_name(name):
    board = load_board(name)
    layout, words = layout_of(board), ink(board, ENGLISH)
    assert [each.kind for each in layout.inscriptions[:2]] == ["heading", "title"]
    assert all(words.crop(Box.around([Box(*each.box).centre], 30)).getbbox() for each in layout.inscriptions)
    spaces = [Box.around([middle], 9) for track in layout.tracks.values() for middle in track.middles]
    names = [label.box for label in layout.labels.values()]
    assert [box for box in (*spaces, *names) if words.crop(box).getbbox()] == []


def test_the_terrain_holds_no_title_so_each_language_letters_its_own():
    board = load_board("london")
    title = Box(*layout_of(board).inscriptions[1].box).grown(-20)
    english, blotted = (
        Image.open(BytesIO(render.preview_picture(board, language=language).data)).convert("L").crop(title)
        for language in (ENGLISH, BLOTTED)
    )
    dark = [sum(picture.histogram()[:128]) for picture in (english, blotted)]
    assert 0 < 4 * dark[1] < dark[0]


def test_a_country_that_tickets_name_keeps_its_printed_name():
    board = load_board("switzerland")
    said = {wording(each, board, BLOTTED) for each in layout_of(board).inscriptions}
    assert "Deutschland" in said
    assert "Switzerland" not in said


def test_a_route_with_its_own_rule_has_a_note_with_its_figures():
    board = load_board("nordic")
    (note,) = [each for each in layout_of(board).inscriptions if each.kind == "note"]
    assert wording(note, board, ENGLISH) == "27 points; any 4 cards pay for a space"


@pytest.mark.parametrize(
    "words", ["Mer", "Europäisches Nordmeer", "Golfo de Bengala y mar de Andamán", "W" * 60]
)
def test_a_translation_of_any_length_stays_in_its_box(words):
    left, top, right, bottom = inscription_mask(
        Inscription("sea", "Sea", (0, 0, 180, 62), 22), words
    ).getbbox()
    assert right - left <= 180
    assert bottom - top <= 62


def test_a_long_caption_is_broken_into_lines_before_it_is_shrunk():
    def height(words):
        return inscription_mask(Inscription("sea", "Sea", (0, 0, 180, 62), 22), words).height

    assert height("Mer de Norvège") > 2 * height("Mer")
