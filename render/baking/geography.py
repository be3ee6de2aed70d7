"""What a board's `geography.geojson` must look like."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

GEOGRAPHY_FILE = "geography.geojson"

_Point = tuple[Annotated[float, Meta(ge=-360, le=360)], Annotated[float, Meta(ge=-90, le=90)]]
_Line = Annotated[list[_Point], Meta(min_length=2)]


class LineString(Struct, tag=True):
    coordinates: _Line


class MultiLineString(Struct, tag=True):
    coordinates: list[_Line]


class Polygon(Struct, tag=True):
    coordinates: list[_Line]


class MultiPolygon(Struct, tag=True):
    coordinates: list[list[_Line]]


class _Properties(Struct):
    layer: Literal["land", "lakes", "borders", "states", "streets", "parks", "bridges"]


class _Feature(Struct):
    properties: _Properties
    geometry: LineString | MultiLineString | Polygon | MultiPolygon


class _Collection(Struct):
    features: list[_Feature]
    bbox: tuple[float, float, float, float] | None = None


def check_geography(document: object) -> None:
    """Raises `ValueError` for what could not be painted, or would be left out."""
    layers = [feature.properties.layer for feature in msgspec.convert(document, _Collection).features]
    if twice := next((layer for layer in layers if layers.count(layer) > 1), None):
        raise ValueError(f"the layer {twice} has several features. Merge them into one")
