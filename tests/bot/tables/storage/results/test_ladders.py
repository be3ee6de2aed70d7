"""Ratings by board and by month, and voiding a game, say what counting every result afresh would say."""

import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from bot.tables.denials import Denied
from bot.tables.manager import Tables
from bot.tables.model import DAY
from bot.tables.servers.ladders import Ladder, ladders_of, month_of
from bot.tables.servers.rules import ServerRules
from bot.tables.storage.backups.backup import DATABASE_FILE
from bot.tables.storage.database import migrate
from bot.tables.storage.results import ratings, totals
from scripts.benchmarks.records import GUILD, REGULAR, invent_game
from tests.bot.tables.storage.results.test_totals import FIRST_RELEASE, leaderboard_from, results

GAMES = 30
TOTALS = (
    "SELECT guild_id, ladder, user_id, mu, sigma, rating, games, wins FROM ratings",
    "SELECT * FROM board_records",
    "SELECT * FROM computer_records",
    "SELECT user_id, guild_id, rival_id, games, ahead, behind FROM rivalries",
)


def invent_months(database):
    chance = Random(3)
    for table_id in range(1, GAMES + 1):
        invent_game(database, table_id, 8, chance)
    database.execute("UPDATE results SET finished_at = table_id * ? WHERE table_id <= ?", (3 * DAY, GAMES))


def totals_in(database):
    return [sorted(database.execute(sql)) for sql in TOTALS]


@pytest.fixture
def database(tmp_path):
    migrate(tmp_path)
    with closing(sqlite3.connect(tmp_path / DATABASE_FILE)) as connection:
        invent_months(connection)
        connection.execute("UPDATE results SET computer = 'hard' WHERE table_id % 3 = 0")
        totals.recount(connection)
        yield connection


async def test_an_upgrade_fills_every_ladder_from_the_first_release_s_results(tmp_path):
    shutil.copyfile(FIRST_RELEASE, tmp_path / DATABASE_FILE)
    with closing(sqlite3.connect(tmp_path / DATABASE_FILE)) as old, old:
        invent_months(old)
    rows, tables = results(tmp_path, GUILD), Tables(tmp_path)
    ladders = {ladder for row in rows for ladder in ladders_of(row["board"], row["finished_at"])}
    assert {Ladder("usa"), Ladder(month=month_of(40 * DAY))} < ladders
    await tables.open()
    try:
        assert await tables.servers.rules(GUILD) == ServerRules()
        for ladder in ladders:
            counted = [row for row in rows if ladder in ladders_of(row["board"], row["finished_at"])]
            assert await tables.records.leaderboard(GUILD, ladder=ladder) == leaderboard_from(counted)
    finally:
        await tables.close()


def test_voiding_leaves_the_totals_that_a_recount_would_even_with_someone_forgotten(database):
    totals.forget_person(database, 3)
    for table_id in Random(1).sample(range(1, GAMES + 1), 8):
        before = totals_in(database)
        totals.void_game(database, table_id)
        voided = totals_in(database)
        totals.recount(database)
        assert before != voided == totals_in(database)
    with pytest.raises(Denied):
        totals.void_game(database, table_id)


def test_forgetting_someone_moves_nobody_on_any_ladder_even_in_a_recount(database):
    totals.forget_person(database, REGULAR)
    before = totals_in(database)
    totals.recount(database)
    assert totals_in(database) == before


def test_voiding_rates_again_only_the_games_since(database, monkeypatch):
    rated, rate = set(), ratings._rate
    monkeypatch.setattr(ratings, "_rate", lambda *args: (rated.add(args[1]), rate(*args)))
    counted = "SELECT table_id FROM results WHERE computer IS NOT 'hard' GROUP BY 1 HAVING count(*) > 1"
    voided = [table_id for (table_id,) in database.execute(counted)][-4]
    totals.void_game(database, voided)
    assert rated
    assert min(rated) > voided
