"""What a server's managers have set. Stored as JSON, so new fields need defaults."""

from typing import NamedTuple

from msgspec import Struct


class ServerRules(Struct, frozen=True):
    channels: tuple[int, ...] = ()
    """Where tables may open, threads included. Anywhere, if empty."""
    opener_role: int | None = None
    tables_each: int | None = None
    """Open tables that one person may sit at in this server."""
    always_threads: bool = False
    lock_lobbies: bool = False
    ping_role: int | None = None
    language: str = ""
    """The code of its tables' usual language. With none, they follow the server's language in Discord."""


class PastGame(NamedTuple):
    """A finished game that counts in the server's records."""

    table_id: int
    finished_at: float
    board: str
    names: tuple[str | None, ...]
    """By place. None is someone forgotten."""
