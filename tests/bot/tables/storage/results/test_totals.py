"""The running totals say what going through every result would say."""

import shutil
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from functools import partial
from itertools import groupby
from pathlib import Path
from random import Random
from statistics import fmean, median

import pytest
from openskill.models import PlackettLuce

from bot.tables.limits import MOST_RIVALS, RECENT_GAMES
from bot.tables.manager import Tables
from bot.tables.stats import BoardRecord, Rivalry, Standing, Stats
from bot.tables.storage.backups.backup import DATABASE_FILE
from bot.tables.storage.results import totals
from scripts.benchmarks.records import GUILD, REGULAR, invent_game
from scripts.freezing import cast as frozen

FIRST_RELEASE = Path(__file__).parents[4] / "compatibility" / "0.1.0" / DATABASE_FILE
PEOPLE = 12
ELSEWHERE = GUILD + 1


def results(data_dir, guild=None):
    with closing(sqlite3.connect(data_dir / DATABASE_FILE)) as database:
        database.row_factory = sqlite3.Row
        rows = database.execute("SELECT * FROM results ORDER BY finished_at, table_id, seat").fetchall()
    return [row for row in rows if guild in (None, row["guild_id"])]


def games_in(rows):
    return [list(seats) for _, seats in groupby(rows, key=lambda row: row["table_id"])]


def leaderboard_from(rows):
    """As the first release worked it out at each call."""
    model = PlackettLuce()
    ratings, standings = defaultdict(model.rating), {}
    for game in games_in(rows):
        if len(game) < 2:
            continue
        teams = [[ratings[row["user_id"]] if row["user_id"] else model.rating()] for row in game]
        for row, (rating,) in zip(game, model.rate(teams, [float(r["place"]) for r in game]), strict=True):
            if user := row["user_id"]:
                ratings[user] = rating
                games, wins = standings[user][3:] if user in standings else (0, 0)
                standings[user] = (user, row["name"], rating.ordinal(), games + 1, wins + (row["place"] == 1))
    ranked = sorted(standings.values(), key=lambda standing: -standing[2])
    return [Standing(*standing, rank) for rank, standing in enumerate(ranked, 1)]


def stats_from(rows, user):
    mine = [row for row in rows if row["user_id"] == user]
    boards = []
    for board in sorted({row["board"] for row in mine}):
        scores, places = zip(*((r["score"], r["place"]) for r in mine if r["board"] == board), strict=True)
        boards.append(BoardRecord(board, len(scores), places.count(1), max(scores), fmean(scores)))
    met, names = defaultdict(Counter), {}
    for own in mine:
        for row in rows:
            if row["table_id"] == own["table_id"] and row["user_id"] not in (user, None):
                met[row["user_id"]][own["place"] < row["place"], own["place"] > row["place"]] += 1
                names[row["user_id"]] = row["name"]
    rivals = sorted(met, key=lambda rival: (-met[rival].total(), rival))[:MOST_RIVALS]
    return Stats(
        boards,
        sum(row["completed"] for row in mine),
        sum(row["tickets"] for row in mine),
        max(row["longest_path"] for row in mine),
        median(row["turn_seconds"] for row in mine[-RECENT_GAMES:]),
        [
            Rivalry(r, names[r], met[r][True, False], met[r][False, True], met[r][False, False])
            for r in rivals
        ],
    )


@pytest.fixture
async def played(tables):
    chance = Random(1)
    for table_id in range(1, 61):
        guild = chance.choice([GUILD, GUILD, ELSEWHERE])
        game = partial(invent_game, table_id=table_id, people=PEOPLE, chance=chance, guild=guild)
        await tables.database.commit_lazily([game, partial(totals.count_game, table_id=table_id)])
    return tables


async def test_totals_kept_game_by_game_match_the_results(played, tmp_path):
    for guild in (GUILD, ELSEWHERE):
        assert await played.records.leaderboard(guild) == leaderboard_from(results(tmp_path, guild))
    for guild in (GUILD, None):
        for user in range(1, PEOPLE + 1):
            assert await played.records.stats(user, guild) == stats_from(results(tmp_path, guild), user)


async def test_an_upgrade_keeps_the_first_release_s_leaderboard_and_stats(tmp_path):
    shutil.copyfile(FIRST_RELEASE, tmp_path / DATABASE_FILE)
    with closing(sqlite3.connect(tmp_path / DATABASE_FILE)) as old, old:
        chance = Random(2)
        for table_id in range(1, 41):
            invent_game(old, table_id, PEOPLE, chance)
        old.execute("UPDATE results SET user_id = NULL, name = NULL, turn_seconds = NULL WHERE user_id = 3")
    boards = {guild: leaderboard_from(results(tmp_path, guild)) for guild in (frozen.GUILD, GUILD)}
    stats = stats_from(results(tmp_path), REGULAR)
    tables = Tables(tmp_path)
    await tables.open()
    try:
        for guild, before in boards.items():
            assert len(before) > 1
            assert await tables.records.leaderboard(guild) == before
        assert await tables.records.stats(REGULAR, None) == stats
        assert await tables.store.last_of_user(REGULAR) == 40
    finally:
        await tables.close()


async def test_the_top_is_followed_by_the_asker_at_their_own_rank_even_in_a_tie(played):
    await played.database.commit([("UPDATE ratings SET rating = -9 WHERE user_id IN (4, 5, 6)", ())])
    everyone = await played.records.leaderboard(GUILD)
    for asker in everyone:
        expected = [each for each in everyone if each.rank <= 3 or each == asker]
        assert await played.records.leaderboard(GUILD, 3, asker.user) == expected
    assert await played.records.leaderboard(GUILD, 3, 999) == everyone[:3]


async def test_a_forgotten_person_has_no_record_and_moves_nobody_s_rating_even_in_a_recount(played, tmp_path):
    others = [each[:5] for each in await played.records.leaderboard(GUILD) if each.user != REGULAR]
    for step in (partial(totals.forget_person, user=REGULAR), totals.recount):
        await played.database.commit([step])
        assert [each[:5] for each in await played.records.leaderboard(GUILD)] == others
        assert await played.records.stats(REGULAR, None) is None
        assert await played.records.stats(2, None) == stats_from(results(tmp_path), 2)


async def test_a_deleted_server_leaves_the_totals_of_the_rest(played, tmp_path):
    deletion = ("DELETE FROM tables WHERE guild_id = ?", (ELSEWHERE,))
    await played.database.commit([deletion, partial(totals.forget_server, guild_id=ELSEWHERE)])
    assert await played.records.leaderboard(ELSEWHERE) == []
    for user in range(1, PEOPLE + 1):
        assert await played.records.stats(user, None) == stats_from(results(tmp_path), user)
