"""The boards that ship, each loaded once."""

from functools import cache
from importlib.resources import files
from threading import Lock

from engine.boards.board import Board
from engine.boards.folder import MANIFEST, BoardError, read_board, read_manifest
from engine.boards.names import fold

__all__ = ["BoardError", "board_names", "load_board", "read_board"]

_loaded: dict[str, Board] = {}
_loading = Lock()


@cache
def board_names() -> tuple[str, ...]:
    """The boards that ship, in the order a lobby offers them."""
    folders = [folder for folder in files("data").iterdir() if (folder / MANIFEST).is_file()]
    return tuple(f.name for f in sorted(folders, key=lambda f: (read_manifest(f).order, f.name)))


def load_board(name: str) -> Board:
    """The one shared `Board` called `name`, whatever its case."""
    if board := _loaded.get(name):
        return board
    key = next((known for known in board_names() if fold(known) == fold(name)), None)
    if key is None:
        raise BoardError(f"unknown board {name!r}; the boards are {', '.join(board_names())}")
    # Routes compare by identity, so two threads must not each build their own.
    with _loading:
        if key not in _loaded:
            _loaded[key] = read_board(files("data") / key)
        return _loaded[key]
