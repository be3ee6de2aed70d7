"""The one way in to every tournament. Its lock is always taken before any table's."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from random import Random
from typing import Concatenate, ParamSpec

from bot.tables import limits
from bot.tables.changes import roster
from bot.tables.denials import Denied
from bot.tables.manager import Tables
from bot.tables.model import Fixture, Home
from bot.tables.storage.backups.backup import RESTORED_NOTE
from bot.tables.storage.database import Step
from bot.tables.storage.table_store import TOURNAMENT_JOB
from bot.tables.tasks import Locks
from bot.tournaments import aside, changes, results
from bot.tournaments.declines import Decline, Declined
from bot.tournaments.model import Match, Stage, Terms, Tournament, new_nonce
from bot.tournaments.progress import advance
from bot.tournaments.store import TournamentStore
from bot.tournaments.terms import tables_needed

MAX_OPEN_PER_SERVER = 10
_SEED_BITS = 128

_P = ParamSpec("_P")


class Tournaments:
    def __init__(self, tables: Tables) -> None:
        self.store = TournamentStore(tables.database, tables.clock)
        self._tables = tables
        self._clock = tables.clock
        self._locks = Locks()
        tables.clock.jobs[TOURNAMENT_JOB] = self._attend

    async def notice_restore(self) -> None:
        """Call it before the tables start, which is when they clear the mark that a restore leaves."""
        if await self._tables.database.note(RESTORED_NOTE) is None:
            return
        for tournament_id in await self.store.all_open():
            with suppress(Declined):
                tournament = await self.store.load(tournament_id)
                changes.after_restore(tournament)
                await self.store.save(tournament)

    async def create(self, guild_id: int, channel_id: int, name: str, terms: Terms) -> Tournament:
        async with self._locks["server", guild_id]:
            if sum(each.is_open for each in await self.store.latest(guild_id)) >= MAX_OPEN_PER_SERVER:
                raise Declined(Decline.TOO_MANY_EVENTS, MAX_OPEN_PER_SERVER)
            tournament = Tournament(
                self._tables.new_id(),
                guild_id,
                channel_id,
                name,
                terms,
                self._clock.now(),
                card_nonce=new_nonce(),
            )
            await self.store.save(tournament)
        return tournament

    async def change(
        self,
        tournament_id: int,
        change: Callable[Concatenate[Tournament, _P], None],
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> Tournament:
        """Make one of the changes in `bot.tournaments.changes`, and give what was committed."""
        async with self._editing(tournament_id) as tournament:
            await asyncio.to_thread(change, tournament, *args, **kwargs)
        return tournament

    async def sign_up(self, tournament_id: int, user: int, name: str) -> Tournament:
        async with self._editing(tournament_id) as tournament:
            changes.sign_up(tournament, user, name)
            if await self._is_barred(tournament, user):
                raise Declined(Decline.BARRED)
            await self._tables.check_room(user)
            await self._tables.servers.check_admits(tournament.guild_id, user)
        return tournament

    async def add(self, tournament_id: int, user: int, name: str, by: int | None = None) -> Tournament:
        async with self._editing(tournament_id) as tournament:
            changes.add(tournament, user, name, by)
            if await self._is_barred(tournament, user):
                raise Declined(Decline.ANOTHER_BARRED)
        return tournament

    async def start(self, tournament_id: int, rounds: int | None = None) -> Tournament:
        async with self._editing(tournament_id) as tournament:
            await self._drop_barred(tournament, tournament.playing)
            # The system's own chance cannot be sent to another process.
            chance = Random(self._tables.chance.getrandbits(_SEED_BITS))
            await aside.pair(
                tournament, partial(changes.start, chance=chance, uptime=self._clock.uptime, rounds=rounds)
            )
            needed = tables_needed(tournament.terms, len(tournament.entrants))
            _, open_now = await self._tables.store.open_counts(0, tournament.guild_id)
            if open_now + needed > limits.MAX_TABLES_PER_SERVER:
                raise Declined(Decline.NO_ROOM_FOR_TABLES, needed)
        return tournament

    async def start_round(self, tournament_id: int, round_number: int) -> None:
        async with self._editing(tournament_id) as tournament:
            await self._drop_barred_between_games(tournament)
            await aside.pair(tournament, partial(changes.start_round, round_number=round_number))

    async def seat(self, tournament_id: int, round_number: int, number: int, home: Home | None) -> None:
        """Open a waiting match's table, in the transaction that records it. With no `home`, it is by DM."""
        async with self._locks[tournament_id]:
            tournament, uptime = await self.store.load(tournament_id), self._clock.uptime
            if (match := tournament.match(round_number, number)) and match.is_waiting:
                await self._drop_barred(tournament, match.entrants)
            await self._advance(tournament, uptime)
            match = tournament.match(round_number, number)
            if match is None or not match.is_waiting:
                tournament.revision += 1
                await self.store.save(tournament)
                return
            draft = self._tables.blank(
                home or Home(tournament.guild_id, 0, tournament.name), tournament.terms.options
            )
            if home is None:
                # Its own id stands for a channel that it has lost, so its players can move it to another.
                draft.table.channel_id, draft.table.homeless = draft.table.id, True
            else:
                tournament.stuck_since = None
            match.table_id, match.channel_id = draft.table.id, home.channel_id if home else None
            match.seated = tuple(each for each in match.entrants if each in tournament.playing)
            match.due = uptime + tournament.terms.game_length
            if tournament.is_league:
                match.due = min(match.due, tournament.closes)
            # The card says only whether tables are still opening.
            if not any(each.is_waiting for each in tournament.matches):
                tournament.revision += 1
                tournament.stuck_since = None
            entrants = [tournament.entrants[each] for each in match.seated]
            await self._tables.open_roster(
                draft,
                [(each.user_id, each.name) for each in entrants if each.user_id is not None],
                Fixture(tournament.id, match.due + self._clock.downtime),
                self.store.writes(tournament),
            )
        self._clock.wake()

    @asynccontextmanager
    async def noting(self, tournament_id: int) -> AsyncIterator[Tournament]:
        """For records of what has been asked of Discord, which change nothing that the card shows."""
        async with self._locks[tournament_id]:
            yield (tournament := await self.store.load(tournament_id))
            await self.store.save(tournament)

    @asynccontextmanager
    async def forgetting(self, user: int) -> AsyncIterator[list[Step]]:
        """Holds their tournaments still, and gives what takes them out, for the transaction that forgets."""
        steps: list[Step] = []
        async with AsyncExitStack() as locks:
            for tournament_id in sorted(await self.store.of_user(user)):
                await locks.enter_async_context(self._locks[tournament_id])
                try:
                    tournament = await self.store.load(tournament_id)
                except Declined:
                    # Their name cannot be taken out of one that cannot be read.
                    steps += self.store.deletion(tournament_id)
                    continue
                if tournament.is_open and (entrant := tournament.entrant_of(user)) is not None:
                    # Without their id, a bar could not be seen later.
                    await self._drop_barred(tournament, [entrant])
                changes.forget(tournament, user)
                await self._settle(tournament)
                steps += self.store.writes(tournament)
            yield steps

    async def purge(self, guild_id: int) -> None:
        for tournament_id in await self.store.of_server(guild_id):
            async with self._locks[tournament_id]:
                await self._tables.database.commit(self.store.deletion(tournament_id))

    @asynccontextmanager
    async def _editing(self, tournament_id: int) -> AsyncIterator[Tournament]:
        """An exception discards it all."""
        async with self._locks[tournament_id]:
            yield (tournament := await self.store.load(tournament_id))
            await self._settle(tournament)
            await self.store.save(tournament)

    async def _settle(self, tournament: Tournament) -> None:
        tournament.revision += 1
        await self._advance(tournament, self._clock.uptime)

    async def _advance(self, tournament: Tournament, uptime: float) -> None:
        await self._drop_barred_between_games(tournament)
        rounds_left = tournament.round < tournament.last_round
        if tournament.between_rounds and tournament.terms.automatic and rounds_left:
            await aside.pair(tournament, partial(advance, uptime=uptime))
        else:
            await asyncio.to_thread(advance, tournament, uptime)

    async def _drop_barred_between_games(self, tournament: Tournament) -> None:
        """With no game under way, a pairing or the winner may come next."""
        if tournament.stage is Stage.RUNNING and not any(each.is_under_way for each in tournament.matches):
            await self._drop_barred(tournament, range(len(tournament.entrants)))

    async def _is_barred(self, tournament: Tournament, user: int) -> bool:
        return await self._tables.servers.is_barred(tournament.guild_id, user)

    async def _drop_barred(self, tournament: Tournament, entrants: Iterable[int]) -> None:
        bars = await self._tables.servers.barred(tournament.guild_id)
        for entrant in sorted(set(entrants) - tournament.dropped):
            if (user := tournament.entrants[entrant].user_id) is None:
                continue
            # A bar on someone who was forgotten has no id, and takes a query for each entrant.
            if user in bars or (None in bars and await self._is_barred(tournament, user)):
                changes.drop(tournament, user)
                tournament.revision += 1

    async def _attend(self, tournament_id: int) -> None:
        """Tell tables of leavers and of time that is up, and collect the results of those that are over."""
        async with self._locks[tournament_id]:
            reports = await self.store.clearing_of_reports(tournament_id)
            try:
                tournament = await self.store.load(tournament_id)
            except Declined:
                await self.store.set_aside(tournament_id)
                return
            under_way = {match.table_id: match for match in tournament.unfinished if match.table_id}
            for table_id, match in under_way.items():
                await self._intervene(tournament, match, table_id)
            over = under_way.keys() - await self.store.open_tables(under_way)
            for table_id in sorted(over):
                await self._collect(tournament, under_way[table_id], table_id)
            if over:
                await self._settle(tournament)
            await self.store.save(tournament, reports)

    async def _intervene(self, tournament: Tournament, match: Match, table_id: int) -> None:
        """Done again after a crash, it changes nothing."""
        out_of_time = match.due <= self._clock.uptime + 0.01
        if not (match.leaving or out_of_time or tournament.stage is Stage.CANCELLED):
            return
        try:
            async with self._tables.editing(table_id) as draft:
                if tournament.stage is Stage.CANCELLED:
                    roster.call_off(draft)
                for entrant in match.leaving:
                    roster.remove(draft, match.seated.index(entrant))
                if out_of_time:
                    roster.call_time(draft, tournament.terms.game_length)
        except Denied:
            await self._tables.store.set_aside(table_id)
        match.leaving = ()

    async def _collect(self, tournament: Tournament, match: Match, table_id: int) -> None:
        if tournament.stage is Stage.CANCELLED:
            tournament.matches.remove(match)
            return
        try:
            table_view = await self._tables.look(table_id)
        except Denied:
            table_view = None
        results.record(tournament, match, table_view)
