"""Tournaments from sign-up to a winner, and every way that a round might fail to end."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from bot.tables import limits
from bot.tables.changes import absence, administration, moderation
from bot.tables.denials import Denial, Denied
from bot.tables.manager import Tables
from bot.tables.model import DAY, HOUR, Pace, Remedy, Status
from bot.tables.storage.backups.backup import DATABASE_FILE, RESTORED_NOTE
from bot.tables.storage.database import StoreError
from bot.tournaments import aside, changes
from bot.tournaments.declines import Decline, Declined
from bot.tournaments.manager import Tournaments
from bot.tournaments.model import Format, Presence, Stage, Subject
from bot.tournaments.standings import standings, winners
from bot.tournaments.terms import Choices, terms_of
from tests.support.tournaments import as_reckoned, end_with, made_up, reckon, take_turns

MODERATOR = 99
RELEASED = Path(__file__).parents[2] / "compatibility" / "0.1.0" / DATABASE_FILE


async def refusal(step):
    with pytest.raises((Declined, Denied)) as raised:
        await step
    return raised.value.why


async def first_game(cup):
    return next(iter((await cup.games()).items()))


async def test_a_league_of_seven_with_a_no_show_a_dropout_a_correction_and_restarts(cup):
    chance, played, no_show, dropout = Random(3), [], 7, 6
    cup.tables_allowed = 4
    league = await cup.open(7, format=Format.LEAGUE)
    assert (len(await cup.games()), len(league.unfinished)) == (4, 10)
    cup.tables_allowed = None
    await cup.host.restart(leap=HOUR)
    assert await cup.tables.database.rows("SELECT count(*) FROM tables") == [(10,)]

    async def finish(games):
        for table_id, users in games.items():
            scores = dict(zip(users, chance.sample(range(40, 140), 2), strict=True))
            await end_with(cup.tables, table_id, scores)
            played.append(sorted(scores.items(), key=lambda each: -each[1]))

    def conceded(games, user):
        return [[(sum(users) - user, 0), (user, 0, "forfeit")] for users in games.values() if user in users]

    played += conceded(await cup.games(), dropout)
    await cup.change(changes.withdraw, dropout)
    while games := {
        table_id: users for table_id, users in (await cup.games()).items() if no_show not in users
    }:
        await finish(games)
    waiting = await cup.games()
    for _ in range(3):
        for table_id in waiting:
            await take_turns(cup.tables, table_id, [no_show])
        await cup.host.run_for(DAY)
    for table_id, users in waiting.items():
        # By now each has tickets, which count against them.
        totals = [each.total for each in (await cup.tables.look(table_id)).result.players]
        scores, stayed = dict(zip(users, totals, strict=True)), sum(users) - no_show
        played.append([(stayed, scores[stayed]), (no_show, scores[no_show], "forfeit")])
    await cup.host.restart(leap=DAY)
    while games := await cup.games():
        await finish(games)

    game = next(each for each in played if {user for user, *_ in each} == {1, 2})
    game.reverse()
    league = await cup.now()
    (match,) = (each for each in changes.results_of(league, 1) if each in changes.results_of(league, 2))
    league = await cup.change(changes.correct, 1, match.number, game[0][0], 1)

    met = [{user for user, *_ in each} for each in played]
    walkovers = [user for user in range(1, 6) for gone in (no_show, dropout) if {user, gone} not in met]
    assert walkovers
    assert league.stage is Stage.FINISHED
    assert as_reckoned(league) == reckon(played, walkovers)
    assert {e.user_id: e.presence for e in league.entrants if e.user_id > 5} == {6: "withdrawn", 7: "absent"}
    assert cup.told == [Subject.ROUND, Subject.ABSENT, Subject.WINNER, Subject.CORRECTED]
    assert await cup.tables.database.rows("SELECT job FROM timers") == []


async def test_a_table_is_dealt_in_the_paired_order_and_leaves_the_channels_own_choices_alone(cup):
    await cup.open(5, table_size=5)
    table_id, users = await first_game(cup)
    table = (await cup.tables.look(table_id)).table
    assert (table.people, table.status, table.locked, table.listed) == (users, Status.PLAYING, True, False)
    assert await cup.tables.store.last_options(1) is None


async def test_a_result_survives_a_crash_between_the_tables_end_and_the_tournaments_hearing(cup):
    await cup.open(4, table_size=2)
    table_id, (first, second) = await first_game(cup)
    await cup.tables.clock.stop()
    await end_with(cup.tables, table_id, {first: 1, second: 2})
    assert len(await cup.games()) == 2
    await cup.host.restart()
    assert await cup.result(table_id) == {first: 2, second: 1}


async def test_a_table_and_the_record_of_it_are_one_transaction(cup, monkeypatch):
    cup.tables_allowed = 0
    await cup.open(4)
    writes = cup.tournaments.store.writes
    monkeypatch.setattr(cup.tournaments.store, "writes", lambda t: [*writes(t), ("no such statement", ())])
    with pytest.raises(StoreError):
        await cup.tournaments.seat(cup.id, 1, 1, None)
    assert await cup.tables.database.rows("SELECT id FROM tables") == []
    assert (await cup.now()).matches[0].is_waiting


async def test_nobody_can_pause_wait_vote_change_the_terms_or_bring_in_a_substitute(cup):
    await cup.open(4)
    table_id, (user, leaver, *_) = await first_game(cup)
    await cup.tables.change(table_id, leaver, absence.leave)
    for change in (
        administration.pause,
        moderation.pause,
        lambda draft, user: moderation.replace(draft, MODERATOR, user),
        administration.vote_to_end,
        lambda draft, user: absence.go_away(draft, user, draft.now + DAY, autopilot=False),
        lambda draft, user: absence.remedy(draft, user, 2, Remedy.SUBSTITUTE),
    ):
        assert await refusal(cup.tables.change(table_id, user, change)) is Denial.IN_EVENT
    for change, value in ((administration.set_deadline, None), (administration.set_pace, Pace.LIVE)):
        assert await refusal(cup.tables.change(table_id, user, change, value)) is Denial.OPTIONS_LOCKED
    assert await refusal(cup.tables.join(table_id, 50, "Stranger")) is Denial.NO_VACANCY


@pytest.mark.parametrize("pace", Pace)
async def test_an_event_that_nobody_comes_to_ends_by_itself_with_no_winner(cup, pace):
    turn = (await cup.open(6, table_size=3, pace=pace)).terms.options.turn_limit
    await cup.host.run_for(9 * turn + HOUR / 4)
    tournament = await cup.now()
    assert (tournament.stage, tournament.round, winners(tournament)) == (Stage.FINISHED, 1, [])
    assert {each.presence for each in tournament.entrants} == {Presence.ABSENT}


async def test_a_table_where_everyone_chose_autopilot_plays_itself_out_and_earns_nothing(cup):
    await cup.open(4, table_size=2)
    table_id, users = await first_game(cup)
    for user in users:
        async with cup.tables.editing(table_id, user) as draft:
            draft.table.seats[draft.seat_of(user)].level = "random"
            absence.go_away(draft, user, None, autopilot=True)
    assert await cup.result(table_id) == dict.fromkeys(users)


async def test_leaving_a_table_of_two_concedes_it_and_keeps_ones_place_in_the_event(cup):
    await cup.open(4, table_size=2)
    table_id, (stays, leaves) = await first_game(cup)
    await cup.tables.change(table_id, leaves, absence.leave)
    assert await cup.result(table_id) == {stays: 1, leaves: None}
    assert len((await cup.now()).playing) == 4


async def test_a_moderators_end_and_a_deleted_or_unreadable_table_each_leave_a_result(cup):
    await cup.open(6, table_size=2, days=30, turn=3 * DAY)
    games = await cup.games()
    ended, deleted, damaged = games
    await cup.tables.change(ended, MODERATOR, moderation.end)
    await cup.tables.delete(deleted)
    await cup.tables.database.commit([("UPDATE tables SET document = 'x' WHERE id = ?", (damaged,))])
    await cup.host.run_for(2 * DAY)
    for table_id, users in games.items():
        assert await cup.result(table_id) == dict.fromkeys(users, 1)
    assert (await cup.now()).round == 2


async def test_when_time_is_up_whoever_stalled_forfeits_and_downtime_is_not_counted(cup):
    await cup.open(4, table_size=2, days=2, turn=3 * DAY, rounds=1)
    (stalled, (quick, slow)), (even, users) = (await cup.games()).items()
    await cup.tables.lose_home(even, 1002)
    await take_turns(cup.tables, stalled, [slow])
    await cup.host.restart(leap=5 * DAY)
    await cup.host.run_for(2 * DAY - 1)
    assert len(await cup.games()) == 2
    await cup.host.run_for(1)
    assert await cup.result(stalled) == {quick: 1, slow: None}
    assert await cup.result(even) == dict.fromkeys(users, 1)
    assert {each.user for each in await cup.tables.records.leaderboard(1)} == {quick, slow, *users}
    assert (await cup.now()).stage is Stage.FINISHED


async def test_a_slow_game_is_never_shelved(cup, monkeypatch):
    monkeypatch.setattr("bot.tables.timing.schedule.IDLE_WARNING", HOUR)
    monkeypatch.setattr("bot.tables.timing.alarms.SHELVE_AFTER_WARNING", HOUR)
    await cup.open(4)
    table_id, _ = await first_game(cup)
    await take_turns(cup.tables, table_id, [1])
    await cup.host.run_for(3 * HOUR)
    assert (await cup.tables.look(table_id)).table.status is Status.PLAYING


async def test_someone_barred_is_left_out_of_the_next_pairing(cup):
    await cup.open(5, start=False, table_size=4)
    await cup.tables.servers.bar(1, 5)
    assert len((await cup.tournaments.start(cup.id)).entrants) == 4
    await cup.tables.servers.bar(1, 4)
    assert len((await cup.finish_games()).matches[-1].entrants) == 3


@pytest.mark.parametrize("then", ["stays", "withdraws", "is forgotten"])
async def test_a_leader_barred_during_a_leagues_last_game_does_not_win(cup, then):
    await cup.open(4, format=Format.LEAGUE)
    games = await cup.games()
    for table_id, users in games.items():
        if 4 in users:
            await end_with(cup.tables, table_id, {4: 9})
    await cup.now()
    await cup.tables.servers.bar(1, 4)
    if then == "withdraws":
        await cup.change(changes.withdraw, 4)
    elif then == "is forgotten":
        await cup.retention.forget(4)
    league = await cup.finish_games()
    assert (league.stage, winners(league)) == (Stage.FINISHED, [league.entrant_of(3)])
    assert standings(league)[-1].points == 36


async def test_a_large_round_is_paired_in_another_process_and_refused_as_a_small_one_is(cup, monkeypatch):
    monkeypatch.setattr(aside, "LARGE", 4)
    monkeypatch.setattr("bot.tournaments.pairing.swiss.next_round", lambda _: pytest.fail("paired here"))
    await cup.open(4)
    assert [(match.round, len(match.seated)) for match in (await cup.finish_games()).matches] == [
        (1, 4),
        (2, 4),
    ]
    assert await refusal(cup.tournaments.start_round(cup.id, 3)) is Decline.ROUND_NOT_OVER


async def test_sign_up_keeps_to_the_servers_tables_for_each_person(cup):
    terms = (await cup.open(4)).terms
    other = await cup.tournaments.create(1, 2, "Other", terms)
    await cup.tables.servers.set_rules(1, tables_each=1)
    assert await refusal(cup.tournaments.sign_up(other.id, 1, "Busy")) is Denial.TOO_MANY_HERE
    assert (await cup.tournaments.sign_up(other.id, 5, "Free")).users == [5]


async def test_forgetting_an_organiser_takes_their_id_out_of_what_is_yet_to_be_announced(cup):
    organiser = 987654321987
    await cup.open(4, start=False)
    await cup.tables.clock.stop()
    assert (await cup.change(changes.drop, 4, organiser)).bulletins[-1].by == organiser
    await cup.retention.forget(organiser)
    assert [(each.subject, each.by) for each in (await cup.now()).bulletins] == [(Subject.DROPPED, None)]
    assert await cup.tournaments.store.of_user(organiser) == []


async def test_a_league_opens_no_game_near_its_end_date_and_ends_on_it(cup):
    await cup.open(4, format=Format.LEAGUE, days=2, turn=3 * DAY, games_at_once=2)
    await cup.host.run_for(2 * DAY - HOUR)
    for table_id, users in list((await cup.games()).items())[:3]:
        await end_with(cup.tables, table_id, {users[0]: 9})
    assert len(await cup.games()) == 1
    await cup.host.run_for(HOUR)
    league = await cup.now()
    assert (league.stage, len(league.matches)) == (Stage.FINISHED, 4)


async def test_rounds_can_wait_for_the_organiser_take_a_latecomer_and_end_in_a_final(cup):
    await cup.open(4, table_size=2, rounds=2, final=True, automatic=False)
    assert await refusal(cup.change(changes.start_round, 2)) is Decline.ROUND_NOT_OVER
    assert (await cup.finish_games()).between_rounds
    assert await refusal(cup.tournaments.sign_up(cup.id, 5, "Late")) is Decline.SIGN_UP_CLOSED
    await cup.tournaments.add(cup.id, 5, "Late")
    assert len((await cup.change(changes.start_round, 2)).matches) == 5
    assert await refusal(cup.change(changes.start_round, 2)) is Decline.ALREADY_STARTED
    assert await refusal(cup.tournaments.add(cup.id, 6, "Later")) is Decline.TOO_LATE_TO_JOIN
    leaders = tuple(row.entrant for row in standings(await cup.finish_games())[:2])
    assert (await cup.change(changes.start_round, 3)).matches[-1].entrants == leaders
    tournament = await cup.finish_games()
    assert winners(tournament) == [max(leaders, key=lambda each: tournament.entrants[each].user_id)]
    assert cup.told.count(Subject.READY) == 2


async def test_whoever_leaves_before_their_table_opens_forfeits_it_without_being_seated(cup):
    cup.tables_allowed = 0
    tournament = await cup.open(5, table_size=3, rounds=2)
    three, two = ([tournament.entrants[e].user_id for e in m.entrants] for m in tournament.matches)
    await cup.change(changes.drop, two[0])
    await cup.tables.servers.bar(1, three[0])
    cup.tables_allowed = None
    await cup.host.restart()
    table_id, users = await first_game(cup)
    assert users == three[1:]
    assert [each.rank for each in (await cup.now()).matches[1].placings] == [None, 1]
    await cup.finish_games()
    assert await cup.result(table_id) == {three[0]: None, max(users): 1, min(users): 2}
    assert await refusal(cup.tournaments.sign_up(cup.id, two[0], "Back")) is Decline.DROPPED
    assert await refusal(cup.tournaments.add(cup.id, three[0], "Back")) is Decline.TOO_LATE_TO_JOIN


async def test_limits_and_bars_refuse_before_the_start_and_never_hold_up_a_round(cup, monkeypatch):
    await cup.open(3, start=False, table_size=2)
    assert await refusal(cup.tournaments.start(cup.id)) is Decline.TOO_FEW_ENTRANTS
    await cup.tables.servers.bar(1, 9)
    assert await refusal(cup.tournaments.sign_up(cup.id, 9, "Barred")) is Decline.BARRED
    assert await refusal(cup.tournaments.add(cup.id, 9, "Barred")) is Decline.ANOTHER_BARRED
    await cup.tournaments.sign_up(cup.id, 4, "Fourth")
    monkeypatch.setattr(limits, "MAX_TABLES_PER_PERSON", 0)
    monkeypatch.setattr("bot.tables.manager.MAX_TABLES_PER_PERSON", 0)
    assert await refusal(cup.tournaments.sign_up(cup.id, 5, "Busy")) is Denial.TOO_MANY_FOR_PERSON
    monkeypatch.setattr(limits, "MAX_TABLES_PER_SERVER", 1)
    assert await refusal(cup.tournaments.start(cup.id)) is Decline.NO_ROOM_FOR_TABLES
    monkeypatch.setattr(limits, "MAX_TABLES_PER_SERVER", 2)
    await cup.tournaments.start(cup.id)
    assert len(await cup.games()) == 2


async def test_cancelling_ends_its_games_opens_no_more_and_frees_its_name(cup):
    cup.tables_allowed = 1
    terms = (await cup.open(4, table_size=2)).terms
    table_id, _ = await first_game(cup)
    assert await refusal(cup.tournaments.create(1, 2, "cup", terms)) is Decline.NAME_TAKEN
    assert (await cup.change(changes.cancel)).matches == []
    assert (await cup.tables.look(table_id)).table.status is Status.ENDED
    assert await cup.tables.database.rows("SELECT job FROM timers") == []
    await cup.tournaments.create(1, 2, "cup", terms)


async def test_forgetting_takes_the_name_and_id_out_and_moves_nobodys_standing(cup):
    await cup.open(4, table_size=2)
    before = standings(await cup.finish_games())
    number = (await cup.now()).entrant_of(4)
    await cup.tables.clock.stop()
    await cup.retention.forget(4)
    tournament = await cup.now()
    assert (tournament.entrants[number].user_id, standings(tournament)) == (None, before)
    assert await cup.tournaments.store.of_user(4) == []
    assert not any(b"Name4x" in file.read_bytes() for file in cup.host.data_dir.glob(f"{DATABASE_FILE}*"))
    await cup.host.restart()
    assert len(await cup.games()) == 1


async def test_a_server_that_removed_the_bot_loses_its_tournaments(cup):
    await cup.open(4, start=False)
    await cup.retention.removed_from(1)
    await cup.host.run_for(limits.KEPT_AFTER_REMOVAL + HOUR)
    for table in ("tournaments", "entrants", "timers"):
        assert await cup.tables.database.rows(f"SELECT * FROM {table}") == []


async def test_a_restore_is_announced_once_and_an_unreadable_tournament_is_set_aside(cup):
    await cup.open(4)
    await cup.tables.clock.stop()
    await cup.tables.database.set_note(RESTORED_NOTE, "1")
    for _ in range(2):
        await cup.tournaments.notice_restore()
    await cup.host.restart()
    assert (cup.told.count(Subject.RESTORED), (await cup.now()).repost) == (1, True)
    table_id, _ = await first_game(cup)
    await cup.tables.database.commit([("UPDATE tournaments SET document = 'x'", ())])
    await end_with(cup.tables, table_id, {})
    assert await refusal(cup.now()) is Decline.UNREADABLE
    assert await cup.tournaments.store.all_open() == []


async def test_a_database_from_the_last_release_gains_tournaments_and_keeps_its_games(tmp_path):
    shutil.copy(RELEASED, tmp_path)
    with closing(sqlite3.connect(tmp_path / DATABASE_FILE)) as old:
        games = old.execute("SELECT id, snapshot FROM tables").fetchall()
    tables = Tables(tmp_path)
    await tables.open()
    try:
        tournaments = Tournaments(tables)
        made = await tournaments.create(1, 1, "Cup", terms_of(made_up(4).terms.options, Choices()))
        assert await tournaments.store.load(made.id) == made
        assert await tables.database.rows("SELECT id, snapshot FROM tables") == games
    finally:
        await tables.close()
