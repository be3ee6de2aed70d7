"""Timers fire once across restarts, and the time the bot was down counts against nobody."""

from bot.tables.model import DAY, HOUR, MINUTE, Status
from tests.support.waiting import draw, hours_in, long_game, now


def overdue_news(club):
    return [message for message in club.messages() if "past the deadline" in message.text]


async def test_each_timer_fires_once_across_restarts(open_club):
    async with open_club() as club:
        alice, bob, phones = await long_game(club)
        await bob.command("settings", quiet="23-3")
        await draw(alice)
        for hours in (2, 1, 8, 13, 2):
            await club.wait(hours * HOUR)
            await club.restart()
        assert phones.sounded() == [(bob, "dm")] * 2
        assert hours_in(bob.sounds[-2:]) == [3, 11]
        assert len(overdue_news(club)) == 1


async def test_an_outage_moves_the_deadline_and_causes_no_burst(open_club):
    async with open_club() as club:
        alice, bob, phones = await long_game(club)
        await club.wait(2 * HOUR)
        await club.restart(down_for=3 * DAY)
        assert phones.sent() == []
        assert (await club.table_view()).deadlines == {0: now(club) + 22 * HOUR}
        await club.wait(22 * HOUR - MINUTE)
        assert hours_in(alice.sounds[-1:]) == [72 + 8]
        assert phones.sounded() == [(alice, "dm")]
        assert overdue_news(club) == []
        await club.wait(MINUTE)
        assert len(overdue_news(club)) == 1
        await draw(alice)
        assert (await bob.table_view()).table.seats[0].turn_seconds == [DAY]


async def test_an_outage_does_not_put_the_reminder_on_top_of_the_notice(open_club):
    async with open_club() as club:
        alice, bob, phones = await long_game(club)
        await bob.command("settings", quiet="23-8")
        await draw(alice)
        await club.wait(7 * HOUR + 50 * MINUTE)
        await club.restart(down_for=15 * HOUR + 20 * MINUTE)
        await club.wait(9 * HOUR + 30 * MINUTE)
        assert phones.sounded() == [(bob, "dm")]
        assert hours_in(bob.sounds[-1:]) == [24 + 8]


async def test_a_date_of_return_does_not_move_but_a_lobby_is_given_its_time_back(open_club):
    async with open_club() as club:
        alice, _, phones = await long_game(club)
        await alice.command("away", until="2 days")
        club.channel = club.add_channel("next")
        await club.lobby([alice])
        phones.sent()
        await club.restart(down_for=4 * DAY)
        assert phones.sounded() == [(alice, "dm")]
        assert (await club.table_view()).table.status is Status.LOBBY


async def test_a_wall_clock_that_leaps_while_the_bot_runs_makes_nobody_overdue(open_club):
    async with open_club() as club:
        *_, phones = await long_game(club)
        club.env.backend.clock.advance(8 * DAY)
        await club.wait(2 * HOUR)
        assert phones.sent() == []
        assert (await club.table_view()).deadlines[0] >= now(club) + 22 * HOUR
