"""Adds the title, compass rose, captions, mountains and frame wherever the railway leaves room."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from render.baking.atlas import Atlas, Caption
from render.baking.cartouche import draw_cartouche
from render.baking.room import Room
from render.baking.terrain import Terrain
from render.baking.warp import Warp
from render.drawing.geometry import Box, Curve, Point
from render.drawing.lettering import Face, text_width, write
from render.drawing.palette import CRIMSON, INK, PAPER, SEPIA
from render.drawing.pen import CLEAR, Pen
from render.map.inscriptions import leading, spaced
from render.map.layout import FRAME_WIDTH, Inscription, Layout

_PEAK_INK = (140, 112, 78)


def decorate(
    terrain: Terrain, layout: Layout, atlas: Atlas, warp: Warp, rng: np.random.Generator
) -> tuple[Image.Image, list[Inscription]]:
    """The finished terrain, and the words for which it has kept places."""
    image = _hushed(terrain.image, layout)
    room = Room(layout, terrain.land)
    inscriptions = []
    for scale in (1.15, 1.0, 0.88, 0.76, 0.64):
        size = round(350 * scale), round(210 * scale)
        if atlas.title_near:
            x, y = warp([atlas.title_near])[0]
            box = room.take_near((x, y), *size, on_land=False)
        else:
            box = room.take_corner(*size)
        if box:
            title = atlas.title or str(layout.board.title)
            inscriptions += draw_cartouche(image, box.grown(-10), scale, title, atlas.year, terrain.town)
            break
    inscriptions += _notes(room, layout)
    inscriptions += filter(None, (_caption(room, caption, warp) for caption in atlas.captions))
    for radius in (92, 78, 64, 52):
        if box := room.take_open_sea(2 * radius + 16, 2 * radius + 40):
            _compass(image, (box.centre[0], box.centre[1] + 12), radius, warp.north() if terrain.town else 0)
            break
    plain = image.copy()
    _mountains(image, room, [Curve([(x, y) for x, y in warp(ridge)]) for ridge in atlas.mountains], rng)
    if layout.board.has_mountains:
        # Scenery must not pass for the mountains that cost trains.
        image = Image.blend(plain, image, 0.65)
    _frame(image)
    return image, inscriptions


def _hushed(image: Image.Image, layout: Layout) -> Image.Image:
    """Blurs the ground under names, where a scrap of coast could pass for an accent."""
    under = Image.new("L", image.size)
    for label in layout.labels.values():
        for line, row in zip(label.lines, label.box.grid(1, len(label.lines), 0), strict=True):
            spare = (row.width - text_width(line, label.size)) // 2
            under.paste(255, Box(row.left + spare, row.top, row.right - spare, row.bottom).grown(4))
    soft = image.filter(ImageFilter.GaussianBlur(4))
    return Image.composite(soft, image, under.filter(ImageFilter.GaussianBlur(2)))


def _caption(room: Room, caption: Caption, warp: Warp) -> Inscription | None:
    lines = caption.text.split("\n")
    x, y = warp([caption.near])[0]
    on_land = caption.on == "land"
    for size in (caption.size, round(caption.size * 0.85), round(caption.size * 0.7)):
        width = max(text_width(spaced(line), size, Face.ITALIC) for line in lines) + 16
        height = leading(caption.on, size) * len(lines) + 4
        if caption.angle:
            box = room.take_slanted((x, y), width, height, caption.angle, on_land)
        elif box := room.take_near((x, y), width, height, on_land):
            # Most translations are longer.
            box = room.widen(box, width // 6)
        if box:
            inner = box.left + 8, box.top + 2, box.right - 8, box.bottom - 2
            return Inscription(caption.on, " ".join(lines), inner, size, caption.angle, caption.translate)
    return None


def _notes(room: Room, layout: Layout) -> Iterator[Inscription]:
    """A route's own rule goes beside it."""
    for rule in layout.board.rules.stand_ins:
        route = layout.board.between(rule.a, rule.b)[0]
        curve = layout.tracks[route.key].curve
        if box := room.take_near(curve.at(curve.length * 0.6), 170, 84, on_land=True):
            yield Inscription("note", route.key, room.widen(box, 24), 21)


def _compass(image: Image.Image, centre: Point, radius: int, north: float) -> None:
    def toward(degrees: float, reach: float) -> Point:
        turn = math.radians(north + degrees)
        return centre[0] + radius * reach * math.sin(turn), centre[1] - radius * reach * math.cos(turn)

    pen = Pen(Box.around([centre], radius + 4))
    for reach, ink in ((0.76, SEPIA), (0.74, (*PAPER, 150)), (0.65, SEPIA), (0.638, CLEAR)):
        pen.disc(centre, radius * reach, ink)
    for degrees in range(0, 360, 6):
        pen.line([toward(degrees, 0.65), toward(degrees, 0.74)], 0.7, SEPIA)
    for first, step, reach, waist in ((22.5, 45, 0.5, 0.11), (45, 90, 0.7, 0.15), (0, 90, 1.0, 0.19)):
        for degrees in np.arange(first, 360, step):
            tip, left, right = (
                toward(degrees, reach),
                toward(degrees - 45, waist),
                toward(degrees + 45, waist),
            )
            pen.polygon([centre, left, tip], PAPER)
            pen.polygon([centre, right, tip], CRIMSON if degrees == 0 else SEPIA)
            pen.line([centre, left, tip, right, centre], 0.9, SEPIA)
    pen.disc(centre, radius * 0.06, SEPIA)
    pen.disc(centre, radius * 0.04, PAPER)
    pen.onto(image)
    write(image, toward(0, 1 + 14 / radius), "N", 22, SEPIA, "centre")


def _mountains(image: Image.Image, room: Room, ridges: list[Curve], rng: np.random.Generator) -> None:
    peaks: list[tuple[float, float, float]] = []
    for ridge in ridges:
        for _ in range(round(ridge.length / 2)):
            offset = rng.normal(0, 15)
            x, y = ridge.at(rng.uniform(0, ridge.length), offset)
            half = rng.uniform(12, 19) * (1 - min(abs(offset), 40) / 110)
            clear = room.is_open_land(Box.around([(x - half * 0.7, y - half * 0.8), (x + half * 0.7, y)]))
            if clear and all(math.hypot((x - u) / 1.5, y - v) > 13 for v, u, _ in peaks):
                peaks.append((y, x, half))
    for y, x, half in sorted(peaks):
        summit = x + rng.uniform(-2, 2), y - half * rng.uniform(0.95, 1.2)
        outline = [
            (x - half, y),
            (x - half * 0.42, y - half * 0.5),
            summit,
            (x + half * 0.5, y - half * 0.45),
        ]
        outline.append((x + half, y))
        pen = Pen(Box.around(outline, 3))
        pen.polygon(outline, (242, 231, 203, 235))
        pen.polygon(
            [*outline[2:], (x + half * 0.15, y + 1), (x - half * 0.08, y - half * 0.5)], (206, 184, 146, 235)
        )
        pen.line(outline, 1.1, (*_PEAK_INK, 220))
        pen.onto(image)


def _frame(image: Image.Image) -> None:
    """A paper margin and a chequered neat line."""
    whole = Box(0, 0, image.width - 1, image.height - 1)
    draw = ImageDraw.Draw(image)
    for inset, width, ink in ((0, FRAME_WIDTH, PAPER), (9, 3, INK), (16, 1, INK), (FRAME_WIDTH - 2, 2, INK)):
        draw.rectangle(whole.grown(-inset), outline=ink, width=width)
    inner, outer = whole.grown(-FRAME_WIDTH + 2), whole.grown(-17)
    across = np.linspace(inner.left, inner.right, inner.width // 96 * 2).round()
    down = np.linspace(inner.top, inner.bottom, inner.height // 96 * 2).round()
    for start, end in list(pairwise(across))[::2]:
        draw.rectangle((start, outer.top, end, inner.top), fill=SEPIA)
        draw.rectangle((start, inner.bottom, end, outer.bottom), fill=SEPIA)
    for start, end in list(pairwise(down))[::2]:
        draw.rectangle((outer.left, start, inner.left, end), fill=SEPIA)
        draw.rectangle((inner.right, start, outer.right, end), fill=SEPIA)
