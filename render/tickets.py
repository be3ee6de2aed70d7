"""A player's tickets: as slips in the legend, and as pins and lines on the map."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from string import ascii_uppercase

from PIL import Image

from engine.board import Ticket
from engine.progress import Progress
from render.captions import counted
from render.geometry import Box, Curve, Point
from render.layout import FRAME_WIDTH, Layout
from render.legend import plaque
from render.lettering import write
from render.overlay import BODY, EDGE, lay, relief_of, relief_pen, tinted
from render.palette import BRASS, CUT_OFF, DONE, INK, OFFERS, PAPER, PLAN, SEPIA, WHITE, Color, blend
from render.pen import stamp
from render.tokens import icon_pin, lettered_pin

SLIP_HEIGHT = 76
_PIN = 44


def ticket_title(ticket: Ticket) -> str:
    if len(ticket.targets) == 1:
        return ticket.name
    targets = (f"{target[0]} {value}" for target, value in zip(ticket.targets, ticket.values, strict=True))
    return f"{ticket.origin}–{' / '.join(targets)}"


def standing(progress: Progress) -> str:
    return f"{counted(progress.trains, 'train')} to go" if progress.status == "open" else progress.status


def draw_held_slip(canvas: Image.Image, box: Box, place: int, progress: Progress) -> None:
    color = {"done": DONE, "open": PLAN, "cut off": CUT_OFF}[progress.status]
    ground = PAPER if progress.status == "open" else blend(PAPER, color, 0.2)
    points = str(progress.ticket.points) if progress.status == "open" else f"{progress.points:+}"
    pin = _held_pin(place, progress, min(box.height - 6, 50))
    _draw_slip(canvas, box, progress, pin, points.replace("-", "−"), ground, color)


def draw_offered_slip(canvas: Image.Image, box: Box, place: int, progress: Progress) -> None:
    pin = _offer_pin(place, min(box.height - 6, 56))
    _draw_slip(canvas, box, progress, pin, str(progress.ticket.points), WHITE, _offer_color(place))


def _draw_slip(
    canvas: Image.Image,
    box: Box,
    progress: Progress,
    pin: Image.Image,
    points: str,
    ground: Color,
    color: Color,
) -> None:
    canvas.paste(plaque(box.size, ground, BRASS), box)
    y, left, room = box.centre[1], box.left + 72, box.width - 150
    stamp(canvas, pin, (box.left + 36, y))
    write(canvas, (box.right - 12, y), points, min(38, box.height - 8), INK, "right", room=60)
    if box.height < 58:
        write(canvas, (left, y), ticket_title(progress.ticket), 26, INK, room=room)
        return
    write(canvas, (left, y - box.height * 0.2), ticket_title(progress.ticket), 28, INK, room=room)
    note = standing(progress).capitalize() + (" · long" if progress.ticket.long and ground == WHITE else "")
    write(canvas, (left, y + box.height * 0.23), note, 22, blend(color, SEPIA, 0.3))


def draw_on_map(
    canvas: Image.Image, layout: Layout, held: Sequence[Progress], offer: Sequence[Ticket], stations: set[str]
) -> None:
    pins: dict[str, list[Image.Image]] = defaultdict(list)
    letters: list[Point] = []
    lines = [(place, ends) for place, ticket in enumerate(offer) for ends in _nearest_ends(layout, ticket)]
    curves = [_draw_line(canvas, layout, place, *ends) for place, ends in lines]
    for (place, ends), curve in zip(lines, curves, strict=True):
        pin = _offer_pin(place, _PIN + 4)
        for city in ends:
            if all(other is not pin for other in pins[city]):
                pins[city].append(pin)
        if curve.length > 280:
            letters.append(_clearest_spot(curve, [other for other in curves if other is not curve], letters))
            stamp(canvas, _offer_pin(place, 68), letters[-1])
    # Open tickets come first, and a city with one needs no tick or cross beside it.
    for place, progress in sorted(
        enumerate(held), key=lambda each: ("open", "cut off", "done").index(each[1].status)
    ):
        for city in _pinned_cities(layout, progress):
            if progress.status == "open" or not (pins[city] or city in stations):
                pins[city].append(_held_pin(place, progress, _PIN if progress.status == "open" else _PIN - 8))
    for city, here in pins.items():
        spots = _pin_spots(layout, city)[city in stations :]
        for pin, spot in reversed(list(zip(here, spots, strict=False))):
            stamp(canvas, pin, spot)


def _held_pin(place: int, progress: Progress, size: int) -> Image.Image:
    if progress.status == "open":
        return lettered_pin(str(place + 1), PLAN, size)
    return icon_pin("tick", DONE, size) if progress.status == "done" else icon_pin("cross", CUT_OFF, size)


def _offer_pin(place: int, size: int) -> Image.Image:
    return lettered_pin(ascii_uppercase[place], _offer_color(place), size)


def _offer_color(place: int) -> Color:
    return OFFERS[place % len(OFFERS)]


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


def _draw_line(canvas: Image.Image, layout: Layout, place: int, a: str, b: str) -> Curve:
    start, end = layout.cities[a], layout.cities[b]
    # Lines bow by different amounts, so that two between the same regions stay apart.
    bow = math.dist(start, end) * (0.04 + 0.025 * (place % 4))
    curve = min(
        (Curve.arc(start, end, side * bow) for side in (1, -1)),
        key=lambda curve: math.dist(curve.at(curve.length / 2), layout.box.centre),
    )
    inks = (*WHITE, 255), (*_offer_color(place), 255), (*WHITE, 255)
    for piece in range(pieces := math.ceil(curve.length / 120)):
        first, last = curve.length * piece / pieces, curve.length * (piece + 1) / pieces
        # Small patches are far quicker than one across the map; each overlaps the last to hide the seam.
        pen = relief_pen(Box.around(curve.trace(first, last), 14))
        pen.polygon(curve.ribbon(first, last, 17), EDGE)
        pen.polygon(curve.ribbon(first - 3, last, 10), BODY)
        lay(canvas, tinted(relief_of(pen), inks))
    return curve


def _clearest_spot(curve: Curve, others: Sequence[Curve], letters: Sequence[Point]) -> Point:
    crowd = [*letters, *(point for other in others for point in other.points)]
    spots = [curve.at(curve.length * share) for share in (0.5, 0.42, 0.58, 0.34, 0.66)]
    return max(spots, key=lambda spot: min([80, *(math.dist(spot, point) for point in crowd)]))


def _pin_spots(layout: Layout, city: str) -> list[Point]:
    """The city itself, then the places around it, furthest from its name first."""
    x, y = layout.cities[city]
    name = layout.labels[city].box.centre if city in layout.labels else (x, y + 1)
    away = math.atan2(y - name[1], x - name[0])
    turns = [away + step * math.pi / 3 for step in (0, 1, -1, 2, -2, 3)]
    around = [
        (x + reach * math.cos(turn), y + reach * math.sin(turn)) for reach in (40, 80) for turn in turns
    ]
    inside = layout.box.grown(-FRAME_WIDTH)
    return [
        (x, y),
        *((u, v) for u, v in around if inside.left < u < inside.right and inside.top < v < inside.bottom),
    ]
