"""What can lie on a route: a player's train, a closure, a glow under it or a frame around it."""

from functools import lru_cache

from render.layout import CITY_RADIUS, SPACE_GAP, TRACK_WIDTH, Track
from render.overlay import BODY, DETAIL, EDGE, OUTSIDE, Overlay, Relief, relief_of, relief_pen, tinted
from render.palette import INK, PAPER, PLAYERS, SEPIA, WHITE, Color, blend
from render.pen import Pen
from render.symbols import player_marker

GLOW_WIDTH = 54
_WIDTH = TRACK_WIDTH + 2


@lru_cache(maxsize=640)
def train(track: Track, player: str, faded: bool = False) -> Overlay:
    """One unbroken band from city to city, where free track is a row of separate boxes."""
    body, symbol = PLAYERS[player]
    edge = blend(body, INK, 0.8)
    if faded:
        edge, body = blend(body, (150, 140, 124), 0.55), blend(body, PAPER, 0.5)
        symbol = blend(symbol, body, 0.1)
    marker = player_marker(player, 15, symbol)
    return tinted(
        _train_relief(track),
        ((*edge, 255), (*body, 255), (*blend(body, symbol, 0.55), 255)),
        [(marker, track.curve.at((start + end) / 2)) for start, end in track.spaces],
    )


@lru_cache(maxsize=512)
def _train_relief(track: Track) -> Relief:
    curve = track.curve
    pen = relief_pen(track.bounds(_WIDTH / 2 + 1))
    for level, trim in ((EDGE, 0), (BODY, 2)):
        pen.polygon(curve.ribbon(0, curve.length, 13 - 2 * trim), level)
        pen.polygon(
            curve.ribbon(track.start - 4 + trim, track.end + 4 - trim, _WIDTH - 2 * trim, corner=9 - trim),
            level,
        )
    for _, end in track.spaces[:-1]:
        joint = end + SPACE_GAP / 2
        pen.polygon(curve.ribbon(joint - 0.9, joint + 0.9, _WIDTH - 8), DETAIL)
    return _clear_of_cities(pen, track)


@lru_cache(maxsize=128)
def closure(track: Track) -> Overlay:
    """Papers over the closed half of a double route, and crosses out its spaces."""
    curve = track.curve
    pen = relief_pen(track.bounds(TRACK_WIDTH / 2 + 1))
    width = TRACK_WIDTH + 1 if track.route.tunnel else TRACK_WIDTH - 3
    pen.polygon(curve.ribbon(track.start - 2, track.end + 2, width, corner=3), EDGE)
    for start, end in track.spaces:
        middle = (start + end) / 2
        for side in (-6, 6):
            pen.line([curve.at(middle - 6, side), curve.at(middle + 6, -side)], 2.8, BODY)
    return tinted(relief_of(pen), ((226, 216, 192, 240), (*SEPIA, 255), (*SEPIA, 255)))


@lru_cache(maxsize=96)
def glow(track: Track, color: Color) -> Overlay:
    curve = track.curve
    pen = relief_pen(track.bounds(GLOW_WIDTH / 2 + 1), oversize=2)
    for level, trim in ((EDGE, 0), (BODY, 5), (DETAIL, 18)):
        pen.polygon(curve.ribbon(0, curve.length, GLOW_WIDTH - trim), level)
        for end in (0, curve.length):
            pen.disc(curve.at(end), (GLOW_WIDTH - trim) / 2, level)
    inks = (*blend(color, INK, 0.45), 235), (*color, 235), (*blend(color, WHITE, 0.85), 255)
    return tinted(_clear_of_cities(pen, track), inks)


@lru_cache(maxsize=256)
def frame(track: Track, color: Color) -> Overlay:
    """A hollow outline, which leaves the route's colour and spaces to be seen."""
    return tinted(_frame_relief(track), ((*WHITE, 220), (*color, 255), (*color, 255)))


@lru_cache(maxsize=256)
def _frame_relief(track: Track) -> Relief:
    pen = relief_pen(track.bounds(22))
    for level, half in ((EDGE, 19.5), (BODY, 18), (EDGE, 12), (OUTSIDE, 11)):
        reach = half - 10
        pen.polygon(
            track.curve.ribbon(track.start - reach, track.end + reach, 2 * half, corner=half - 7), level
        )
    return _clear_of_cities(pen, track)


def _clear_of_cities(pen: Pen, track: Track) -> Relief:
    for city in track.cities:
        pen.disc(city, CITY_RADIUS - 1, OUTSIDE)
    return relief_of(pen)
