"""The game manager: the one way in to every table."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random, SystemRandom
from typing import Concatenate, ParamSpec, TypeVar

from bot.tables import orders
from bot.tables.automatic.thinker import Thinker
from bot.tables.automatic.turns import AutomaticTurns
from bot.tables.changes import (
    absence,
    administration,
    lobby,
    moderation,
    moves,
    plans,
    queueing,
    restoring,
    roster,
)
from bot.tables.denials import Denial, Denied
from bot.tables.draft import Alarm, Draft, table_view_of
from bot.tables.limits import MAX_TABLES_PER_PERSON, MAX_TABLES_PER_SERVER, PING_AFTER
from bot.tables.mail import CHANNEL
from bot.tables.model import Fixture, Home, Options, Status, Table
from bot.tables.servers.seating import check_welcome
from bot.tables.storage import room
from bot.tables.storage.backups.restored import RESTORED_JOB, owe_announcements
from bot.tables.storage.database import Database, Step, StoreError
from bot.tables.storage.fingerprints import fingerprint
from bot.tables.storage.outbox import Lane, Outbox
from bot.tables.storage.person_store import PersonStore
from bot.tables.storage.results import totals
from bot.tables.storage.results.records import Records
from bot.tables.storage.server_store import ServerStore
from bot.tables.storage.table_store import TABLE_JOB, Store, Stored
from bot.tables.tasks import Locks, Tasks
from bot.tables.timing import alarms
from bot.tables.timing.clock import Clock
from bot.tables.timing.schedule import automatic_seat, settle
from bot.tables.view import TableView
from engine.actions import Action
from engine.boards.catalog import use_own_boards
from engine.events import Event, seen_by
from engine.gamefile.writer import GameFile, record

_ID_BITS = 48

_P = ParamSpec("_P")
_T = TypeVar("_T")


class Tables:
    def __init__(
        self,
        data_dir: Path,
        now: Callable[[], float] = time.time,
        chance: Random | None = None,
        *,
        watchful: bool = False,
    ) -> None:
        """`chance` deals every game. Anything but the default makes hands guessable.

        With `watchful`, a leap of `now` is downtime. Without, it is a simulation's way of passing time.
        """
        use_own_boards(data_dir)
        self.tasks = Tasks()
        self.database = Database(data_dir)
        self.clock = Clock(self.database, self.tasks, now, watchful=watchful)
        self.store = Store(self.database, self.clock)
        self.outbox = Outbox(self.database, self.clock)
        self.people = PersonStore(self.database)
        self.records = Records(self.database)
        self.servers = ServerStore(self.database)
        self.chance = chance or SystemRandom()
        self._locks = Locks()
        self.thinker = Thinker()
        self._automatic = AutomaticTurns(self.store, self.editing, self.thinker)
        self.clock.jobs[TABLE_JOB] = self._attend
        self.clock.jobs[RESTORED_JOB] = self._announce_restore

    async def open(self) -> None:
        await self.database.open()
        await self.people.load_languages()

    async def start(self) -> None:
        """Run timers and computer players, and send what is owed."""
        await owe_announcements(self.database, self.clock)
        await self.clock.start()
        await self.outbox.resume()

    async def close(self, patience: float = 8) -> None:
        """Finish the work in flight. What is owed after `patience` seconds waits for the next start."""
        await self.clock.stop()
        await self.tasks.drain(patience)
        self.thinker.close()
        await self.database.close()

    async def look(self, table_id: int, user: int | None = None) -> TableView:
        draft, _ = await self.store.load(table_id, user)
        return await _view(draft, user)

    async def latest(self, table_id: int, user: int | None = None) -> TableView:
        """The same as `look`, but a table that has just been changed is not loaded again."""
        people = {} if user is None else {user: await self.people.get(user)}
        draft = self.store.just_saved(table_id)
        if draft is None:
            return await self.look(table_id, user)
        return await _view(replace(draft, now=self.clock.now(), people=people), user)

    async def games_of(self, user: int) -> list[TableView]:
        """The user's tables that are not over, those waiting on them first."""
        table_views = []
        for table_id in await self.store.of_user(user):
            with suppress(Denied):
                table_views.append(await self.look(table_id, user))
        return sorted(
            table_views,
            key=lambda table_view: (not table_view.my_move, table_view.table.status is Status.SHELVED),
        )

    async def turns(
        self, sight: TableView, after: int, until: int | None = None
    ) -> dict[int, tuple[Event, ...]]:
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
            raise Denied(Denial.NOT_OVER)
        events = await self.store.events(table_id, draft.game.public)
        return record(draft.game, [seat.name for seat in draft.table.seats], events)

    async def check_room(self, user: int, guild_id: int | None = None, channel_id: int | None = None) -> None:
        """Refuse if the person, the server or the channel cannot take another table."""
        if channel_id and (found := await self.store.at_channel(channel_id)) and found[1]:
            try:
                await self.store.load(found[0])
            except Denied:
                await self.store.set_aside(found[0])
            else:
                raise Denied(Denial.CHANNEL_BUSY)
        mine, theirs = await self.store.open_counts(user, guild_id)
        if mine >= MAX_TABLES_PER_PERSON:
            raise Denied(Denial.TOO_MANY_FOR_PERSON, MAX_TABLES_PER_PERSON)
        if theirs >= MAX_TABLES_PER_SERVER:
            raise Denied(Denial.TOO_MANY_FOR_SERVER, MAX_TABLES_PER_SERVER)

    async def create(
        self, home: Home, user: int, name: str, options: Options, computers: Sequence[str] = ()
    ) -> int:
        """Open a lobby with its creator seated, and computers of the given levels."""
        await self.check_room(user, home.guild_id, home.channel_id)
        await self.people.update(user, dms_closed=False)
        draft = self.blank(home, options)
        lobby.join(draft, user, name)
        for level in computers:
            lobby.add_computer(draft, user, level)
        rules = await self.servers.rules(home.guild_id)
        draft.table.seating.opener_only = rules.lock_lobbies
        if rules.ping_role:
            draft.set(Alarm.PING, draft.now + PING_AFTER)
        if home.parent_id:
            draft.table.card = 0
        await self.add(draft, user)
        return draft.table.id

    async def open_roster(
        self, draft: Draft, people: Sequence[tuple[int, str]], fixture: Fixture, also: Iterable[Step]
    ) -> None:
        """Deal a `blank` table to these users and names, in turn order, and commit `also` with it."""
        for user, _ in people:
            await self.people.update(user, dms_closed=False)
            draft.people[user] = await self.people.get(user)
        roster.seat(draft, people, fixture, self.chance)
        await self._commit(draft, Stored(), None, also)

    def new_id(self) -> int:
        return self.chance.getrandbits(_ID_BITS)

    def blank(self, home: Home, options: Options) -> Draft:
        """A table with nobody at it, which does not exist until it is given to `add`."""
        self.clock.catch_up()
        now = self.clock.now()
        table_id = self.new_id()
        table = Table(
            table_id, home.guild_id, home.channel_id, home.name, now, options, parent_id=home.parent_id
        )
        return Draft(table, now, self.clock.downtime)

    async def add(self, draft: Draft, user: int) -> None:
        await self._commit(draft, Stored(), user)

    async def join(self, table_id: int, user: int, name: str, seat: int | None = None) -> TableView:
        """Sit down in a lobby, or in a vacant seat of a game."""
        await self.people.update(user, dms_closed=False)
        hashed = await fingerprint(self.database, user)
        async with self.editing(table_id, user) as draft:
            if draft.table.seat_of(user) is None:
                await self.check_room(user)
                check_welcome(draft.table, user, hashed)
            if draft.state is None:
                lobby.join(draft, user, name)
            else:
                absence.substitute(draft, user, name, seat, hashed)
        return await _view(draft, user)

    async def begin(self, table_id: int, user: int) -> None:
        await self.change(table_id, user, lobby.start, self.chance)

    async def act(
        self, table_id: int, user: int, *actions: Action, version: int | None = None
    ) -> tuple[Event, ...]:
        """Make a move. When this returns, the move is on disk."""
        return await self.change(table_id, user, moves.act, actions, version)

    async def queue(
        self, table_id: int, user: int, order: orders.Order, version: int | None = None
    ) -> TableView:
        async with self.editing(table_id, user) as draft:
            await asyncio.to_thread(queueing.queue_by_plan, draft, user, order, version)
        return await _view(draft, user)

    async def change(
        self,
        table_id: int,
        user: int,
        change: Callable[Concatenate[Draft, int, _P], _T],
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> _T:
        """Make, for `user`, one of the changes in `bot.tables.changes`."""
        async with self.editing(table_id, user) as draft:
            return change(draft, user, *args, **kwargs)

    async def change_and_look(
        self,
        table_id: int,
        user: int,
        change: Callable[Concatenate[Draft, int, _P], _T],
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> tuple[_T, TableView]:
        """Make a change, and give its outcome with the table as it was committed."""
        async with self.editing(table_id, user) as draft:
            outcome = change(draft, user, *args, **kwargs)
        return outcome, await _view(draft, user)

    async def mark_seen(self, sight: TableView) -> None:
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
            administration.lose_home(draft, channel_id)

    async def void(self, table_id: int, moderator: int) -> None:
        """Take a finished game out of the records, and tell its table."""
        async with self.editing_together([table_id]) as (drafts, also):
            for draft in drafts.values():
                moderation.announce_void(draft, moderator)
            also.append(partial(totals.void_game, table_id=table_id))

    async def delete(self, table_id: int) -> None:
        """Under the table's lock, or a change in flight would write it back."""
        async with self._locks[table_id]:
            await self.store.delete(table_id)

    @asynccontextmanager
    async def editing(self, table_id: int, user: int | None = None) -> AsyncIterator[Draft]:
        """Hold a table's lock and commit what is done to its draft. An exception discards it all."""
        async with self._locks[table_id]:
            self.clock.catch_up()
            draft, stored = await self.store.load(table_id, user)
            draft.table.revision += 1
            yield draft
            await self._commit(draft, stored, user)

    @asynccontextmanager
    async def editing_together(
        self, table_ids: Iterable[int]
    ) -> AsyncIterator[tuple[dict[int, Draft], list[Step]]]:
        """`editing` for several tables, less any that cannot be read, and a list for more to commit."""
        async with AsyncExitStack() as locks:
            self.clock.catch_up()
            loaded: list[tuple[Draft, Stored]] = []
            # Always in one order, so that two of these cannot wait for each other.
            for table_id in sorted(table_ids):
                await locks.enter_async_context(self._locks[table_id])
                with suppress(Denied):
                    loaded.append(await self.store.load(table_id))
            for draft, _ in loaded:
                draft.table.revision += 1
            also: list[Step] = []
            yield {draft.table.id: draft for draft, _ in loaded}, also
            for draft, stored in loaded:
                settle(draft, by_person=False)
                also += room.checks(draft.table, stored, None)
            await self.store.save_together(loaded, also)
        self.outbox.alert(Lane(draft.table.id, to) for draft, _ in loaded for to, _ in draft.owed)

    async def _commit(
        self, draft: Draft, stored: Stored, user: int | None, also: Iterable[Step] = ()
    ) -> None:
        roster.put_out_no_shows(draft)
        lobby.start_if_full(draft, self.chance)
        await plans.bring_up_to_date(draft)
        settle(draft, by_person=user is not None)
        checks = room.checks(draft.table, stored, user)
        if user in draft.table.people and draft.table.is_open and not stored.members.get(user):
            checks.append(await self.servers.admission(draft.table.guild_id, user))
        await self.store.save(draft, stored, [*checks, *also])
        if draft.table.is_open:
            self.thinker.expect(seat.level for seat in draft.table.seats if not seat.attended)
        self.outbox.alert(Lane(draft.table.id, recipient) for recipient, _ in draft.owed)
        if not draft.table.has_channel and not draft.owed:
            # An open panel still has to hear that the computer has moved.
            self.outbox.alert([Lane(draft.table.id, CHANNEL)])

    async def _announce_restore(self, table_id: int) -> None:
        async with self.editing_together([table_id]) as (drafts, also):
            for draft in drafts.values():
                restoring.announce(draft, self.chance)
            also.append(self.clock.clear(RESTORED_JOB, table_id))

    async def _attend(self, table_id: int) -> None:
        """Do what is due at a table: its alarms, then one automatic move."""
        try:
            draft, _ = await self.store.load(table_id)
        except Denied:
            await self.store.set_aside(table_id)
            return
        if alarms.is_to_be_deleted(draft):
            async with self._locks[table_id]:
                # Its person may have taken it up again since.
                if alarms.is_to_be_deleted((await self.store.load(table_id))[0]):
                    await self.store.delete(table_id)
            return
        seat = automatic_seat(draft)
        # Alarms go first, so that a move which keeps failing silences none.
        if seat is None or alarms.any_due(draft):
            async with self.editing(table_id) as draft:
                alarms.ring(draft)
        else:
            await self._automatic.play(draft, seat)


async def _view(draft: Draft, user: int | None) -> TableView:
    if draft.table.is_over:
        return await asyncio.to_thread(table_view_of, draft, user)
    return table_view_of(draft, user)
