"""A board's cities and routes as arrays, and the sample points that stand for track while it is arranged."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.boards.board import Board, Route
from render.baking.atlas import Atlas
from render.map.layout import CITY_RADIUS, LANE_GAP, TRACK_WIDTH, city_radius

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

_LANDSCAPE, _UPRIGHT = (1920, 1240), (1320, 1920)
_LEAST_INSET = 20.0
_CITY_MARGIN = 90
_LITTLE_TRACK = 90
# The margin round the cities, the longest pitch and the least inset on a map whose size is chosen.
_ROOMY = 150, 90, 36.0
_RAIL_RADIUS = 3.0
_SAMPLES_PER_SPACE = 5
# A disc reaches past its centre, so the end discs sit this far inside the end spaces.
_END_SETBACK = 5.0
_STEPS = np.linspace(0, 1, 25)


@dataclass(frozen=True)
class Network:
    """A bundle is the routes that run side by side along one curve."""

    size: tuple[int, int]
    homes: Floats
    bundles: list[list[Route]]
    ends: Ints
    spaces: Ints
    pitch: float
    inset: float
    """The least distance from a city to a space."""
    city_radius: int


@dataclass(frozen=True)
class Discs:
    """Discs strung along every lane, and where each lies on its bundle."""

    bundle: Ints
    lane: Floats
    radius: Floats
    # Distance along the curve = weights · (first inset, last inset, curve length, 1).
    weights: Floats


def network_of(board: Board, atlas: Atlas) -> Network:
    index = {name: i for i, name in enumerate(board.cities)}
    grouped: dict[tuple[frozenset[str], int], list[Route]] = defaultdict(list)
    for route in board.routes:
        grouped[frozenset((route.a, route.b)), route.length].append(route)
    bundles = list(grouped.values())
    ends = np.array([(index[first.a], index[first.b]) for first, *_ in bundles])
    spaces = np.array([first.length for first, *_ in bundles])
    places = np.array([(city.x, city.y) for city in board.cities.values()])
    spread = np.ptp(places, axis=0)
    places = np.where(spread > 0, (places - places.min(0)) / np.maximum(spread, 1e-6), 0.5)
    margin, longest, inset = _ROOMY if atlas.size else (_CITY_MARGIN, 56, _LEAST_INSET)
    radius = city_radius(board)
    inset = max(inset, _LEAST_INSET + radius - CITY_RADIUS)
    size = atlas.size or (_UPRIGHT if board.upright else _LANDSCAPE)
    left, top, right, bottom = atlas.margins or (margin,) * 4
    homes = (left, top) + places * (np.array(size) - (left + right, top + bottom))
    pitches = (np.linalg.norm(homes[ends[:, 0]] - homes[ends[:, 1]], axis=1) - 2 * inset) / spaces
    pitch = float(np.clip(np.percentile(pitches, 25), 46, longest))
    return Network(size, homes, bundles, ends, spaces, pitch, inset, radius)


def smaller_size(board: Board) -> tuple[int, int] | None:
    """For a board with little track, whose names and spaces then come out larger on a phone."""
    if sum(route.length for route in board.routes) > _LITTLE_TRACK:
        return None
    # Under the map go the players' plates, and beside an upright one the row of cards too.
    if board.upright:
        return 1100, 1100 + 150 * board.rules.max_players
    width = min(_LANDSCAPE[0], 720 + 240 * max(3, board.rules.max_players))
    return width, width * 2 // 3


def lane_offsets(lanes: int) -> list[float]:
    return [(lane - (lanes - 1) / 2) * LANE_GAP for lane in range(lanes)]


def discs_of(lanes: list[int], spaces: list[int]) -> Discs:
    rows = []
    for bundle, (lane_count, space_count) in enumerate(zip(lanes, spaces, strict=True)):
        for lane in lane_offsets(lane_count):
            for u in np.linspace(0, 1, _SAMPLES_PER_SPACE * space_count):
                rows.append((bundle, lane, TRACK_WIDTH / 2, 1 - u, -u, u, _END_SETBACK * (1 - 2 * u)))
            for share in (0.5, 0.7, 0.9):
                rows.append((bundle, lane, _RAIL_RADIUS, share, 0, 0, 0))
                rows.append((bundle, lane, _RAIL_RADIUS, 0, -share, 1, 0))
    table = np.array(rows)
    return Discs(table[:, 0].astype(np.int64), table[:, 1], table[:, 2], table[:, 3:])


def basis(t: Floats) -> Floats:
    return np.stack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3], axis=-1)


DENSE = basis(_STEPS)


def controls_of(ends: Floats, bends: Floats) -> Floats:
    """The four Bézier points of each bundle. A bend is measured from its third of the straight line."""
    a, b = ends[:, 0], ends[:, 1]
    return np.stack([a, (2 * a + b) / 3 + bends[:, 0], (a + 2 * b) / 3 + bends[:, 1], b], axis=1)


@dataclass(frozen=True)
class Sampled:
    centres: Floats
    headings: Floats
    basis: Floats
    lengths: Floats
    segments: Floats


def sample(controls: Floats, insets: Floats, discs: Discs) -> Sampled:
    segments = np.diff(DENSE @ controls, axis=1)
    marks = np.pad(np.linalg.norm(segments, axis=2).cumsum(1), ((0, 0), (1, 0)))
    lengths = marks[:, -1]
    terms = np.column_stack([insets, lengths, np.ones(len(lengths))])
    along = (discs.weights * terms[discs.bundle]).sum(1).clip(0, lengths[discs.bundle])
    # Laying the curves end to end lets one interpolation serve them all.
    starts = np.arange(len(controls)) * 1e4
    t = np.interp(
        along + starts[discs.bundle], (marks + starts[:, None]).ravel(), np.tile(_STEPS, len(starts))
    )
    weights, own = basis(t), controls[discs.bundle]
    headings = unit(np.einsum("nk,nkd->nd", basis(t + 1e-3) - weights, own))
    centres = np.einsum("nk,nkd->nd", weights, own) + rightward(headings) * discs.lane[:, None]
    return Sampled(centres, headings, weights, lengths, segments)


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))


def rightward(vectors: Floats) -> Floats:
    return np.stack([-vectors[..., 1], vectors[..., 0]], axis=-1)


def distances(first: Floats, second: Floats) -> Floats:
    squares = (first**2).sum(1)[:, None] + (second**2).sum(1)[None] - 2 * first @ second.T
    return np.asarray(np.sqrt(np.maximum(squares, 0)))
