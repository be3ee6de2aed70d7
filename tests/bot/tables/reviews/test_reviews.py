"""The line for reviews, and what is kept of them."""

import time
from functools import partial

import pytest

from bot.tables.changes import absence
from bot.tables.denials import Denial, Denied
from bot.tables.limits import REVIEWS_PER_HOUR
from bot.tables.model import HOUR, Status
from bot.tables.retention import Retention
from bot.tables.reviews import manager
from bot.tables.reviews.manager import Reviews, Stage
from bot.tables.storage import database
from bot.workers.faults import WorkerError
from tests.support.bare_tables import hosting
from tests.support.reviewed import reviewed


async def ended(host, rounds=3):
    table, *users = await host.game()
    for user in users * rounds:
        await host.draw(table, user)
    async with host.tables.editing(table) as draft:
        draft.table.status = Status.ENDED
    return table, *users


async def ask(host, reviews, table, user):
    return await reviews.request(await host.tables.look(table, user), user)


async def refusal(*asked):
    with pytest.raises(Denied) as denied:
        await ask(*asked)
    return denied.value.why


def workers_that(monkeypatch, run):
    monkeypatch.setattr(manager.Workers, "run", run)


async def at_once(_workers, call):
    (work,) = call.args
    work.review = reviewed()
    return work


async def test_it_is_made_once_in_a_process_that_then_ends(tmp_path):
    async with hosting(tmp_path) as host:
        table, first, _ = await ended(host)
        reviews = Reviews(host.tables)
        job = await ask(host, reviews, table, first)
        workers = reviews._workers
        assert await ask(host, reviews, table, first) is job
        await host.tables.tasks.drain()
        assert (job.stage, reviews._workers, workers._processes) == (Stage.MADE, None, {})
        assert job.work.review.facts is None
        await host.restart()
        assert await ask(host, Reviews(host.tables), table, first) == job.work.review


async def test_it_is_for_players_of_a_game_that_is_over_and_long_enough(tmp_path):
    async with hosting(tmp_path) as host:
        reviews = Reviews(host.tables)
        table, first, _ = await ended(host, rounds=1)
        assert await refusal(host, reviews, table, first) is Denial.REVIEW_TOO_SHORT
        assert await refusal(host, reviews, table, 99) is Denial.REVIEW_NOT_YOURS
        await host.tables.database.commit([("DELETE FROM events WHERE turn = 1", ())])
        assert await refusal(host, reviews, table, first) is Denial.REVIEW_UNREADABLE
        table, first, _ = await host.game()
        assert await refusal(host, reviews, table, first) is Denial.NOT_OVER


async def test_someone_who_resigned_against_the_computer_has_one(tmp_path, monkeypatch):
    workers_that(monkeypatch, at_once)
    async with hosting(tmp_path) as host:
        table, user = await host.game(people=1, computers=["easy"])
        for _ in range(3):
            await host.draw(table, user)
        await host.tables.change(table, user, absence.resign)
        reviews = Reviews(host.tables)
        await ask(host, reviews, table, user)
        await host.tables.tasks.drain()
        assert await ask(host, reviews, table, user) == reviewed()


async def test_it_goes_with_its_person_or_its_game(tmp_path, monkeypatch):
    workers_that(monkeypatch, at_once)
    async with hosting(tmp_path) as host:
        table, *users = await ended(host)
        reviews, kept = (
            Reviews(host.tables),
            partial(host.tables.database.rows, "SELECT user_id FROM reviews"),
        )
        for user in users:
            await ask(host, reviews, table, user)
        await host.tables.tasks.drain()
        await Retention(host.tables).forget(users[0])
        await reviews.store.keep(table, users[0], reviewed())
        assert await kept() == [(users[1],)]
        await host.tables.delete(table)
        assert await kept() == []


async def test_failures_count_towards_the_hour_s_limit(tmp_path, monkeypatch):
    async def broken(*_):
        raise WorkerError("stopped")

    workers_that(monkeypatch, broken)
    async with hosting(tmp_path) as host:
        table, first, _ = await ended(host)
        reviews = Reviews(host.tables)
        for _ in range(REVIEWS_PER_HOUR):
            job = await ask(host, reviews, table, first)
            await host.tables.tasks.drain()
            assert job.stage is Stage.FAILED
        assert await refusal(host, reviews, table, first) is Denial.REVIEW_LIMIT
        await host.leap(HOUR)
        assert (await ask(host, reviews, table, first)).stage is Stage.UNDER_WAY


async def test_a_hung_worker_fails_its_review_and_closing_interrupts_the_line(tmp_path, monkeypatch):
    run = manager.Workers.run
    workers_that(monkeypatch, lambda workers, _: run(workers, partial(time.sleep, 60)))
    async with hosting(tmp_path) as host:
        table, *users = await ended(host)
        other, *_ = await ended(host)
        reviews = Reviews(host.tables)
        with monkeypatch.context() as hasty:
            hasty.setattr(manager, "_PATIENCE", 0.05)
            job = await ask(host, reviews, table, users[0])
            await host.tables.tasks.drain()
        assert job.stage is Stage.FAILED
        jobs = [await ask(host, reviews, table, user) for user in users]
        assert [job.ahead for job in jobs] == [0, 1]
        assert await refusal(host, reviews, other, users[0]) is Denial.REVIEW_UNDER_WAY
        await reviews.close()
        await host.tables.tasks.drain()
        assert [job.stage for job in jobs] == [Stage.INTERRUPTED] * 2


async def test_a_game_stored_before_reviews_existed_can_be_reviewed(tmp_path, monkeypatch):
    workers_that(monkeypatch, at_once)
    scripts = database.migrations()
    others = [script for script in scripts if "TABLE reviews" not in script]
    monkeypatch.setattr(database, "migrations", lambda: others)
    async with hosting(tmp_path) as host:
        table, first, _ = await ended(host)
    monkeypatch.setattr(database, "migrations", lambda: [*others, *(set(scripts) - set(others))])
    async with hosting(tmp_path) as host:
        reviews = Reviews(host.tables)
        await ask(host, reviews, table, first)
        await host.tables.tasks.drain()
        assert await ask(host, reviews, table, first) == reviewed()
