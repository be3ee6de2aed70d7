"""Reads and writes tournaments. Each is one document, saved with the timers for all that it owes."""

import json
import logging
from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from bot.tables.model import DAY
from bot.tables.storage.database import Conflict, Database, Statement, Step
from bot.tables.storage.table_store import TOURNAMENT_JOB
from bot.tables.timing.clock import Clock, Timer
from bot.tournaments.declines import Decline, Declined
from bot.tournaments.model import Tournament

log = logging.getLogger(__name__)

SEATING_JOB = "seating"
"""Opens one waiting match's thread and table. Like the next, it is Discord's side that runs it."""
BULLETIN_JOB = "bulletin"
"""Brings the card up to date, or sends one bulletin."""
MOST_LISTED = 25

_SAVE = """
    INSERT INTO tournaments (id, guild_id, channel_id, name, is_open, created_at, document)
    VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
        channel_id = excluded.channel_id, is_open = excluded.is_open, document = excluded.document"""
_DROP_OTHER_ENTRANTS = """
    DELETE FROM entrants WHERE tournament_id = ? AND user_id NOT IN (SELECT value FROM json_each(?))"""
_ADD_ENTRANTS = "INSERT OR IGNORE INTO entrants (tournament_id, user_id) SELECT ?, value FROM json_each(?)"
_LATEST = """
    SELECT id, name, channel_id, is_open FROM tournaments WHERE guild_id = ?
    ORDER BY is_open DESC, created_at DESC LIMIT ?"""


class Listing(NamedTuple):
    id: int
    name: str
    channel_id: int
    is_open: bool


class TournamentStore:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def load(self, tournament_id: int) -> Tournament:
        rows = await self._database.rows("SELECT document FROM tournaments WHERE id = ?", tournament_id)
        if not rows:
            raise Declined(Decline.NO_SUCH_EVENT)
        try:
            return msgspec.json.decode(rows[0][0], type=Tournament)
        except msgspec.MsgspecError as fault:
            log.warning("Tournament %x cannot be read (%s)", tournament_id, type(fault).__name__)
            raise Declined(Decline.UNREADABLE) from None

    async def save(self, tournament: Tournament, also: Iterable[Step] = ()) -> None:
        try:
            await self._database.commit([*self.writes(tournament), *also, *self._clock.alive()])
        except Conflict as conflict:
            if "tournaments.name" in str(conflict):
                raise Declined(Decline.NAME_TAKEN) from None
            raise
        self._clock.wake()

    def writes(self, tournament: Tournament) -> list[Statement]:
        """For a transaction that holds more. Whoever commits it wakes the clock."""
        keys = (tournament.id, tournament.guild_id, tournament.channel_id, tournament.name)
        users = json.dumps(tournament.users)
        statements: list[Statement] = [
            ("INSERT OR IGNORE INTO guilds (id) VALUES (?)", (tournament.guild_id,)),
            (_SAVE, (*keys, tournament.is_open, tournament.created_at, msgspec.json.encode(tournament))),
            (_DROP_OTHER_ENTRANTS, (tournament.id, users)),
            (_ADD_ENTRANTS, (tournament.id, users)),
        ]
        for job, timer in self._timers(tournament).items():
            clock = self._clock
            statements.append(
                clock.set(job, tournament.id, timer) if timer else clock.clear(job, tournament.id)
            )
        return statements

    def deletion(self, tournament_id: int) -> list[Statement]:
        return [self._clear_timers(tournament_id), ("DELETE FROM tournaments WHERE id = ?", (tournament_id,))]

    async def set_aside(self, tournament_id: int) -> None:
        """Free the name and the timers of one that is gone or cannot be read, keeping its data for repair."""
        closing = ("UPDATE tournaments SET is_open = 0 WHERE id = ?", (tournament_id,))
        await self._database.commit([closing, self._clear_timers(tournament_id)])

    async def latest(self, guild_id: int) -> list[Listing]:
        """A server's open tournaments, then those that are over, the newest of each first."""
        return [Listing._make(row) for row in await self._database.rows(_LATEST, guild_id, MOST_LISTED)]

    async def of_user(self, user: int) -> list[int]:
        """Those that hold their id, as an entrant's or in a bulletin."""
        return await self._ids("SELECT tournament_id FROM entrants WHERE user_id = ?", user)

    async def of_server(self, guild_id: int) -> list[int]:
        return await self._ids("SELECT id FROM tournaments WHERE guild_id = ?", guild_id)

    async def all_open(self) -> list[int]:
        return await self._ids("SELECT id FROM tournaments WHERE is_open")

    async def open_tables(self, table_ids: Iterable[int]) -> set[int]:
        sql = "SELECT id FROM tables WHERE id IN (SELECT value FROM json_each(?)) AND is_open"
        return set(await self._ids(sql, json.dumps(list(table_ids))))

    async def clearing_of_reports(self, tournament_id: int) -> list[Statement]:
        """What clears the timers that tables have set so far, and none that they set from now on."""
        rows = await self._database.rows(
            "SELECT name FROM timers WHERE job = ? AND subject = ? AND name != ''",
            TOURNAMENT_JOB,
            tournament_id,
        )
        return [self._clock.clear(TOURNAMENT_JOB, tournament_id, name) for (name,) in rows]

    async def _ids(self, sql: str, *parameters: object) -> list[int]:
        return [each for (each,) in await self._database.rows(sql, *parameters)]

    def _clear_timers(self, tournament_id: int) -> Statement:
        jobs = (TOURNAMENT_JOB, SEATING_JOB, BULLETIN_JOB)
        return "DELETE FROM timers WHERE job IN (?, ?, ?) AND subject = ?", (*jobs, tournament_id)

    def _timers(self, tournament: Tournament) -> dict[str, Timer | None]:
        now, unfinished = self._clock.now(), tournament.unfinished
        at_once, under_way = Timer(now, elastic=False), [match for match in unfinished if match.is_under_way]
        if any(match.leaving or not tournament.is_open for match in under_way):
            attend = at_once
        elif under_way:
            # Daily too, since a table that is deleted or cannot be read tells nobody.
            attend = Timer(min(now + DAY, *(match.due + self._clock.downtime for match in under_way)))
        else:
            attend = None
        owes_words = tournament.bulletins or tournament.shown < tournament.revision
        return {
            TOURNAMENT_JOB: attend,
            SEATING_JOB: at_once if len(under_way) < len(unfinished) else None,
            BULLETIN_JOB: at_once if owes_words else None,
        }
