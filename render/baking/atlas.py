"""A board's optional `atlas.json`: the decoration and hints that the CSV files do not hold."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec

from render.map.layout import LABEL_SIZE, LabelSize

ATLAS_FILE = "atlas.json"

LonLat = tuple[float, float]
Line = Annotated[list[LonLat], msgspec.Meta(min_length=2)]
_Side = Annotated[int, msgspec.Meta(ge=800, le=1920)]
_BlockSide = Annotated[int, msgspec.Meta(ge=12, le=200)]
_Margin = Annotated[int, msgspec.Meta(ge=50, le=300)]


class AtlasError(ValueError):
    """A fault in an atlas."""


class Caption(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The name of a sea or a land, set in the nearest clear place to `near`."""

    text: str
    near: LonLat
    on: Literal["sea", "land"] = "sea"
    size: Annotated[int, msgspec.Meta(ge=8, le=80)] = 26
    angle: Annotated[int, msgspec.Meta(ge=-90, le=90)] = 0
    translate: bool = True


class Lake(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A long lake that the geography lacks: its middle line and its width."""

    along: Line
    km: float


class Grid(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A part of a town whose streets are ruled straight: how far they are turned, and a block's pixels."""

    within: Annotated[list[LonLat], msgspec.Meta(min_length=3)]
    angle: float = 0
    block: tuple[_BlockSide, _BlockSide] = (56, 24)


class Atlas(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str | None = None
    title_near: LonLat | None = None
    year: Annotated[int, msgspec.Meta(ge=1, le=9999)] = 1901
    captions: list[Caption] = []
    mountains: list[Line] = []
    lakes: list[Lake] = []
    grids: list[Grid] = []
    sides: dict[str, Literal["left", "right"]] = {}
    labels: dict[str, Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]] = {}
    lines: dict[str, Annotated[int, msgspec.Meta(ge=1, le=3)]] = {}
    seed: Annotated[int, msgspec.Meta(ge=0)] = 0
    size: tuple[_Side, _Side] | None = None
    margins: tuple[_Margin, _Margin, _Margin, _Margin] | None = None
    label_size: LabelSize = LABEL_SIZE


def read_atlas(folder: Path) -> Atlas:
    path = folder / ATLAS_FILE
    try:
        return msgspec.json.decode(path.read_text("utf-8-sig"), type=Atlas) if path.exists() else Atlas()
    except (msgspec.DecodeError, UnicodeError) as error:
        raise AtlasError(f"{folder.name}/{path.name}: {error}") from None
