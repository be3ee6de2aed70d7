"""Finds the things in a layout that touch, from their exact outlines."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from render.drawing.geometry import Box, Point
from render.map.layout import FRAME_WIDTH, TRACK_WIDTH, Layout

SHORTEST_SPACE = 32
# Side by side, the halves of a double route share an edge.
_WIDTH = TRACK_WIDTH - 1
# Rails gather this far outside a city.
_OUTSKIRTS = 12


class _Piece(NamedTuple):
    kind: str
    name: str
    outline: Sequence[Point]
    box: Box


def clashes(layout: Layout) -> list[str]:
    pieces = list(_pieces(layout))
    inside = layout.box.grown(-FRAME_WIDTH)
    found = {
        f"{piece.kind} {piece.name} runs into the frame"
        for piece in pieces
        if piece.box.union(inside) != inside
    }
    found |= {
        f"route {key} has spaces under {SHORTEST_SPACE} px"
        for key, track in layout.tracks.items()
        if any(end - start < SHORTEST_SPACE for start, end in track.spaces)
    }
    found |= {
        f"{first.kind} {first.name} touches {second.kind} {second.name}"
        for first, second in combinations(pieces, 2)
        if first.box.meets(second.box) and first[:2] != second[:2] and _overlap(first, second)
    }
    return sorted(found)


def _pieces(layout: Layout) -> Iterator[_Piece]:
    def piece(kind: str, name: str, outline: Sequence[Point]) -> _Piece:
        return _Piece(kind, name, outline, Box.around(outline))

    radius = layout.city_radius
    limits = radius + _OUTSKIRTS
    for name, (x, y) in layout.cities.items():
        turns = [math.tau * step / 16 for step in range(16)]
        yield piece("city", name, [(x + radius * math.cos(t), y + radius * math.sin(t)) for t in turns])
    for name, label in layout.labels.items():
        left, top, right, bottom = label.box
        yield piece("label", name, [(left, top), (right, top), (right, bottom), (left, bottom)])
    for key, track in layout.tracks.items():
        curve = track.curve
        for start, end in track.spaces:
            yield piece("route", key, curve.ribbon(start, end, _WIDTH, corner=4))
        for rail in track.rails:
            if rail.length > limits:
                yield piece("route", key, rail.ribbon(0, rail.length - limits, 3))


def _overlap(first: _Piece, second: _Piece) -> bool:
    return (
        _contains(first.outline, second.outline[0])
        or _contains(second.outline, first.outline[0])
        or any(
            _side(a, b, c) != _side(a, b, d) and _side(c, d, a) != _side(c, d, b)
            for a, b in _edges(first.outline)
            for c, d in _edges(second.outline)
        )
    )


def _edges(outline: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    return zip(outline, [*outline[1:], outline[0]], strict=True)


def _side(a: Point, b: Point, point: Point) -> bool:
    return (b[0] - a[0]) * (point[1] - a[1]) > (b[1] - a[1]) * (point[0] - a[0])


def _contains(outline: Sequence[Point], point: Point) -> bool:
    crossings = sum(
        (a[1] > point[1]) != (b[1] > point[1]) and _side(a, b, point) == (b[1] > a[1])
        for a, b in _edges(outline)
    )
    return crossings % 2 == 1
