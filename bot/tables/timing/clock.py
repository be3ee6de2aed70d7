"""The one clock. Timers are rows; it sleeps until the next is due and hands it to its job."""

import asyncio
import json
import logging
import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import NamedTuple

from bot.tables.model import DAY, HOUR, MINUTE
from bot.tables.storage.database import Database, Statement, StoreError
from bot.tables.tasks import Tasks
from bot.tables.timing.setback import after_setback
from bot.workers.faults import outline

log = logging.getLogger(__name__)

Job = Callable[[int], Awaitable[None]]
"""Called with a timer's subject. It removes or moves the timer in the transaction that holds its effects."""

_HEARTBEAT = HOUR
_SLACK = 10
"""A wall clock that is out by fewer seconds than this is taken at its word."""
_LONGEST_RETRY = 15 * MINUTE
_TIME_TO_CORRECT = HOUR
_AT_ONCE = 64
_SET = "INSERT OR REPLACE INTO timers (job, subject, name, elastic, due) VALUES (?, ?, ?, ?, ?)"


class Timer(NamedTuple):
    due: float
    elastic: bool = True
    """Whether the bot's downtime pushes it back."""


@dataclass
class _Attempt:
    job: str
    began: float
    """In uptime, and from the first try."""
    failures: int = 0


class Clock:
    """Downtime is however far the wall clock has moved, either way, while the bot was not running.

    The clock always has an alarm set. To find the wall clock well past that alarm means that the computer
    slept, the process was frozen, or the time was changed. When is not known, so none of it counts.
    """

    def __init__(
        self, database: Database, tasks: Tasks, now: Callable[[], float], *, watchful: bool = False
    ) -> None:
        """Unless `watchful`, a leap forward between start and stop is time passing, as simulations want."""
        self.now = now
        self.jobs: dict[str, Job] = {}
        self.irreversible: set[str] = set()
        """Jobs that wait a while after a leap of days, in case the new date is wrong."""
        self.downtime = 0.0
        """Keeping the sum moves every elastic timer in one write."""
        self.longest_sleep = math.inf
        """A leap that does not pass the next alarm goes unseen, so a shorter sleep sees smaller ones."""
        self.looked_at = -math.inf
        """The uptime at which the timers were last read."""
        self._database = database
        self._tasks = tasks
        self._watchful = watchful
        self._seen_at: float | None = None
        self._saved_at = -math.inf
        self._set_back = False
        self._doubted_until = -math.inf
        self._running = False
        self._switching = asyncio.Lock()
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at = math.inf
        self._looking = self._look_again = False
        self._busy: set[str] = set()
        self._attempts: dict[str, _Attempt] = {}

    @property
    def running(self) -> bool:
        return self._running

    @property
    def uptime(self) -> float:
        """Now, on a clock that moves only while the bot runs."""
        self.catch_up()
        return (self._seen_at or 0) - self.downtime

    async def start(self) -> None:
        """Run timers, counting the time since the clock last ran as downtime."""
        async with self._switching:
            if self._running:
                return
            if self._seen_at is None:
                ((self._seen_at, self.downtime),) = await self._database.rows(
                    "SELECT alive_at, downtime FROM clock"
                )
            self._skip_to(self.now())
            self._running = True
            await self._beat()
        self.wake()

    async def stop(self) -> None:
        async with self._switching:
            if self._running:
                # A leap is left for the next start to count.
                if not self._has_leapt(now := self.now()):
                    self._seen_at = now
                self._running = False
                self._disarm()
                await self._save([self._record()])

    def catch_up(self) -> None:
        """Notice a leap of the wall clock. Call it before setting a timer from the present time."""
        if not self._running:
            return
        now = self.now()
        if self._watchful and self._has_leapt(now):
            log.info("The clock leapt by %+.0f s, which counts against nobody", now - (self._seen_at or 0))
            self._skip_to(now)
            self._disarm()
            self.wake()
        self._seen_at = now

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

    def set(
        self, job: str, subject: int, timer: Timer, name: str = "", downtime: float | None = None
    ) -> Statement:
        """`downtime` is what it was when `timer` was worked out, if that was not just now."""
        due = timer.due
        if timer.elastic:
            due -= self.downtime if downtime is None else downtime
        return _SET, (job, subject, name, timer.elastic, due)

    def clear(self, job: str, subject: int, name: str = "") -> Statement:
        return "DELETE FROM timers WHERE job = ? AND subject = ? AND name = ?", (job, subject, name)

    async def schedule(self, job: str, subject: int, timer: Timer) -> None:
        self.catch_up()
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
        self.catch_up()
        self._saved_at = self._seen_at or 0
        if self._set_back:
            return [*after_setback(self._saved_at), self._record()]
        return [self._record()]

    def stalled_jobs(self, patience: float) -> list[str]:
        """The jobs with a timer that has been running, or failing, for more than `patience` seconds."""
        since = self.uptime - patience
        attempts = (attempt for key, attempt in self._attempts.items() if key in self._busy)
        return sorted({attempt.job for attempt in attempts if attempt.began < since})

    def _has_leapt(self, now: float) -> bool:
        return not (self._seen_at or now) - _SLACK <= now <= self._alarm_at + _SLACK

    def _skip_to(self, now: float) -> None:
        if self._seen_at is not None:
            self.downtime += now - self._seen_at
            self._set_back |= now < self._seen_at - _SLACK
            if now > self._seen_at + DAY:
                self._doubted_until = now - self.downtime + _TIME_TO_CORRECT
        self._seen_at, self._saved_at = now, -math.inf

    def _record(self) -> Statement:
        return "UPDATE clock SET alive_at = ?, downtime = ?", (self._seen_at, self.downtime)

    async def _beat(self) -> None:
        statements, mending = self.alive(), self._set_back
        if await self._save(statements) and mending:
            self._set_back = False

    async def _save(self, statements: list[Statement]) -> bool:
        try:
            await self._database.commit(statements)
        except StoreError as fault:
            log.warning("Cannot write to the database: %s", fault)
            return False
        return True

    async def _look(self) -> None:
        """Start what is due and set the alarm for what is not."""
        next_due = None
        try:
            self._look_again = True
            while self._look_again and self._running:
                self.catch_up()
                self._look_again, next_due = False, None
                if self._set_back or self.now() >= self._saved_at + _HEARTBEAT:
                    await self._beat()
                downtime = self.downtime
                timers = await self._upcoming()
                self.looked_at = self.uptime
                if self.downtime != downtime:
                    continue  # The clock leapt while they were being read.
                next_due = self._saved_at + _HEARTBEAT
                for job, subject, due in timers:
                    if due > self.now() + 0.001:
                        next_due = min(next_due, due)
                    elif self._running and (key := f"{job}{subject}") not in self._busy:
                        self._busy.add(key)
                        self._tasks.spawn(self._run(job, subject))
        finally:
            if self._running:
                self._arm(self.now() + MINUTE if next_due is None else next_due)
            self._looking = False

    async def _upcoming(self) -> list[tuple[str, int, float]]:
        busy = json.dumps(list(self._busy))
        timers: list[tuple[str, int, float]] = []
        for elastic, delay in ((False, 0), (True, self.downtime)):
            timers += await self._database.rows(
                "SELECT job, subject, due + ? FROM timers "
                "WHERE elastic = ? AND job || subject NOT IN (SELECT value FROM json_each(?)) "
                "ORDER BY due LIMIT ?",
                delay,
                elastic,
                busy,
                _AT_ONCE,
            )
        return timers

    async def _run(self, job: str, subject: int) -> None:
        key = f"{job}{subject}"
        if job in self.irreversible and (doubt := self._doubted_until - self.uptime) > 0.001:
            asyncio.get_running_loop().call_later(doubt, self._release, key)
            return
        attempt = self._attempts.setdefault(key, _Attempt(job, self.uptime))
        try:
            await self.jobs[job](subject)
        except Exception as fault:
            # The row is still there. Hold this one back, so that it neither spins nor stops the others.
            attempt.failures += 1
            if attempt.failures == 1:
                cause = str(fault) if isinstance(fault, StoreError) else outline(fault)
                log.error("Timer %s for %x failed, and will be tried until it works: %s", job, subject, cause)
            pause = min(_LONGEST_RETRY, 5 * 3**attempt.failures)
            asyncio.get_running_loop().call_later(pause, self._release, key)
        else:
            del self._attempts[key]
            self._release(key)

    def _release(self, key: str) -> None:
        self._busy.discard(key)
        self.wake()

    def _arm(self, due: float) -> None:
        # Or a new alarm would hide a leap past the old one.
        self.catch_up()
        self._disarm()
        now = self.now()
        sleep = max(0, min(due - now, _HEARTBEAT, self.longest_sleep))
        self._alarm_at = now + sleep
        self._alarm = asyncio.get_running_loop().call_later(sleep, self.wake)

    def _disarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm, self._alarm_at = None, math.inf
