"""Finished games as records: a person's statistics, and a server's ratings."""

import asyncio
from collections import defaultdict
from itertools import groupby
from statistics import fmean, median

from openskill.models import PlackettLuce, PlackettLuceRating

from bot.tables.draft import Draft
from bot.tables.limits import OWN_SHARE
from bot.tables.model import Holder, Occupant
from bot.tables.stats import BoardRecord, Rivalry, Standing, Stats
from bot.tables.storage.database import Database, Statement
from engine.scoring.final import final_score

_ADD_RESULT = """
    INSERT INTO results (table_id, seat, user_id, name, guild_id, finished_at, board,
        score, place, completed, tickets, longest_path, turn_seconds)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"""


def results_of(draft: Draft) -> list[Statement]:
    table, result = draft.table, final_score(draft.game)
    return [
        (
            _ADD_RESULT,
            (
                *(
                    table.id,
                    seat,
                    occupant.user_id,
                    occupant.name,
                    table.guild_id,
                    draft.now,
                    table.options.board,
                ),
                *(score.total, result.place(seat), score.completed, len(score.tickets), score.longest_path),
                median(occupant.turn_seconds) if occupant.turn_seconds else None,
            ),
        )
        for seat, (occupant, score) in enumerate(zip(table.seats, result.players, strict=True))
        if _played_it_themselves(occupant)
    ]


def _played_it_themselves(occupant: Occupant) -> bool:
    share = occupant.own_turns >= OWN_SHARE * (occupant.own_turns + occupant.computer_turns)
    return occupant.holder is Holder.PERSON and not occupant.substituted and share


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
            _, scores, ranks, *_ = zip(*rows, strict=True)
            boards.append(BoardRecord(board, len(scores), ranks.count(1), max(scores), fmean(scores)))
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
        ranks = [rank for *_, rank in game]
        # Someone forgotten counts as a newcomer, so the others keep the game.
        teams = [[model.rating() if user is None else ratings[user]] for _, user, _, _ in game]
        rated = model.rate(teams, ranks=[float(rank) for rank in ranks])
        for (_, user, name, rank), (rating,) in zip(game, rated, strict=True):
            if user is not None:
                ratings[user] = rating
                games, wins = standings[user][3:] if user in standings else (0, 0)
                standings[user] = Standing(user, name, rating.ordinal(), games + 1, wins + (rank == 1))
    return sorted(standings.values(), key=lambda standing: -standing.rating)
