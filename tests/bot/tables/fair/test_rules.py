"""Each rule of fair play on its own: places, warnings, agreement, the allowance and covered turns."""

import pytest
from msgspec.structs import replace

from bot.tables.changes import absence, administration, agreement, moderation, reminders
from bot.tables.denials import Denial, Denied
from bot.tables.fair.placings import placings
from bot.tables.model import DAY, HOUR, MINUTE, Pace, Remedy, Status
from bot.tables.retention import Retention
from bot.tables.storage.fingerprints import fingerprint
from bot.tables.timing.waits import end_wait
from engine.game import new_game
from tests.support.bare_tables import hosting


@pytest.fixture
async def host(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.tables.timing.clock._HEARTBEAT", 1000 * DAY)
    async with hosting(tmp_path) as running:
        yield running


async def game(host, people=2, *, locked=False, turns_left=None, **terms):
    table, *users = await host.game(people)
    async with host.tables.editing(table) as draft:
        draft.table.options, draft.table.locked = replace(draft.table.options, **terms), locked
        draft.state = replace(draft.game, public=replace(draft.game.public, turns_left=turns_left))
        end_wait(draft, 0)
    return table, *users


async def refusal(change):
    with pytest.raises(Denied) as denied:
        await change
    return denied.value.why


async def agree(host, table, user):
    (proposal,) = (await host.tables.look(table)).table.proposals
    return await host.tables.change(table, user, agreement.answer, proposal.id, agree=True)


async def status(host, table):
    return (await host.tables.look(table)).table.status


async def test_those_who_go_place_in_the_order_that_they_went(host):
    table, *users = await game(host, 3)
    seats = [(await host.tables.look(table, user)).seat for user in users]
    await host.tables.change(table, users[0], absence.resign)
    assert await refusal(host.tables.join(table, 9, "Late")) is Denial.NO_VACANCY
    await host.tables.change(table, users[1], absence.forfeit)
    ended = await host.tables.look(table)
    assert [placings(ended.table, ended.result)[seat] for seat in seats] == [(3, True), (2, True), (1, False)]
    assert [each.user for each in await host.tables.records.leaderboard(1)] == users[::-1]
    (loser,), (winner,) = [(await host.tables.records.stats(users[n], 1)).boards for n in (0, 2)]
    assert (loser.games, loser.abandoned, loser.best, winner.wins, winner.mean) == (1, 1, None, 1, None)


@pytest.mark.parametrize(
    ("own", "missed", "lost"), [(1, 1, False), (0, 2, False), (11, 3, True), (12, 3, False)]
)
async def test_missed_turns_forfeit_only_when_over_a_fifth_and_at_least_three(host, own, missed, lost):
    table, _, second = await game(host)
    async with host.tables.editing(table) as draft:
        first = draft.table.seats[0]
        first.own_turns, first.computer_turns, first.missed_turns = own, missed, missed
    await host.tables.change(table, second, absence.resign)
    ended = await host.tables.look(table)
    assert placings(ended.table, ended.result)[0].forfeited == lost


async def test_a_casual_game_is_a_statistic_and_moves_no_rating(host):
    table, first, second = await game(host, rated=False)
    await host.tables.change(table, first, absence.resign)
    assert await host.tables.records.leaderboard(1) == []
    assert (await host.tables.records.stats(second, 1)).boards[0].wins == 1


async def test_a_majority_cannot_end_a_rated_game_and_old_votes_lapse(host):
    table, *users = await game(host, 3)
    for user in users[:2]:
        await host.tables.change(table, user, administration.vote_to_end)
    for turn in range(7):
        await host.draw(table, (await host.tables.look(table)).table.people[turn % 3])
    for user in (users[2], users[0]):
        await host.tables.change(table, user, administration.vote_to_end)
    assert await status(host, table) is Status.PLAYING
    await host.tables.change(table, users[1], administration.vote_to_end)
    assert await status(host, table) is Status.ENDED
    assert await host.tables.records.leaderboard(1) == []


async def test_a_shorter_deadline_needs_everyone_and_starts_with_the_next_turn(host):
    table, first, second, third = await game(host, 3)
    await host.tables.change(table, second, administration.set_deadline, 5 * MINUTE)
    assert not await agree(host, table, third)
    assert await agree(host, table, first)
    assert list((await host.tables.look(table)).deadlines.values()) == [host.now + DAY]
    await host.draw(table, first)
    assert list((await host.tables.look(table)).deadlines.values()) == [host.now + 5 * MINUTE]


async def test_anyone_can_give_a_table_with_no_limit_a_day_but_not_less(host):
    table, _, second = await game(host, pace=Pace.LIVE, deadline=None, cover=True)
    await host.tables.change(table, second, administration.set_deadline, HOUR)
    assert (await host.tables.look(table)).deadlines == {}
    await host.tables.change(table, second, administration.set_pace, Pace.ASYNC)
    table_view = await host.tables.look(table)
    assert (table_view.deadlines, table_view.table.covers_turns) == ({0: host.now + DAY}, False)


async def test_an_overdue_player_must_move_first(host):
    table, first, second = await game(host, rated=False)
    await host.run_for(DAY)
    await host.tables.change(table, second, absence.remedy, 0, Remedy.SUBSTITUTE)
    for change in (
        host.tables.change(table, first, administration.pause),
        host.tables.change(table, first, administration.set_deadline, None),
        host.tables.change(table, first, absence.go_away, host.now + DAY, autopilot=False),
        host.tables.change(table, first, absence.come_back),
    ):
        assert await refusal(change) is Denial.MOVE_FIRST


async def test_a_seat_opens_after_twelve_waking_hours_and_not_while_a_moderator_holds_the_game(host):
    table, first, second = await game(host)
    await host.tables.people.update(first, quiet=(22 * 60, 8 * 60))
    await host.run_for(DAY)
    await host.tables.change(table, second, absence.remedy, 0, Remedy.SUBSTITUTE)
    await host.run_for(22 * HOUR - 1)
    assert await refusal(host.tables.join(table, 9, "Friend")) is Denial.NO_VACANCY
    await host.tables.change(table, 8, moderation.pause)
    await host.run_for(HOUR)
    assert await refusal(host.tables.join(table, 9, "Friend")) is Denial.NO_VACANCY
    await host.tables.change(table, 8, moderation.resume)
    await host.run_for(DAY)
    assert (await host.tables.join(table, 9, "Friend")).table.seats[0].forfeit.user_id == first


async def test_a_game_raced_through_while_a_rival_sleeps_costs_them_no_place(host):
    table, first, second = await game(host)
    await host.run_for(DAY)
    await host.tables.change(table, second, absence.remedy, 0, Remedy.AUTOPILOT)
    await host.tables.tasks.drain()
    await host.draw(table, second)
    assert (await host.occupant(table, first)).missed_turns == 0
    await host.run_for(12 * HOUR)
    await host.draw(table, second)
    assert (await host.occupant(table, first)).missed_turns == 1


async def test_autopilot_that_everyone_agrees_to_costs_no_place(host):
    table, first, second = await game(host, turns_left=4)
    await host.tables.change(table, first, absence.go_away, None, autopilot=True)
    await host.tables.tasks.drain()
    assert await agree(host, table, second)
    await host.draw(table, second)
    await host.draw(table, second)
    ended = await host.tables.look(table)
    assert ended.table.seats[0].computer_turns == 2
    assert not any(each.forfeited for each in placings(ended.table, ended.result))


async def test_away_and_pause_share_an_allowance_and_hold_the_deadline(host):
    table, first, second = await game(host)
    await host.run_for(20 * HOUR)
    await host.tables.change(table, first, absence.go_away, host.now + 14 * DAY, autopilot=False)
    await host.run_for(10 * DAY)
    await host.tables.change(table, first, absence.come_back)
    too_long = host.tables.change(table, first, absence.go_away, host.now + 5 * DAY, autopilot=False)
    assert await refusal(too_long) is Denial.TIME_OFF_TOO_SHORT
    await host.tables.change(table, first, administration.pause)
    await host.run_for(4 * DAY)
    assert (await host.tables.look(table)).deadlines == {0: host.now + 4 * HOUR}
    await host.tables.change(table, first, administration.pause)
    assert not (await host.tables.look(table)).table.paused
    assert await agree(host, table, second)
    await host.run_for(20 * DAY)
    assert (await host.tables.look(table)).table.paused


@pytest.mark.parametrize(("snoozed", "sounds"), [(False, 3), (True, 1)])
async def test_pausing_and_resuming_cannot_keep_a_phone_sounding(host, snoozed, sounds):
    table, first, second = await game(host)
    if snoozed:
        await host.tables.change(table, first, reminders.snooze, DAY)
    for _ in range(6):
        await host.tables.change(table, second, administration.pause)
        await host.tables.change(table, second, administration.resume)
    assert await refusal(host.tables.change(table, second, administration.pause)) is Denial.TOO_MANY_CHANGES
    assert sum(bool(getattr(mail, "call", None)) for _, mail in await host.mail()) == sounds


async def test_a_turn_takes_three_nudges(host):
    table, _, second = await game(host, pace=Pace.LIVE, deadline=None)
    for _ in range(3):
        await host.run_for(5 * MINUTE)
        await host.tables.change(table, second, reminders.nudge)
    await host.run_for(5 * MINUTE)
    assert await refusal(host.tables.change(table, second, reminders.nudge)) is Denial.NUDGED_ENOUGH


async def test_the_bank_is_spent_once(host):
    table, first, second = await game(host, pace=Pace.LIVE, deadline=None, clock=30)
    await host.run_for(70)
    await host.draw(table, first)
    await host.draw(table, second)
    assert (await host.tables.look(table)).deadlines == {0: host.now + 30 + 20}


@pytest.mark.parametrize("terms", [{"cover": True}, {"pace": Pace.LIVE, "clock": 30}])
async def test_a_covered_table_ends_with_everyone_absent(host, terms):
    table, *_ = await game(host, locked=True, turns_left=12, **terms)
    await host.run_for(6 * DAY)
    ended = await host.tables.look(table)
    assert ended.table.status is Status.FINISHED
    assert all(each.forfeited for each in placings(ended.table, ended.result))


async def test_a_lone_player_has_no_clock_no_allowance_and_no_forfeit(host):
    table, me = await host.game(1, computers=["easy"])
    async with host.tables.editing(table) as draft:
        draft.table.options = replace(draft.table.options, clock=30)
    await host.tables.change(table, me, administration.set_pace, Pace.LIVE)
    for _ in range(10):
        await host.tables.change(table, me, absence.go_away, host.now + 28 * DAY, autopilot=False)
        await host.tables.change(table, me, absence.come_back)
    assert (await host.tables.look(table)).deadlines == {}
    await host.tables.change(table, me, absence.resign)
    assert await status(host, table) is Status.ENDED
    assert await host.tables.records.stats(me, 1) is None


async def test_the_hash_of_someone_forgotten_goes_when_the_game_ends(host):
    table, first, second = await game(host)
    hashed = await fingerprint(host.tables.database, first)
    await Retention(host.tables).forget(first)
    assert (await host.tables.look(table)).table.seats[0].fingerprints == [hashed]
    await host.tables.change(table, second, administration.vote_to_end)
    assert (await host.tables.look(table)).table.seats[0].fingerprints == []
    assert [(each.user, each.wins) for each in await host.tables.records.leaderboard(1)] == [(second, 1)]


@pytest.mark.parametrize("left_first", [False, True])
async def test_a_moderator_cannot_end_their_way_out_of_a_loss(host, left_first):
    table, moderator, rival = await game(host)
    if left_first:
        await host.tables.change(table, moderator, absence.leave)
    await host.tables.change(table, moderator, moderation.end)
    assert [(each.user, each.wins) for each in await host.tables.records.leaderboard(1)] == [
        (rival, 1),
        (moderator, 0),
    ]
    assert await refusal(host.tables.change(table, moderator, moderation.end)) is Denial.OVER


async def test_a_moderator_ends_their_own_casual_game_for_nothing(host):
    table, moderator, _ = await game(host, rated=False)
    await host.tables.change(table, moderator, moderation.end)
    assert await status(host, table) is Status.ENDED


@pytest.mark.parametrize("rated", [True, False])
async def test_whoever_let_a_rated_game_be_shelved_cannot_end_it_alone(host, rated):
    table, staller, rival = await game(host, deadline=None, rated=rated)
    await host.run_for(34 * DAY)
    await host.tables.change(table, staller, administration.vote_to_end)
    if rated:
        assert await status(host, table) is Status.SHELVED
        await host.tables.change(table, staller, administration.vote_to_end, agree=False)
        await host.tables.change(table, rival, administration.vote_to_end)
    assert await status(host, table) is Status.ENDED


async def test_joint_winners_are_rated_above_third_place(host):
    table, *users = await game(host, 4)
    async with host.tables.editing(table) as draft:
        # Before any ticket is kept, everyone is level.
        draft.state = new_game(draft.table.options.setup, 4, 1)[0]
    for user in users[:2]:
        await host.tables.change(table, user, absence.resign)
    for user in users[2:]:
        await host.tables.change(table, user, administration.vote_to_end)
    first, level, third, last = await host.tables.records.leaderboard(1)
    assert (first.wins, level.wins, third.user, last.user) == (1, 1, users[1], users[0])
    assert first.rating == pytest.approx(level.rating)
