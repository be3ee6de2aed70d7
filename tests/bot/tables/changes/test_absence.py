"""Going away, playing anyway, coming back, and what a pause forbids."""

import pytest

from bot.tables.changes import absence, administration, moves
from bot.tables.denials import Denial, Denied
from bot.tables.mail import CHANNEL, News, Notice, Occasion, PanelUpdate, Topic
from bot.tables.model import HOUR
from bot.tables.orders import TakeColors
from engine import legal
from engine.actions import Claim
from tests.support.bare_tables import hosting


async def go_away(host, table, user, *, autopilot):
    return await host.tables.change(table, user, absence.go_away, host.now + HOUR, autopilot=autopilot)


def reports(mail):
    return [
        (recipient, each.call)
        for recipient, each in mail
        if isinstance(each, Notice) and each.call.occasion is Occasion.AUTOPILOT_ENDED
    ]


async def test_someone_who_is_away_and_plays_anyway_is_back_and_is_called_again(tmp_path):
    async with hosting(tmp_path) as host:
        table, first, second = await host.game()
        await go_away(host, table, first, autopilot=False)
        await host.draw(table, first)
        assert (await host.occupant(table, first)).away_until is None
        assert (CHANNEL, News(Topic.BACK, 0)) in await host.mail()
        await host.draw(table, second)
        called = [
            each.call.user for _, each in await host.mail() if isinstance(each, PanelUpdate) and each.call
        ]
        assert called == [first]


@pytest.mark.parametrize("dms", [True, False])
async def test_autopilot_that_ends_on_its_date_owes_the_report_that_coming_back_gives(tmp_path, dms):
    async with hosting(tmp_path) as host:
        table, first, second = await host.game()
        await host.tables.people.update(second, dms=dms)
        await host.draw(table, first)
        await go_away(host, table, second, autopilot=True)
        await host.run_for(HOUR)
        ((recipient, call),) = reports(await host.mail())
        assert (recipient, call.user) == (second if dms else CHANNEL, second)
        assert (await host.occupant(table, second)).unreported == (1, 2)
        assert (await host.tables.look(table)).still_wanted(call)
        assert await host.tables.change(table, second, absence.come_back) == 1
        assert not (await host.tables.look(table)).still_wanted(call)
        with pytest.raises(Denied, match="ALREADY_SEATED"):
            await host.tables.change(table, second, absence.come_back)


async def test_autopilot_that_played_nothing_reports_nothing(tmp_path):
    async with hosting(tmp_path) as host:
        table, _, second = await host.game()
        await go_away(host, table, second, autopilot=True)
        await host.run_for(HOUR)
        assert (await host.occupant(table, second)).attended
        assert reports(await host.mail()) == []


@pytest.mark.parametrize("autopilot", [True, False])
async def test_going_away_says_whether_it_dropped_a_queue(tmp_path, autopilot):
    async with hosting(tmp_path) as host:
        table, _, second = await host.game()
        await host.tables.queue(table, second, TakeColors((), 2))
        departure = await go_away(host, table, second, autopilot=autopilot)
        assert departure == absence.Departure(queue_dropped=autopilot, game_goes_on=True)
        assert bool((await host.tables.look(table, second)).queue.orders) is not autopilot


async def test_autopilot_alone_against_computers_says_that_the_game_stands_still(tmp_path):
    async with hosting(tmp_path) as host:
        table, person = await host.game(people=1, computers=["easy"])
        version = (await host.tables.look(table)).table.version
        departure = await go_away(host, table, person, autopilot=True)
        await host.tables.tasks.drain()
        assert departure == absence.Departure(queue_dropped=False, game_goes_on=False)
        assert (await host.tables.look(table)).table.version == version


async def test_nothing_changes_the_position_while_the_game_is_paused(tmp_path):
    async with hosting(tmp_path) as host:
        table, first, second = await host.game()
        tables = host.tables
        view = (await tables.look(table, first)).view
        await tables.act(table, first, next(a for a in legal.legal_actions(view) if isinstance(a, Claim)))
        await tables.change(table, second, administration.pause)
        version = (await tables.look(table)).table.version
        for attempt in (tables.change(table, first, moves.undo, None), host.draw(table, second)):
            with pytest.raises(Denied) as refusal:
                await attempt
            assert refusal.value.why is Denial.PAUSED
        await tables.queue(table, second, TakeColors((), 1))
        await tables.tasks.drain()
        await go_away(host, table, second, autopilot=True)
        await tables.tasks.drain()
        assert (await tables.look(table)).table.version == version
        await tables.change(table, second, absence.come_back)
        await tables.change(table, second, administration.resume)
        await tables.change(table, first, moves.undo, None)
        assert (await tables.look(table, first)).my_move
