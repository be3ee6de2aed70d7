"""No query's cost grows with the games that a server has finished."""

import ast
import re
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

import pytest

import bot.tables
import bot.tournaments
from bot.tables.manager import Tables
from bot.tables.model import Home, Options
from bot.tables.servers.ladders import Ladder, month_of
from bot.tables.storage import database as module
from bot.tables.storage import person_store
from bot.tables.storage.backups.backup import DATABASE_FILE
from bot.tables.storage.backups.carried_boards import CREATE_BOARD_FILES
from bot.tables.storage.database import migrate
from bot.tables.storage.results.totals import count_game
from scripts.benchmarks.records import GUILD, REGULAR, fill, invent_game

SQL = re.compile(r"\s*(SELECT|INSERT|UPDATE|DELETE|WITH) ")
NO_HISTORY = {"clock", "outbox", "guilds", "fingerprint_key", "board_files", "json_each", "CONSTANT"}
"""What may be scanned: it holds nothing of past games."""
WHOLE_ON_PURPOSE = {
    # At the start, and when a server's data is deleted.
    person_store._LANGUAGES,
    "SELECT count(*), count(*) FILTER (WHERE is_open) FROM tables",
    "SELECT table_id FROM results GROUP BY table_id ORDER BY finished_at, table_id",
    "SELECT id FROM tables WHERE is_open",
    "SELECT id FROM tournaments WHERE is_open",
}
"""Examining a backup, recounting at an upgrade, and the first start after a restore."""


def every_query():
    folders = (Path(package.__file__).parent for package in (bot.tables, bot.tournaments))
    for path in (path for folder in folders for path in folder.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and SQL.match(node.value):
                yield node.value


@pytest.fixture
def schema(tmp_path):
    migrate(tmp_path)
    with closing(sqlite3.connect(tmp_path / DATABASE_FILE)) as connection:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute(CREATE_BOARD_FILES)
        yield connection


def scans(connection, sql):
    parameters = 0
    for number in re.findall(r"\?(\d*)", sql):
        parameters = max(parameters, int(number)) if number else parameters + 1
    plan = [row[3] for row in connection.execute(f"EXPLAIN QUERY PLAN {sql}", [0] * parameters)]
    return [step for step in plan if step.startswith("SCAN") and step.split()[1] not in NO_HISTORY]


def test_no_query_scans_a_table_of_past_games(schema):
    queries = set(every_query())
    assert len(queries) > 50
    assert {sql for sql in queries if scans(schema, sql)} == WHOLE_ON_PURPOSE


async def steps_of_each_call(data_dir, games, monkeypatch):
    """In instructions of SQLite's machine, which also count the rows that a search or a sort goes through."""
    fill(data_dir, games, people=8)
    steps, connect = [], module.connect

    async def counting(path):
        connection = await connect(path)
        await connection.set_progress_handler(lambda: steps.append(1), 1)
        return connection

    tables, counts = Tables(data_dir, chance=Random(0)), {}
    with monkeypatch.context() as patched:
        patched.setattr(module, "connect", counting)
        await tables.open()
    finish = [
        partial(invent_game, table_id=games + 1, people=8, chance=Random(0)),
        partial(count_game, table_id=games + 1),
    ]
    calls = {
        "leaderboard": lambda: tables.records.leaderboard(GUILD, 15, REGULAR),
        "stats": lambda: tables.records.stats(REGULAR, GUILD),
        "stats everywhere": lambda: tables.records.stats(REGULAR, None),
        "the channel's table": lambda: tables.store.at_channel(GUILD),
        "the latest table": lambda: tables.store.last_of_user(REGULAR),
        "new": lambda: tables.create(Home(GUILD, 99, "#games"), REGULAR, "Ann", Options("usa", "base")),
        "games": lambda: tables.games_of(REGULAR),
        "finish": lambda: tables.database.commit(finish),
        "a board's month": lambda: tables.records.leaderboard(GUILD, 15, REGULAR, Ladder("usa", month_of(0))),
        "open seats": lambda: tables.servers.open_tables(GUILD),
        "the latest results": lambda: tables.records.latest_games(GUILD, 5),
    }
    try:
        for name, call in calls.items():
            steps.clear()
            await call()
            counts[name] = len(steps)
    finally:
        await tables.close()
    return counts


async def test_five_times_the_games_cost_no_command_more(tmp_path, monkeypatch):
    # Two boards, so that the few games already put all eight people on a board's ladder.
    monkeypatch.setattr("scripts.benchmarks.records.board_names", lambda: ("usa", "europe"))
    few = await steps_of_each_call(tmp_path / "few", 60, monkeypatch)
    many = await steps_of_each_call(tmp_path / "many", 300, monkeypatch)
    assert all(few.values())
    assert {name: (few[name], steps) for name, steps in many.items() if steps > 1.1 * few[name]} == {}
