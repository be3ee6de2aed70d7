"""Points, boxes and curves, in pixels."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple, Self

Point = tuple[float, float]


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def sized(cls, left: int, top: int, width: int, height: int) -> Self:
        return cls(left, top, left + width, top + height)

    @classmethod
    def around(cls, points: Iterable[Point], margin: float = 0) -> Self:
        xs, ys = zip(*points, strict=True)
        return cls(
            math.floor(min(xs) - margin),
            math.floor(min(ys) - margin),
            math.ceil(max(xs) + margin),
            math.ceil(max(ys) + margin),
        )

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def centre(self) -> tuple[int, int]:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def moved(self, right: int, down: int) -> "Box":
        return Box(self.left + right, self.top + down, self.right + right, self.bottom + down)

    def union(self, other: "Box") -> "Box":
        return Box.around([self[:2], self[2:], other[:2], other[2:]])

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] < self.right and self.top <= point[1] < self.bottom

    def meets(self, other: "Box") -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )

    def grid(self, columns: int, rows: int, gap: int) -> list["Box"]:
        """Equal cells, row by row."""
        width = (self.width - gap * (columns - 1)) // columns
        height = (self.height - gap * (rows - 1)) // rows
        return [
            Box.sized(self.left + column * (width + gap), self.top + row * (height + gap), width, height)
            for row in range(rows)
            for column in range(columns)
        ]


class Curve:
    """A smooth line, addressed by the distance along it and an offset to its right."""

    def __init__(self, points: Sequence[Point]) -> None:
        self.points = tuple(points)
        self._marks = [0.0, *accumulate(math.dist(p, q) for p, q in pairwise(points))]
        self.length = self._marks[-1]
        last = len(points) - 1
        self._headings = [_unit(points[max(i - 1, 0)], points[min(i + 1, last)]) for i in range(len(points))]

    @classmethod
    def bezier(cls, a: Point, b: Point, c: Point, d: Point, steps: int = 40) -> Self:
        def at(t: float) -> Point:
            wa, wb, wc, wd = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
            return (
                wa * a[0] + wb * b[0] + wc * c[0] + wd * d[0],
                wa * a[1] + wb * b[1] + wc * c[1] + wd * d[1],
            )

        return cls([at(step / steps) for step in range(steps + 1)])

    @classmethod
    def arc(cls, start: Point, end: Point, bow: float) -> Self:
        """A line from start to end whose middle lies `bow` pixels to the right of straight."""
        dx, dy = _unit(start, end)
        b, c = (
            (
                start[0] + (end[0] - start[0]) * share - dy * bow * 4 / 3,
                start[1] + (end[1] - start[1]) * share + dx * bow * 4 / 3,
            )
            for share in (1 / 3, 2 / 3)
        )
        return cls.bezier(start, b, c, end)

    def at(self, distance: float, offset: float = 0) -> Point:
        i = min(max(bisect_right(self._marks, distance) - 1, 0), len(self.points) - 2)
        share = (distance - self._marks[i]) / (self._marks[i + 1] - self._marks[i] or 1)
        (x0, y0), (x1, y1) = self.points[i : i + 2]
        (u0, v0), (u1, v1) = self._headings[i : i + 2]
        return (
            x0 + (x1 - x0) * share - (v0 + (v1 - v0) * share) * offset,
            y0 + (y1 - y0) * share + (u0 + (u1 - u0) * share) * offset,
        )

    def trace(self, start: float, end: float, offset: float = 0) -> list[Point]:
        steps = max(1, math.ceil((end - start) / 7))
        return [self.at(start + (end - start) * step / steps, offset) for step in range(steps + 1)]

    def ribbon(
        self, start: float, end: float, width: float, offset: float = 0, corner: float = 0
    ) -> list[Point]:
        """The outline of a stretch of the curve, its corners rounded to the radius `corner`."""
        half = width / 2
        turns = [math.radians(degrees) for degrees in (0, 22, 45, 68)] if corner else []
        rounding = [(corner * (1 - math.cos(turn)), half - corner * (1 - math.sin(turn))) for turn in turns]

        def edge(side: int) -> list[Point]:
            return [
                *(self.at(start + along, offset + side * across) for along, across in rounding),
                *self.trace(start + corner, end - corner, offset + side * half),
                *(self.at(end - along, offset + side * across) for along, across in reversed(rounding)),
            ]

        return edge(1) + edge(-1)[::-1]


def _unit(start: Point, end: Point) -> Point:
    length = math.dist(start, end) or 1
    return (end[0] - start[0]) / length, (end[1] - start[1]) / length
