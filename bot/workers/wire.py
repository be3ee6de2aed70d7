"""How calls and answers cross the pipe between the bot and a worker."""

import copyreg
import io
import pickle
from functools import cache
from typing import IO

from engine.boards.board import Board, Route
from engine.boards.catalog import board_names, load_board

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
        Board: lambda board: (load_board, (board.key,)),
        Route: lambda route: (_route, (_board_of(route), route.key)),
    }
    pickler.dump(value)
    return buffer.getvalue()


@cache
def _board_of(route: Route) -> str:
    boards = (load_board(name) for name in board_names())
    return next(board.key for board in boards if board.route_by_key.get(route.key) is route)


def _route(board: str, key: str) -> Route:
    return load_board(board).route_by_key[key]
