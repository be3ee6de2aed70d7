"""Reads and writes tables: one query to load a draft, one transaction to save it."""

import asyncio
import json
import logging
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import msgspec

from bot.tables.denials import Denial, Denied
from bot.tables.draft import Draft
from bot.tables.model import Fixture, Options, Status, Table
from bot.tables.orders import Queue
from bot.tables.person import Person
from bot.tables.storage.database import Conflict, Database, Statement, Step
from bot.tables.storage.outbox import MAIL_JOB, owe
from bot.tables.storage.results import records
from bot.tables.timing.clock import Clock, Timer
from engine.ai.advice import SavedPlan
from engine.boards.board import Board
from engine.events import Event
from engine.snapshot import dump_events, dump_state, load_events, load_state
from engine.state import State
from engine.views import PublicView

log = logging.getLogger(__name__)

TABLE_JOB = "table"
TOURNAMENT_JOB = "tournament"
OPEN_COUNTS = """
    SELECT (SELECT count(*) FROM members JOIN tables ON id = table_id
            WHERE user_id = ? AND active = 1 AND is_open),
        (SELECT count(*) FROM tables WHERE guild_id = ? AND is_open = 1)"""

_MOST_KEPT = 128

_LOAD = """
    SELECT document, snapshot, undo,
        (SELECT json_group_array(json_array(name, elastic, due)) FROM timers WHERE job = ? AND subject = ?2),
        (SELECT json_group_object(CAST(user_id AS TEXT), json(settings)) FROM people
         WHERE user_id IN (SELECT user_id FROM members WHERE table_id = ?2 UNION SELECT ?3))
    FROM tables WHERE id = ?2"""
_SAVE = """
    INSERT INTO tables (id, guild_id, channel_id, is_open, placed_at, document, snapshot, undo)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
        channel_id = excluded.channel_id, is_open = excluded.is_open, document = excluded.document,
        placed_at = excluded.placed_at, snapshot = excluded.snapshot, undo = excluded.undo"""
_LAST_PLAYED_AT = """
    SELECT id FROM tables WHERE channel_id = ? AND is_open = 0 AND snapshot IS NOT NULL
        AND json_extract(CAST(document AS TEXT), '$.table.status') IN ('finished', 'ended')
    ORDER BY placed_at DESC LIMIT 1"""
_LAST_PLAYED_BY = """
    SELECT id FROM members JOIN tables ON id = table_id
    WHERE user_id = ? AND active = 0 AND snapshot IS NOT NULL
        AND json_extract(CAST(document AS TEXT), '$.table.status') IN ('finished', 'ended')
    ORDER BY members.placed_at DESC LIMIT 1"""
_ADD_MEMBER = "INSERT INTO members (table_id, user_id, active, placed_at) VALUES (?, ?, ?, ?)"
_ADD_GUEST = "INSERT INTO guests (table_id, user_id) VALUES (?, ?)"
_ADD_EVENTS = "INSERT INTO events (table_id, turn, revision, events) VALUES (?, ?, ?, ?)"
# A depot placed earlier in the same turn stays on the board, and so in the history.
_DROP_LAST_MOVE = """
    DELETE FROM events WHERE table_id = ?1 AND turn = ?2
        AND revision = (SELECT max(revision) FROM events WHERE table_id = ?1 AND turn = ?2)"""


class _Document(msgspec.Struct):
    table: Table
    queues: dict[int, Queue] = {}
    plans: dict[int, SavedPlan] = {}
    warehouses: dict[int, int] = {}


class Stored(NamedTuple):
    """What the database held when a draft was loaded, so that saving writes only the difference."""

    status: Status | None = None
    members: Mapping[int, bool] = {}
    timers: Mapping[str, Timer] = {}
    placed_at: float | None = None
    guests: frozenset[int] = frozenset()


class Store:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._just_saved: dict[int, Draft] = {}

    def just_saved(self, table_id: int) -> Draft | None:
        """The table as it is stored, if it is among the last saved. It is shared, so never changed."""
        draft = self._just_saved.get(table_id)
        return draft if draft and draft.downtime == self._clock.downtime else None

    async def load(self, table_id: int, user: int | None = None) -> tuple[Draft, Stored]:
        """A table, with the settings of its people and of `user`."""
        rows = await self._database.rows(_LOAD, TABLE_JOB, table_id, user)
        if not rows:
            raise Denied(Denial.NO_SUCH_TABLE)
        document, snapshot, undo, timers, people = rows[0]
        downtime = self._clock.downtime
        try:
            saved = msgspec.json.decode(document, type=_Document)
            state: State | None = None if snapshot is None else load_state(snapshot)
            draft = Draft(
                saved.table, self._clock.now(), downtime, state, undo, saved.queues, plans=saved.plans
            )
            draft.warehouses = saved.warehouses
            draft.people = msgspec.json.decode(people, type=dict[int, Person])
        except (msgspec.MsgspecError, ValueError, TypeError) as fault:
            log.warning("Table %x cannot be read (%s)", table_id, type(fault).__name__)
            raise Denied(Denial.UNREADABLE) from None
        for name, elastic, due in json.loads(timers):
            draft.timers[name] = Timer(due + downtime if elastic else due, bool(elastic))
        return draft, Stored(
            draft.table.status,
            _members(draft.table),
            dict(draft.timers),
            draft.table.placed_at,
            draft.table.seating.guests,
        )

    async def save(self, draft: Draft, stored: Stored, also: Iterable[Step] = ()) -> None:
        """Commit the snapshot, the events, the timers and the messages now owed, all or nothing."""
        await self.save_together([(draft, stored)], also)

    async def save_together(self, drafts: Sequence[tuple[Draft, Stored]], also: Iterable[Step] = ()) -> None:
        """Several tables in one transaction, which ends with `also`."""
        steps: list[Step] = []
        for draft, stored in drafts:
            steps += await self._writes(draft, stored)
            self._just_saved.pop(draft.table.id, None)
        try:
            await self._database.commit([*steps, *also, *self._clock.alive()])
        except Conflict as conflict:
            if "tables.channel_id" in str(conflict):
                raise Denied(Denial.CHANNEL_BUSY) from None
            raise
        for draft, stored in drafts:
            self._just_saved[draft.table.id] = draft
            if len(self._just_saved) > _MOST_KEPT:
                del self._just_saved[next(iter(self._just_saved))]
            if changed := _changed_timers(draft, stored):
                self._clock.wake(min(timer.due for timer in changed.values()))
            if _fixture_ended(draft.table, stored):
                self._clock.wake()

    async def _writes(self, draft: Draft, stored: Stored) -> list[Step]:
        table, clock = draft.table, self._clock
        document = msgspec.json.encode(_Document(table, draft.queues, draft.plans, draft.warehouses))
        snapshot = draft.state and dump_state(draft.state)
        # A channel holds one open table, so each table with none is filed under a key of its own.
        channel_key = table.channel_id if table.has_channel else -table.id
        keys = (table.id, table.guild_id, channel_key, table.is_open, table.placed_at)
        statements: list[Step] = [(_SAVE, (*keys, document, snapshot, draft.undo))]
        if (members := _members(table)) != stored.members or table.placed_at != stored.placed_at:
            statements.append(("DELETE FROM members WHERE table_id = ?", (table.id,)))
            statements += [(_ADD_MEMBER, (table.id, *member, table.placed_at)) for member in members.items()]
        if table.seating.guests != stored.guests:
            statements.append(("DELETE FROM guests WHERE table_id = ?", (table.id,)))
            statements += [(_ADD_GUEST, (table.id, user)) for user in table.seating.guests]
        if draft.undone_turn is not None:
            statements.append((_DROP_LAST_MOVE, (table.id, draft.undone_turn)))
        for turn, events in draft.events:
            row = (table.id, turn, table.revision, dump_events(events))
            statements.append((_ADD_EVENTS, row))
        changed = _changed_timers(draft, stored)
        statements += [clock.clear(TABLE_JOB, table.id, n) for n in stored.timers if n not in draft.timers]
        statements += [
            clock.set(TABLE_JOB, table.id, timer, name, draft.downtime) for name, timer in changed.items()
        ]
        statements += [owe(table.id, recipient, mail, draft.now) for recipient, mail in draft.owed]
        if table.status is not stored.status:
            statements += await _on_new_status(draft, stored.status)
        if fixture := _fixture_ended(table, stored):
            report = Timer(draft.now, elastic=False)
            statements.append(clock.set(TOURNAMENT_JOB, fixture.tournament_id, report, f"{table.id:x}"))
        return statements

    async def turns(self, table_id: int, board: Board, after: int, until: int) -> dict[int, list[Event]]:
        """The events of each turn numbered above `after`, up to `until`, secrets included."""
        rows = await self._database.rows(
            "SELECT turn, events FROM events WHERE table_id = ? AND turn > ? AND turn <= ? "
            "ORDER BY turn, revision",
            table_id,
            after,
            until,
        )
        return {
            turn: [event for _, data in run for event in load_events(board, data)]
            for turn, run in groupby(rows, key=lambda row: row[0])
        }

    async def events(self, table_id: int, public: PublicView) -> list[Event]:
        """Everything that has happened, secrets included."""
        turns = await self.turns(table_id, public.board, -1, public.turns_played + 1)
        return [event for events in turns.values() for event in events]

    async def at_channel(self, channel_id: int) -> tuple[int, bool] | None:
        """The channel's open table, else its latest, and whether it is open."""
        rows = await self._database.rows(
            "SELECT id, is_open FROM tables WHERE channel_id = ? "
            "ORDER BY is_open DESC, placed_at DESC LIMIT 1",
            channel_id,
        )
        return (rows[0][0], bool(rows[0][1])) if rows else None

    async def last_played_at(self, channel_id: int) -> int | None:
        """The channel's latest game that was dealt and is over."""
        rows = await self._database.rows(_LAST_PLAYED_AT, channel_id)
        return rows[0][0] if rows else None

    async def last_played_by(self, user: int) -> int | None:
        """The same, of the games that the user has sat in."""
        rows = await self._database.rows(_LAST_PLAYED_BY, user)
        return rows[0][0] if rows else None

    async def of_user(self, user: int, *, active: bool = True) -> list[int]:
        """The tables, not yet over, where the user sits; with `active` off, all they ever sat at."""
        rows = await self._database.rows(
            "SELECT table_id FROM members WHERE user_id = ? AND active >= ? ORDER BY placed_at", user, active
        )
        return [table_id for (table_id,) in rows]

    async def last_of_user(self, user: int) -> int | None:
        latest = []
        for active in (False, True):
            latest += await self._database.rows(
                "SELECT placed_at, table_id FROM members WHERE user_id = ? AND active = ? "
                "ORDER BY placed_at DESC LIMIT 1",
                user,
                active,
            )
        return int(max(latest)[1]) if latest else None

    async def open_counts(self, user: int, guild_id: int | None) -> tuple[int, int]:
        """How many open tables the user sits at, and how many the server has."""
        ((mine, theirs),) = await self._database.rows(OPEN_COUNTS, user, guild_id)
        return mine, theirs

    async def last_options(self, channel_id: int) -> Options | None:
        rows = await self._database.rows("SELECT options FROM channels WHERE id = ?", channel_id)
        return msgspec.json.decode(rows[0][0], type=Options) if rows else None

    async def delete(self, table_id: int) -> None:
        await self._database.commit(self.deletion(table_id))

    def deletion(self, table_id: int) -> list[Statement]:
        """What deletes a table, for a caller who holds its lock and will commit it."""
        self._just_saved.pop(table_id, None)
        return [
            ("DELETE FROM timers WHERE job IN (?, ?) AND subject = ?", (TABLE_JOB, MAIL_JOB, table_id)),
            ("DELETE FROM tables WHERE id = ?", (table_id,)),
        ]

    async def set_aside(self, table_id: int) -> None:
        """Free the channel and the timers of a table that cannot be read, keeping its data for repair."""
        self._just_saved.pop(table_id, None)
        await self._database.commit(
            [
                ("UPDATE tables SET is_open = 0 WHERE id = ?", (table_id,)),
                ("DELETE FROM timers WHERE job = ? AND subject = ?", (TABLE_JOB, table_id)),
            ]
        )


def _changed_timers(draft: Draft, stored: Stored) -> dict[str, Timer]:
    return {name: timer for name, timer in draft.timers.items() if stored.timers.get(name) != timer}


def _fixture_ended(table: Table, stored: Stored) -> Fixture | None:
    """A table tells its tournament that it is over with a timer, set in the transaction that ends it."""
    return table.fixture if table.is_over and table.status is not stored.status else None


def _members(table: Table) -> dict[int, bool]:
    former = {user: False for occupant in table.seats for user in occupant.holders}
    return former | dict.fromkeys(table.people, not table.is_over)


async def _on_new_status(draft: Draft, before: Status | None) -> list[Step]:
    table = draft.table
    if not table.has_channel:
        # It belongs to no server, and is on no record.
        return []
    if before is None:
        return [("INSERT OR IGNORE INTO guilds (id) VALUES (?)", (table.guild_id,))]
    if before is Status.LOBBY and table.status is Status.PLAYING:
        row = (table.parent_id or table.channel_id, table.guild_id, msgspec.json.encode(table.options))
        return [("INSERT OR REPLACE INTO channels (id, guild_id, options) VALUES (?, ?, ?)", row)]
    if table.status is Status.FINISHED:
        return await asyncio.to_thread(records.recorded, draft)
    return []
