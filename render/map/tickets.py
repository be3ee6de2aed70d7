"""A player's tickets, as pins and lines on the map."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from string import ascii_uppercase

from PIL import Image

from engine.boards.board import Ticket
from engine.scoring.progress import Progress
from render.drawing.geometry import Box, Curve, Point
from render.drawing.palette import CUT_OFF, DONE, OFFERS, PAPER, PLAN, WHITE, Color
from render.drawing.pen import Pen, stamp
from render.map.layout import FRAME_WIDTH, Layout
from render.map.still import label_sprite
from render.map.tokens import icon_pin, lettered_pin, lettered_tag

# Large enough for a number to be read on a phone. Ticks and crosses need less.
_PIN, _SMALL_PIN = 64, 40
# The most that a pin can reach from its city without hiding the name.
_CLEAR_OF_NAME = 23
_TAG = 76
_VEIL = [round(level + (paper - level) * 0.3) for paper in PAPER for level in range(256)]


def draw_offer(canvas: Image.Image, layout: Layout, offer: Sequence[Ticket]) -> None:
    """Veils the map, so that the lettered lines drawn over it are not taken for trains."""
    canvas.paste(canvas.crop(layout.box).point(_VEIL))
    lines = [
        (index, _line(layout, index, *ends))
        for index, ticket in enumerate(offer)
        for ends in _nearest_ends(layout, ticket)
    ]
    for index, curve in lines:
        _draw_line(canvas, curve, offer_color(index))
    for label in layout.labels.values():
        stamp(canvas, label_sprite(label), label.box.centre)
    taken = [label.box for label in layout.labels.values()]
    taken += [Box.around([centre], _PIN / 2) for centre in layout.cities.values()]
    for index, curve in lines:
        if curve.length > 4 * _TAG:
            spot = _clearest_spot(curve, [other for _, other in lines if other is not curve], taken)
            taken.append(Box.around([spot], _TAG))
            stamp(canvas, lettered_tag(ascii_uppercase[index], offer_color(index), _TAG), spot)


def draw_pins(
    canvas: Image.Image, layout: Layout, held: Sequence[Progress], offer: Sequence[Ticket], stations: set[str]
) -> None:
    """Marks the ends of every ticket. Pins gather round a city that has a building, a mark or a pin."""
    pins: dict[str, list[Image.Image]] = defaultdict(list)
    for index, ticket in enumerate(offer):
        for city in dict.fromkeys(city for ends in _nearest_ends(layout, ticket) for city in ends):
            pins[city].append(offer_pin(index, _PIN))
    # A city that an open ticket still needs shows no tick or cross.
    for status in ("open", "cut off", "done"):
        for index, progress in enumerate(held):
            if progress.status == status:
                for city in _pinned_cities(layout, progress):
                    if status == "open" or not pins[city]:
                        pins[city].append(held_pin(index, progress, _PIN if status == "open" else _SMALL_PIN))
    for city, here in pins.items():
        marks = layout.board.cities[city]
        covered = bool(city in stations or marks.attraction or marks.district)
        spots = _pin_spots(layout, city)[covered:]
        away = _away_from_name(layout, city)
        for pin, (x, y) in reversed(list(zip(here, spots, strict=False))):
            shift = max(0, pin.width / 2 - _CLEAR_OF_NAME)
            stamp(canvas, pin, (x + shift * math.cos(away), y + shift * math.sin(away)))


def held_pin(index: int, progress: Progress, size: int) -> Image.Image:
    if progress.status == "open":
        return lettered_pin(str(index + 1), PLAN, size)
    return icon_pin("tick", DONE, size) if progress.status == "done" else icon_pin("cross", CUT_OFF, size)


def offer_pin(index: int, size: int) -> Image.Image:
    return lettered_pin(ascii_uppercase[index], offer_color(index), size)


def offer_color(index: int) -> Color:
    return OFFERS[index % len(OFFERS)]


def _pinned_cities(layout: Layout, progress: Progress) -> list[str]:
    """A ticket's cities. Of a country's border ends, only one that the shortest way runs to."""
    on_the_way = {city for route in progress.routes for city in (route.a, route.b)}
    names = progress.ticket.origin, *progress.ticket.targets
    return [
        city for name in names for city in layout.board.places[name] if city == name or city in on_the_way
    ]


def _nearest_ends(layout: Layout, ticket: Ticket) -> list[tuple[str, str]]:
    places, at = layout.board.places, layout.cities
    return [
        min(
            product(places[ticket.origin], places[target]),
            key=lambda ends: math.dist(at[ends[0]], at[ends[1]]),
        )
        for target in ticket.targets
    ]


def _line(layout: Layout, index: int, a: str, b: str) -> Curve:
    start, end = layout.cities[a], layout.cities[b]
    # Lines bow by different amounts, so that two between the same regions stay apart.
    bow = math.dist(start, end) * (0.04 + 0.025 * (index % 4))
    return min(
        (Curve.arc(start, end, side * bow) for side in (1, -1)),
        key=lambda curve: math.dist(curve.at(curve.length / 2), layout.box.centre),
    )


def _draw_line(canvas: Image.Image, curve: Curve, color: Color) -> None:
    # Small patches are far quicker than one across the map. Each overlaps the last, to hide the seam.
    pieces = math.ceil(curve.length / 120)
    for width, ink in ((18, WHITE), (11, color)):
        for piece in range(pieces):
            outline = curve.ribbon(
                curve.length * piece / pieces - 2, curve.length * (piece + 1) / pieces, width
            )
            pen = Pen(Box.around(outline, 1), "L", oversize=3)
            pen.polygon(outline, 255)
            canvas.paste(ink, pen.box, pen.finish())


def _clearest_spot(curve: Curve, others: Sequence[Curve], taken: Sequence[Box]) -> Point:
    """The point near a line's middle, on it or just beside it, where its letter hides least."""
    crossings = [point for other in others for point in other.points]

    def hidden(share: float, aside: float) -> float:
        box = Box.around([curve.at(curve.length * share, aside)], _TAG / 2)
        crossed = any(map(box.grown(14).holds, crossings))
        return 4 * sum(map(box.meets, taken)) + 2 * bool(aside) + crossed + abs(share - 0.5)

    places = ((step / 30, aside) for step in range(7, 24) for aside in (0, _TAG / 2, -_TAG / 2))
    share, aside = min(places, key=lambda place: hidden(*place))
    return curve.at(curve.length * share, aside)


@lru_cache(maxsize=512)
def _pin_spots(layout: Layout, city: str) -> list[Point]:
    """The city itself, then the spots around it, furthest from its name first."""
    x, y = layout.cities[city]
    away = _away_from_name(layout, city)
    turns = [away + step * math.pi / 3 for step in (0, 1, -1, 2, -2, 3)]
    around = [
        (x + reach * math.cos(turn), y + reach * math.sin(turn)) for reach in (54, 108) for turn in turns
    ]
    return [(x, y), *filter(layout.box.grown(-FRAME_WIDTH).holds, around)]


def _away_from_name(layout: Layout, city: str) -> float:
    x, y = layout.cities[city]
    name = layout.labels[city].box.centre if city in layout.labels else (x, y + 1)
    return math.atan2(y - name[1], x - name[0])
