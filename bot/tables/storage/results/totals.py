"""Keeps the running totals of finished games, so that reading them costs the same after any number of games.

They derive from `results` alone. Each function runs inside its caller's transaction.
"""

import sqlite3
from itertools import permutations

from bot.tables.denials import Denial, Denied
from bot.tables.storage.results import ratings

EVERYWHERE = 0
"""The server id under which a person's rivalries in every server are summed."""
_ADD_TO_BOARD_RECORDS = """
    INSERT INTO board_records
        (user_id, guild_id, board, games, wins, best, points, completed, tickets, longest_path,
        abandoned, unscored)
    SELECT user_id, guild_id, board, 1, place = 1, score, score * scored, completed * scored,
        tickets * scored, longest_path * scored, forfeited, NOT scored
    FROM results WHERE table_id = ?1 AND user_id = coalesce(?2, user_id)
    ON CONFLICT (user_id, guild_id, board) DO UPDATE SET
        games = games + 1, wins = wins + excluded.wins,
        best = CASE WHEN excluded.unscored THEN best WHEN games = unscored THEN excluded.best
            ELSE max(best, excluded.best) END,
        points = points + excluded.points, completed = completed + excluded.completed,
        tickets = tickets + excluded.tickets, longest_path = max(longest_path, excluded.longest_path),
        abandoned = abandoned + excluded.abandoned, unscored = unscored + excluded.unscored"""
_ADD_TO_COMPUTER_RECORDS = """
    INSERT INTO computer_records (user_id, guild_id, level, games, wins)
    SELECT user_id, guild_id, computer, 1, place = 1
    FROM results WHERE table_id = ?1 AND user_id = coalesce(?2, user_id) AND computer IS NOT NULL
    ON CONFLICT (user_id, guild_id, level) DO UPDATE SET games = games + 1, wins = wins + excluded.wins"""
_ADD_TO_RIVALRY = """
    INSERT INTO rivalries (user_id, guild_id, rival_id, name, met_at, games, ahead, behind)
    VALUES (?, ?, ?, ?, ?, 1, ?, ?) ON CONFLICT (user_id, guild_id, rival_id) DO UPDATE SET
        name = excluded.name, met_at = excluded.met_at, games = games + 1,
        ahead = ahead + excluded.ahead, behind = behind + excluded.behind"""
_TAKE_FROM_RIVALRY = """
    UPDATE rivalries SET games = games - 1, ahead = ahead - ?, behind = behind - ?
    WHERE user_id = ? AND guild_id = ? AND rival_id = ?"""
_DROP_EMPTY_RIVALRY = (
    "DELETE FROM rivalries WHERE user_id = ? AND guild_id = ? AND rival_id = ? AND games = 0"
)
_GAMES_OF = "SELECT table_id FROM results WHERE user_id = ? AND guild_id = ?"
_FORGET_RESULTS = "UPDATE results SET user_id = NULL, name = NULL, turn_seconds = NULL WHERE user_id = ?"
# SQLite takes `name` from the row that has the latest `met_at`.
_SUM_RIVALRIES = """
    INSERT INTO rivalries (user_id, guild_id, rival_id, name, met_at, games, ahead, behind)
    SELECT user_id, ?2, rival_id, name, max(met_at), sum(games), sum(ahead), sum(behind)
    FROM rivalries WHERE user_id = ?1 GROUP BY rival_id"""


def count_game(connection: sqlite3.Connection, table_id: int) -> None:
    """Add one game's results to the totals."""
    seats = ratings.seats_of(connection, table_id)
    _add_to_records(connection, table_id)
    for one, rival in _pairs(seats):
        outcome = (rival.user, rival.name, one.finished_at, one.place < rival.place, one.place > rival.place)
        for guild_id in (one.guild_id, EVERYWHERE):
            connection.execute(_ADD_TO_RIVALRY, (one.user, guild_id, *outcome))
    ratings.count_game(connection, table_id, seats)


def void_game(connection: sqlite3.Connection, table_id: int) -> None:
    """Delete one game's results and take them out of the totals, without going through the other players'."""
    seats = ratings.seats_of(connection, table_id)
    if not seats:
        raise Denied(Denial.STALE)
    ratings.void_game(connection, table_id)
    connection.execute("DELETE FROM results WHERE table_id = ?", (table_id,))
    for one, rival in _pairs(seats):
        for guild_id in (one.guild_id, EVERYWHERE):
            keys = (one.user, guild_id, rival.user)
            connection.execute(_TAKE_FROM_RIVALRY, (one.place < rival.place, one.place > rival.place, *keys))
            connection.execute(_DROP_EMPTY_RIVALRY, keys)
    for each in seats:
        # A best score cannot be subtracted.
        person = (each.user, each.guild_id)
        connection.execute("DELETE FROM board_records WHERE user_id = ? AND guild_id = ?", person)
        connection.execute("DELETE FROM computer_records WHERE user_id = ? AND guild_id = ?", person)
        for (other,) in connection.execute(_GAMES_OF, person).fetchall():
            _add_to_records(connection, other, each.user)


def recount(connection: sqlite3.Connection) -> None:
    """Make the totals again from every result, in the order that the games finished."""
    connection.execute("DELETE FROM ratings")
    connection.execute("DELETE FROM board_records")
    connection.execute("DELETE FROM computer_records")
    connection.execute("DELETE FROM rivalries")
    games = connection.execute(
        "SELECT table_id FROM results GROUP BY table_id ORDER BY finished_at, table_id"
    )
    for (table_id,) in games.fetchall():
        count_game(connection, table_id)


def forget_person(connection: sqlite3.Connection, user: int) -> None:
    """Their results stay, nameless. What others won and lost against them is not touched."""
    connection.execute(_FORGET_RESULTS, (user,))
    connection.execute("DELETE FROM ratings WHERE user_id = ?", (user,))
    connection.execute("DELETE FROM board_records WHERE user_id = ?", (user,))
    connection.execute("DELETE FROM computer_records WHERE user_id = ?", (user,))
    connection.execute("DELETE FROM rivalries WHERE user_id = ?1 OR rival_id = ?1", (user,))


def forget_server(connection: sqlite3.Connection, guild_id: int) -> None:
    people = connection.execute("SELECT DISTINCT user_id FROM rivalries WHERE guild_id = ?", (guild_id,))
    rivals = people.fetchall()
    connection.execute("DELETE FROM ratings WHERE guild_id = ?", (guild_id,))
    connection.execute("DELETE FROM board_records WHERE guild_id = ?", (guild_id,))
    connection.execute("DELETE FROM computer_records WHERE guild_id = ?", (guild_id,))
    connection.execute("DELETE FROM rivalries WHERE guild_id = ?", (guild_id,))
    for (user,) in rivals:
        connection.execute("DELETE FROM rivalries WHERE user_id = ? AND guild_id = ?", (user, EVERYWHERE))
        connection.execute(_SUM_RIVALRIES, (user, EVERYWHERE))


def _add_to_records(connection: sqlite3.Connection, table_id: int, only: int | None = None) -> None:
    """For each person in the game, or `only` one of them."""
    connection.execute(_ADD_TO_BOARD_RECORDS, (table_id, only))
    connection.execute(_ADD_TO_COMPUTER_RECORDS, (table_id, only))


def _pairs(seats: list[ratings.Seat]) -> list[tuple[ratings.Seat, ratings.Seat]]:
    return list(permutations([each for each in seats if each.user is not None], 2))
