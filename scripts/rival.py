"""Answers for a release's computer players in duel.py. It uses only the names that every release keeps."""

import pickle
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from msgspec import Struct
from msgspec.structs import asdict, astuple

from engine import ai
from engine.setup import Setup, make_setup


class _Writer(pickle.Pickler):
    """Names what belongs to a board, so that each side uses its own, and leaves out fields that it lacks."""

    def persistent_id(self, thing: Any) -> tuple[Any, ...] | None:
        match type(thing).__name__:
            case "Setup":
                return "Setup", thing.board.key, thing.deck_name
            case "Route":
                return "Route", thing.key
            case "Ticket":
                return "Ticket", *astuple(thing)
        if isinstance(thing, Struct):
            return "Struct", type(thing), asdict(thing)
        return None


class _Reader(pickle.Unpickler):
    setup: Setup

    def persistent_load(self, name: Any) -> Any:
        kind, *fields = name
        if kind == "Setup":
            self.setup = make_setup(*fields)
            return self.setup
        if kind == "Route":
            return self.setup.board.route_by_key[fields[0]]
        if kind == "Ticket":
            return type(self.setup.tickets[0])(*fields)
        struct, values = fields
        return struct(**{field: values[field] for field in struct.__struct_fields__ if field in values})


def send(stream: IO[bytes], setup: Setup, message: Any) -> None:
    _Writer(stream).dump((setup, message))
    stream.flush()


def receive(stream: IO[bytes]) -> Any:
    return _Reader(stream).load()[1]


def serve(folder: str) -> None:
    if not Path(ai.__file__).is_relative_to(folder):
        raise SystemExit(f"The players come from {ai.__file__}, and not from the release.")
    with suppress(EOFError):
        while True:
            name, view, history, seed = receive(sys.stdin.buffer)
            send(sys.stdout.buffer, view.public.setup, ai.choose(name, view, history, seed))


if __name__ == "__main__":
    serve(sys.argv[1])
