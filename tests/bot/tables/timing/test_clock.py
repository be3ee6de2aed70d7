"""Time that the bot did not run counts against nobody, however the wall clock moved."""

import asyncio

import pytest

from bot.tables.changes import absence, reminders
from bot.tables.mail import CHANNEL, Notice, Occasion
from bot.tables.model import DAY, HOUR, MINUTE, Status
from bot.tables.retention import Retention
from bot.tables.storage.outbox import Lane
from bot.tables.timing.clock import Timer
from tests.support.bare_tables import hosting

YEAR = 365 * DAY


async def while_running(host, seconds):
    await host.leap(seconds)


async def across_a_reconnection(host, seconds):
    host.now += seconds
    await host.tables.clock.stop()
    await host.tables.clock.start()


async def across_a_restart(host, seconds):
    await host.restart(leap=seconds)


each_way = pytest.mark.parametrize("move_clock", [while_running, across_a_reconnection, across_a_restart])


def calls(mail):
    return [each.call for _, each in mail if isinstance(each, Notice)]


@each_way
@pytest.mark.parametrize("leaps", [[40 * DAY], [-8 * DAY], [YEAR, -YEAR]], ids=["on", "back", "corrected"])
async def test_deadlines_reminders_lobbies_and_shelving_keep_the_time_they_had(tmp_path, move_clock, leaps):
    async with hosting(tmp_path) as host:
        table, first, _ = await host.game()
        lobby = await host.lobby(channel=2)
        await host.run_for(2 * HOUR)
        await host.mail()
        for seconds in leaps:
            await move_clock(host, seconds)
        await host.run_for(6 * HOUR - MINUTE)
        assert await host.mail() == []
        table_view = await host.tables.look(table)
        assert list(table_view.deadlines.values()) == [host.now + 16 * HOUR + MINUTE]
        assert not table_view.idle
        await host.run_for(MINUTE)
        assert [(call.user, call.occasion) for call in calls(await host.mail())] == [
            (first, Occasion.REMINDER)
        ]
        await host.run_for(64 * HOUR - MINUTE)
        assert (await host.tables.look(lobby)).table.status is Status.LOBBY
        await host.run_for(MINUTE)
        assert (await host.tables.look(lobby)).table.status is Status.ENDED


@pytest.mark.parametrize("leap", [8 * DAY, -8 * DAY])
async def test_a_move_made_before_any_alarm_has_rung_gives_the_usual_deadline(tmp_path, leap):
    async with hosting(tmp_path) as host:
        table, first, _ = await host.game()
        host.now += leap
        await host.draw(table, first)
        assert list((await host.tables.look(table)).deadlines.values()) == [host.now + DAY]
        assert (await host.occupant(table, first)).turn_seconds[-1] == 0


async def test_a_short_sleep_is_seen_by_a_clock_that_wakes_often(tmp_path):
    async with hosting(tmp_path, lambda tables: setattr(tables.clock, "longest_sleep", 15)) as host:
        table, *_ = await host.game()
        await host.leap(4 * MINUTE)
        assert list((await host.tables.look(table)).deadlines.values()) == [host.now + DAY]


@each_way
async def test_snoozes_and_nudges_dated_by_a_wrong_clock_run_out(tmp_path, move_clock):
    async with hosting(tmp_path) as host:
        table, first, second = await host.game()
        await move_clock(host, YEAR)
        await host.run_for(HOUR)
        await host.tables.change(table, second, reminders.nudge)
        await host.tables.change(table, first, reminders.snooze, 13 * HOUR)
        await move_clock(host, -YEAR)
        await host.mail()
        await host.run_for(13 * HOUR)
        (reminder,) = calls(await host.mail())
        assert (await host.tables.look(table)).still_wanted(reminder)
        assert await host.tables.change(table, second, reminders.nudge) == [0]


@each_way
@pytest.mark.parametrize(("setback", "days"), [(YEAR, 2), (DAY, 3)])
async def test_a_return_keeps_its_date_or_if_that_is_absurd_its_length(tmp_path, move_clock, setback, days):
    async with hosting(tmp_path) as host:
        table, first, _ = await host.game()
        await host.tables.change(table, first, absence.go_away, host.now + 2 * DAY, autopilot=False)
        await move_clock(host, -setback)
        await host.run_for(days * DAY - MINUTE)
        assert (await host.occupant(table, first)).away_until == host.now + MINUTE
        await host.run_for(MINUTE)
        assert (await host.occupant(table, first)).wait is not None


@each_way
async def test_retries_and_backups_do_not_wait_for_a_date_that_was_wrong(tmp_path, move_clock):
    alerted, backed_up = [], []

    def equip(tables):
        async def back_up(subject):
            backed_up.append(subject)
            await tables.clock.schedule("backup", subject, Timer(tables.clock.now() + DAY, elastic=False))

        tables.clock.jobs["backup"] = back_up
        tables.outbox.listeners.append(alerted.append)

    async with hosting(tmp_path, equip) as host:
        lane = Lane(await host.lobby(), CHANNEL)
        await host.tables.clock.schedule("backup", 0, Timer(host.now + DAY, elastic=False))
        await host.tables.outbox.retry_later((await host.tables.outbox.pending(lane))[0], MINUTE)
        assert (await host.tables.outbox.pending(lane))[0] == []
        alerted.clear()
        await move_clock(host, -YEAR)
        await host.tables.tasks.drain()
        assert (set(alerted), backed_up) == ({lane}, [0])
        assert len((await host.tables.outbox.pending(lane))[0]) == 1


async def test_a_computer_whose_move_was_due_at_a_wrong_date_still_moves(tmp_path):
    async with hosting(tmp_path) as host:
        table, person = await host.game(people=1, computers=["easy"])
        await host.tables.clock.stop()
        await host.draw(table, person)
        assert not (await host.tables.look(table, person)).my_move
        await host.restart(leap=-YEAR)
        assert (await host.tables.look(table, person)).my_move


async def stored_tables(host):
    return len(await host.tables.database.rows("SELECT id FROM tables"))


@each_way
async def test_a_wrong_date_that_is_soon_corrected_deletes_no_server(tmp_path, move_clock):
    async with hosting(tmp_path, Retention) as host:
        await host.lobby()
        await Retention(host.tables).removed_from(1)
        await move_clock(host, YEAR)
        await host.run_for(30 * MINUTE)
        await move_clock(host, -YEAR)
        await host.run_for(2 * HOUR)
        assert await stored_tables(host) == 1


async def test_a_server_that_left_under_a_wrong_date_is_kept_no_longer_for_it(tmp_path):
    async with hosting(tmp_path, Retention) as host:
        await host.lobby()
        await Retention(host.tables).removed_from(1)
        await host.restart(leap=-YEAR)
        await host.restart(leap=30 * DAY - 2 * HOUR)
        await host.run_for(2 * HOUR - MINUTE)
        assert await stored_tables(host) == 1
        await host.run_for(MINUTE)
        assert await stored_tables(host) == 0


async def test_a_job_that_fails_hangs_or_is_unknown_holds_up_no_other(tmp_path, caplog):
    release, done = asyncio.Event(), asyncio.Event()
    async with hosting(tmp_path) as host:
        clock = host.tables.clock

        async def fails(_):
            raise KeyError(secret)

        async def works(subject):
            await host.tables.database.commit([clock.clear("works", subject)])
            done.set()

        secret = "3 red"
        clock.jobs |= {"fails": fails, "hangs": lambda _: release.wait(), "works": works}
        for job in ("fails", "hangs", "unknown", "works"):
            await clock.schedule(job, 1, Timer(host.now))
        async with asyncio.timeout(30):
            await done.wait()
        host.now += MINUTE
        assert clock.stalled_jobs(30) == ["fails", "hangs", "unknown"]
        await clock.stop()
        release.set()
    assert "Timer fails for 1 failed" in caplog.text
    assert secret not in caplog.text
