"""One notice sounds for each turn, the way its player chose, and never in their quiet hours."""

import pytest

from bot.tables.model import DAY, HOUR, MINUTE
from tests.support.habits import take_turn
from tests.support.positions import Seat
from tests.support.waiting import Phones, at, draw, hours_in, long_game, now, skip_housekeeping


async def test_opening_tickets_count_as_a_turn(open_club):
    async with open_club() as club:
        phones = Phones(club)
        first, second = await club.game(2, pace="async")
        assert sorted(phones.sounded(), key=lambda s: s[0] is second) == [(first, "dm"), (second, "dm")]
        await take_turn(first)
        assert phones.sounded() == []
        await club.wait(8 * HOUR)
        assert phones.sounded() == [(second, "dm")]
        assert "Reminder: your tickets are waiting" in second.dms[-1].text
        await take_turn(second)
        assert phones.sounded() == [(first, "dm")]


async def test_the_chosen_notice_sounds_and_the_other_arrives_silently(open_club):
    async with open_club() as club:
        alice, bob, phones = await long_game(club)
        await bob.command("settings", notify="mention")
        await draw(alice)
        assert phones.sounded() == [(bob, "mention")]
        assert bob.dms[-1].text.startswith("### Your turn")
        await draw(bob)
        assert phones.sounded() == [(alice, "dm")]
        assert f"<@{alice.id}>" in club.board.text


async def test_a_mention_sounds_when_dms_are_refused_or_off(open_club):
    async with open_club() as club:
        alice, bob, phones = await long_game(club)
        bob.close_dms()
        await alice.command("settings", dms="off")
        dms = len(alice.dms)
        await draw(alice, bob, alice)
        assert phones.sounded() == [(bob, "mention"), (alice, "mention"), (bob, "mention")]
        assert len(alice.dms) == dms
        assert "Discord refused my last DM" in (await bob.command("settings")).text


async def test_a_notice_in_quiet_hours_sounds_when_they_end(open_club):
    async with open_club() as club:
        alice, bob, carol, phones = await long_game(club, players=3)
        await bob.command("settings", zone="Berlin", quiet="23-8")
        await carol.command("settings", zone="London", quiet="23-9", notify="mention")
        await draw(alice)
        assert bob.dms[-1].text.startswith("### Your turn")
        await club.wait(7 * HOUR - MINUTE)
        assert phones.sounded() == []
        await club.wait(MINUTE)
        assert phones.sounded() == [(bob, "dm")]
        await draw(bob)
        await club.wait(2 * HOUR)
        assert phones.sounded() == [(carol, "mention")]
        assert carol.sounds[-1].at == at("2026-01-01T09:00Z")


async def test_a_turn_played_or_snoozed_at_night_is_not_announced_in_the_morning(open_club):
    async with open_club() as club:
        alice, bob, carol, phones = await long_game(club, players=3)
        for player in (bob, carol):
            await player.command("settings", quiet="23-8")
        await draw(alice, bob)
        await carol.tap(await carol.command("table menu"), "Snooze")
        await club.wait(12 * HOUR)
        assert phones.sounded() == []


async def test_quiet_hours_end_by_the_wall_clock_when_daylight_saving_starts(open_club):
    async with open_club() as club:
        await club.restart(down_for=at("2026-03-07T23:30-05:00") - now(club))
        alice, bob, _ = await long_game(club)
        await bob.command("settings", zone="nyc", quiet="11pm to 8am")
        heard = len(bob.sounds)
        await draw(alice)
        await club.wait(17 * HOUR)
        expected = [at("2026-03-08T08:00-04:00"), at("2026-03-08T16:00-04:00")]
        assert [each.at for each in bob.sounds[heard:]] == expected


async def test_reminders_come_after_eight_waking_hours_and_then_daily(open_club, monkeypatch):
    skip_housekeeping(monkeypatch)
    async with open_club() as club:
        alice, bob, phones = await long_game(club)
        await bob.command("settings", quiet="4-10")
        await draw(alice)
        await club.wait(3 * DAY)
        assert phones.sounded() == [(bob, "dm")] * 4
        assert hours_in(bob.sounds[-4:]) == [0, 14, 38, 62]


async def test_snooze_holds_reminders_and_nudges_but_not_the_deadline(open_club, monkeypatch):
    skip_housekeeping(monkeypatch)
    async with open_club() as club:
        alice, bob, phones = await long_game(club)
        await club.wait(8 * HOUR)
        snoozed = await alice.tap(alice.dms[-1], "Snooze")
        assert f"until <t:{int(now(club) + DAY)}:f>" in snoozed.text
        await alice.tap(snoozed, "3 days")
        phones.sent()
        await club.wait(3 * DAY - MINUTE)
        assert "a little longer" in (await bob.command("table nudge")).text
        assert "past the deadline" in club.messages()[-1].text
        assert phones.sounded() == []
        await club.wait(MINUTE)
        assert phones.sounded() == [(alice, "dm")]


async def test_a_nudge_has_a_cooldown_and_stands_in_for_the_reminder(open_club):
    async with open_club() as club:
        alice, bob, carol, phones = await long_game(club, players=3)
        assert f"<t:{int(now(club) + HOUR)}:R>" in (await bob.tap(club.board, "Nudge")).text
        assert "isn't waiting for anyone else" in (await alice.tap(club.board, "Nudge")).text
        await club.wait(7 * HOUR + 50 * MINUTE)
        assert f"You nudged **{alice.name}**" in (await bob.tap(club.board, "Nudge")).text
        assert "a little longer" in (await carol.tap(club.board, "Nudge")).text
        await club.wait(7 * HOUR)
        assert phones.sounded() == [(alice, "dm")]
        assert "A nudge from the table" in alice.dms[-1].text


async def test_nobody_is_nudged_asleep_or_the_moment_they_wake(open_club):
    async with open_club() as club:
        alice, bob, phones = await long_game(club)
        await bob.command("settings", quiet="23-8")
        await draw(alice)
        await club.wait(2 * HOUR)
        assert "quiet hours" in (await alice.command("table nudge")).text
        await club.wait(6 * HOUR + MINUTE)
        assert "a little longer" in (await alice.command("table nudge")).text
        assert phones.sounded() == [(bob, "dm")]


async def test_everyone_hears_of_the_last_round_once(open_club):
    async with open_club() as club:
        alice, bob, carol, dave, phones = await long_game(club, Seat("red"), players=4)
        await carol.command("settings", notify="mention")
        await dave.command("settings", quiet="23-8")
        await club.rig(turns_left=4)
        assert set(sounded := phones.sounded()) == {(alice, "dm"), (bob, "dm"), (carol, "mention")}
        assert len(sounded) == 3
        assert "Last round!" in alice.dms[-1].text
        assert "last round has started" in bob.dms[-1].text
        await draw(alice, bob, carol)
        phones.sent()
        await club.wait(9 * HOUR)
        assert phones.sounded() == [(dave, "dm")]
        assert "your turn, and your last" in dave.dms[-1].text


async def test_everyone_hears_of_the_result_once(open_club):
    async with open_club() as club:
        alice, bob, carol, phones = await long_game(club, players=3, turns_left=1)
        await bob.command("settings", notify="mention")
        await carol.command("settings", quiet="23-8")
        await draw(alice)
        assert sorted(phones.sounded(), key=lambda s: s[1]) == [(alice, "dm"), (bob, "mention")]
        await club.wait(DAY)
        assert phones.sounded() == [(carol, "dm")]
        assert "🏆" in carol.dms[-1].text


@pytest.mark.parametrize(("people", "days"), [(2, [0, 1, 2, 3, 10, 17]), (1, [0, 7, 14])])
async def test_unanswered_reminders_thin_out(open_club, monkeypatch, people, days):
    skip_housekeeping(monkeypatch)
    async with open_club() as club:
        first, *_ = await club.game(people, pace="async", computers=1)
        await club.wait(20 * DAY)
        assert hours_in(first.sounds) == [0, *(8 + 24 * day for day in days)]
