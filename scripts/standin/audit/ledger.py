"""A record of every commit to a table, kept by triggers in the bot's own database.

The bot keeps only where a game stands, and an undo erases its turn. The ledger is written in the same
transactions, so it holds exactly what was committed, and when.
"""

import sqlite3
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from bot.tables.model import Table
from bot.tables.orders import Queue
from bot.tables.storage.backups.backup import DATABASE_FILE, read_only
from engine.events import Event
from engine.snapshot import load_events, load_state
from engine.state import State

_NOW = "(julianday('now') - 2440587.5) * 86400"
_KEEP = f"""
    CREATE TABLE IF NOT EXISTS ledger (at REAL, table_id INTEGER, kind TEXT, turn INTEGER, data BLOB);
    CREATE TRIGGER IF NOT EXISTS ledger_opened AFTER INSERT ON tables BEGIN
        INSERT INTO ledger VALUES ({_NOW}, new.id, 'table', NULL, new.document); END;
    CREATE TRIGGER IF NOT EXISTS ledger_changed AFTER UPDATE OF document ON tables BEGIN
        INSERT INTO ledger VALUES ({_NOW}, new.id, 'table', NULL, new.document); END;
    CREATE TRIGGER IF NOT EXISTS ledger_played AFTER INSERT ON events BEGIN
        INSERT INTO ledger VALUES ({_NOW}, new.table_id, 'played', new.turn, new.events); END;
    CREATE TRIGGER IF NOT EXISTS ledger_undone AFTER DELETE ON events BEGIN
        INSERT INTO ledger VALUES ({_NOW}, old.table_id, 'undone', old.turn, NULL); END;"""


class _Document(msgspec.Struct):
    table: Table
    queues: dict[int, Queue] = {}


@dataclass
class Commit:
    """A table after one transaction, and what that did to its game."""

    at: float
    table: Table
    queues: dict[int, Queue]
    turn: int = 0
    """Of the events. The deal and the first tickets are turn 0."""
    events: list[Event] = field(default_factory=list)
    undone_turn: int | None = None


@dataclass
class Game:
    commits: list[Commit]
    """The first is the table as it was opened or stocked."""
    state: State | None
    events: list[Event]
    """As the bot has them now."""
    owed: int
    """Messages in the outbox."""


def keep(data_dir: Path) -> None:
    with closing(sqlite3.connect(data_dir / DATABASE_FILE)) as database:
        database.executescript(_KEEP)


def read(data_dir: Path) -> dict[int, Game]:
    """The games that have changed since `keep`, by channel."""
    with closing(read_only(data_dir / DATABASE_FILE)) as database:
        database.execute("BEGIN")
        entries = defaultdict(list)
        for table_id, *entry in database.execute(
            "SELECT table_id, at, kind, turn, data FROM ledger ORDER BY rowid"
        ):
            entries[table_id].append(entry)
        games = [_game(database, table_id, rows) for table_id, rows in entries.items()]
    return {game.commits[-1].table.channel_id: game for game in games}


def is_idle(data_dir: Path) -> bool:
    """Whether the outbox is empty, with no computer or queue about to move."""
    with closing(read_only(data_dir / DATABASE_FILE)) as database:
        busy = "SELECT 1 FROM outbox UNION ALL SELECT 1 FROM timers WHERE elastic = 0 AND name = 'move'"
        return database.execute(busy).fetchone() is None


def _game(database: sqlite3.Connection, table_id: int, entries: list[list[object]]) -> Game:
    commits: list[Commit] = []
    for entry in entries:
        match entry:
            case [float(at), "table", _, bytes() | str() as data]:
                document = msgspec.json.decode(data, type=_Document)
                commits.append(Commit(at, document.table, document.queues))
            case [_, "played", int(turn), bytes(data)]:
                commits[-1].turn = turn
                commits[-1].events += load_events(commits[-1].table.options.setup.board, data)
            case [_, "undone", int(turn), _]:
                commits[-1].undone_turn = turn
            case _:
                raise ValueError(f"The ledger has an entry of an unknown shape: {entry[1]}")
    row = database.execute("SELECT snapshot FROM tables WHERE id = ?", (table_id,)).fetchone()
    state = load_state(row[0]) if row and row[0] else None
    rows = database.execute(
        "SELECT events FROM events WHERE table_id = ? ORDER BY turn, revision", (table_id,)
    )
    board = commits[-1].table.options.setup.board
    events = [event for (data,) in rows for event in load_events(board, data)]
    (owed,) = database.execute("SELECT count(*) FROM outbox WHERE table_id = ?", (table_id,)).fetchone()
    return Game(commits, state, events, owed)
