"""The boards that ship and those that the host has added, each loaded once."""

from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from threading import Lock

from engine.boards.board import EDITION_MARK, Board, Route, name_in
from engine.boards.faults import BoardError, Findings
from engine.boards.folder import read_board
from engine.boards.manifest import MANIFEST, read_options
from engine.boards.names import fold
from engine.boards.shelf import Shelf

__all__ = [
    "BoardError",
    "board_names",
    "board_of",
    "board_title",
    "load_board",
    "own_boards_home",
    "read_board",
    "shipped_names",
    "use_own_boards",
    "why_not_offered",
]

_shipped: dict[str, Board] = {}
_editions: dict[tuple[Path, str, str], Board] = {}
# Routes compare by identity, so two threads must not each build their own.
_loading = Lock()
_shelf: Shelf | None = None


def use_own_boards(data_dir: Path | None) -> None:
    """From now on this process also has the boards installed in `data_dir`, as they come and go."""
    global _shelf
    _shelf = Shelf(data_dir.absolute()) if data_dir else None


def own_boards_home() -> Path | None:
    """What another process must pass to `use_own_boards` to have the same boards."""
    return _shelf.data_dir if _shelf else None


@cache
def shipped_names() -> tuple[str, ...]:
    orders = {
        folder.name: read_options(folder, Findings(folder.name)).get("order", 100)
        for folder in files("data").iterdir()
        if (folder / MANIFEST).is_file()
    }
    return tuple(sorted(orders, key=lambda name: (orders[name], name)))


def board_names() -> tuple[str, ...]:
    """The boards on offer, in the order of a lobby: those that ship, then the host's."""
    if _shelf is None:
        return shipped_names()
    own = [_current(_shelf, name) for name in _shelf.names() if not why_not_offered(_shelf, name)]
    return (*shipped_names(), *(board.name for board in sorted(own, key=lambda board: board.order)))


def why_not_offered(shelf: Shelf, name: str) -> str | None:
    edition = shelf.current(name)
    if edition is None:
        return "removed"
    if fold(name) in map(fold, shipped_names()):
        return "hidden by the built-in board of that name. Add it again from a folder with another name"
    with suppress(BoardError):
        if shelf.is_whole(name, edition) and _edition(shelf, name, edition):
            return None
    return "damaged. Run `ttr board add` on its folder again, or restore a backup"


def load_board(name: str) -> Board:
    """The one shared `Board` called `name`, whatever its case. A key finds an edition no longer on offer."""
    if board := _shipped.get(name):
        return board
    if _shelf and EDITION_MARK in name:
        own, _, edition = name.partition(EDITION_MARK)
        return _edition(_shelf, own, edition)
    if key := next((known for known in shipped_names() if fold(known) == fold(name)), None):
        with _loading:
            if key not in _shipped:
                _shipped[key] = read_board(files("data") / key)
            return _shipped[key]
    if _shelf and (found := next((known for known in _shelf.names() if fold(known) == fold(name)), None)):
        if reason := why_not_offered(_shelf, found):
            raise BoardError(f"the board {found} is {reason}")
        return _current(_shelf, found)
    raise BoardError(f"unknown board {name!r}; the boards are {', '.join(board_names())}")


def board_title(name: str) -> str:
    """For records, which outlive their boards."""
    name = name_in(name)
    editions = _shelf.editions(name) if _shelf else []
    for key in (name, *(f"{name}{EDITION_MARK}{edition}" for edition in editions)):
        with suppress(BoardError):
            return load_board(key).title
    return name.replace("_", " ")


@lru_cache(maxsize=4096)
def board_of(route: Route) -> Board:
    with _loading:
        boards = [*_shipped.values(), *_editions.values()]
    return next(board for board in boards if board.route_by_key.get(route.key) is route)


def _current(shelf: Shelf, name: str) -> Board:
    return _edition(shelf, name, shelf.current(name) or "")


def _edition(shelf: Shelf, name: str, edition: str) -> Board:
    with _loading:
        if (shelf.folder, name, edition) not in _editions:
            _editions[shelf.folder, name, edition] = shelf.read(name, edition)
        return _editions[shelf.folder, name, edition]
