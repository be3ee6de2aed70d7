"""The game file that `score` and `render` take."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.errors import BadInput
from engine.gamefile.reader import MAX_BYTES, GameFileError, read_game_file
from engine.gamefile.writer import GameFile

STANDARD_INPUT = Path("-")

GameFileArgument = Annotated[
    Path, typer.Argument(metavar="FILE", help="A game file in JSON, or - for standard input.")
]


def open_game(path: Path) -> GameFile:
    try:
        return read_game_file(_read(path))
    except GameFileError as fault:
        raise BadInput(f"{path}: {fault}") from None
    except OSError as fault:
        raise BadInput(f"cannot read {path}: {fault.strerror}") from None


def _read(path: Path) -> bytes:
    # One byte over the limit is enough for the reader to refuse a file, however large.
    if path == STANDARD_INPUT:
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)
