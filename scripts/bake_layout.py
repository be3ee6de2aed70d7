"""Bakes the `layout.json` and `terrain.webp` of boards that ship."""

import argparse
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from engine.boards.board import Board  # noqa: E402
from engine.boards.catalog import BoardError, board_names, load_board  # noqa: E402
from render.baking.atlas import AtlasError, read_atlas  # noqa: E402
from render.baking.bake import lay_out, paint  # noqa: E402
from render.baking.clashes import clashes  # noqa: E402
from render.map.layout import LayoutError, layout_of  # noqa: E402


def bake(board: Board, folder: Path, keep_layout: bool = False) -> list[str]:
    """Writes the two files into `folder`, and returns whatever still touches."""
    atlas = read_atlas(folder)
    layout = layout_of(board) if keep_layout else lay_out(board, atlas, folder)
    paint(layout, atlas, folder, folder)
    return clashes(layout)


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
