"""A board's optional `atlas.json`: the decoration and hints that the CSV files do not hold."""

from pathlib import Path
from typing import Literal

import msgspec

LonLat = tuple[float, float]


class AtlasError(ValueError):
    """A fault in an atlas."""


class Caption(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The name of a sea or a land, set in the nearest clear place to `near`."""

    text: str
    near: LonLat
    on: Literal["sea", "land"] = "sea"
    size: int = 26


class Lake(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A long lake that the geography lacks: its middle line and its width."""

    along: list[LonLat]
    km: float


class Atlas(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str | None = None
    title_near: LonLat | None = None
    captions: list[Caption] = []
    mountains: list[list[LonLat]] = []
    lakes: list[Lake] = []
    sides: dict[str, Literal["left", "right"]] = {}
    labels: dict[str, Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]] = {}
    seed: int = 0


def read_atlas(folder: Path) -> Atlas:
    path = folder / "atlas.json"
    try:
        return msgspec.json.decode(path.read_bytes(), type=Atlas) if path.exists() else Atlas()
    except msgspec.DecodeError as error:
        raise AtlasError(f"{folder.name}/{path.name}: {error}") from None
