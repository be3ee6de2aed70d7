"""Adds the title, compass rose, captions, mountains and frame wherever the railway leaves room."""

import math
from itertools import pairwise

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from render.baking.atlas import Atlas, Caption
from render.baking.network import Floats
from render.baking.terrain import Terrain
from render.baking.warp import Warp
from render.drawing.geometry import Box, Curve, Point
from render.drawing.lettering import Face, text_width, write
from render.drawing.palette import CRIMSON, INK, PAPER, SEPIA
from render.drawing.pen import CLEAR, Pen, stamp
from render.drawing.symbols import locomotive
from render.map.layout import FRAME_WIDTH, TRACK_WIDTH, Layout

_SEA_INK = (70, 112, 122)
_LAND_INK = (140, 112, 78)


def decorate(
    terrain: Terrain, layout: Layout, atlas: Atlas, warp: Warp, rng: np.random.Generator
) -> Image.Image:
    image = _hushed(terrain.image, layout)
    room = _Room(layout, terrain.land)
    title = (atlas.title or layout.board.title).upper()
    for scale in (1.15, 1.0, 0.88, 0.76, 0.64):
        size = round(350 * scale), round(210 * scale)
        if atlas.title_near:
            x, y = warp([atlas.title_near])[0]
            box = room.take_near((x, y), *size, on_land=False)
        else:
            box = room.take_corner(*size)
        if box:
            _cartouche(image, box.grown(-10), title, scale)
            break
    _note_stand_ins(image, room, layout)
    for caption in atlas.captions:
        _caption(image, room, caption, warp)
    for radius in (92, 78, 64, 52):
        if box := room.take_open_sea(2 * radius + 16, 2 * radius + 40):
            _compass(image, (box.centre[0], box.centre[1] + 12), radius)
            break
    _mountains(image, room, [Curve([(x, y) for x, y in warp(ridge)]) for ridge in atlas.mountains], rng)
    _frame(image)
    return image


def _hushed(image: Image.Image, layout: Layout) -> Image.Image:
    """Blurs the ground under names, where a scrap of coast could pass for an accent."""
    under = Image.new("L", image.size)
    for label in layout.labels.values():
        under.paste(255, label.box.grown(4))
    soft = image.filter(ImageFilter.GaussianBlur(4))
    return Image.composite(soft, image, under.filter(ImageFilter.GaussianBlur(2)))


class _Room:
    """The parts of the map that nothing covers yet."""

    def __init__(self, layout: Layout, land: Floats) -> None:
        mask = Image.new("L", layout.box.size, 255)
        draw = ImageDraw.Draw(mask)
        draw.rectangle(layout.box.grown(-FRAME_WIDTH - 6), fill=0)
        for track in layout.tracks.values():
            draw.polygon(track.curve.ribbon(0, track.curve.length, TRACK_WIDTH), fill=255)
        for centre in layout.cities.values():
            draw.ellipse(Box.around([centre], layout.city_radius + 6), fill=255)
        for label in layout.labels.values():
            draw.rectangle(label.box.grown(3), fill=255)
        self.taken = np.asarray(mask) / 255
        self.land = land

    def take_corner(self, width: int, height: int) -> Box | None:
        """A place near a corner, and at sea if possible."""
        rows, columns = self.taken.shape
        x, y = np.meshgrid(np.arange(columns - width + 1), np.arange(rows - height + 1))
        from_corner = sum(np.abs(np.minimum(axis, axis.max() - axis) - FRAME_WIDTH - 16) for axis in (x, y))
        cost = from_corner + 260 * _means(self.land, width, height) + 0.02 * (x + y)
        return self._take(cost, width, height, limit=700)

    def take_open_sea(self, width: int, height: int) -> Box | None:
        crowding = Image.fromarray((np.maximum(self.taken, 0.5 * self.land) * 255).astype(np.uint8))
        blurred = np.asarray(crowding.filter(ImageFilter.GaussianBlur(50))) / 255
        ashore = _means(self.land, width, height) - (self.land.mean() > 0.9)
        return self._take(_means(blurred, width, height) + 5 * ashore.clip(0), width, height, limit=0.85)

    def take_near(self, point: Point, width: int, height: int, on_land: bool) -> Box | None:
        rows, columns = self.taken.shape
        x, y = np.meshgrid(np.arange(columns - width + 1), np.arange(rows - height + 1))
        astray = np.abs(_means(self.land, width, height) - on_land)
        cost = np.hypot(x + width / 2 - point[0], y + height / 2 - point[1]) + 1100 * astray
        return self._take(cost, width, height, limit=210)

    def is_open_land(self, box: Box) -> bool:
        area = np.s_[max(box.top, 0) : max(box.bottom, 0), max(box.left, 0) : max(box.right, 0)]
        return bool(self.land[area].size and self.land[area].min() > 0.5 and not self.taken[area].any())

    def _take(self, cost: Floats, width: int, height: int, limit: float) -> Box | None:
        cost = np.where(_means(self.taken, width, height) > 0, np.inf, cost)
        top, left = np.unravel_index(cost.argmin(), cost.shape)
        if cost[top, left] > limit:
            return None
        self.taken[top : top + height, left : left + width] = 1
        return Box.sized(int(left), int(top), width, height)


def _means(values: Floats, width: int, height: int) -> Floats:
    """The mean of every window of the given size, by its top left corner."""
    sums = np.pad(values.cumsum(0).cumsum(1), ((1, 0), (1, 0)))
    windows = (
        sums[height:, width:] - sums[:-height, width:] - sums[height:, :-width] + sums[:-height, :-width]
    )
    return np.asarray(windows / (width * height))


def _caption(image: Image.Image, room: _Room, caption: Caption, warp: Warp) -> None:
    lines = [" ".join(line.upper()) for line in caption.text.split("\n")]
    x, y = warp([caption.near])[0]
    for size in (caption.size, round(caption.size * 0.85), round(caption.size * 0.7)):
        leading = round(size * 1.4)
        width = max(text_width(line, size, Face.ITALIC) for line in lines)
        if box := room.take_near((x, y), width + 16, leading * len(lines) + 4, caption.on == "land"):
            ink = _LAND_INK if caption.on == "land" else _SEA_INK
            for row, line in enumerate(lines):
                at = box.centre[0], box.top + 2 + leading * (row + 0.5)
                write(image, at, line, size, ink, "centre", face=Face.ITALIC)
            return


def _note_stand_ins(image: Image.Image, room: _Room, layout: Layout) -> None:
    """Writes a route's own rule beside it."""
    for rule in layout.board.rules.stand_ins:
        route = layout.board.between(rule.a, rule.b)[0]
        curve = layout.tracks[route.key].curve
        lines = f"{route.points} points;", f"any {rule.cards} cards", "pay for a space"
        if box := room.take_near(curve.at(curve.length * 0.6), 170, 84, on_land=True):
            for row, line in enumerate(lines):
                write(
                    image, (box.centre[0], box.top + 16 + 26 * row), line, 21, INK, "centre", face=Face.ITALIC
                )


def _cartouche(image: Image.Image, box: Box, title: str, scale: float) -> None:
    pen = Pen(box.grown(8))
    pen.polygon([(x + 4, y + 4) for x, y in _scalloped(box, 16 * scale, 0)], (*SEPIA, 70))
    for inset, ink in ((0, INK), (2.5, PAPER), (7, CRIMSON), (8.3, PAPER)):
        pen.polygon(_scalloped(box, 16 * scale, inset), ink)
    x = box.centre[0]

    def level(share: float) -> float:
        return box.top + box.height * share

    rail = level(0.855)
    pen.line([(x - 110 * scale, rail), (x + 110 * scale, rail)], 1.6, INK)
    for side in (-1, 1):
        pen.disc((x + side * 116 * scale, rail), 2.2 * scale, CRIMSON)
    pen.onto(image)
    stamp(image, locomotive(round(74 * scale), INK), (x, rail - 18.5 * scale))
    write(image, (x, level(0.19)), "New Railway Map of", round(22 * scale), INK, "centre", face=Face.ITALIC)
    size = round(50 * scale)
    size = min(size, int(size * (box.width - 44 * scale) / text_width(title, size)))
    write(image, (x + 1.5, level(0.44) + 1.5), title, size, (214, 186, 130), "centre")
    write(image, (x, level(0.44)), title, size, CRIMSON, "centre")
    for side, words in ((-1, "Anno"), (1, "1901")):
        write(
            image,
            (x + side * 78 * scale, level(0.755)),
            words,
            round(19 * scale),
            INK,
            "centre",
            face=Face.ITALIC,
        )


def _scalloped(box: Box, notch: float, inset: float) -> list[Point]:
    """A plaque with a quarter circle bitten from each corner."""
    radius = notch + inset
    skip = math.asin(inset / radius)
    corners = ((box.left, box.top), (box.right, box.top), (box.right, box.bottom), (box.left, box.bottom))
    return [
        (x + radius * math.cos(turn), y + radius * math.sin(turn))
        for quarter, (x, y) in enumerate(corners)
        for turn in quarter * math.pi / 2 + np.linspace(math.pi / 2 - skip, skip, 10)
    ]


def _compass(image: Image.Image, centre: Point, radius: int) -> None:
    def toward(degrees: float, reach: float) -> Point:
        turn = math.radians(degrees)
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
    write(image, (centre[0], centre[1] - radius - 14), "N", 22, SEPIA, "centre")


def _mountains(image: Image.Image, room: _Room, ridges: list[Curve], rng: np.random.Generator) -> None:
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
        pen.line(outline, 1.1, (*_LAND_INK, 220))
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
