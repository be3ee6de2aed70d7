"""A tournament on the real tables and clock, with Discord's side cut down to a made-up channel a table."""

from random import Random

import pytest

from bot.tables.model import Home, Options
from bot.tables.retention import Retention
from bot.tournaments.manager import Tournaments
from bot.tournaments.store import BULLETIN_JOB, SEATING_JOB
from bot.tournaments.terms import Choices, terms_of
from tests.support.bare_tables import hosting
from tests.support.tournaments import end_with
from tests.support.waiting import skip_housekeeping


class Cup:
    def __init__(self):
        self.host = self.id = None
        self.told = []
        self.chance = Random(1)
        """One for all restarts, or each would draw the same ids again."""
        self.tables_allowed = None
        """If set, opening fails once this many more have been opened."""

    def equip(self, tables):
        tables.chance = self.chance
        self.tables, self.tournaments = tables, Tournaments(tables)
        self.retention = Retention(tables, [self.tournaments])
        tables.clock.jobs |= {SEATING_JOB: self._seat, BULLETIN_JOB: self._tell}

    async def open(self, people, *, start=True, **choices):
        terms = terms_of(Options("usa", "base"), Choices(**choices))
        self.id = (await self.tournaments.create(1, 1, "Cup", terms)).id
        for user in range(1, people + 1):
            await self.tournaments.sign_up(self.id, user, f"Name{user}x")
        if start:
            await self.tournaments.start(self.id)
        return await self.now()

    async def now(self):
        await self.tables.tasks.drain()
        return await self.tournaments.store.load(self.id)

    async def change(self, change, *args):
        await self.tournaments.change(self.id, change, *args)
        return await self.now()

    async def games(self):
        """The users at each table under way, in turn order."""
        tournament = await self.now()
        return {
            match.table_id: [tournament.entrants[each].user_id for each in match.seated]
            for match in tournament.matches
            if match.is_under_way
        }

    async def finish_games(self):
        """The higher user wins."""
        for table_id, users in (await self.games()).items():
            await end_with(self.tables, table_id, {user: user for user in users if user})
        return await self.now()

    async def result(self, table_id):
        """Each user's rank."""
        tournament = await self.now()
        (match,) = (each for each in tournament.matches if each.table_id == table_id)
        placed = zip(match.entrants, match.placings, strict=True)
        return {tournament.entrants[entrant].user_id: placing.rank for entrant, placing in placed}

    async def _seat(self, tournament_id):
        if self.tables_allowed == 0:
            raise ConnectionError
        if self.tables_allowed:
            self.tables_allowed -= 1
        match = next(
            each for each in (await self.tournaments.store.load(tournament_id)).matches if each.is_waiting
        )
        home = Home(1, 1000 * match.round + match.number, "a thread", 1)
        await self.tournaments.seat(tournament_id, match.round, match.number, home)

    async def _tell(self, tournament_id):
        async with self.tournaments.noting(tournament_id) as tournament:
            self.told += [each.subject for each in tournament.bulletins]
            tournament.bulletins, tournament.shown = [], tournament.revision


@pytest.fixture
async def cup(tmp_path, monkeypatch):
    skip_housekeeping(monkeypatch)
    cup = Cup()
    async with hosting(tmp_path, cup.equip) as cup.host:
        yield cup
