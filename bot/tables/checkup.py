"""Finds out whether games can move: the clock, the database, the outbox and the workers."""

import asyncio
from collections.abc import Sequence

from bot.tables.manager import Tables
from bot.tables.model import MINUTE
from bot.tables.storage.database import StoreError
from bot.workers.pool import Workers

LONGEST_SLEEP = 15
"""The clock of a bot that is being checked wakes this often."""

_CLOCK_PATIENCE = MINUTE
_DATABASE_PATIENCE = 15
_WORK_PATIENCE = 10 * MINUTE


class Checkup:
    """Meant to be asked every so often, as it takes two looks to tell a stuck message from a passing one."""

    def __init__(self, tables: Tables, painters: Sequence[Workers] = ()) -> None:
        self._tables = tables
        self._clock = tables.clock
        self._painters = painters
        self._owed_since: dict[int, float] = {}
        """By outbox row, in uptime."""
        self._began = self._clock.uptime
        self._clock.longest_sleep = LONGEST_SLEEP
        self._clock.wake()

    async def troubles(self) -> list[str]:
        """What keeps games from moving, in words for the host. Empty if nothing does."""
        found = await asyncio.gather(
            self._storage(),
            _silent("drawing", self._painters),
            _silent("thinking", [self._tables.thinker.workers]),
        )
        return [trouble for trouble in (self._timers(), *found) if trouble]

    def _timers(self) -> str | None:
        clock = self._clock
        if not clock.running or clock.uptime - max(clock.looked_at, self._began) > _CLOCK_PATIENCE:
            return "its timers are not running"
        if jobs := clock.stalled_jobs(_WORK_PATIENCE):
            return f"a timer is stuck or keeps failing ({', '.join(jobs)})"
        return None

    async def _storage(self) -> str | None:
        database = self._tables.database
        try:
            async with asyncio.timeout(_DATABASE_PATIENCE):
                await database.commit_lazily(self._clock.alive())
                rows = await database.rows(
                    "SELECT id FROM outbox WHERE due <= ? OR failures > 0", self._clock.now()
                )
        except StoreError as fault:
            return f"it cannot write to the database ({fault})"
        except TimeoutError:
            return "the database does not answer"
        uptime = self._clock.uptime
        self._owed_since = {row: self._owed_since.get(row, uptime) for (row,) in rows}
        if stuck := sum(uptime - since > _WORK_PATIENCE for since in self._owed_since.values()):
            return f"messages have been unsent for over {_WORK_PATIENCE // MINUTE} minutes ({stuck} of them)"
        return None


async def _silent(job: str, pools: Sequence[Workers]) -> str | None:
    if all(await asyncio.gather(*(pool.answering() for pool in pools))):
        return None
    return f"a {job} worker does not answer"
