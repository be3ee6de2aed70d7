"""Light on the ground around a route or a city, which shows at any size and hides nothing."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageChops

from render.geometry import Box
from render.layout import CITY_RADIUS, SPACE_WIDTH, Layout, Track
from render.overlay import BODY, DETAIL, EDGE, OUTSIDE, Relief, lay, relief_of, relief_pen, tinted
from render.palette import INK, WHITE, Color, blend
from render.pen import Pen, stamp
from render.still import label_sprite

_ROUTE_REACH = 36
_CITY_REACH = 58
_BANDS = ((EDGE, 0), (BODY, 3), (DETAIL, 15))


def light_up(canvas: Image.Image, layout: Layout, places: Sequence[Track | str], color: Color) -> None:
    """Lights tracks and cities. Trains and stations go on afterwards."""
    inks = (*blend(color, INK, 0.55), 255), (*color, 255), (*blend(color, WHITE, 0.88), 255)
    glows = [_glow(layout, place) for place in places]
    for glow in glows:
        lay(canvas, tinted(_merged(glow, glows), inks))
    for label in layout.labels.values():
        if any(label.box.meets(glow.box) for glow in glows):
            stamp(canvas, label_sprite(label), label.box.centre)


def _merged(glow: Relief, others: Sequence[Relief]) -> Relief:
    """Where glows meet, the inner level wins, so that a chain of routes has one outline."""
    levels = glow.levels
    for other in others:
        if other is not glow and other.box.meets(glow.box):
            shared = other.levels.crop(glow.box.moved(-other.box.left, -other.box.top))
            levels = ImageChops.lighter(levels, shared)
    return glow._replace(levels=levels)


@lru_cache(maxsize=256)
def _glow(layout: Layout, place: Track | str) -> Relief:
    if isinstance(place, str):
        pen = relief_pen(Box.around([layout.cities[place]], _CITY_REACH + 1))
        for level, trim in _BANDS:
            pen.disc(layout.cities[place], _CITY_REACH - trim, level)
    else:
        pen = relief_pen(place.box.grown(_ROUTE_REACH + 1), oversize=2)
        spine = place.curve.trace(0, place.curve.length)
        for level, trim in _BANDS:
            pen.line([*spine[:-1:3], spine[-1]], 2 * (_ROUTE_REACH - trim), level)
    for track in layout.tracks.values():
        if track.box.grown(SPACE_WIDTH).meets(pen.box):
            _spare(pen, track)
    for centre in layout.cities.values():
        pen.disc(centre, CITY_RADIUS - 1, OUTSIDE)
    return relief_of(pen)


def _spare(pen: Pen, track: Track) -> None:
    """Cuts a track out of the glow, which then seems to lie beneath it."""
    corner = 10 if track.route.locomotives else 0
    width = SPACE_WIDTH + (3 if track.route.tunnel else 0)
    near = pen.box.grown(100)
    for start, end in track.spaces:
        if near.holds(track.curve.at(start)):
            pen.polygon(track.curve.ribbon(start, end, width, corner=corner), OUTSIDE)
    for rail in track.rails:
        if near.holds(rail.points[0]):
            pen.polygon(rail.ribbon(0, rail.length, 3), OUTSIDE)
