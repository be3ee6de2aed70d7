"""Finished games as records: a person's statistics, and a server's ratings."""

import asyncio
from collections import defaultdict
from itertools import groupby
from statistics import fmean, median
from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating

from bot.tables.database import Database, Statement
from bot.tables.draft import Draft
from bot.tables.model import Seat
from engine.scoring import final_score

OWN_SHARE = 0.8
"""A game goes on a person's record only if they had the seat throughout and played this much of it."""


class BoardRecord(NamedTuple):
    board: str
    games: int
    wins: int
    best: int
    mean: float


class Rivalry(NamedTuple):
    user: int
    name: str
    ahead: int
    behind: int
    level: int


class Stats(NamedTuple):
    boards: list[BoardRecord]
    completed: int
    tickets: int
    longest_path: int
    turn_seconds: float | None
    rivals: list[Rivalry]


class Standing(NamedTuple):
    user: int
    name: str
    rating: float
    """OpenSkill's cautious estimate: the mean less three deviations."""
    games: int
    wins: int


def results_of(draft: Draft) -> list[Statement]:
    table, result = draft.table, final_score(draft.game)
    return [
        (
            "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(table.id, place, seat.user_id, seat.name, table.guild_id, draft.now, table.options.board),
                *(score.total, result.place(place), score.completed, len(score.tickets), score.longest_path),
                median(seat.turn_seconds) if seat.turn_seconds else None,
            ),
        )
        for place, (seat, score) in enumerate(zip(table.seats, result.players, strict=True))
        if _played_it_themselves(seat)
    ]


def _played_it_themselves(seat: Seat) -> bool:
    share = seat.own_turns >= OWN_SHARE * (seat.own_turns + seat.computer_turns)
    return seat.user_id is not None and not seat.substituted and share


class Records:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def stats(self, user: int, guild_id: int | None) -> Stats | None:
        """The user's record in one server, or everywhere."""
        mine = "WHERE me.user_id = ?1 AND (?2 IS NULL OR me.guild_id = ?2)"
        games = await self._database.rows(
            "SELECT board, score, place, completed, tickets, longest_path, turn_seconds "
            f"FROM results me {mine} ORDER BY board",
            user,
            guild_id,
        )
        if not games:
            return None
        rivals = await self._database.rows(
            "SELECT other.user_id, other.name, sum(me.place < other.place), sum(me.place > other.place), "
            "   sum(me.place = other.place), max(me.finished_at) "
            "FROM results me JOIN results other ON other.table_id = me.table_id AND other.user_id != ?1 "
            f"{mine} GROUP BY other.user_id ORDER BY count(*) DESC, other.user_id",
            user,
            guild_id,
        )
        boards = []
        for board, rows in groupby(games, key=lambda game: game[0]):
            _, scores, places, *_ = zip(*rows, strict=True)
            boards.append(BoardRecord(board, len(scores), places.count(1), max(scores), fmean(scores)))
        *_, completed, tickets, paths, seconds = zip(*games, strict=True)
        timed = [each for each in seconds if each is not None]
        return Stats(
            boards,
            sum(completed),
            sum(tickets),
            max(paths),
            median(timed) if timed else None,
            [Rivalry(*row[:5]) for row in rivals],
        )

    async def leaderboard(self, guild_id: int) -> list[Standing]:
        rows = await self._database.rows(
            "SELECT table_id, user_id, name, place FROM results WHERE guild_id = ? "
            "ORDER BY finished_at, table_id, seat",
            guild_id,
        )
        return await asyncio.to_thread(_rate, rows)


def _rate(rows: list[tuple[int, int | None, str, int]]) -> list[Standing]:
    """Rate the games in order, by how the people in each placed among themselves."""
    model = PlackettLuce()
    ratings: defaultdict[int, PlackettLuceRating] = defaultdict(model.rating)
    standings: dict[int, Standing] = {}
    for _, seats in groupby(rows, key=lambda row: row[0]):
        game = list(seats)
        if len(game) < 2:
            continue
        places = [place for *_, place in game]
        # Someone forgotten counts as a newcomer, so the others keep the game.
        teams = [[model.rating() if user is None else ratings[user]] for _, user, _, _ in game]
        rated = model.rate(teams, ranks=[float(place) for place in places])
        for (_, user, name, place), (rating,) in zip(game, rated, strict=True):
            if user is not None:
                ratings[user] = rating
                games, wins = standings[user][3:] if user in standings else (0, 0)
                standings[user] = Standing(user, name, rating.ordinal(), games + 1, wins + (place == 1))
    return sorted(standings.values(), key=lambda standing: -standing.rating)
