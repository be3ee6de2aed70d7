"""Anti-aliased shapes, which Pillow lacks: drawn oversize on a small patch, then shrunk."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from PIL import Image, ImageDraw

from render.drawing.geometry import Box, Curve, Point

Ink = int | tuple[int, ...]
CLEAR = (0, 0, 0, 0)


class Pen:
    """Draws on a transparent patch that covers `box`. Later shapes replace earlier ones, so CLEAR erases."""

    def __init__(self, box: Box, mode: str = "RGBA", oversize: int = 4) -> None:
        self.box = box
        self._scale = oversize
        self._patch = Image.new(mode, (box.width * oversize, box.height * oversize))
        self._draw = ImageDraw.Draw(self._patch)

    @classmethod
    def sized(cls, width: int, height: int, oversize: int = 4) -> "Pen":
        return cls(Box(0, 0, width, height), oversize=oversize)

    def polygon(self, points: Iterable[Point], ink: Ink) -> None:
        left, top, scale = self.box.left, self.box.top, self._scale
        self._draw.polygon([((x - left) * scale, (y - top) * scale) for x, y in points], fill=ink)

    def disc(self, centre: Point, radius: float, ink: Ink) -> None:
        x, y = centre
        self._draw.ellipse(self._scaled((x - radius, y - radius, x + radius, y + radius)), fill=ink)

    def rectangle(self, edges: Sequence[float], ink: Ink, corner: float = 0) -> None:
        self._draw.rounded_rectangle(self._scaled(edges), round(corner * self._scale), fill=ink)

    def line(self, points: Sequence[Point], width: float, ink: Ink) -> None:
        """Straight strokes with round joints and ends."""
        for start, end in pairwise(points):
            stroke = Curve((start, end))
            self.polygon(
                [
                    stroke.at(along, across * width / 2)
                    for along, across in ((0, 1), (stroke.length, 1), (stroke.length, -1), (0, -1))
                ],
                ink,
            )
        for point in points:
            self.disc(point, width / 2, ink)

    def finish(self) -> Image.Image:
        return self._patch.reduce(self._scale)

    def onto(self, canvas: Image.Image) -> None:
        paste_sprite(canvas, self.finish(), self.box.left, self.box.top)

    def _scaled(self, edges: Sequence[float]) -> tuple[int, int, int, int]:
        left, top, right, bottom = edges
        x, y = round((left - self.box.left) * self._scale), round((top - self.box.top) * self._scale)
        # Pillow counts the last row and column as inside.
        return (
            x,
            y,
            max(x, round((right - self.box.left) * self._scale) - 1),
            max(y, round((bottom - self.box.top) * self._scale) - 1),
        )


def stamp(canvas: Image.Image, sprite: Image.Image, centre: Point) -> None:
    """Lays a transparent sprite on the canvas by its centre."""
    width, height = sprite.size
    paste_sprite(canvas, sprite, round(centre[0] - width / 2), round(centre[1] - height / 2))


def paste_sprite(canvas: Image.Image, sprite: Image.Image, left: int, top: int) -> None:
    """Lays a transparent sprite on the canvas by its corner."""
    if canvas.mode == "RGB":
        # A picture is many small sprites, and `Image.paste` spends as long on checks as on pixels.
        pixels = sprite.im
        width, height = pixels.size
        canvas.im.paste(pixels, (left, top, left + width, top + height), pixels)
    else:
        canvas.alpha_composite(sprite.convert("RGBA"), (left, top))
