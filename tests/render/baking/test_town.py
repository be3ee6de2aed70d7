"""A geography with streets is painted as a town."""

import json

import numpy as np
import pytest

from render.baking.atlas import Grid
from render.baking.layers import Layers
from render.baking.raster import number_regions
from render.baking.town import paint_bridges, paint_town

SIZE = 300, 200


def warp(points):
    """A ten-thousandth of a degree is a pixel."""
    return np.array(points, dtype=float) * 1e4


def degrees(*points):
    return (np.array(points) / 1e4).tolist()


def rectangle(left, top, right, bottom):
    return degrees((left, top), (right, top), (right, bottom), (left, bottom), (left, top))


@pytest.fixture
def layers(tmp_path):
    shapes = {
        "land": ("MultiPolygon", [[rectangle(-20, -20, 200, 220)], [rectangle(260, -20, 320, 220)]]),
        "parks": ("Polygon", [rectangle(20, 130, 90, 190)]),
        "streets": ("LineString", degrees((0, 110), (300, 110))),
        "bridges": ("LineString", degrees((190, 110), (270, 110))),
    }
    features = [
        {"properties": {"layer": layer}, "geometry": {"type": kind, "coordinates": coordinates}}
        for layer, (kind, coordinates) in shapes.items()
    ]
    (tmp_path / "town.json").write_text(json.dumps({"features": features}))
    return Layers(tmp_path / "town.json", warp, SIZE)


def painted(layers, *grids):
    return paint_town(layers, layers.filled("land"), list(grids), warp, np.random.default_rng(0))


def blocks_in(pixels):
    return number_regions(pixels[..., 2] < 210).max()


def test_side_streets_cut_the_land_into_blocks_beside_a_paved_street_and_a_green_park(layers):
    pixels = painted(layers)
    assert blocks_in(pixels[:100, :190]) > 6
    assert blocks_in(pixels[108:113, :190]) == 0
    red, green, _ = pixels[140:180, 30:80].mean((0, 1))
    assert green > red


def test_a_grid_rules_blocks_of_its_own_size(layers):
    pixels = painted(layers, Grid(rectangle(-20, -20, 320, 110), block=(40, 20)))
    assert blocks_in(pixels[10:90, 20:180]) == 4 * 4


def test_a_bridge_crosses_the_water_and_no_more_of_it(layers):
    water = np.zeros((*SIZE[::-1], 3))
    pixels = paint_bridges(water, layers, layers.filled("land"))
    assert pixels[110, 200:260].min() > 200
    assert not pixels[:95].any()
