"""Where a board's cities, labels and track lie in the picture, read from its baked `layout.json`."""

import hashlib
from dataclasses import dataclass
from functools import cached_property, lru_cache
from importlib.resources import files
from typing import Annotated, Literal

import msgspec

from engine.boards.board import Board, Route
from render.drawing.geometry import Box, Curve, Point
from render.drawing.lettering import text_width

LAYOUT_FILE = "layout.json"
TERRAIN_FILE = "terrain.webp"

FRAME_WIDTH = 26
CITY_RADIUS = 15
_MARKED_CITY_RADIUS = 22
# A badge's corners reach this far past its city's circle, over the rails but not over a name.
BADGE_OVERHANG = 8
# The most that a lane takes up: a tunnel's casing, or a train.
TRACK_WIDTH = 26
SPACE_WIDTH = 20
LANE_GAP = 26.0
SPACE_GAP = 4.0
LABEL_SIZE = 26
LABEL_LINE = 27

LabelSize = Annotated[int, msgspec.Meta(ge=20, le=40)]


class LayoutError(Exception):
    """A board's layout is missing, unreadable, or was baked for other cities and routes."""

    def __init__(self, message: str, cause: str = "") -> None:
        super().__init__(message)
        self.cause = cause


class CityPosition(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    at: tuple[int, int]
    label: tuple[int, int] | None = None
    wording: str | None = None


class RoutePosition(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    bends: tuple[tuple[int, int], tuple[int, int]]
    insets: tuple[int, int]
    lane: float = 0.0


class Inscription(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Words that have a clear place on the map. `box` is then turned `angle` degrees anticlockwise."""

    kind: Literal["heading", "title", "sea", "land", "note"]
    text: str
    """In English. For a note, the key of the route whose rule it tells."""
    box: tuple[int, int, int, int]
    size: int
    angle: int = 0
    translate: bool = True


class LayoutFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    fingerprint: str
    size: tuple[int, int]
    cities: dict[str, CityPosition]
    routes: dict[str, RoutePosition]
    label_size: LabelSize = LABEL_SIZE
    inscriptions: tuple[Inscription, ...] = ()


@dataclass(frozen=True, eq=False)
class Track:
    """A route's lane. Its spaces lie between `start` and `end`; a thin rail runs on to each city."""

    route: Route
    curve: Curve
    start: float
    end: float
    cities: tuple[Point, Point]
    rails: tuple[Curve, Curve]
    city_radius: int = CITY_RADIUS

    @property
    def spaces(self) -> list[tuple[float, float]]:
        pitch = (self.end - self.start + SPACE_GAP) / self.route.length
        return [
            (self.start + i * pitch, self.start + (i + 1) * pitch - SPACE_GAP)
            for i in range(self.route.length)
        ]

    @cached_property
    def middles(self) -> list[Point]:
        return [self.curve.at((start + end) / 2) for start, end in self.spaces]

    @cached_property
    def box(self) -> Box:
        """Around its centre line."""
        return Box.around([*self.curve.points, *self.cities])


@dataclass(frozen=True)
class Label:
    lines: tuple[str, ...]
    box: Box
    size: int = LABEL_SIZE


@dataclass(frozen=True, eq=False)
class Layout:
    board: Board
    box: Box
    cities: dict[str, Point]
    labels: dict[str, Label]
    tracks: dict[str, Track]
    city_radius: int = CITY_RADIUS
    inscriptions: tuple[Inscription, ...] = ()


def city_radius(board: Board) -> int:
    """Larger on a board whose cities carry a mark."""
    marked = any(city.attraction or city.district is not None for city in board.cities.values())
    return _MARKED_CITY_RADIUS if marked else CITY_RADIUS


def fingerprint(board: Board) -> str:
    """Changes whenever the board changes in a way that needs a new layout."""
    cities = sorted((city.name, city.x, city.y, city.country or "") for city in board.cities.values())
    routes = sorted((route.key, route.length) for route in board.routes)
    return hashlib.sha256(repr((board.upright, cities, routes)).encode()).hexdigest()[:16]


def label_size(wording: str, size: int = LABEL_SIZE) -> tuple[int, int]:
    lines = wording.split("\n")
    return max(text_width(line, size) for line in lines), round(size * LABEL_LINE / LABEL_SIZE) * len(lines)


@lru_cache(maxsize=16)
def layout_of(board: Board) -> Layout:
    return parse_layout(board, read_baked(board, LAYOUT_FILE))


def parse_layout(board: Board, data: bytes) -> Layout:
    try:
        file = msgspec.json.decode(data, type=LayoutFile)
    except msgspec.DecodeError as error:
        raise _fault(board, LAYOUT_FILE, f"cannot be read ({error})") from None
    if (
        file.fingerprint != fingerprint(board)
        or file.cities.keys() != board.cities.keys()
        or file.routes.keys() != board.route_by_key.keys()
    ):
        raise _fault(board, LAYOUT_FILE, "does not match cities.csv and routes.csv")
    return build_layout(board, file)


def build_layout(board: Board, file: LayoutFile) -> Layout:
    cities: dict[str, Point] = {name: position.at for name, position in file.cities.items()}
    labels = {
        name: _label(position.wording or name, position.label, file.label_size)
        for name, position in file.cities.items()
        if position.label
    }
    radius = city_radius(board)
    tracks = {
        route.key: _track(route, file.routes[route.key], cities[route.a], cities[route.b], radius)
        for route in board.routes
    }
    return Layout(board, Box(0, 0, *file.size), cities, labels, tracks, radius, file.inscriptions)


def read_baked(board: Board, filename: str) -> bytes:
    try:
        return ((board.folder or files("data") / board.key) / filename).read_bytes()
    except FileNotFoundError:
        raise _fault(board, filename, "is missing") from None


def _fault(board: Board, filename: str, cause: str) -> LayoutError:
    if board.edition:
        return LayoutError(
            f"{board.folder}/{filename} {cause}: run `ttr board add` on its folder again", cause
        )
    return LayoutError(
        f"data/{board.key}/{filename} {cause}: run `uv run python scripts/bake_layout.py {board.key}`", cause
    )


def _label(wording: str, centre: tuple[int, int], size: int) -> Label:
    width, height = label_size(wording, size)
    box = Box.sized(centre[0] - width // 2, centre[1] - height // 2, width, height)
    return Label(tuple(wording.split("\n")), box, size)


def _track(route: Route, position: RoutePosition, a: Point, b: Point, radius: int) -> Track:
    spine = Curve.bezier(a, *position.bends, b)

    def lane(start: float, end: float) -> list[Point]:
        return spine.trace(start, end, position.lane)

    first, last = position.insets[0], spine.length - position.insets[1]
    before, spaces, after = lane(0, first), lane(first, last), lane(last, spine.length)
    curve = Curve([*before[:-1], *spaces, *after[1:]])

    def rail(city: float, space: float) -> Curve:
        """The lanes of a double route draw together as they reach the city."""
        shares = [step / 8 for step in range(9)]
        return Curve(
            [spine.at(space + (city - space) * s, position.lane * (1 - 0.8 * s * s)) for s in shares]
        )

    rails = rail(0, first), rail(spine.length, last)
    start, end = Curve(before).length, curve.length - Curve(after).length
    return Track(route, curve, start, end, (a, b), rails, radius)
