"""The ring drawn round a route or a city to point it out."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from render.drawing.geometry import Box
from render.drawing.palette import WHITE, Color
from render.drawing.pen import stamp
from render.map.layout import Layout, Track
from render.map.overlay import BODY, DETAIL, EDGE, Relief, joined, lay, relief_of, relief_pen, tinted
from render.map.still import label_sprite

# Takes in both halves of a double route, and shows on a phone when the route is a single space.
WIDE = 58
# Hugs one train.
NARROW = 31
_CITY_EXTRA = 14


def draw_rings(
    canvas: Image.Image, layout: Layout, targets: Sequence[Track | str], color: Color, reach: int = WIDE
) -> None:
    """Rings tracks and cities, `reach` pixels out. Names stay on top."""
    inks = (*WHITE, 255), (*color, 255), (*color, 0)
    rings = [_ring(layout, target, reach) for target in targets]
    for ring in rings:
        lay(canvas, tinted(joined(ring, rings), inks))
    for label in layout.labels.values():
        if any(label.box.meets(ring.box) for ring in rings):
            stamp(canvas, label_sprite(label), label.box.centre)


@lru_cache(maxsize=256)
def _ring(layout: Layout, target: Track | str, reach: int) -> Relief:
    if isinstance(target, str):
        spine, reach = [layout.cities[target]], reach + _CITY_EXTRA
    else:
        spine = [*target.curve.points[:-1:3], target.curve.points[-1]]
    pen = relief_pen(Box.around(spine, reach + 1), oversize=2)
    for level, trim in ((EDGE, 0), (BODY, 2.5), (DETAIL, 7 + reach / 9)):
        pen.line(spine, 2 * (reach - trim), level)
    return relief_of(pen)
