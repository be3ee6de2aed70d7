"""The game manager: the one way in to every table."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from random import Random, SystemRandom
from typing import Concatenate, ParamSpec, TypeVar

from bot.tables import absence, alarms, lobby, moves, orders, upkeep
from bot.tables.clock import Clock
from bot.tables.database import Database, StoreError
from bot.tables.denials import Denied, Why
from bot.tables.draft import Draft
from bot.tables.model import Home, Options, Status, Table
from bot.tables.outbox import Lane, Outbox
from bot.tables.people import People
from bot.tables.records import Records
from bot.tables.schedule import automatic_seat, settle
from bot.tables.sight import Sight, sight_of
from bot.tables.store import TABLE_JOB, Store, Stored
from bot.tables.tasks import Locks, Tasks
from bot.tables.thinker import Thinker
from engine.actions import Action
from engine.ai import READS_HISTORY, advice
from engine.events import Event, seen_by
from engine.gamefile import GameFile, record
from engine.views import PublicView

MAX_TABLES_PER_PERSON = 25
MAX_TABLES_PER_SERVER = 500
_ID_BITS = 48

_P = ParamSpec("_P")
_T = TypeVar("_T")


class Tables:
    def __init__(
        self, data_dir: Path, now: Callable[[], float] = time.time, chance: Random | None = None
    ) -> None:
        """`chance` deals every game. Anything but the default makes hands guessable."""
        self.tasks = Tasks()
        self.database = Database(data_dir)
        self.clock = Clock(self.database, self.tasks, now)
        self.store = Store(self.database, self.clock)
        self.outbox = Outbox(self.database, self.clock)
        self.people = People(self.database)
        self.records = Records(self.database)
        self._chance = chance or SystemRandom()
        self._locks = Locks()
        self._thinker = Thinker()
        self.clock.jobs[TABLE_JOB] = self._attend

    async def open(self) -> None:
        await self.database.open()

    async def start(self) -> None:
        """Run timers and computer players, and send what is owed."""
        await self.clock.start()
        await self.outbox.resume()

    async def close(self, patience: float = 8) -> None:
        """Finish the work in flight. What is owed after `patience` seconds waits for the next start."""
        await self.clock.stop()
        await self.tasks.drain(patience)
        self._thinker.close()
        await self.database.close()

    async def look(self, table_id: int, user: int | None = None) -> Sight:
        draft, _ = await self.store.load(table_id, user)
        return sight_of(draft, user)

    async def games_of(self, user: int) -> list[Sight]:
        """The user's tables that are not over, those waiting on them first."""
        sights = []
        for table_id in await self.store.of_user(user):
            with suppress(Denied):
                sights.append(await self.look(table_id, user))
        return sorted(sights, key=lambda sight: (not sight.my_move, sight.table.status is Status.SHELVED))

    async def turns(self, sight: Sight, after: int, until: int | None = None) -> dict[int, tuple[Event, ...]]:
        """Completed turns by number, as the owner of `sight` saw them. Turn 0 is the deal."""
        if sight.public is None:
            return {}
        until = sight.public.turns_played if until is None else until
        if until <= after:
            return {}
        turns = await self.store.turns(sight.table.id, sight.public.board, after, until)
        return {number: seen_by(events, sight.seat) for number, events in turns.items()}

    async def game_file(self, table_id: int) -> GameFile:
        """The whole game with its secrets, once it is over."""
        draft, _ = await self.store.load(table_id)
        if not draft.table.is_over:
            raise Denied(Why.NOT_OVER)
        events = await self._events(table_id, draft.game.public)
        return record(draft.game, [seat.name for seat in draft.table.seats], events)

    async def check_room(self, user: int, guild_id: int | None = None, channel_id: int | None = None) -> None:
        """Refuse if the person, the server or the channel cannot take another table."""
        if channel_id and (found := await self.store.at_channel(channel_id)) and found[1]:
            try:
                await self.store.load(found[0])
            except Denied:
                await self.store.set_aside(found[0])
            else:
                raise Denied(Why.CHANNEL_BUSY)
        mine, theirs = await self.store.open_counts(user, guild_id)
        if mine >= MAX_TABLES_PER_PERSON:
            raise Denied(Why.TOO_MANY_FOR_PERSON, MAX_TABLES_PER_PERSON)
        if theirs >= MAX_TABLES_PER_SERVER:
            raise Denied(Why.TOO_MANY_FOR_SERVER, MAX_TABLES_PER_SERVER)

    async def create(
        self, home: Home, user: int, name: str, options: Options, computers: Sequence[str] = ()
    ) -> int:
        """Open a lobby with its creator seated, and computers of the given levels."""
        await self.check_room(user, home.guild_id, home.channel_id)
        await self.people.update(user, dms_closed=False)
        now = self.clock.now()
        table_id = self._chance.getrandbits(_ID_BITS)
        table = Table(
            table_id, home.guild_id, home.channel_id, home.name, now, options, parent_id=home.parent_id
        )
        draft = Draft(table, now, self.clock.downtime)
        lobby.join(draft, user, name)
        for level in computers:
            lobby.add_computer(draft, user, level)
        await self._commit(draft, Stored(), by_person=True)
        return table_id

    async def join(self, table_id: int, user: int, name: str, seat: int | None = None) -> None:
        """Sit down in a lobby, or in a vacant seat of a game."""
        await self.people.update(user, dms_closed=False)
        async with self.editing(table_id, user) as draft:
            if draft.table.seat_of(user) is None:
                await self.check_room(user)
            if draft.state is None:
                lobby.join(draft, user, name)
            else:
                absence.substitute(draft, user, name, seat)

    async def begin(self, table_id: int, user: int) -> None:
        await self.change(table_id, user, lobby.start, self._chance)

    async def act(
        self, table_id: int, user: int, *actions: Action, version: int | None = None
    ) -> tuple[Event, ...]:
        """Make a move. When this returns, the move is on disk."""
        return await self.change(table_id, user, moves.act, actions, version)

    async def queue(self, table_id: int, user: int, order: orders.Order, version: int | None = None) -> None:
        async with self.editing(table_id, user) as draft:
            plan = await asyncio.to_thread(advice.plan, draft.game.view(draft.playing_seat(user)))
            moves.queue(draft, user, order, plan, version)

    async def change(
        self,
        table_id: int,
        user: int,
        change: Callable[Concatenate[Draft, int, _P], _T],
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> _T:
        """Make, for `user`, one of the changes in `lobby`, `moves`, `absence` or `upkeep`."""
        async with self.editing(table_id, user) as draft:
            return change(draft, user, *args, **kwargs)

    async def mark_seen(self, sight: Sight) -> None:
        """The person has looked at the game as it is in `sight`."""
        if sight.view is None or sight.table.seats[sight.view.seat].seen >= sight.view.public.turns_played:
            return
        # With no room on the disk, the worst that follows is the same catch-up again.
        with suppress(StoreError):
            async with self.editing(sight.table.id) as draft:
                played = min(sight.view.public.turns_played, draft.game.public.turns_played)
                draft.table.seats[sight.view.seat].seen = played

    async def lose_home(self, table_id: int, channel_id: int) -> None:
        async with self.editing(table_id) as draft:
            upkeep.lose_home(draft, channel_id)

    async def delete(self, table_id: int) -> None:
        """Under the table's lock, or a change in flight would write it back."""
        async with self._locks[table_id]:
            await self.store.delete(table_id)

    @asynccontextmanager
    async def editing(self, table_id: int, user: int | None = None) -> AsyncIterator[Draft]:
        """Hold a table's lock and commit what is done to its draft. An exception discards it all."""
        async with self._locks[table_id]:
            draft, stored = await self.store.load(table_id, user)
            draft.table.revision += 1
            yield draft
            await self._commit(draft, stored, by_person=user is not None)

    async def _commit(self, draft: Draft, stored: Stored, *, by_person: bool) -> None:
        settle(draft, by_person=by_person)
        await self.store.save(draft, stored)
        self.outbox.alert(Lane(draft.table.id, recipient) for recipient, _ in draft.owed)

    async def _attend(self, table_id: int) -> None:
        """Do what is due at a table: one automatic move, or its alarms."""
        try:
            draft, _ = await self.store.load(table_id)
        except Denied:
            await self.store.set_aside(table_id)
            return
        place = automatic_seat(draft)
        if place is None:
            async with self.editing(table_id) as draft:
                alarms.ring(draft)
        elif draft.table.seats[place].attended and not draft.table.seats[place].covered:
            await self._play_queue(draft, place)
        else:
            await self._play_computer(draft, place)

    # Both think without the lock, and then move only if nothing that matters has changed.
    async def _play_queue(self, seen: Draft, place: int) -> None:
        actions, rest = await asyncio.to_thread(orders.play_turn, seen.game, place, seen.queues[place])
        async with self.editing(seen.table.id) as draft:
            if _unchanged(seen, draft, place):
                moves.set_queue(draft, place, rest)
                if actions:
                    moves.play(draft, place, actions, by_computer=False)

    async def _play_computer(self, seen: Draft, place: int) -> None:
        table, view = seen.table, seen.game.view(place)
        seat = table.seats[place]
        history = await self._events(table.id, view.public) if seat.level in READS_HISTORY else []
        action = await self._thinker.choose(
            seat.level,
            view,
            seen_by(history, place),
            table.id + table.version,
            new_tickets=seat.user_id is None,
        )
        async with self.editing(table.id) as draft:
            if _unchanged(seen, draft, place):
                moves.play(draft, place, [action], by_computer=True)

    async def _events(self, table_id: int, public: PublicView) -> list[Event]:
        turns = await self.store.turns(table_id, public.board, -1, public.turns_played + 1)
        return [event for events in turns.values() for event in events]


def _unchanged(seen: Draft, draft: Draft, place: int) -> bool:
    return (
        draft.table.version == seen.table.version
        and automatic_seat(draft) == place
        and draft.queues.get(place) == seen.queues.get(place)
    )
