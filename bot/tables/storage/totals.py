"""Keeps the running totals of finished games, so that reading them costs the same after any number of games.

They derive from `results` alone. Each function runs inside its caller's transaction.
"""

import sqlite3
from itertools import permutations
from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating

EVERYWHERE = 0
"""The server id under which a person's rivalries in every server are summed."""
OVERALL = ""
"""The ladder on which all of a server's games count."""

_MODEL = PlackettLuce()

_SEATS = """
    SELECT seat, user_id, name, guild_id, finished_at, place, mu, sigma, rated FROM results
    WHERE table_id = ? ORDER BY seat"""
_ADD_TO_BOARD_RECORDS = """
    INSERT INTO board_records
        (user_id, guild_id, board, games, wins, best, points, completed, tickets, longest_path,
        abandoned, unscored)
    SELECT user_id, guild_id, board, 1, place = 1, score, score * scored, completed * scored,
        tickets * scored, longest_path * scored, forfeited, NOT scored
    FROM results WHERE table_id = ? AND user_id IS NOT NULL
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
    FROM results WHERE table_id = ? AND user_id IS NOT NULL AND computer IS NOT NULL
    ON CONFLICT (user_id, guild_id, level) DO UPDATE SET games = games + 1, wins = wins + excluded.wins"""
_ADD_TO_RIVALRY = """
    INSERT INTO rivalries (user_id, guild_id, rival_id, name, met_at, games, ahead, behind)
    VALUES (?, ?, ?, ?, ?, 1, ?, ?) ON CONFLICT (user_id, guild_id, rival_id) DO UPDATE SET
        name = excluded.name, met_at = excluded.met_at, games = games + 1,
        ahead = ahead + excluded.ahead, behind = behind + excluded.behind"""
_RATING = "SELECT mu, sigma FROM ratings WHERE user_id = ? AND guild_id = ? AND ladder = ?"
_SET_RATING = """
    INSERT INTO ratings (user_id, guild_id, ladder, name, mu, sigma, rating, games, wins)
    VALUES (?, ?, ?, ?, ?, ?, ?, 1, ?) ON CONFLICT (user_id, guild_id, ladder) DO UPDATE SET
        name = excluded.name, mu = excluded.mu, sigma = excluded.sigma, rating = excluded.rating,
        games = games + 1, wins = wins + excluded.wins"""
_KEEP_RATING_BROUGHT = "UPDATE results SET mu = ?, sigma = ? WHERE table_id = ? AND seat = ?"
_FORGET_RESULTS = "UPDATE results SET user_id = NULL, name = NULL, turn_seconds = NULL WHERE user_id = ?"
# SQLite takes `name` from the row that has the latest `met_at`.
_SUM_RIVALRIES = """
    INSERT INTO rivalries (user_id, guild_id, rival_id, name, met_at, games, ahead, behind)
    SELECT user_id, ?2, rival_id, name, max(met_at), sum(games), sum(ahead), sum(behind)
    FROM rivalries WHERE user_id = ?1 GROUP BY rival_id"""


class _Seat(NamedTuple):
    seat: int
    user: int | None
    name: str | None
    guild_id: int
    finished_at: float
    place: int
    mu: float | None
    sigma: float | None
    rated: bool


def count_game(connection: sqlite3.Connection, table_id: int) -> None:
    """Add one game's results to the totals."""
    seats = [_Seat(*row) for row in connection.execute(_SEATS, (table_id,))]
    connection.execute(_ADD_TO_BOARD_RECORDS, (table_id,))
    connection.execute(_ADD_TO_COMPUTER_RECORDS, (table_id,))
    for one, rival in permutations([each for each in seats if each.user is not None], 2):
        outcome = (rival.user, rival.name, one.finished_at, one.place < rival.place, one.place > rival.place)
        for guild_id in (one.guild_id, EVERYWHERE):
            connection.execute(_ADD_TO_RIVALRY, (one.user, guild_id, *outcome))
    if len(seats) > 1 and seats[0].rated:
        _rate(connection, table_id, seats)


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


def _rate(connection: sqlite3.Connection, table_id: int, seats: list[_Seat]) -> None:
    """By how the people placed among themselves."""
    brought = [_rating_brought(connection, each) for each in seats]
    rated = _MODEL.rate(
        [[_MODEL.rating(each.mu, each.sigma)] for each in brought], ranks=[float(s.place) for s in seats]
    )
    for each, before, (after,) in zip(seats, brought, rated, strict=True):
        if each.user is not None:
            connection.execute(_KEEP_RATING_BROUGHT, (before.mu, before.sigma, table_id, each.seat))
            standing = (each.name, after.mu, after.sigma, after.ordinal(), each.place == 1)
            connection.execute(_SET_RATING, (each.user, each.guild_id, OVERALL, *standing))


def _rating_brought(connection: sqlite3.Connection, seat: _Seat) -> PlackettLuceRating:
    if seat.user is None:
        # Someone forgotten before their game was rated has neither figure, and counts as a newcomer.
        return _MODEL.rating(seat.mu, seat.sigma)
    row = connection.execute(_RATING, (seat.user, seat.guild_id, OVERALL)).fetchone()
    return _MODEL.rating(*row) if row else _MODEL.rating()
