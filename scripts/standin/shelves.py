"""Makes the database of a bot that has run for years, by copying a few games many times.

The copies go into the first schema, which never changes, and the bot's own migrations bring them up to date.
"""

import asyncio
import sqlite3
import tempfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from random import Random

from bot.tables.model import Table
from bot.tables.storage.backups.backup import DATABASE_FILE, read_only
from bot.tables.storage.database import migrate, migrations
from scripts.standin import stock
from scripts.standin.gateway import Gateway
from scripts.standin.world import World

CLUB = stock.GUILDS[0]
"""The server that has played half of the finished games."""
REGULARS = range(5_000_000, 5_000_200)
"""Everyone who has a result."""

_SHELF = 1 << 50
"""Above every id in play."""
_COPY = """
    INSERT INTO tables (id, guild_id, channel_id, is_open, placed_at, document, snapshot, undo)
    SELECT copy_id, server, copy_id, is_open, placed_at,
        CAST(json_set(CAST(document AS TEXT),
            '$.table.id', copy_id, '$.table.guild_id', server, '$.table.channel_id', copy_id) AS BLOB),
        snapshot, undo
    FROM copies CROSS JOIN originals.tables ON id = original;

    INSERT INTO events (table_id, turn, revision, events)
    SELECT copy_id, turn, revision, events FROM copies CROSS JOIN originals.events ON table_id = original;

    INSERT INTO members (table_id, user_id, active)
    SELECT copy_id, 64 * copy_id + user_id, active
    FROM copies CROSS JOIN originals.members ON table_id = original;

    INSERT INTO timers (job, subject, name, elastic, due)
    SELECT job, copy_id, name, elastic, due
    FROM copies CROSS JOIN originals.timers ON job = 'table' AND subject = original;

    INSERT INTO results (table_id, seat, user_id, name, guild_id, finished_at, board,
        score, place, completed, tickets, longest_path, turn_seconds)
    SELECT copy_id, seat, json_extract(people, '$[' || seat || ']'), name, server, finished_at - age, board,
        score, place, completed, tickets, longest_path, turn_seconds
    FROM copies CROSS JOIN originals.results ON table_id = original;

    INSERT INTO guilds (id) SELECT DISTINCT server FROM copies;"""


async def fill(data_dir: Path, games: int) -> None:
    """Start a database with games that nobody is playing now: half finished, and half waiting on a turn."""
    stages = [
        (stock.seating(9000, people=2), stock.after_turns(40)),
        (stock.seating(9001, people=2), stock.to_the_end),
        (stock.seating(9002, people=3), stock.after_turns(40)),
        (stock.seating(9003, people=3), stock.to_the_end),
    ]
    with tempfile.TemporaryDirectory() as folder:
        originals = await stock.set_up(Path(folder), World(Gateway("", ())), stages, Random(0))
        await asyncio.to_thread(_copy, Path(folder), data_dir, originals, games)
    await asyncio.to_thread(migrate, data_dir)


def count(data_dir: Path, table: str = "tables") -> int:
    with closing(read_only(data_dir / DATABASE_FILE)) as database:
        return int(database.execute(f"SELECT count(*) FROM {table}").fetchone()[0])


def _copy(source: Path, data_dir: Path, originals: Sequence[Table], games: int) -> None:
    """Each copy has its whole history, and its timers or its results."""
    chance, copies = Random(0), []
    for number in range(games):
        original = originals[number % len(originals)]
        server = CLUB if original.is_over and chance.random() < 0.5 else chance.choice(stock.GUILDS)
        people = chance.sample(REGULARS, len(original.seats))
        copies.append((_SHELF + number, original.id, server, str(people), games - number))
    with closing(sqlite3.connect(data_dir / DATABASE_FILE)) as database:
        database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        database.executescript(
            f"{migrations()[0]}; PRAGMA user_version = 1;"
            "CREATE TEMP TABLE copies (copy_id INTEGER PRIMARY KEY, original, server, people, age)"
        )
        database.execute("ATTACH ? AS originals", (str(source / DATABASE_FILE),))
        database.executemany("INSERT INTO copies VALUES (?, ?, ?, ?, ?)", copies)
        database.executescript(f"BEGIN; {_COPY} COMMIT;")
