"""Paints land as a street plan: main streets, parks and bridges from the geography, and made-up lanes."""

import math
from collections.abc import Iterator

import numpy as np

from render.baking.atlas import Grid
from render.baking.layers import Layers
from render.baking.network import Floats, rightward
from render.baking.raster import distance_from, filled, flat, mix, number_regions, stroked
from render.baking.warp import Warp
from render.map.layout import Layout

_PAVING = (250, 244, 226)
_BLOCKS = ((235, 218, 184), (236, 213, 188), (230, 218, 186), (233, 213, 178))
_WALLS = (168, 138, 100)
_LAWN = (200, 212, 164)
_TREES = (162, 186, 132)
_HEDGES = (112, 140, 96)
_PARAPET = (92, 84, 72)
_MAIN_STREET, _SIDE_STREET, _QUAY, _BRIDGE = 10.0, 4.4, 5, 11.0
_AVENUE = 36
_BLOCK_AREA = 1900
_SMALLEST_BLOCK = 45
_TURNS = np.linspace(0, math.tau, 32, endpoint=False)
_CIRCLE = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)])


def paint_town(
    layers: Layers, land: Floats, grids: list[Grid], warp: Warp, rng: np.random.Generator
) -> Floats:
    size = land.shape[1], land.shape[0]
    parks = layers.filled("parks")
    verges = _near(land <= 0.5, _QUAY) | _near(parks > 0.5, _SIDE_STREET)
    paved = np.maximum(layers.stroked("streets", _MAIN_STREET), verges)
    ruled, unplanned = np.zeros_like(land), np.ones_like(land)
    for grid in grids:
        outline = warp([*grid.within, grid.within[0]])
        within = filled([[outline]], size) * unplanned
        ruled = np.maximum(ruled, within * _grid_streets(grid, size))
        paved = np.maximum(paved, unplanned * stroked([outline], 1.4 * _SIDE_STREET, size))
        unplanned = unplanned - within
    quarters = number_regions(paved < 0.5)
    lanes = _lanes(quarters * (unplanned > 0.5), rng)
    built = 1 - np.maximum.reduce([paved, ruled, lanes])
    return _planted(_blocks(built, quarters, rng), parks * land, rng)


def clear_avenues(ground: Floats, layout: Layout) -> Floats:
    """Paves a broad way under each route, so that a gray one stands clear of the blocks."""
    size = layout.box.size
    ways = stroked([np.array(track.curve.points) for track in layout.tracks.values()], _AVENUE, size)
    squares = filled(
        [[centre + _CIRCLE * (layout.city_radius + 11)] for centre in layout.cities.values()], size
    )
    return mix(ground, _PAVING, 0.92 * np.maximum(ways, squares))


def paint_bridges(pixels: Floats, layers: Layers, land: Floats) -> Floats:
    if not layers.lines("bridges"):
        return pixels
    afloat = _near(land <= 0.5, 4)
    outer = layers.stroked("bridges", _BRIDGE + 3) * afloat
    pixels = mix(pixels, _PARAPET, 0.25 * np.roll(outer, (4, 3), (0, 1)) * (1 - land))
    pixels = mix(pixels, _PARAPET, 0.8 * outer)
    return mix(pixels, _PAVING, layers.stroked("bridges", _BRIDGE - 1))


def _near(mask: np.ndarray, reach: float) -> np.ndarray:
    return distance_from(mask, math.ceil(reach) + 3) < reach


def _grid_streets(grid: Grid, size: tuple[int, int]) -> Floats:
    x, y = np.meshgrid(np.arange(size[0]), np.arange(size[1]))
    cos, sin = math.cos(math.radians(grid.angle)), math.sin(math.radians(grid.angle))
    streets = []
    for along, pitch in zip((x * cos - y * sin, x * sin + y * cos), grid.block, strict=True):
        # The streets at the ends of long blocks are avenues.
        width = _SIDE_STREET * (1.5 if pitch > min(grid.block) else 1)
        streets.append((width / 2 + 0.5 - np.abs(along % pitch - pitch / 2)).clip(0, 1))
    return np.asarray(np.maximum(*streets))


def _lanes(quarters: np.ndarray, rng: np.random.Generator) -> Floats:
    """Side streets for quarters that grew without a plan, square to the longest way through each."""
    lanes = np.zeros(quarters.shape)
    for quarter in np.flatnonzero(np.bincount(quarters.ravel())[1:] > _BLOCK_AREA) + 1:
        points = np.argwhere(quarters == quarter)[:, ::-1]
        (left, top), (right, bottom) = points.min(0), points.max(0) + 1
        sample = points[(points % 2 == 0).all(1)] - (left, top)
        cuts = list(_cuts(sample, _grain(sample), rng)) if len(sample) else []
        window = np.s_[top:bottom, left:right]
        lanes[window] += stroked(cuts, _SIDE_STREET, (right - left, bottom - top)) * (
            quarters[window] == quarter
        )
    return lanes


def _grain(points: Floats) -> float:
    """The angle of the smallest rectangle that holds the points."""
    turns = np.linspace(0, math.pi, 60, endpoint=False)
    spans = np.ptp(points[::5] @ np.array([np.cos(turns), np.sin(turns)]), axis=0)
    return float(turns[(spans[:30] * spans[30:]).argmin()])


def _cuts(points: Floats, grain: float, rng: np.random.Generator) -> Iterator[Floats]:
    """Halves an area across its length until the parts are blocks. Each point stands for four pixels."""
    if 4 * len(points) < _BLOCK_AREA * rng.uniform(0.7, 1.5):
        return
    grain += rng.normal(0, 0.13 if 4 * len(points) > 12 * _BLOCK_AREA else 0.03)
    way = np.array([math.cos(grain), math.sin(grain)])
    if np.ptp(points @ way) < np.ptp(points @ rightward(way)) * rng.uniform(0.75, 1.3):
        way = rightward(way)
    along = points @ way
    at = np.quantile(along, rng.uniform(0.36, 0.64))
    across = (points @ rightward(way))[np.abs(along - at) < 2]
    if len(across):
        yield at * way + np.outer([across.min() - 2, across.max() + 2], rightward(way))
        yield from _cuts(points[along < at], grain, rng)
        yield from _cuts(points[along >= at], grain, rng)


def _blocks(built: Floats, quarters: np.ndarray, rng: np.random.Generator) -> Floats:
    """Each block in a shade of its quarter's colour, and shadowed to the south-east."""
    blocks = number_regions(built > 0.5)
    slivers = np.bincount(blocks.ravel()) < _SMALLEST_BLOCK
    built = built * ~slivers[blocks]
    colors = np.array(_BLOCKS)[rng.integers(len(_BLOCKS), size=quarters.max() + 1)[quarters]]
    colors = colors + rng.normal(0, 3.2, len(slivers))[blocks][..., None] * (1, 1.15, 1.4)
    paving = flat((built.shape[1], built.shape[0]), _PAVING)
    pixels = paving + (colors - paving) * built[..., None]
    return mix(pixels, _WALLS, 0.36 * (built - np.roll(built, (-1, -1), (0, 1))).clip(0))


def _planted(pixels: Floats, parks: Floats, rng: np.random.Generator) -> Floats:
    size = parks.shape[1], parks.shape[0]
    depth = distance_from(parks <= 0.5, 12)
    pixels = mix(mix(pixels, _LAWN, parks), _HEDGES, 0.5 * parks * np.exp(-depth / 2))
    sites = np.argwhere(depth > 8)[:, ::-1]
    trees: list[Floats] = []
    for x, y in rng.permutation(sites)[: len(sites) // 130]:
        # Trees stand along the edge and in groves, which leaves lawns between them.
        wooded = depth[y, x] < 11 or math.sin(x / 23 + 2 * math.sin(y / 37)) * math.sin(y / 19) > 0
        if wooded and all(math.dist((x, y), other) > 9 for other in trees):
            trees.append(np.array([x, y]))
    crowns = filled([[tree + _CIRCLE * rng.uniform(3.6, 5.6)] for tree in trees], size)
    return mix(mix(pixels, _HEDGES, 0.6 * np.roll(crowns, (1, 1), (0, 1))), _TREES, crowns)
