"""Bakes a board's `layout.json` and `terrain.webp` from its CSV files, geography and atlas."""

import argparse
import sys
from pathlib import Path

import msgspec
import numpy as np

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from engine.boards.board import Board  # noqa: E402
from engine.boards.catalog import BoardError, board_names, load_board  # noqa: E402
from render.map.layout import (  # noqa: E402
    LAYOUT_FILE,
    TERRAIN_FILE,
    LayoutError,
    LayoutFile,
    build_layout,
    layout_of,
)
from render.baking.arrangement import arrange  # noqa: E402
from render.baking.atlas import Atlas, AtlasError, read_atlas  # noqa: E402
from render.baking.clashes import clashes  # noqa: E402
from render.baking.ornament import decorate  # noqa: E402
from render.baking.terrain import paint_terrain  # noqa: E402
from render.baking.warp import Warp  # noqa: E402

_ATTEMPTS = 3


def bake(board: Board, folder: Path, keep_layout: bool = False) -> list[str]:
    """Writes the two files into `folder`, and returns whatever still touches."""
    atlas = read_atlas(folder)
    if keep_layout:
        layout = layout_of(board)
    else:
        file = _best_arrangement(board, atlas)
        (folder / LAYOUT_FILE).write_text(_one_entry_a_line(file), "utf-8")
        layout = build_layout(board, file)
    rng, warp = np.random.default_rng(0), Warp(layout)
    terrain = paint_terrain(folder, atlas, warp, layout.box.size, rng)
    decorate(terrain, layout, atlas, warp, rng).save(folder / TERRAIN_FILE, quality=90)
    return clashes(layout)


def _best_arrangement(board: Board, atlas: Atlas) -> LayoutFile:
    tried = []
    for seed in range(atlas.seed, atlas.seed + _ATTEMPTS):
        file = arrange(board, atlas, seed)
        faults = clashes(build_layout(board, file))
        if not faults:
            return file
        tried.append((len(faults), file))
    return min(tried, key=lambda attempt: attempt[0])[1]


def _one_entry_a_line(file: LayoutFile) -> str:
    def text(value: object) -> str:
        return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()

    fields = []
    for name, value in msgspec.structs.asdict(file).items():
        if isinstance(value, dict):
            entries = ",\n".join(f"    {text(key)}: {text(entry)}" for key, entry in value.items())
            fields.append(f'  "{name}": {{\n{entries}\n  }}')
        else:
            fields.append(f'  "{name}": {text(value)}')
    return "{\n" + ",\n".join(fields) + "\n}\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", nargs="*", metavar="BOARD", help="a folder under data/ (default: all)")
    parser.add_argument(
        "--keep-layout",
        action="store_true",
        help="check layout.json as it stands, and repaint only the terrain",
    )
    arguments = parser.parse_args()
    status = 0
    try:
        for name in arguments.boards or board_names():
            board = load_board(name)
            faults = bake(board, ROOT / "data" / board.key, arguments.keep_layout)
            print(f"{board.key}: {'to adjust' if faults else 'baked, nothing touches'}", *faults, sep="\n  ")
            status |= bool(faults)
    except (AtlasError, BoardError, LayoutError) as error:
        print(error, file=sys.stderr)
        return 2
    return status


if __name__ == "__main__":
    sys.exit(main())
