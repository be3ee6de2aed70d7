"""Baked layouts: nothing touches, and faults are named."""

import shutil
from importlib.resources import files
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

import render
from engine.boards.catalog import board_names, load_board, read_board
from render import LayoutError, preview_picture
from render.baking.atlas import AtlasError, read_atlas
from render.baking.clashes import clashes
from render.map.cities import draw_city_marks
from render.map.layout import LAYOUT_FILE, LayoutFile, build_layout, layout_of, read_baked
from render.map.mountains import draw_free_peaks
from render.map.still import label_sprite


@pytest.fixture
def data_folder(tmp_path):
    return tmp_path


@pytest.fixture
def copied_board(data_folder):
    return Path(shutil.copytree(files("data") / "usa", data_folder / "copy"))


def adjusted(section, name, **changes):
    board = load_board("europe")
    file = msgspec.json.decode(read_baked(board, LAYOUT_FILE), type=LayoutFile)
    entries = getattr(file, section)
    entries[name] = replace(entries[name], **changes)
    return build_layout(board, file)


@pytest.mark.parametrize("name", board_names())
def test_no_label_city_or_route_touches_another(name):
    assert clashes(layout_of(load_board(name))) == []


@pytest.mark.parametrize("name", board_names())
def test_every_city_is_named_and_every_space_has_a_place(name):
    board = load_board(name)
    layout = layout_of(board)
    usual = (1320, 1920) if board.upright else (1920, 1240)
    assert layout.box.size == (read_atlas(files("data") / name).size or usual)
    written = {city: " ".join(label.lines).replace("- ", "-") for city, label in layout.labels.items()}
    assert written == {city.name: city.name for city in board.cities.values() if not city.country}
    assert [len(layout.tracks[route.key].spaces) for route in board.routes] == [
        r.length for r in board.routes
    ]


@pytest.mark.parametrize("name", board_names())
def test_no_badge_or_peak_touches_the_letters_of_a_name(name):
    layout = layout_of(load_board(name))
    marks = Image.new("RGB", layout.box.size)
    draw_city_marks(marks, layout)
    for track in layout.tracks.values():
        draw_free_peaks(marks, layout, track)

    def is_touched(label):
        halo = label_sprite(label).getchannel("a").point(lambda level: 255 * (level > 200))
        return ImageChops.darker(halo, marks.crop(label.box.grown(10)).convert("L")).getbbox()

    assert [city for city, label in layout.labels.items() if is_touched(label)] == []


def test_the_check_finds_a_label_on_a_city_and_its_track():
    paris = layout_of(load_board("europe")).cities["Paris"]
    found = clashes(adjusted("cities", "Brest", label=paris))
    assert "city Paris touches label Brest" in found
    assert "label Brest touches route Brest/Paris/black" in found


def test_the_check_finds_routes_that_cross():
    found = clashes(adjusted("routes", "Brest/Paris/black", bends=((300, 800), (400, 800))))
    assert any("Brest/Paris/black" in fault and "Brest/Pamplona/pink" in fault for fault in found)


def test_a_missing_layout_says_how_to_bake_it(copied_board):
    (copied_board / LAYOUT_FILE).unlink()
    with pytest.raises(LayoutError, match=r"data/copy/layout.json is missing: run .*bake_layout.py copy"):
        preview_picture(read_board(copied_board))


def test_a_layout_is_stale_once_a_route_changes_length(copied_board):
    routes = copied_board / "routes.csv"
    routes.write_text(routes.read_text("utf-8").replace(",6,", ",5,", 1), "utf-8")
    with pytest.raises(LayoutError, match=r"does not match cities\.csv and routes\.csv"):
        preview_picture(read_board(copied_board))


def test_a_mistyped_layout_names_the_field(copied_board):
    path = copied_board / LAYOUT_FILE
    path.write_text(path.read_text("utf-8").replace('"insets"', '"inset"', 1), "utf-8")
    with pytest.raises(LayoutError, match="unknown field `inset`"):
        preview_picture(read_board(copied_board))


def test_a_mistyped_atlas_names_the_file(copied_board):
    (copied_board / "atlas.json").write_text('{"titel": "Oz"}')
    with pytest.raises(AtlasError, match=r"copy/atlas\.json: .*titel"):
        read_atlas(copied_board)


def test_the_drawing_code_names_no_board():
    source = "".join(path.read_text("utf-8") for path in Path(render.__file__).parent.rglob("*.py")).lower()
    words = set("".join(character if character.isalpha() else " " for character in source).split())
    assert words.isdisjoint(board_names())
