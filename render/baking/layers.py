"""A board's geography, warped onto its map."""

import json
from pathlib import Path

import numpy as np

from render.baking.atlas import Lake
from render.baking.network import Floats, rightward, unit
from render.baking.raster import filled, stroked
from render.baking.warp import Warp

_KM_PER_DEGREE = 111
# In degrees.
_LONGEST_EDGE, _TOWN_EDGE = 0.4, 0.0012


class Layers:
    """The layers of a GeoJSON file as coverage from 0 to 1."""

    def __init__(self, path: Path, warp: Warp, size: tuple[int, int]) -> None:
        self._warp, self._size = warp, size
        document = json.loads(path.read_bytes()) if path.exists() else {"features": []}
        self._bounds = document.get("bbox")
        self._layers = {
            feature["properties"]["layer"]: feature["geometry"] for feature in document["features"]
        }
        self.has_land = "land" in self._layers
        self.is_town = "streets" in self._layers

    def add_lakes(self, lakes: list[Lake]) -> None:
        if lakes:
            layer = self._layers.setdefault("lakes", {"type": "MultiPolygon", "coordinates": []})
            layer["coordinates"] += [[_shore(lake)] for lake in lakes]

    def filled(self, layer: str) -> Floats:
        return filled(self.shapes(layer), self._size)

    def lines(self, layer: str) -> list[Floats]:
        return [line for shape in self.shapes(layer) for line in shape]

    def stroked(self, layer: str, width: float) -> Floats:
        return stroked(self.lines(layer), width, self._size)

    def graticule(self) -> list[Floats]:
        if not self._bounds or self.is_town:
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

    def shapes(self, layer: str) -> list[list[Floats]]:
        if layer not in self._layers:
            return []
        kind, coordinates = self._layers[layer]["type"], self._layers[layer]["coordinates"]
        parts = coordinates if kind.startswith("Multi") else [coordinates]
        shapes = parts if kind.endswith("Polygon") else [[line] for line in parts]
        edge = _TOWN_EDGE if self.is_town else _LONGEST_EDGE
        return [[self._warp(_smoothed(np.array(line), edge)) for line in shape] for shape in shapes]


def _shore(lake: Lake) -> Floats:
    """An outline around a lake's middle line, tapering to both ends."""
    middle = _smoothed(np.array(lake.along))
    degree = np.array([np.cos(np.radians(middle[0, 1])), 1]) * _KM_PER_DEGREE
    shares = np.linspace(0, 1, len(middle))
    half = lake.km / 2 * np.sin(np.pi * shares).clip(0) ** 0.5 * (1 + 0.2 * np.sin(17 * shares))
    across = rightward(unit(np.gradient(middle, axis=0) * degree)) * half[:, None] / degree
    return np.vstack([middle + across, (middle - across)[::-1]])


def _smoothed(line: Floats, edge: float = _LONGEST_EDGE) -> Floats:
    """Cuts corners twice, so that a coarse outline looks drawn and long edges follow the warp."""
    pieces = np.ceil(np.linalg.norm(np.diff(line, axis=0), axis=1) / edge).clip(1).astype(int)
    stops = np.concatenate([*(i + np.arange(count) / count for i, count in enumerate(pieces)), [len(pieces)]])
    line = np.column_stack([np.interp(stops, np.arange(len(line)), axis) for axis in line.T])
    for _ in range(2):
        cuts = np.stack([0.75 * line[:-1] + 0.25 * line[1:], 0.25 * line[:-1] + 0.75 * line[1:]], axis=1)
        line = np.vstack([line[:1], cuts.reshape(-1, 2), line[-1:]])
    return line
