"""Bends the real world so that every city lands on its place on the board."""

import numpy as np
from numpy.typing import ArrayLike

from render.baking.network import Floats, distances
from render.map.layout import Layout

# Lets the surface miss a city by a few pixels rather than fold to reach it.
_STIFFNESS = 0.004


class Warp:
    """A thin-plate spline from longitude and latitude to pixels."""

    def __init__(self, layout: Layout) -> None:
        cities = layout.board.cities.values()
        # A board that is nowhere on Earth has its x and y stand in.
        real = np.array([(c.x, -c.y) if c.lat is None else (c.lon, c.lat) for c in cities])
        self._middle = real.mean(0)
        self._scale = 1.0
        self._scale = float(self._flatten(real).std()) or 1.0
        self._anchors = self._flatten(real)
        count = len(cities)
        terms = self._terms(self._anchors)
        system = np.zeros((count + 3, count + 3))
        system[:count] = terms
        system[count:, :count] = terms[:, count:].T
        system[:count, :count] += _STIFFNESS * np.eye(count)
        targets = np.vstack([[layout.cities[city.name] for city in cities], np.zeros((3, 2))])
        try:
            self._weights = np.linalg.solve(system, targets)
        except np.linalg.LinAlgError:
            # The cities lie on one line.
            self._weights = np.linalg.lstsq(system, targets)[0]

    def __call__(self, lon_lat: ArrayLike) -> Floats:
        return np.asarray(self._terms(self._flatten(np.array(lon_lat, dtype=float))) @ self._weights)

    def north(self) -> float:
        """Where north lies on the map as a whole, in degrees clockwise from its top."""
        rows = np.column_stack([self._anchors, np.ones(len(self._anchors))])
        right, down = np.linalg.lstsq(rows, self._terms(self._anchors) @ self._weights)[0][1]
        return float(np.degrees(np.arctan2(right, -down)))

    def _flatten(self, lon_lat: Floats) -> Floats:
        """A sinusoidal projection, which keeps shapes fair far beyond the cities too."""
        east, north = (lon_lat - self._middle).T
        return np.column_stack([east * np.cos(np.radians(lon_lat[:, 1])) / self._scale, north / self._scale])

    def _terms(self, points: Floats) -> Floats:
        gaps = distances(points, self._anchors)
        return np.column_stack([gaps**2 * np.log(gaps + 1e-9), np.ones(len(points)), points])
