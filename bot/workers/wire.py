"""How calls and answers cross the pipe between the bot and a worker."""

import copyreg
import io
import pickle
from pathlib import Path
from typing import IO

from engine.boards.board import Board, Route
from engine.boards.catalog import board_of, load_board, own_boards_home, use_own_boards

_HEADER = 4


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(_HEADER) + message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    size = int.from_bytes(pipe.read(_HEADER))
    message = pipe.read(size)
    if not size or len(message) < size:
        raise EOFError
    return message


def packed(value: object) -> bytes:
    """Boards and routes compare by identity, so they cross between processes by name."""
    buffer = io.BytesIO()
    pickler = pickle.Pickler(buffer, pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = copyreg.dispatch_table | {
        Board: lambda board: (_board, (own_boards_home(), board.key)),
        Route: lambda route: (_route, (board_of(route), route.key)),
    }
    pickler.dump(value)
    return buffer.getvalue()


def _board(home: Path | None, key: str) -> Board:
    """This is also how a worker learns where the host's own boards are."""
    if home != own_boards_home():
        use_own_boards(home)
    return load_board(key)


def _route(board: Board, key: str) -> Route:
    return board.route_by_key[key]
