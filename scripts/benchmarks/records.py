"""What `/ttr leaderboard` and `/ttr stats` cost in a server with 100 finished games, and with 10,000."""

import asyncio
import sqlite3
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from bot.tables.limits import LEADERBOARD_TOP
from bot.tables.manager import Tables
from bot.tables.storage.backups.backup import DATABASE_FILE
from bot.tables.storage.database import migrate
from bot.tables.storage.results.totals import count_game
from engine.boards.catalog import board_names

GUILD = 1
REGULAR = 1
"""Plays in every game, so has the longest record there can be."""
SERVERS = {"friends": 8, "club": 2000}
"""How many people each has."""
FEW, MANY = 100, 10_000
_ROUNDS = 15
_CALLS = 40

Call = Callable[[], Awaitable[object]]


def run() -> dict[str, object]:
    with tempfile.TemporaryDirectory() as folder:
        return {name: asyncio.run(_measure(Path(folder, name), people)) for name, people in SERVERS.items()}


def invent_game(
    database: sqlite3.Connection, table_id: int, people: int, chance: Random, guild: int = GUILD
) -> None:
    """Store the seats and results of a finished game, without its moves. It suits every schema."""
    users = [REGULAR, *chance.sample(range(REGULAR + 1, people + 1), chance.randrange(5))]
    scores = [chance.randrange(60, 140, 4) for _ in users]
    board = chance.choice(board_names())
    database.execute("INSERT INTO tables VALUES (?1, ?2, ?2, 0, ?1, '', NULL, NULL)", (table_id, guild))
    for seat, (user, score) in enumerate(zip(users, scores, strict=True)):
        database.execute("INSERT INTO members (table_id, user_id, active) VALUES (?, ?, 0)", (table_id, user))
        place = 1 + sum(other > score for other in scores)
        figures = (score, place, chance.randrange(4), 4, chance.randrange(40), chance.randrange(5, 9000))
        database.execute(
            "INSERT INTO results (table_id, seat, user_id, name, guild_id, finished_at, board, "
            "   score, place, completed, tickets, longest_path, turn_seconds) "
            "VALUES (?1, ?2, ?3, ?4, ?5, ?1, ?6, ?7, ?8, ?9, ?10, ?11, ?12)",
            (table_id, seat, user, f"Player {user} in game {table_id}", guild, board, *figures),
        )


def fill(data_dir: Path, games: int, people: int) -> None:
    migrate(data_dir)
    chance = Random(0)
    with closing(sqlite3.connect(data_dir / DATABASE_FILE)) as database, database:
        for table_id in range(1, games + 1):
            invent_game(database, table_id, people, chance)
            count_game(database, table_id)


async def _measure(folder: Path, people: int) -> dict[str, object]:
    calls: dict[str, dict[int, Call]] = {"leaderboard": {}, "stats": {}, "stats_everywhere": {}}
    async with AsyncExitStack() as stack:
        for games in (FEW, MANY):
            await asyncio.to_thread(fill, folder / str(games), games, people)
            tables = Tables(folder / str(games))
            await tables.open()
            stack.push_async_callback(tables.close)
            records = tables.records
            # The dearest to answer, as everyone above them is counted.
            last = (await records.leaderboard(GUILD))[-1].user
            calls["leaderboard"][games] = partial(records.leaderboard, GUILD, LEADERBOARD_TOP, last)
            calls["stats"][games] = partial(records.stats, REGULAR, GUILD)
            calls["stats_everywhere"][games] = partial(records.stats, REGULAR, None)
        return {name: await _compare(pair[FEW], pair[MANY]) for name, pair in calls.items()}


async def _compare(few: Call, many: Call) -> dict[str, float]:
    """Taking turns, so that a busy machine slows both alike."""
    rounds = [(await _cpu_ms(few), await _cpu_ms(many)) for _ in range(_ROUNDS)]
    small, large = map(median, zip(*rounds, strict=True))
    return {f"cpu_ms_at_{FEW}": small, f"cpu_ms_at_{MANY}": large, "ratio": round(large / small, 2)}


async def _cpu_ms(call: Call) -> float:
    """On every thread."""
    start = time.process_time()
    for _ in range(_CALLS):
        await call()
    return 1000 * (time.process_time() - start) / _CALLS
