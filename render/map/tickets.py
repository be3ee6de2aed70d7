"""A player's tickets: as slips in the legend, and as pins and lines on the map."""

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
from render.drawing.lettering import write
from render.drawing.palette import BRASS, CUT_OFF, DONE, INK, OFFERS, PAPER, PLAN, SEPIA, WHITE, Color, blend
from render.drawing.pen import Pen, stamp
from render.map.layout import FRAME_WIDTH, Layout
from render.map.still import label_sprite
from render.map.tokens import icon_pin, lettered_pin, lettered_tag
from render.pictures.captions import counted
from render.pictures.legend import plaque

SLIP_HEIGHT = 76
_PIN = 46
_TAG = 58
_VEIL = [round(level + (paper - level) * 0.3) for paper in PAPER for level in range(256)]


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
    points = progress.points if progress.status == "done" else progress.ticket.points
    pin = _offer_pin(place, min(box.height - 6, 56))
    _draw_slip(canvas, box, progress, pin, str(points), WHITE, _offer_color(place))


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


def draw_offer(canvas: Image.Image, layout: Layout, offer: Sequence[Ticket]) -> None:
    """Veils the map, so that the lettered lines drawn over it are not taken for trains."""
    canvas.paste(canvas.crop(layout.box).point(_VEIL))
    lines = [
        (place, _line(layout, place, *ends))
        for place, ticket in enumerate(offer)
        for ends in _nearest_ends(layout, ticket)
    ]
    for place, curve in lines:
        _draw_line(canvas, curve, _offer_color(place))
    for label in layout.labels.values():
        stamp(canvas, label_sprite(label), label.box.centre)
    taken = [label.box for label in layout.labels.values()]
    taken += [Box.around([centre], _PIN / 2) for centre in layout.cities.values()]
    for place, curve in lines:
        if curve.length > 4 * _TAG:
            spot = _clearest_spot(curve, [other for _, other in lines if other is not curve], taken)
            taken.append(Box.around([spot], _TAG))
            stamp(canvas, lettered_tag(ascii_uppercase[place], _offer_color(place), _TAG), spot)


def draw_pins(
    canvas: Image.Image, layout: Layout, held: Sequence[Progress], offer: Sequence[Ticket], stations: set[str]
) -> None:
    """Marks the ends of every ticket. Pins that share a city, or find a station there, gather round it."""
    pins: dict[str, list[Image.Image]] = defaultdict(list)
    for place, ticket in enumerate(offer):
        for city in dict.fromkeys(city for ends in _nearest_ends(layout, ticket) for city in ends):
            pins[city].append(_offer_pin(place, _PIN + 2))
    # A city that an open ticket still needs shows no tick or cross.
    for status in ("open", "cut off", "done"):
        for place, progress in enumerate(held):
            if progress.status == status:
                for city in _pinned_cities(layout, progress):
                    if status == "open" or not pins[city]:
                        pins[city].append(_held_pin(place, progress, _PIN if status == "open" else _PIN - 6))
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


def _line(layout: Layout, place: int, a: str, b: str) -> Curve:
    start, end = layout.cities[a], layout.cities[b]
    # Lines bow by different amounts, so that two between the same regions stay apart.
    bow = math.dist(start, end) * (0.04 + 0.025 * (place % 4))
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
    """The place near a line's middle where its letter hides least."""
    crossings = [point for other in others for point in other.points]

    def hidden(share: float) -> float:
        box = Box.around([curve.at(curve.length * share)], _TAG / 2)
        return 4 * sum(map(box.meets, taken)) + any(map(box.grown(14).holds, crossings)) + abs(share - 0.5)

    return curve.at(curve.length * min((step / 30 for step in range(7, 24)), key=hidden))


@lru_cache(maxsize=512)
def _pin_spots(layout: Layout, city: str) -> list[Point]:
    """The city itself, then the places around it, furthest from its name first."""
    x, y = layout.cities[city]
    name = layout.labels[city].box.centre if city in layout.labels else (x, y + 1)
    away = math.atan2(y - name[1], x - name[0])
    turns = [away + step * math.pi / 3 for step in (0, 1, -1, 2, -2, 3)]
    around = [
        (x + reach * math.cos(turn), y + reach * math.sin(turn)) for reach in (41, 82) for turn in turns
    ]
    return [(x, y), *filter(layout.box.grown(-FRAME_WIDTH).holds, around)]
