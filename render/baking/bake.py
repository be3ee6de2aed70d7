"""Bakes a board's `layout.json` and `terrain.webp` from its routes, geography and atlas."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import msgspec
import numpy as np

from engine.boards.board import Board
from render.baking.arrangement import arrange
from render.baking.atlas import Atlas
from render.baking.clashes import clashes
from render.baking.ornament import decorate
from render.baking.terrain import paint_terrain
from render.baking.warp import Warp
from render.map.layout import LAYOUT_FILE, TERRAIN_FILE, Layout, LayoutFile, build_layout

_ATTEMPTS = 3

Progress = Callable[[str, float], None]
"""Told what is being done, and the share of it that is done."""


def lay_out(board: Board, atlas: Atlas, target: Path, progress: Progress = lambda *_: None) -> Layout:
    """Writes the first arrangement in which nothing touches, else the best."""
    tried = []
    for attempt in range(_ATTEMPTS):
        stage = f"Laying out, try {attempt + 1} of {_ATTEMPTS}" if attempt else "Laying out"
        file = arrange(board, atlas, atlas.seed + attempt, partial(progress, stage))
        faults = clashes(build_layout(board, file))
        tried.append((len(faults), file))
        if not faults:
            break
    file = min(tried, key=lambda each: each[0])[1]
    (target / LAYOUT_FILE).write_text(_one_entry_a_line(file), "utf-8")
    return build_layout(board, file)


def paint(layout: Layout, atlas: Atlas, source: Path, target: Path) -> None:
    """Writes the terrain, with the geography in `source` if it has one, and adds its words to the layout."""
    rng, warp = np.random.default_rng(0), Warp(layout)
    terrain = paint_terrain(source, atlas, warp, layout, rng)
    image, inscriptions = decorate(terrain, layout, atlas, warp, rng)
    image.save(target / TERRAIN_FILE, quality=90)
    file = msgspec.json.decode((target / LAYOUT_FILE).read_bytes(), type=LayoutFile)
    file = msgspec.structs.replace(file, inscriptions=tuple(inscriptions))
    (target / LAYOUT_FILE).write_text(_one_entry_a_line(file), "utf-8")


def _one_entry_a_line(file: LayoutFile) -> str:
    def text(value: object) -> str:
        return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()

    fields = []
    for name, value in msgspec.structs.asdict(file).items():
        if isinstance(value, dict):
            entries = ",\n".join(f"    {text(key)}: {text(entry)}" for key, entry in value.items())
            fields.append(f'  "{name}": {{\n{entries}\n  }}')
        elif name == "inscriptions" and value:
            entries = ",\n".join(f"    {text(entry)}" for entry in value)
            fields.append(f'  "{name}": [\n{entries}\n  ]')
        else:
            fields.append(f'  "{name}": {text(value)}')
    return "{\n" + ",\n".join(fields) + "\n}\n"
