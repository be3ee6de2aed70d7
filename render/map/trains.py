"""What can lie on a route: a player's train, a closure, or a frame around it."""

from functools import lru_cache

from engine.boards.board import Piece
from render.drawing.geometry import Point
from render.drawing.palette import BALLAST, INK, PLAYERS, SEPIA, WHITE, Color, blend
from render.drawing.pen import Pen
from render.drawing.symbols import player_marker
from render.map.layout import SPACE_GAP, SPACE_WIDTH, TRACK_WIDTH, Track
from render.map.overlay import (
    BODY,
    DETAIL,
    EDGE,
    OUTSIDE,
    Overlay,
    Relief,
    imprint,
    relief_of,
    relief_pen,
    tinted,
)

_WIDTH = TRACK_WIDTH + 2

# Coloured overlays are the largest caches. Smaller ones save memory, and cost a tinting for each miss.


@lru_cache(maxsize=256)
def train(track: Track, player: str, heavy: bool, piece: Piece = "train") -> Overlay:
    """One unbroken band from city to city, where free track is a row of separate boxes."""
    body, symbol = PLAYERS[player]
    inks = (*blend(body, INK, 0.8), 255), (*body, 255), (*blend(body, symbol, 0.55), 255)
    relief = _train_relief(track, heavy) if piece == "train" else _traffic_relief(track, heavy, piece)
    return _marked(tinted(relief, inks), track, player, 16)


@lru_cache(maxsize=1024)
def _train_relief(track: Track, heavy: bool) -> Relief:
    curve = track.curve
    pen = relief_pen(track.box.grown(_WIDTH // 2 + 4))
    for level, trim in ((EDGE, -2.5 if heavy else 0), (BODY, 2)):
        for rail in track.rails:
            pen.polygon(rail.ribbon(-2, rail.length, 14 - 2 * trim), level)
        start, end = track.start - 4 + trim, track.end + 4 - trim
        pen.polygon(curve.ribbon(start, end, _WIDTH - 2 * trim, corner=9 - trim), level)
    for _, end in track.spaces[:-1]:
        joint = end + SPACE_GAP / 2
        pen.polygon(curve.ribbon(joint - 0.9, joint + 0.9, _WIDTH - 8), DETAIL)
    return _clear_of_cities(pen, track)


@lru_cache(maxsize=512)
def _traffic_relief(track: Track, heavy: bool, piece: Piece) -> Relief:
    """A taxi or a bus in each space, seen from above, nose to tail on a dark road."""
    curve = track.curve
    pen = relief_pen(track.box.grown(_WIDTH // 2 + 6))
    for level, trim in ((EDGE, -2.5 if heavy else 0), (BODY, 2)):
        for rail in track.rails:
            pen.polygon(rail.ribbon(-2, rail.length, 14 - 2 * trim), level)
    pen.polygon(curve.ribbon(track.start - 2, track.end + 2, SPACE_WIDTH + 2), EDGE)
    for start, end in track.spaces:
        corner = 9 if piece == "taxi" else 4
        for axle in (0.2, 0.8):
            along = start + (end - start) * axle
            pen.polygon(curve.ribbon(along - 5, along + 5, _WIDTH + 6, corner=2), EDGE)
        rim = 3.5 if heavy else 2
        pen.polygon(curve.ribbon(start - rim, end + rim, _WIDTH - 3 + 2 * rim, corner=corner + rim), EDGE)
        pen.polygon(curve.ribbon(start, end, _WIDTH - 3, corner=corner), BODY)
        for window in _windows(piece, end - start):
            pen.polygon([curve.at(start + along, across) for along, across in window], DETAIL)
    return _clear_of_cities(pen, track)


def _windows(piece: Piece, length: float) -> list[list[Point]]:
    """Outlines, as distances along and across a vehicle. The middle of the roof is left for the marker."""

    def screen(roof: float, foot: float) -> list[Point]:
        return [(roof, -7.5), (foot, -10), (foot, 10), (roof, 7.5)]

    if piece == "taxi":
        middle, roof = length / 2, max(13, length * 0.18)
        return [
            screen(middle + roof, middle + roof + length * 0.12),
            screen(middle - roof, middle - roof - length * 0.07),
        ]
    starts = [start for start in range(4, int(length) - 17, 10) if abs(start + 3.5 - length / 2) > 11]
    sides: list[list[Point]] = [
        [(start, side * 7), (start + 7, side * 7), (start + 7, side * 11), (start, side * 11)]
        for start in starts
        for side in (1, -1)
    ]
    return [screen(length - 8, length - 3), *sides]


@lru_cache(maxsize=160)
def rival_train(track: Track, player: str) -> Overlay:
    """A thin string of beads. A paler train would look like free track of the same colour."""
    body = blend(PLAYERS[player].body, SEPIA, 0.14)
    inks = (*BALLAST, 255), (*body, 255), (*body, 255)
    return _marked(tinted(_rival_relief(track), inks), track, player, 12)


@lru_cache(maxsize=512)
def _rival_relief(track: Track) -> Relief:
    pen = relief_pen(track.box.grown(_WIDTH // 2 + 1))
    pen.polygon(_cover(track), EDGE)
    for level, width in ((EDGE, 9), (BODY, 7)):
        for rail in track.rails:
            pen.polygon(rail.ribbon(-2, rail.length, width), level)
    pen.polygon(track.curve.ribbon(track.start, track.end, 7), BODY)
    for middle in track.middles:
        pen.disc(middle, 9.5, BODY)
    return _clear_of_cities(pen, track)


def _marked(overlay: Overlay, track: Track, player: str, size: int) -> Overlay:
    color = PLAYERS[player].symbol
    return imprint(overlay, player_marker(player, size, color), color, track.middles)


def _cover(track: Track) -> list[Point]:
    """An outline just large enough to hide the route's spaces."""
    width = TRACK_WIDTH + 2 if track.route.tunnel else SPACE_WIDTH + 4
    return track.curve.ribbon(track.start - 2.5, track.end + 2.5, width, corner=3)


@lru_cache(maxsize=64)
def closure(track: Track) -> Overlay:
    """Papers over the closed half of a double route, and crosses out its spaces."""
    ink = (*blend(SEPIA, BALLAST, 0.3), 255)
    return tinted(_closure_relief(track), ((*BALLAST, 255), ink, ink))


@lru_cache(maxsize=256)
def _closure_relief(track: Track) -> Relief:
    curve = track.curve
    pen = relief_pen(track.box.grown(TRACK_WIDTH // 2 + 2))
    pen.polygon(_cover(track), EDGE)
    for start, end in track.spaces:
        pen.polygon(curve.ribbon(start + 1, end - 1, 17), BODY)
        pen.polygon(curve.ribbon(start + 2.4, end - 2.4, 14.2), EDGE)
        for side in (-7.5, 7.5):
            stroke = [curve.at(start + 2 + (end - start - 4) * s, side * (1 - 2 * s)) for s in (0, 0.5, 1)]
            pen.line(stroke, 1.6, BODY)
    return relief_of(pen)


@lru_cache(maxsize=48)
def frame(track: Track, color: Color) -> Overlay:
    """A hollow outline, which leaves the route's colour and spaces to be seen."""
    return tinted(_frame_relief(track), ((*WHITE, 220), (*color, 255), (*color, 255)))


@lru_cache(maxsize=512)
def _frame_relief(track: Track) -> Relief:
    pen = relief_pen(track.box.grown(22))
    for level, half in ((EDGE, 19.5), (BODY, 18), (EDGE, 12), (OUTSIDE, 11)):
        reach = half - 10
        pen.polygon(
            track.curve.ribbon(track.start - reach, track.end + reach, 2 * half, corner=half - 7), level
        )
    return _clear_of_cities(pen, track)


def _clear_of_cities(pen: Pen, track: Track) -> Relief:
    for city in track.cities:
        pen.disc(city, track.city_radius - 1, OUTSIDE)
    return relief_of(pen)
