"""Keeps the ratings of every ladder. Each function runs inside its caller's transaction."""

import sqlite3
from collections.abc import Sequence
from itertools import permutations
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating

from bot.tables.servers.ladders import ALL_GAMES, ladders_of

_MODEL = PlackettLuce()

_SEATS = """
    SELECT seat, user_id, name, guild_id, finished_at, board, place, mu, sigma, rated, ties_averaged
    FROM results WHERE table_id = ? ORDER BY seat"""
_RATING = "SELECT mu, sigma FROM ratings WHERE user_id = ? AND guild_id = ? AND ladder = ?"
_SET_RATING = """
    INSERT INTO ratings (user_id, guild_id, ladder, name, mu, sigma, rating, games, wins)
    VALUES (?, ?, ?, ?, ?, ?, ?, 1, ?) ON CONFLICT (user_id, guild_id, ladder) DO UPDATE SET
        name = excluded.name, mu = excluded.mu, sigma = excluded.sigma, rating = excluded.rating,
        games = games + 1, wins = wins + excluded.wins"""
_BROUGHT = "SELECT mu, sigma FROM brought WHERE table_id = ? AND ladder = ? AND seat = ?"
_KEEP_BROUGHT = """
    INSERT OR REPLACE INTO brought (table_id, ladder, seat, guild_id, mu, sigma) VALUES (?, ?, ?, ?, ?, ?)"""
_FIRST_RATED = "SELECT guild_id, ladder, min(id) FROM brought WHERE table_id = ? GROUP BY ladder"
_RATED_SINCE = """
    SELECT table_id, user_id, place = 1, brought.mu, brought.sigma
    FROM brought CROSS JOIN results USING (table_id, seat)
    WHERE brought.guild_id = ? AND ladder = ? AND id >= ? ORDER BY id"""
_WIND_BACK = """
    UPDATE ratings SET mu = ?, sigma = ?, rating = ?, games = games - 1, wins = wins - ?
    WHERE user_id = ? AND guild_id = ? AND ladder = ?"""
_DROP_UNPLAYED = "DELETE FROM ratings WHERE guild_id = ? AND ladder = ? AND games = 0"


class Seat(NamedTuple):
    seat: int
    user: int | None
    name: str | None
    guild_id: int
    finished_at: float
    board: str
    place: int
    mu: float | None
    sigma: float | None
    """With `mu`, the overall rating brought to a game that was counted before ladders were kept."""
    rated: bool
    ties_averaged: bool


def seats_of(connection: sqlite3.Connection, table_id: int) -> list[Seat]:
    return [Seat(*row) for row in connection.execute(_SEATS, (table_id,))]


def count_game(connection: sqlite3.Connection, table_id: int, seats: list[Seat]) -> None:
    if len(seats) > 1 and seats[0].rated:
        for ladder in ladders_of(seats[0].board, seats[0].finished_at):
            _rate(connection, table_id, seats, ladder.key)


def void_game(connection: sqlite3.Connection, table_id: int) -> None:
    """Wind each of its ladders back to before it, and rate again only the games that came after."""
    for guild_id, ladder, first in connection.execute(_FIRST_RATED, (table_id,)).fetchall():
        since = connection.execute(_RATED_SINCE, (guild_id, ladder, first)).fetchall()
        for _, user, won, mu, sigma in reversed(since):
            before = (mu, sigma, _MODEL.rating(mu, sigma).ordinal())
            connection.execute(_WIND_BACK, (*before, won, user, guild_id, ladder))
        connection.execute(_DROP_UNPLAYED, (guild_id, ladder))
        for later in dict.fromkeys(row[0] for row in since if row[0] != table_id):
            _rate(connection, later, seats_of(connection, later), ladder)
    connection.execute("DELETE FROM brought WHERE table_id = ?", (table_id,))


def _rate(connection: sqlite3.Connection, table_id: int, seats: list[Seat], ladder: str) -> None:
    """By how the people placed among themselves."""
    brought = [_rating_brought(connection, table_id, each, ladder) for each in seats]
    places = [each.place for each in seats]
    rated = _over_every_order(brought, places) if seats[0].ties_averaged else _after(brought, places)
    for each, before, after in zip(seats, brought, rated, strict=True):
        connection.execute(
            _KEEP_BROUGHT, (table_id, ladder, each.seat, each.guild_id, before.mu, before.sigma)
        )
        if each.user is not None:
            standing = (each.name, after.mu, after.sigma, after.ordinal(), each.place == 1)
            connection.execute(_SET_RATING, (each.user, each.guild_id, ladder, *standing))


def _after(brought: list[PlackettLuceRating], places: Sequence[int]) -> list[PlackettLuceRating]:
    teams = [[_MODEL.rating(each.mu, each.sigma)] for each in brought]
    return [after for (after,) in _MODEL.rate(teams, ranks=[float(place) for place in places])]


def _over_every_order(brought: list[PlackettLuceRating], places: list[int]) -> list[PlackettLuceRating]:
    """The mean over each way of breaking the ties. The model's own rule can put third above joint first."""
    pairs = [(a, b) for a, b in permutations(range(len(places)), 2) if places[a] < places[b]]
    orders = [each for each in permutations(range(len(places))) if all(each[a] < each[b] for a, b in pairs)]
    return [
        _MODEL.rating(fmean(each.mu for each in outcomes), fmean(each.sigma for each in outcomes))
        for outcomes in zip(*(_after(brought, order) for order in orders), strict=True)
    ]


def _rating_brought(
    connection: sqlite3.Connection, table_id: int, seat: Seat, ladder: str
) -> PlackettLuceRating:
    if seat.user is not None:
        row = connection.execute(_RATING, (seat.user, seat.guild_id, ladder)).fetchone()
    else:
        row = connection.execute(_BROUGHT, (table_id, ladder, seat.seat)).fetchone()
        if row is None and ladder == ALL_GAMES.key:
            row = (seat.mu, seat.sigma)
    # Someone forgotten before their game was rated has no figures, and counts as a newcomer.
    return _MODEL.rating(*row) if row else _MODEL.rating()
