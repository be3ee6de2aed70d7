"""Shapes, distances and colours as arrays with a value for each pixel."""

import numpy as np
from PIL import Image, ImageDraw

from render.baking.network import Floats
from render.drawing.palette import Color

_OVERSIZE = 3


def filled(shapes: list[list[Floats]], size: tuple[int, int]) -> Floats:
    """Coverage from 0 to 1. A shape is its outline and then its holes."""
    mask = _blank(size)
    for shape in shapes:
        for index, ring in enumerate(shape):
            ImageDraw.Draw(mask).polygon((ring * _OVERSIZE).ravel().tolist(), fill=0 if index else 255)
    return _coverage(mask)


def stroked(lines: list[Floats], width: float, size: tuple[int, int]) -> Floats:
    mask = _blank(size)
    for line in lines:
        ImageDraw.Draw(mask).line((line * _OVERSIZE).ravel().tolist(), 255, round(width * _OVERSIZE), "curve")
    return _coverage(mask)


def number_regions(mask: np.ndarray) -> np.ndarray:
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


def distance_from(mask: np.ndarray, limit: int) -> Floats:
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


def flat(size: tuple[int, int], color: Color) -> Floats:
    return np.full((size[1], size[0], 3), color, dtype=float)


def mix(pixels: Floats, color: Color, amount: Floats) -> Floats:
    return np.asarray(pixels + (np.array(color) - pixels) * amount[..., None])


def _blank(size: tuple[int, int]) -> Image.Image:
    return Image.new("L", (size[0] * _OVERSIZE, size[1] * _OVERSIZE))


def _coverage(mask: Image.Image) -> Floats:
    return np.asarray(np.asarray(mask.reduce(_OVERSIZE)) / 255)
