import asyncio

import pytest

from bot.tables import limits
from bot.tables.changes import administration
from bot.tables.channelless import Channelless
from bot.tables.denials import Denial, Denied
from bot.tables.mail import CHANNEL, News, Topic
from bot.tables.model import DAY, HOUR, Home, Options, Status
from bot.tables.retention import Retention
from engine.actions import KeepTickets
from engine.ai import choose
from tests.support.bare_tables import hosting
from tests.support.waiting import skip_housekeeping

OPTIONS = Options("usa", "base", planner=False)


@pytest.fixture(autouse=True)
def quick_months(monkeypatch):
    skip_housekeeping(monkeypatch)


async def started(host, user=1):
    table = await Channelless(host.tables).deal(user, "Alice", OPTIONS, ["easy"])
    await host.tables.act(table, user, KeepTickets((0, 1)))
    await host.tables.tasks.drain()
    return table


async def rows(host, name):
    return (await host.tables.database.rows(f"SELECT count(*) FROM {name}"))[0][0]


async def test_a_doubled_tap_deals_once(tmp_path):
    async with hosting(tmp_path) as host:
        opener = Channelless(host.tables)
        first, second = await asyncio.gather(*(opener.deal(1, "Alice", OPTIONS, ["easy"]) for _ in range(2)))
        assert first == second
        assert await opener.deal(1, "Alice", OPTIONS, ["normal"]) != first


async def test_the_limit_for_a_person_holds_and_that_for_a_server_does_not_apply(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TABLES_PER_PERSON", 2)
    monkeypatch.setattr(limits, "MAX_TABLES_PER_SERVER", 1)
    async with hosting(tmp_path) as host:
        await host.lobby()
        table = await started(host)
        await started(host, user=2)
        with pytest.raises(Denied) as denied:
            await started(host)
        assert denied.value.why is Denial.TOO_MANY_FOR_PERSON
        with pytest.raises(Denied) as denied:
            await host.tables.change(table, 1, administration.move, Home(1, 9, "#other"))
        assert denied.value.why is Denial.NO_CHANNEL


async def test_a_finished_game_is_on_no_record_and_goes_after_thirty_days(tmp_path):
    async with hosting(tmp_path) as host:
        table = await started(host)
        while (seen := await host.tables.look(table, 1)).table.is_open:
            await host.tables.act(table, 1, choose("easy", seen.view, (), 1))
            await host.tables.tasks.drain()
        assert seen.table.status is Status.FINISHED
        assert {recipient for recipient, _ in await host.mail()} == {1}
        assert [await rows(host, name) for name in ("results", "ratings", "guilds", "channels")] == [0] * 4
        await Retention(host.tables).reconcile([])
        await host.run_for(10 * DAY)
        await host.tables.mark_seen(seen)
        await host.run_for(20 * DAY - HOUR)
        assert await rows(host, "tables") == 1
        await host.run_for(2 * HOUR)
        assert [await rows(host, name) for name in ("tables", "members", "events", "timers")] == [0] * 4


@pytest.mark.parametrize("resumed", [False, True])
async def test_a_shelved_game_goes_after_thirty_days_unless_it_is_resumed(tmp_path, resumed):
    async with hosting(tmp_path) as host:
        table = await started(host)
        await host.run_for(limits.IDLE_WARNING + limits.SHELVE_AFTER_WARNING + HOUR)
        mail = await host.mail()
        assert mail[-1] == (1, News(Topic.SHELVED))
        assert CHANNEL not in dict(mail)
        await host.run_for(29 * DAY)
        assert (await host.tables.look(table)).table.status is Status.SHELVED
        if resumed:
            await host.tables.change(table, 1, administration.resume)
        await host.run_for(DAY)
        assert await rows(host, "tables") == int(resumed)
