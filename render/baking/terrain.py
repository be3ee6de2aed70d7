"""Paints land and sea as a hand-tinted engraving."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from render.baking.atlas import Atlas
from render.baking.geography import GEOGRAPHY_FILE
from render.baking.layers import Layers
from render.baking.network import Floats
from render.baking.raster import distance_from, flat, mix, number_regions, stroked
from render.baking.town import clear_avenues, paint_bridges, paint_town
from render.baking.warp import Warp
from render.drawing.geometry import Box
from render.map.layout import Layout

_LAND = (244, 234, 206)
_DEEP_SEA = (192, 213, 207)
_SHALLOWS = (166, 198, 197)
_WATERLINE = (96, 140, 148)
_COAST = (72, 84, 82)
_BORDER = (138, 112, 84)
_FOXING = (176, 142, 88)
_TINTS = ((232, 208, 128), (226, 160, 140), (160, 186, 122), (184, 164, 192), (228, 172, 108))
_WATERLINES = (4.0, 8.5, 14.0, 21.0, 30.0, 41.0)


@dataclass(frozen=True)
class Terrain:
    image: Image.Image
    land: Floats
    town: bool


def paint_terrain(
    folder: Path, atlas: Atlas, warp: Warp, layout: Layout, rng: np.random.Generator
) -> Terrain:
    size = layout.box.size
    geography = Layers(folder / GEOGRAPHY_FILE, warp, size)
    geography.add_lakes(atlas.lakes)
    land = geography.filled("land") if geography.has_land else _island(layout, rng)
    land = land * (1 - geography.filled("lakes"))
    offshore, inland = distance_from(land > 0.5, 48), distance_from(land <= 0.5, 4)
    borders = np.maximum(geography.stroked("borders", 1.4), 0.7 * geography.stroked("states", 1.1))

    sea = mix(flat(size, _DEEP_SEA), _SHALLOWS, np.exp(-offshore / 16))
    for rank, distance in enumerate(_WATERLINES):
        sea = mix(sea, _WATERLINE, (1 - np.abs(offshore - distance)).clip(0) * 0.5 * 0.76**rank)
    if geography.is_town:
        ground = clear_avenues(paint_town(geography, land, atlas.grids, warp, rng), layout)
    else:
        ground = _tinted(flat(size, _LAND), (land > 0.5) & (borders < 0.15))
    ground = mix(ground, _BORDER, borders * 0.55)
    pixels = sea + (ground - sea) * land[..., None]
    pixels = mix(pixels, _COAST, stroked(geography.graticule(), 1.0, size) * 0.13)
    coast = np.maximum(geography.stroked("land", 1.3), 0.6 * geography.stroked("lakes", 1.0))
    if not geography.has_land:
        coast = np.maximum(coast, (1 - np.abs(offshore - 0.9) / 0.9).clip(0))
    pixels = mix(pixels, _COAST, coast * 0.72 * (inland < 3))
    pixels = paint_bridges(pixels, geography, land)
    pixels = mix(pixels, _FOXING, _ageing(size, rng))
    return Terrain(Image.fromarray(pixels.round().clip(0, 255).astype(np.uint8)), land, geography.is_town)


def _island(layout: Layout, rng: np.random.Generator) -> Floats:
    """Land for a board with no geography: all that the railway encloses, and a ragged shore beyond it."""
    size = layout.box.size
    mask = Image.new("L", size)
    draw = ImageDraw.Draw(mask)
    for track in layout.tracks.values():
        draw.line(list(track.curve.points), 255, 120, "curve")
    for centre in layout.cities.values():
        draw.ellipse(Box.around([centre], 76), 255)
    for label in layout.labels.values():
        draw.rounded_rectangle(label.box.grown(44), 44, 255)
    regions = number_regions(np.asarray(mask) == 0)
    sea = np.unique([*regions[0], *regions[-1], *regions[:, 0], *regions[:, -1]])
    enclosed = Image.fromarray(np.where(np.isin(regions, sea[sea > 0]), 0, 255).astype(np.uint8))
    height = np.asarray(enclosed.filter(ImageFilter.GaussianBlur(30))) / 255
    for cell, weight in ((130, 0.42), (44, 0.24), (14, 0.09)):
        noise = Image.fromarray(rng.random((size[1] // cell + 2, size[0] // cell + 2), dtype=np.float32))
        height = height + weight * (np.asarray(noise.resize(size, Image.Resampling.BICUBIC)) - 0.5)
    return np.asarray(((height - 0.45) * 70 + 0.5).clip(0, 1))


def _tinted(ground: Floats, interior: np.ndarray) -> Floats:
    """Washes each country in a colour that its neighbours lack, strongest along its edge."""
    regions = number_regions(interior)
    touching: dict[int, set[int]] = {}
    for here, there in ((regions[8:], regions[:-8]), (regions[:, 8:], regions[:, :-8])):
        differ = (here != there) & (here > 0) & (there > 0)
        for a, b in set(zip(here[differ].tolist(), there[differ].tolist(), strict=True)):
            touching.setdefault(a, set()).add(b)
            touching.setdefault(b, set()).add(a)
    areas = np.bincount(regions.ravel())
    tint_of = np.full(len(areas), -1)
    used: Counter[int] = Counter()
    for region in np.argsort(-areas, kind="stable"):
        if region:
            beside = [tint_of[other] for other in touching.get(region, ())]
            tint = min(range(len(_TINTS)), key=lambda tint: (beside.count(tint), used[tint]))
            # Islets share one tint, or an archipelago would look like confetti.
            tint_of[region] = tint if areas[region] > 1500 or beside else 0
            used[tint] += int(areas[region])
    wash = (0.13 + 0.34 * np.exp(-distance_from(~interior, 36) / 7)) * interior
    return np.asarray(ground + (np.array(_TINTS)[tint_of[regions]] - ground) * wash[..., None])


def _ageing(size: tuple[int, int], rng: np.random.Generator) -> Floats:
    """Broad mottling and browned edges. Fine grain would add to the bytes of every picture."""
    width, height = size
    mottle = np.zeros((height, width))
    for cell, weight in ((220, 0.05), (60, 0.03), (16, 0.02)):
        noise = Image.fromarray(rng.integers(0, 256, (height // cell + 2, width // cell + 2), dtype=np.uint8))
        smooth = noise.resize(size, Image.Resampling.BICUBIC).filter(ImageFilter.BoxBlur(2))
        mottle += weight * np.asarray(smooth) / 255
    x, y = np.meshgrid(np.arange(width), np.arange(height))
    edges = sum(np.exp(-gap / 70) for gap in (x, y, width - x, height - y))
    return np.asarray(mottle - 0.03 + 0.13 * edges)
