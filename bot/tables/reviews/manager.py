"""Makes reviews one at a time, in a process of the lowest priority that lives only while there is a line."""

import asyncio
import logging
from collections import deque
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial

from bot.tables.denials import Denial, Denied
from bot.tables.limits import REVIEWS_PER_HOUR
from bot.tables.manager import Tables
from bot.tables.model import HOUR
from bot.tables.reviews.store import ReviewStore
from bot.tables.storage.database import StoreError
from bot.tables.view import TableView
from bot.workers.faults import WorkerError, outline
from bot.workers.pool import Workers
from engine.ai.review import making
from engine.ai.review.course import Course
from engine.ai.review.model import Obstacle, Review, Unreviewable

log = logging.getLogger(__name__)

LONGEST_LINE = 20
EFFORT = 1.0
_NICENESS = 19
_PATIENCE = 120
"""Seconds for a stage that needs about one, since it gets only what live play leaves."""
_LONGEST_WAIT = 300
_DENIALS = {
    Obstacle.NO_EVENTS: Denial.REVIEW_UNREADABLE,
    Obstacle.BROKEN_EVENTS: Denial.REVIEW_UNREADABLE,
    Obstacle.TOO_SHORT: Denial.REVIEW_TOO_SHORT,
    Obstacle.LARGE_BOARD: Denial.REVIEW_LARGE_BOARD,
}


class Stage(Enum):
    UNDER_WAY = auto()
    MADE = auto()
    FAILED = auto()
    INTERRUPTED = auto()


@dataclass(eq=False)
class Job:
    table_id: int
    user: int
    work: making.Work
    ahead: int
    """Reviews before it in the line."""
    stage: Stage = Stage.UNDER_WAY
    watcher: asyncio.Event = field(default_factory=asyncio.Event)
    """Set on each change. Whoever shows the job's progress puts their own here."""


class Reviews:
    def __init__(self, tables: Tables) -> None:
        self.store = ReviewStore(tables.database)
        self._tables = tables
        self._line: deque[Job] = deque()
        self._asked: deque[tuple[float, int]] = deque()
        """When and for whom each review of the last hour was begun."""
        self._workers: Workers | None = None
        self._closed = False

    async def course(self, table_view: TableView, user: int) -> Course:
        """Every position of the game, for one of its players once it is over."""
        return (await self._checked(table_view, user))[1]

    async def request(self, table_view: TableView, user: int) -> Review | Job:
        """The person's review if it has been made, or else the job that will make it."""
        table_id = table_view.table.id
        if job := self._job_of(user, table_id):
            return job
        if kept := await self.store.get(table_id, user):
            return kept
        work, _ = await self._checked(table_view, user)
        return self._job_of(user, table_id) or self._admit(Job(table_id, user, work, len(self._line)))

    async def close(self) -> None:
        """What is under way is dropped, and its people are told to ask again."""
        self._closed = True
        while self._line:
            self._end(self._line[0], Stage.INTERRUPTED)
        await self._dismiss_worker()

    async def _checked(self, table_view: TableView, user: int) -> tuple[making.Work, Course]:
        table = table_view.table
        if table.guided:
            raise Denied(Denial.REVIEW_GUIDED)
        if not table.is_over:
            raise Denied(Denial.NOT_OVER)
        if table_view.public is None:
            raise Denied(Denial.REVIEW_TOO_SHORT, making.FEWEST_ROUNDS)
        # Whoever resigns against computers gives the seat up, and still has a game to learn from.
        held = (seat for seat, each in enumerate(table.seats) if user == each.user_id or user in each.holders)
        if (seat := next(held, None)) is None:
            raise Denied(Denial.REVIEW_NOT_YOURS)
        game = await self._tables.game_file(table.id)
        try:
            course = await asyncio.to_thread(making.reviewable, game)
        except Unreviewable as fault:
            raise Denied(_DENIALS[fault.why], making.FEWEST_ROUNDS) from None
        return making.Work(game, seat, EFFORT), course

    def _job_of(self, user: int, table_id: int) -> Job | None:
        return next((job for job in self._line if (job.user, job.table_id) == (user, table_id)), None)

    def _admit(self, job: Job) -> Job:
        now = self._tables.clock.now()
        while self._asked and self._asked[0][0] <= now - HOUR:
            self._asked.popleft()
        own = [at for at, user in self._asked if user == job.user]
        if any(other.user == job.user for other in self._line):
            raise Denied(Denial.REVIEW_UNDER_WAY)
        if len(own) >= REVIEWS_PER_HOUR:
            raise Denied(Denial.REVIEW_LIMIT, own[0] + HOUR)
        if len(self._line) >= LONGEST_LINE:
            raise Denied(Denial.REVIEWS_BUSY)
        if self._closed:
            job.stage = Stage.INTERRUPTED
            return job
        self._asked.append((now, job.user))
        self._line.append(job)
        if self._workers is None:
            self._workers = Workers(1, _NICENESS, patience=_PATIENCE, longest_wait=_LONGEST_WAIT)
            self._tables.tasks.spawn(self._serve(self._workers))
        return job

    async def _serve(self, workers: Workers) -> None:
        try:
            while self._line:
                job = self._line[0]
                self._end(job, await self._make(job, workers))
        finally:
            await self._dismiss_worker()

    async def _dismiss_worker(self) -> None:
        workers, self._workers = self._workers, None
        if workers:
            await asyncio.to_thread(workers.close)

    async def _make(self, job: Job, workers: Workers) -> Stage:
        try:
            while job.work.review is None:
                job.work = await workers.run(partial(making.advance, job.work))
                if self._closed:
                    return Stage.INTERRUPTED
                job.watcher.set()
            await self.store.keep(job.table_id, job.user, job.work.review)
        except (WorkerError, StoreError) as fault:
            if not self._closed:
                log.warning("A review could not be made: %s", outline(fault))
            return Stage.FAILED
        return Stage.MADE

    def _end(self, job: Job, stage: Stage) -> None:
        if job not in self._line:
            return
        self._line.remove(job)
        job.stage = stage
        job.watcher.set()
        for ahead, waiting in enumerate(self._line):
            waiting.ahead = ahead
            waiting.watcher.set()
