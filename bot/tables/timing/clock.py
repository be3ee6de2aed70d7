"""The one clock. Timers are rows; it sleeps until the next is due and hands it to its job."""

import asyncio
import json
import logging
import math
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.tables.model import HOUR, MINUTE
from bot.tables.storage.database import Database, Statement, StoreError
from bot.tables.tasks import Tasks

log = logging.getLogger(__name__)

Job = Callable[[int], Awaitable[None]]
"""Called with a timer's subject. It removes or moves the timer in the transaction that holds its effects."""

_HEARTBEAT = HOUR
_AT_ONCE = 64
_SET = "INSERT OR REPLACE INTO timers (job, subject, name, elastic, due) VALUES (?, ?, ?, ?, ?)"


class Timer(NamedTuple):
    due: float
    elastic: bool = True
    """Whether the bot's downtime pushes it back."""


class Clock:
    def __init__(self, database: Database, tasks: Tasks, now: Callable[[], float]) -> None:
        self.now = now
        self.jobs: dict[str, Job] = {}
        self.downtime = 0.0
        """All the time the bot has ever been down. Keeping the sum moves every elastic timer in one write."""
        self._database = database
        self._tasks = tasks
        self._alive_at: float | None = None
        self._running = False
        self._switching = asyncio.Lock()
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at = math.inf
        self._looking = self._look_again = False
        self._busy: set[str] = set()
        self._failures: dict[str, int] = {}

    async def start(self) -> None:
        """Run timers, counting the time since the clock last ran as downtime."""
        async with self._switching:
            if self._running:
                return
            ((stored, downtime),) = await self._database.rows("SELECT alive_at, downtime FROM clock")
            last = max(stored or 0, self._alive_at or 0)
            self.downtime = max(self.downtime, downtime) + (max(0, self.now() - last) if last else 0)
            self._running = True
            await self._beat()
        self.wake()

    async def stop(self) -> None:
        async with self._switching:
            if self._running:
                self._disarm()
                await self._beat()
                self._running = False

    def wake(self, due: float = -math.inf) -> None:
        """Say that a timer was set for `due`."""
        if not self._running:
            return
        if self._looking:
            self._look_again = True
        elif due <= self.now():
            self._looking = True
            self._tasks.spawn(self._look())
        elif due < self._alarm_at:
            self._arm(due)

    def set(self, job: str, subject: int, timer: Timer, name: str = "") -> Statement:
        due = timer.due - self.downtime * timer.elastic
        return _SET, (job, subject, name, timer.elastic, due)

    def clear(self, job: str, subject: int, name: str = "") -> Statement:
        return "DELETE FROM timers WHERE job = ? AND subject = ? AND name = ?", (job, subject, name)

    async def schedule(self, job: str, subject: int, timer: Timer) -> None:
        await self._database.commit([self.set(job, subject, timer)])
        self.wake(timer.due)

    async def is_set(self, job: str, subject: int) -> bool:
        return bool(
            await self._database.rows("SELECT 1 FROM timers WHERE job = ? AND subject = ?", job, subject)
        )

    def alive(self) -> list[Statement]:
        """Record that the bot is up. After a crash, downtime counts from the last such record."""
        if not self._running:
            return []
        self._alive_at = self.now()
        return [("UPDATE clock SET alive_at = ?, downtime = ?", (self._alive_at, self.downtime))]

    async def _beat(self) -> None:
        try:
            await self._database.commit(self.alive())
        except StoreError as fault:
            log.warning("Cannot write to the database: %s", fault)

    async def _look(self) -> None:
        """Start what is due and set the alarm for what is not."""
        next_due = self.now() + MINUTE
        try:
            self._look_again = True
            while self._look_again and self._running:
                self._look_again = False
                if self.now() >= (self._alive_at or 0) + _HEARTBEAT:
                    await self._beat()
                timers = await self._upcoming()
                next_due = (self._alive_at or 0) + _HEARTBEAT if timers else math.inf
                for job, subject, due in timers:
                    if due > self.now() + 0.001:
                        next_due = min(next_due, due)
                    elif self._running and f"{job}{subject}" not in self._busy:
                        self._busy.add(f"{job}{subject}")
                        self._tasks.spawn(self._run(job, subject))
        finally:
            self._looking = False
            self._disarm()
            if self._running and next_due < math.inf:
                self._arm(next_due)

    async def _upcoming(self) -> list[tuple[str, int, float]]:
        busy = json.dumps(list(self._busy))
        timers: list[tuple[str, int, float]] = []
        for elastic in (False, True):
            timers += await self._database.rows(
                "SELECT job, subject, due + ? FROM timers "
                "WHERE elastic = ? AND job || subject NOT IN (SELECT value FROM json_each(?)) "
                "ORDER BY due LIMIT ?",
                self.downtime * elastic,
                elastic,
                busy,
                _AT_ONCE,
            )
        return timers

    async def _run(self, job: str, subject: int) -> None:
        key = f"{job}{subject}"
        try:
            await self.jobs[job](subject)
        except Exception:
            # The row is still there. Hold this one back, so that it neither spins nor stops the others.
            self._failures[key] = failures = self._failures.get(key, 0) + 1
            log.exception("Timer %s for %x failed", job, subject)
            asyncio.get_running_loop().call_later(min(6 * HOUR, 5 * 3**failures), self._release, key)
        else:
            self._failures.pop(key, None)
            self._release(key)

    def _release(self, key: str) -> None:
        self._busy.discard(key)
        self.wake()

    def _arm(self, due: float) -> None:
        self._disarm()
        self._alarm_at = due = min(due, self.now() + _HEARTBEAT)
        self._alarm = asyncio.get_running_loop().call_later(max(0, due - self.now()), self.wake)

    def _disarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm, self._alarm_at = None, math.inf
