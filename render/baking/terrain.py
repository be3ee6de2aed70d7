"""Paints land and sea as a hand-tinted engraving."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from render.baking.atlas import Atlas, Lake
from render.baking.geography import GEOGRAPHY_FILE
from render.baking.network import Floats, rightward, unit
from render.baking.warp import Warp
from render.drawing.geometry import Box
from render.drawing.palette import Color
from render.map.layout import Layout

_OVERSIZE = 3
_KM_PER_DEGREE = 111
_LAND = (244, 234, 206)
_DEEP_SEA = (192, 213, 207)
_SHALLOWS = (166, 198, 197)
_WATERLINE = (96, 140, 148)
_COAST = (72, 84, 82)
_BORDER = (138, 112, 84)
_FOXING = (176, 142, 88)
_TINTS = ((232, 208, 128), (226, 160, 140), (160, 186, 122), (184, 164, 192), (228, 172, 108))
_WATERLINES = (4.0, 8.5, 14.0, 21.0, 30.0, 41.0)


@dataclass(frozen=True)
class Terrain:
    image: Image.Image
    land: Floats


def paint_terrain(
    folder: Path, atlas: Atlas, warp: Warp, layout: Layout, rng: np.random.Generator
) -> Terrain:
    size = layout.box.size
    geography = _Geography(folder / GEOGRAPHY_FILE, warp, size)
    geography.add_lakes(atlas.lakes)
    land = geography.filled("land") if geography.has_land else _island(layout, rng)
    land = land * (1 - geography.filled("lakes"))
    offshore, inland = _distance_from(land > 0.5, 48), _distance_from(land <= 0.5, 4)
    borders = np.maximum(geography.stroked("borders", 1.4), 0.7 * geography.stroked("states", 1.1))

    sea = _mix(_flat(size, _DEEP_SEA), _SHALLOWS, np.exp(-offshore / 16))
    for rank, distance in enumerate(_WATERLINES):
        sea = _mix(sea, _WATERLINE, (1 - np.abs(offshore - distance)).clip(0) * 0.5 * 0.76**rank)
    ground = _tinted(_flat(size, _LAND), (land > 0.5) & (borders < 0.15))
    ground = _mix(ground, _BORDER, borders * 0.55)
    pixels = sea + (ground - sea) * land[..., None]
    pixels = _mix(pixels, _COAST, geography.strokes(geography.graticule(), 1.0) * 0.13)
    coast = np.maximum(geography.stroked("land", 1.3), 0.6 * geography.stroked("lakes", 1.0))
    if not geography.has_land:
        coast = np.maximum(coast, (1 - np.abs(offshore - 0.9) / 0.9).clip(0))
    pixels = _mix(pixels, _COAST, coast * 0.72 * (inland < 3))
    pixels = _mix(pixels, _FOXING, _ageing(size, rng))
    return Terrain(Image.fromarray(pixels.round().clip(0, 255).astype(np.uint8)), land)


def _island(layout: Layout, rng: np.random.Generator) -> Floats:
    """Land for a board with no geography: all that the railway encloses, and a ragged shore beyond it."""
    size = layout.box.size
    mask = Image.new("L", size)
    draw = ImageDraw.Draw(mask)
    for track in layout.tracks.values():
        draw.line(list(track.curve.points), 255, 120, "curve")
    for centre in layout.cities.values():
        draw.ellipse(Box.around([centre], 76), 255)
    for label in layout.labels.values():
        draw.rounded_rectangle(label.box.grown(44), 44, 255)
    regions = _regions(np.asarray(mask) == 0)
    sea = np.unique([*regions[0], *regions[-1], *regions[:, 0], *regions[:, -1]])
    enclosed = Image.fromarray(np.where(np.isin(regions, sea[sea > 0]), 0, 255).astype(np.uint8))
    height = np.asarray(enclosed.filter(ImageFilter.GaussianBlur(30))) / 255
    for cell, weight in ((130, 0.42), (44, 0.24), (14, 0.09)):
        noise = Image.fromarray(rng.random((size[1] // cell + 2, size[0] // cell + 2), dtype=np.float32))
        height = height + weight * (np.asarray(noise.resize(size, Image.Resampling.BICUBIC)) - 0.5)
    return np.asarray(((height - 0.45) * 70 + 0.5).clip(0, 1))


class _Geography:
    """The layers of a GeoJSON file as coverage from 0 to 1."""

    def __init__(self, path: Path, warp: Warp, size: tuple[int, int]) -> None:
        self._warp, self._size = warp, size
        document = json.loads(path.read_bytes()) if path.exists() else {"features": []}
        self._bounds = document.get("bbox")
        self._layers = {
            feature["properties"]["layer"]: feature["geometry"] for feature in document["features"]
        }
        self.has_land = "land" in self._layers

    def add_lakes(self, lakes: list[Lake]) -> None:
        if lakes:
            layer = self._layers.setdefault("lakes", {"type": "MultiPolygon", "coordinates": []})
            layer["coordinates"] += [[_shore(lake)] for lake in lakes]

    def filled(self, layer: str) -> Floats:
        if layer not in self._layers:
            return np.zeros(self._size[::-1])
        mask = self._blank()
        for shape in self._shapes(layer):
            for index, ring in enumerate(shape):
                ImageDraw.Draw(mask).polygon((ring * _OVERSIZE).ravel().tolist(), fill=0 if index else 255)
        return _coverage(mask)

    def stroked(self, layer: str, width: float) -> Floats:
        return self.strokes([line for shape in self._shapes(layer) for line in shape], width)

    def strokes(self, lines: list[Floats], width: float) -> Floats:
        mask = self._blank()
        for line in lines:
            ImageDraw.Draw(mask).line((line * _OVERSIZE).ravel().tolist(), 255, round(width * _OVERSIZE))
        return _coverage(mask)

    def graticule(self) -> list[Floats]:
        if not self._bounds:
            return []
        west, south, east, north = self._bounds
        step = 5 if east - west > 20 else 0.5
        lons, lats = np.linspace(west, east, 200), np.linspace(south, north, 200)
        return [
            *(
                self._warp([(lon, lat) for lat in lats])
                for lon in np.arange(-180, 180, step)
                if west < lon < east
            ),
            *(
                self._warp([(lon, lat) for lon in lons])
                for lat in np.arange(-90, 90, step)
                if south < lat < north
            ),
        ]

    def _shapes(self, layer: str) -> list[list[Floats]]:
        if layer not in self._layers:
            return []
        kind, coordinates = self._layers[layer]["type"], self._layers[layer]["coordinates"]
        parts = coordinates if kind.startswith("Multi") else [coordinates]
        shapes = parts if kind.endswith("Polygon") else [[line] for line in parts]
        return [[self._warp(_smoothed(np.array(line))) for line in shape] for shape in shapes]

    def _blank(self) -> Image.Image:
        return Image.new("L", (self._size[0] * _OVERSIZE, self._size[1] * _OVERSIZE))


def _shore(lake: Lake) -> Floats:
    """An outline around a lake's middle line, tapering to both ends."""
    middle = _smoothed(np.array(lake.along))
    degree = np.array([np.cos(np.radians(middle[0, 1])), 1]) * _KM_PER_DEGREE
    shares = np.linspace(0, 1, len(middle))
    half = lake.km / 2 * np.sin(np.pi * shares).clip(0) ** 0.5 * (1 + 0.2 * np.sin(17 * shares))
    across = rightward(unit(np.gradient(middle, axis=0) * degree)) * half[:, None] / degree
    return np.vstack([middle + across, (middle - across)[::-1]])


def _coverage(mask: Image.Image) -> Floats:
    return np.asarray(np.asarray(mask.reduce(_OVERSIZE)) / 255)


def _smoothed(line: Floats) -> Floats:
    """Cuts corners twice, so that a coarse outline looks drawn and long edges follow the warp."""
    pieces = np.ceil(np.linalg.norm(np.diff(line, axis=0), axis=1) / 0.4).clip(1).astype(int)
    stops = np.concatenate([*(i + np.arange(count) / count for i, count in enumerate(pieces)), [len(pieces)]])
    line = np.column_stack([np.interp(stops, np.arange(len(line)), axis) for axis in line.T])
    for _ in range(2):
        cuts = np.stack([0.75 * line[:-1] + 0.25 * line[1:], 0.25 * line[:-1] + 0.75 * line[1:]], axis=1)
        line = np.vstack([line[:1], cuts.reshape(-1, 2), line[-1:]])
    return line


def _tinted(ground: Floats, interior: np.ndarray) -> Floats:
    """Washes each country in a colour that its neighbours lack, strongest along its edge."""
    regions = _regions(interior)
    touching: dict[int, set[int]] = {}
    for here, there in ((regions[8:], regions[:-8]), (regions[:, 8:], regions[:, :-8])):
        differ = (here != there) & (here > 0) & (there > 0)
        for a, b in set(zip(here[differ].tolist(), there[differ].tolist(), strict=True)):
            touching.setdefault(a, set()).add(b)
            touching.setdefault(b, set()).add(a)
    areas = np.bincount(regions.ravel())
    tint_of = np.full(len(areas), -1)
    used: Counter[int] = Counter()
    for region in np.argsort(-areas, kind="stable"):
        if region:
            beside = [tint_of[other] for other in touching.get(region, ())]
            tint = min(range(len(_TINTS)), key=lambda tint: (beside.count(tint), used[tint]))
            # Islets share one tint, or an archipelago would look like confetti.
            tint_of[region] = tint if areas[region] > 1500 or beside else 0
            used[tint] += int(areas[region])
    wash = (0.13 + 0.34 * np.exp(-_distance_from(~interior, 36) / 7)) * interior
    return np.asarray(ground + (np.array(_TINTS)[tint_of[regions]] - ground) * wash[..., None])


def _regions(mask: np.ndarray) -> np.ndarray:
    """Numbers the connected areas of a mask from 1, by joining the runs of each row to those above."""
    starts = mask & ~np.pad(mask, ((0, 0), (1, 0)))[:, :-1]
    runs = starts.cumsum().reshape(mask.shape) * mask
    parent = list(range(int(runs.max()) + 1))

    def root(run: int) -> int:
        while parent[run] != run:
            parent[run] = parent[parent[run]]
            run = parent[run]
        return run

    joined = mask[1:] & mask[:-1] & (starts[1:] | starts[:-1])
    for below, above in zip(runs[1:][joined].tolist(), runs[:-1][joined].tolist(), strict=True):
        parent[root(below)] = root(above)
    numbers = np.unique([root(run) for run in range(len(parent))], return_inverse=True)[1]
    return np.asarray(numbers[runs])


def _distance_from(mask: np.ndarray, limit: int) -> Floats:
    """Each pixel's distance from the mask, up to `limit`, slightly smoothed."""
    squares = np.where(mask, 0, limit**2).astype(np.int16)
    for _ in range(2):
        nearest = squares.copy()
        for shift in range(1, limit):
            np.minimum(nearest[shift:], squares[:-shift] + shift**2, out=nearest[shift:])
            np.minimum(nearest[:-shift], squares[shift:] + shift**2, out=nearest[:-shift])
        squares = np.ascontiguousarray(nearest.T)
    distance = np.sqrt(squares.astype(float))
    for _ in range(2):
        padded = np.pad(distance, ((1, 1), (0, 0)), mode="edge")
        distance = ((padded[:-2] + padded[1:-1] + padded[2:]) / 3).T
    return np.asarray(distance)


def _ageing(size: tuple[int, int], rng: np.random.Generator) -> Floats:
    """Broad mottling and browned edges. Fine grain would add to the bytes of every picture."""
    width, height = size
    mottle = np.zeros((height, width))
    for cell, weight in ((220, 0.05), (60, 0.03), (16, 0.02)):
        noise = Image.fromarray(rng.integers(0, 256, (height // cell + 2, width // cell + 2), dtype=np.uint8))
        smooth = noise.resize(size, Image.Resampling.BICUBIC).filter(ImageFilter.BoxBlur(2))
        mottle += weight * np.asarray(smooth) / 255
    x, y = np.meshgrid(np.arange(width), np.arange(height))
    edges = sum(np.exp(-gap / 70) for gap in (x, y, width - x, height - y))
    return np.asarray(mottle - 0.03 + 0.13 * edges)


def _flat(size: tuple[int, int], color: Color) -> Floats:
    return np.full((size[1], size[0], 3), color, dtype=float)


def _mix(pixels: Floats, color: Color, amount: Floats) -> Floats:
    return np.asarray(pixels + (np.array(color) - pixels) * amount[..., None])
