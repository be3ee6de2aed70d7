"""Deleting what is stored about a person or a server."""

import asyncio
import logging
from collections.abc import Collection, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from functools import partial
from itertools import chain
from typing import Protocol

from bot.tables.changes import absence
from bot.tables.draft import Draft
from bot.tables.limits import KEPT_AFTER_REMOVAL
from bot.tables.manager import Tables
from bot.tables.model import FORGOTTEN_NAME, Holder
from bot.tables.storage.database import Statement, Step, StoreError
from bot.tables.storage.fingerprints import fingerprint
from bot.tables.storage.outbox import MAIL_JOB
from bot.tables.storage.results import totals
from bot.tables.timing.clock import Timer

log = logging.getLogger(__name__)

PURGE_JOB = "purge"
SCRUB_JOB = "scrub"
_SCRUB_AGAIN_AFTER = 5

_DROP_PANEL = "DELETE FROM posts WHERE table_id = ? AND recipient = ?"
_DROP_MAIL = """
    DELETE FROM outbox WHERE recipient = ?1 OR json_extract(CAST(message AS TEXT), '$.call.user') = ?1"""
_DROP_MENTIONS = """
    UPDATE outbox SET message = CAST(json_set(CAST(message AS TEXT), '$.calls', json((
        SELECT json_group_array(json(value)) FROM json_each(CAST(message AS TEXT), '$.calls')
        WHERE json_extract(value, '$.user') != ?))) AS BLOB)
    WHERE json_array_length(CAST(message AS TEXT), '$.calls')"""
_DROP_MODERATOR = """
    UPDATE outbox SET message = CAST(json_remove(CAST(message AS TEXT), '$.ruling.moderator') AS BLOB)
    WHERE json_extract(CAST(message AS TEXT), '$.ruling.moderator') = ?"""
_DROP_SETTINGS_OF_SERVER = """
    DELETE FROM people
    WHERE user_id IN (SELECT user_id FROM members JOIN tables ON id = table_id WHERE guild_id = ?1)
    AND NOT EXISTS (SELECT 1 FROM members JOIN tables ON id = table_id
                    WHERE members.user_id = people.user_id AND guild_id != ?1)"""


class Keeper(Protocol):
    """Something built on the tables that stores people and servers too."""

    def forgetting(self, user: int) -> AbstractAsyncContextManager[list[Step]]:
        """Gives what forgets them, and changes nothing about them until that is committed."""

    async def purge(self, guild_id: int) -> None: ...


class Retention:
    def __init__(self, tables: Tables, keepers: Sequence[Keeper] = ()) -> None:
        self._keepers = keepers
        self._tables = tables
        self._database = tables.database
        self._clock = tables.clock
        self._deleting = asyncio.Lock()
        """Held from a deletion to its scrub, so that no scrub clears the timer of a later deletion."""
        tables.clock.jobs[PURGE_JOB] = self._purge
        tables.clock.jobs[SCRUB_JOB] = self._scrub_again
        tables.clock.irreversible.add(PURGE_JOB)

    async def forget(self, user: int) -> bool:
        """Delete a person's settings, records, name and id, all or nothing. The computer takes their seats.

        A keyed hash of their id stays with each hand that they have seen, until its game is over.

        False if a backup or another reader keeps the deleted bytes on disk for now. They go when it ends.
        """
        store = self._tables.store
        async with self._deleting, AsyncExitStack() as held:
            # These first, so that none of them seats the person at a table meanwhile.
            elsewhere = [await held.enter_async_context(each.forgetting(user)) for each in self._keepers]
            table_ids = {*await store.of_user(user, active=False), *await self._tables.servers.guest_of(user)}
            hashed = await fingerprint(self._database, user)
            async with self._tables.editing_together(table_ids) as (drafts, also):
                for table_id in table_ids:
                    if table_id in drafts:
                        _erase(drafts[table_id], user, hashed)
                        also.append((_DROP_PANEL, (table_id, user)))
                    else:
                        # Their name cannot be taken out of a table that cannot be read.
                        also += store.deletion(table_id)
                also += [
                    *chain.from_iterable(elsewhere),
                    (_DROP_MAIL, (user,)),
                    (_DROP_MENTIONS, (user,)),
                    (_DROP_MODERATOR, (user,)),
                    ("UPDATE bars SET user_id = NULL WHERE user_id = ?", (user,)),
                    ("DELETE FROM timers WHERE job = ? AND name = ?", (MAIL_JOB, str(user))),
                    partial(totals.forget_person, user=user),
                    ("DELETE FROM reviews WHERE user_id = ?", (user,)),
                    ("DELETE FROM people WHERE user_id = ?", (user,)),
                    self._owe_scrub(),
                ]
            self._tables.people.chosen_languages.pop(user, None)
            return await self._scrub_now()

    async def removed_from(self, guild_id: int) -> None:
        if not await self._clock.is_set(PURGE_JOB, guild_id):
            due = self._clock.now() + KEPT_AFTER_REMOVAL
            await self._clock.schedule(PURGE_JOB, guild_id, Timer(due, elastic=False))

    async def added_to(self, guild_id: int) -> None:
        if await self._clock.is_set(PURGE_JOB, guild_id):
            await self._database.commit([self._clock.clear(PURGE_JOB, guild_id)])

    async def reconcile(self, present: Collection[int]) -> None:
        """Catch up with servers that removed the bot, or took it back, while it was down."""
        rows = await self._database.rows(
            "SELECT id, EXISTS (SELECT 1 FROM timers WHERE job = ? AND subject = id) FROM guilds", PURGE_JOB
        )
        for guild_id, leaving in rows:
            if leaving and guild_id in present:
                await self.added_to(guild_id)
            elif not leaving and guild_id not in present:
                await self.removed_from(guild_id)

    async def _purge(self, guild_id: int) -> None:
        for keeper in self._keepers:
            await keeper.purge(guild_id)
        # Someone who played only there may have no way left to ask for their settings to go.
        await self._database.commit([(_DROP_SETTINGS_OF_SERVER, (guild_id,))])
        await self._tables.people.load_languages()
        for (table_id,) in await self._database.rows("SELECT id FROM tables WHERE guild_id = ?", guild_id):
            await self._tables.delete(table_id)
        async with self._deleting:
            await self._database.commit(
                [
                    partial(totals.forget_server, guild_id=guild_id),
                    ("DELETE FROM guilds WHERE id = ?", (guild_id,)),
                    self._clock.clear(PURGE_JOB, guild_id),
                    self._owe_scrub(),
                ]
            )
            await self._scrub_now()

    def _owe_scrub(self) -> Statement:
        """Committed with a deletion, so that not even a crash leaves its bytes in the log."""
        return self._clock.set(SCRUB_JOB, 0, Timer(self._clock.now() + _SCRUB_AGAIN_AFTER, elastic=False))

    async def _scrub_now(self) -> bool:
        """The deletion stands whatever happens here, so a failure is left to the timer."""
        try:
            return await self._scrub()
        except StoreError as fault:
            log.warning("Deleted data is still in the database's log, and will be cleared later: %s", fault)
            return False
        finally:
            self._clock.wake()

    async def _scrub_again(self, _subject: int) -> None:
        async with self._deleting:
            await self._scrub()

    async def _scrub(self) -> bool:
        done = await self._database.scrub()
        await self._database.commit([self._clock.clear(SCRUB_JOB, 0) if done else self._owe_scrub()])
        return done


def _erase(draft: Draft, user: int, hashed: str) -> None:
    table = draft.table
    if not table.is_over and table.seat_of(user) is not None:
        absence.leave(draft, user)
    table.seating.invited = [each for each in table.seating.invited if each != user]
    if user in table.seating.shut_out:
        table.seating.shut_out_hashes.append(hashed)
    table.seating.shut_out = [each for each in table.seating.shut_out if each != user]
    for occupant in table.seats:
        # A seat bears the name of whoever sat in it last.
        if occupant.user_id == user or (
            occupant.holder is Holder.DEPARTED and occupant.holders[-1:] == [user]
        ):
            occupant.user_id, occupant.name, occupant.turn_seconds = None, FORGOTTEN_NAME, []
        if occupant.forfeit and occupant.forfeit.user_id == user:
            occupant.forfeit.user_id, occupant.forfeit.name = None, FORGOTTEN_NAME
        if user in occupant.holders and not table.is_over and hashed not in occupant.fingerprints:
            occupant.fingerprints.append(hashed)
        occupant.holders = [holder for holder in occupant.holders if holder != user]
