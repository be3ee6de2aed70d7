"""Finds clear places on a map for its ornaments and words."""

import math
from itertools import product

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from render.baking.network import Floats, Ints
from render.drawing.geometry import Box, Point
from render.map.layout import FRAME_WIDTH, TRACK_WIDTH, Layout
from render.map.mountains import peak_spots

# In pixels: how far from its place a thing may go, and what lying wholly on the wrong ground counts as.
_NEAR = 210
_ASTRAY = 1100
_AROUND_A_PEAK = 44


class Room:
    """The parts of the map that nothing covers yet."""

    def __init__(self, layout: Layout, land: Floats) -> None:
        mask = Image.new("L", layout.box.size, 255)
        draw = ImageDraw.Draw(mask)
        draw.rectangle(layout.box.grown(-FRAME_WIDTH - 6), fill=0)
        for track in layout.tracks.values():
            draw.polygon(track.curve.ribbon(0, track.curve.length, TRACK_WIDTH), fill=255)
            for spot in peak_spots(layout, track):
                draw.ellipse(Box.around([spot], _AROUND_A_PEAK), fill=255)
        for centre in layout.cities.values():
            draw.ellipse(Box.around([centre], layout.city_radius + 6), fill=255)
        for label in layout.labels.values():
            draw.rectangle(label.box.grown(3), fill=255)
        self.taken = np.asarray(mask) / 255
        self.land = land

    def take_corner(self, width: int, height: int) -> Box | None:
        """A place near a corner, and at sea if possible."""
        rows, columns = self.taken.shape
        x, y = np.meshgrid(np.arange(columns - width + 1), np.arange(rows - height + 1))
        from_corner = sum(np.abs(np.minimum(axis, axis.max() - axis) - FRAME_WIDTH - 16) for axis in (x, y))
        cost = from_corner + 260 * _means(self.land, width, height) + 0.02 * (x + y)
        return self._take(cost, width, height, limit=700)

    def take_open_sea(self, width: int, height: int) -> Box | None:
        crowding = Image.fromarray((np.maximum(self.taken, 0.5 * self.land) * 255).astype(np.uint8))
        blurred = np.asarray(crowding.filter(ImageFilter.GaussianBlur(50))) / 255
        ashore = _means(self.land, width, height) - (self.land.mean() > 0.9)
        return self._take(_means(blurred, width, height) + 5 * ashore.clip(0), width, height, limit=0.85)

    def take_near(self, point: Point, width: int, height: int, on_land: bool) -> Box | None:
        rows, columns = self.taken.shape
        x, y = np.meshgrid(np.arange(columns - width + 1), np.arange(rows - height + 1))
        astray = np.abs(_means(self.land, width, height) - on_land)
        cost = np.hypot(x + width / 2 - point[0], y + height / 2 - point[1]) + _ASTRAY * astray
        return self._take(cost, width, height, limit=_NEAR)

    def take_slanted(self, point: Point, width: int, height: int, angle: int, on_land: bool) -> Box | None:
        """A place for a box that is then turned about its centre, such as a name along a river."""
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        along, across = np.meshgrid(np.arange(width) - width / 2, np.arange(height) - height / 2)
        xs, ys = (along * cos + across * sin).astype(int), (across * cos - along * sin).astype(int)
        rows, columns = self.taken.shape

        def area(x: int, y: int, step: int) -> tuple[Ints, Ints]:
            return (ys[::step, ::step] + y).clip(0, rows - 1), (xs[::step, ::step] + x).clip(0, columns - 1)

        def cost(x: int, y: int) -> float:
            covered = area(x, y, 3)
            if self.taken[covered].any():
                return math.inf
            return math.dist((x, y), point) + _ASTRAY * float(abs(self.land[covered].mean() - on_land))

        nearby = [range(round(middle) - 90, round(middle) + 91, 3) for middle in point]
        least, x, y = min((cost(x, y), x, y) for x, y in product(*nearby))
        if least > _NEAR:
            return None
        self.taken[area(x, y, 1)] = 1
        return Box.sized(x - width // 2, y - height // 2, width, height)

    def widen(self, box: Box, most: int) -> Box:
        """Takes what is free on both sides of a box, and of the same ground."""
        rows = np.s_[box.top : box.bottom]
        ground = self.land[rows, box.left : box.right].mean()
        gained = 0
        while gained < most:
            sides = [box.left - gained - 1, box.right + gained]
            if self.taken[rows, sides].any() or abs(self.land[rows, sides].mean() - ground) > 0.2:
                break
            gained += 1
        self.taken[rows, box.left - gained : box.right + gained] = 1
        return Box(box.left - gained, box.top, box.right + gained, box.bottom)

    def is_open_land(self, box: Box) -> bool:
        area = np.s_[max(box.top, 0) : max(box.bottom, 0), max(box.left, 0) : max(box.right, 0)]
        return bool(self.land[area].size and self.land[area].min() > 0.5 and not self.taken[area].any())

    def _take(self, cost: Floats, width: int, height: int, limit: float) -> Box | None:
        cost = np.where(_means(self.taken, width, height) > 0, np.inf, cost)
        top, left = np.unravel_index(cost.argmin(), cost.shape)
        if cost[top, left] > limit:
            return None
        self.taken[top : top + height, left : left + width] = 1
        return Box.sized(int(left), int(top), width, height)


def _means(values: Floats, width: int, height: int) -> Floats:
    """The mean of every window of the given size, by its top left corner."""
    sums = np.pad(values.cumsum(0).cumsum(1), ((1, 0), (1, 0)))
    windows = (
        sums[height:, width:] - sums[:-height, width:] - sums[height:, :-width] + sums[:-height, :-width]
    )
    return np.asarray(windows / (width * height))
