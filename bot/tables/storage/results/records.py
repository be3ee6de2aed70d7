"""Finished games as records: a person's statistics, and a server's ratings."""

from functools import partial
from statistics import median

from bot.tables.draft import Draft
from bot.tables.fair.placings import placings
from bot.tables.limits import MOST_RIVALS, OWN_SHARE, RECENT_GAMES
from bot.tables.model import Holder, Occupant, Table
from bot.tables.servers.ladders import ALL_GAMES, Ladder
from bot.tables.servers.rules import PastGame
from bot.tables.stats import BoardRecord, ComputerRecord, Rivalry, Standing, Stats
from bot.tables.storage.database import Database, Statement, Step
from bot.tables.storage.results.totals import EVERYWHERE, count_game
from engine.ai import LEVELS
from engine.boards.board import name_in
from engine.cards import PLAYER_COLORS
from engine.scoring.final import final_score

_ADD_RESULT = """
    INSERT INTO results (table_id, seat, user_id, name, guild_id, finished_at, board,
        score, place, completed, tickets, longest_path, turn_seconds, rated, forfeited, scored, computer,
        ties_averaged)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 1)"""
_BOARDS = """
    SELECT board, sum(games), sum(wins), max(best) FILTER (WHERE games > unscored),
        1.0 * sum(points) / sum(games - unscored), sum(abandoned),
        sum(completed), sum(tickets), max(longest_path)
    FROM board_records WHERE user_id = ?1 AND (?2 IS NULL OR guild_id = ?2) GROUP BY board ORDER BY board"""
_COMPUTERS = """
    SELECT level, sum(games), sum(wins) FROM computer_records
    WHERE user_id = ?1 AND (?2 IS NULL OR guild_id = ?2) GROUP BY level"""
_RIVALS = """
    SELECT rival_id, name, ahead, behind, games - ahead - behind FROM rivalries
    WHERE guild_id = ? AND user_id = ? ORDER BY games DESC, rival_id LIMIT ?"""
_TURNS_HERE = """
    SELECT turn_seconds FROM results WHERE user_id = ? AND guild_id = ? ORDER BY finished_at DESC LIMIT ?"""
_TURNS_EVERYWHERE = "SELECT turn_seconds FROM results WHERE user_id = ? ORDER BY finished_at DESC LIMIT ?"
_LATEST = "SELECT table_id FROM results WHERE guild_id = ? ORDER BY finished_at DESC LIMIT ?"
_LATEST_OF = (
    "SELECT table_id FROM results WHERE user_id = ? AND guild_id = ? ORDER BY finished_at DESC LIMIT ?"
)
_PAST_GAME = "SELECT guild_id, finished_at, board, name FROM results WHERE table_id = ? ORDER BY place"
_TOP = """
    SELECT user_id, name, rating, games, wins FROM ratings WHERE guild_id = ? AND ladder = ?
    ORDER BY rating DESC, id LIMIT ?"""
_STANDING = """
    SELECT user_id, name, rating, games, wins,
        (SELECT count(*) FROM ratings WHERE guild_id = ?1 AND ladder = ?2 AND rating > mine.rating) +
        (SELECT count(*) FROM ratings WHERE guild_id = ?1 AND ladder = ?2 AND rating = mine.rating
         AND id <= mine.id)
    FROM ratings mine WHERE user_id = ?3 AND guild_id = ?1 AND ladder = ?2"""


def recorded(draft: Draft) -> list[Step]:
    """Store a finished game's results, and add them to the totals."""
    return [*results_of(draft), partial(count_game, table_id=draft.table.id)]


def results_of(draft: Draft) -> list[Statement]:
    table, result = draft.table, final_score(draft.game)
    levels = {each.level for each in table.seats if each.holder is Holder.COMPUTER}
    computer = next((level for level in reversed(LEVELS) if level in levels), None)
    statements: list[Statement] = []
    for seat, (rank, forfeited) in enumerate(placings(table, result)):
        occupant, score = table.seats[seat], result.players[seat]
        if (starter := _starter(table, occupant)) is None:
            continue
        row = (
            *(table.id, seat, *starter, table.guild_id, draft.now, name_in(table.options.board)),
            *(score.total, rank, score.completed, len(score.tickets), score.longest_path),
            median(occupant.turn_seconds) if occupant.turn_seconds and not occupant.substituted else None,
            *(table.options.rated, forfeited, draft.game.public.finished and not forfeited, computer),
        )
        statements.append((_ADD_RESULT, row))
    return statements


def _starter(table: Table, occupant: Occupant) -> tuple[int | None, str | None] | None:
    """The id and name of the person on whose record this seat goes. Someone forgotten has neither."""
    if forfeit := occupant.forfeit:
        return (None, None) if forfeit.user_id is None else (forfeit.user_id, forfeit.name)
    if occupant.holder is Holder.FORGOTTEN and not occupant.vacant:
        return None, None
    if occupant.holder is not Holder.PERSON or occupant.substituted:
        return None
    played_it = occupant.own_turns >= OWN_SHARE * (occupant.own_turns + occupant.computer_turns)
    return (occupant.user_id, occupant.name) if table.contested or played_it else None


class Records:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def stats(self, user: int, guild_id: int | None) -> Stats | None:
        """The user's record in one server, or everywhere."""
        rows = await self._database.rows(_BOARDS, user, guild_id)
        if not rows:
            return None
        rivals = await self._database.rows(_RIVALS, guild_id or EVERYWHERE, user, MOST_RIVALS)
        *_, completed, tickets, paths = zip(*rows, strict=True)
        return Stats(
            [BoardRecord(*row[:-3]) for row in rows],
            sum(completed),
            sum(tickets),
            max(paths),
            await self._usual_turn(user, guild_id),
            [Rivalry(*row) for row in rivals],
            tuple(map(ComputerRecord._make, await self._database.rows(_COMPUTERS, user, guild_id))),
        )

    async def leaderboard(
        self, guild_id: int, top: int | None = None, user: int | None = None, ladder: Ladder = ALL_GAMES
    ) -> list[Standing]:
        """The server's `top` people, or all of them. `user` follows, if rated but not among those."""
        rows = await self._database.rows(_TOP, guild_id, ladder.key, -1 if top is None else top)
        standings = [Standing._make((*row, rank)) for rank, row in enumerate(rows, 1)]
        if user is not None and all(each.user != user for each in standings):
            standings += map(Standing._make, await self._database.rows(_STANDING, guild_id, ladder.key, user))
        return standings

    async def latest_games(self, guild_id: int, most: int, user: int | None = None) -> list[PastGame]:
        """The server's latest results, or those of one person there."""
        if user is None:
            rows = await self._database.rows(_LATEST, guild_id, most * len(PLAYER_COLORS))
        else:
            rows = await self._database.rows(_LATEST_OF, user, guild_id, most)
        games = [await self.past_game(guild_id, table_id) for (table_id,) in list(dict.fromkeys(rows))[:most]]
        return [game for game in games if game]

    async def past_game(self, guild_id: int, table_id: int) -> PastGame | None:
        rows = [row for row in await self._database.rows(_PAST_GAME, table_id) if row[0] == guild_id]
        return PastGame(table_id, rows[0][1], rows[0][2], tuple(row[3] for row in rows)) if rows else None

    async def _usual_turn(self, user: int, guild_id: int | None) -> float | None:
        if guild_id is None:
            rows = await self._database.rows(_TURNS_EVERYWHERE, user, RECENT_GAMES)
        else:
            rows = await self._database.rows(_TURNS_HERE, user, guild_id, RECENT_GAMES)
        timed: list[float] = [seconds for (seconds,) in rows if seconds is not None]
        return median(timed) if timed else None
