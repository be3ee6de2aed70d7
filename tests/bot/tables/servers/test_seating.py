"""Who may sit in a lobby and change it, and a server's limits, without Discord."""

import asyncio

import pytest

from bot.tables.changes import absence, administration, lobby, moderation, opener
from bot.tables.denials import Denial, Denied
from bot.tables.limits import KEPT_AFTER_REMOVAL, PING_EVERY
from bot.tables.mail import PARENT, Act, News, Ruling, Topic
from bot.tables.model import DAY, Home, Options, Pace, Status
from bot.tables.retention import Retention
from bot.tables.servers.rules import ServerRules
from bot.tables.storage.backups.backup import DATABASE_FILE
from engine.ai import choose
from tests.support.bare_tables import hosting

HOST, BOB, CAROL = 1, 2, 3
STRANGER, MODERATOR = 424242424242424242, 515151515151515151
OPTIONS = Options("usa", "base")


@pytest.fixture
async def host(tmp_path):
    async with hosting(tmp_path) as opened:
        yield opened


async def refusal(attempt):
    with pytest.raises(Denied) as denied:
        await attempt
    return denied.value.why


async def table_of(host, table):
    return (await host.tables.look(table)).table


async def test_a_locked_lobby_obeys_only_its_opener_and_then_whoever_is_next(host):
    tables, table = host.tables, await host.lobby(computers=["normal"])
    await tables.change(table, HOST, opener.lock, on=True)
    await tables.join(table, BOB, "Bob")
    before = await table_of(host, table)
    attempts = [
        tables.change(table, BOB, lobby.choose, board="europe"),
        tables.change(table, BOB, lobby.add_computer),
        tables.change(table, BOB, lobby.set_computer, "Rocket", None),
        tables.change(table, BOB, administration.set_deadline, None),
        tables.change(table, BOB, administration.set_pace, Pace.LIVE),
        tables.change(table, BOB, administration.vote_to_end),
        tables.change(table, BOB, administration.move, Home(1, 9, "#elsewhere")),
        tables.begin(table, BOB),
    ]
    assert {await refusal(each) for each in attempts} == {Denial.LOBBY_LOCKED}
    attempts = [
        tables.change(table, BOB, opener.lock, on=False),
        tables.change(table, BOB, opener.remove, HOST),
        tables.change(table, BOB, opener.invite, [CAROL]),
        tables.change(table, BOB, opener.set_size, 3),
        tables.change(table, BOB, opener.start_when_full, on=True),
    ]
    assert {await refusal(each) for each in attempts} == {Denial.NOT_OPENER}
    assert await table_of(host, table) == before
    await tables.change(table, BOB, lobby.choose_color, before.seats[1].color)
    await tables.change(table, HOST, absence.leave)
    await tables.begin(table, BOB)
    await tables.change(table, BOB, administration.set_pace, Pace.LIVE)


async def test_an_organisers_options_hold_for_everyone(host):
    table, first, _ = await host.game()
    async with host.tables.editing(table) as draft:
        draft.table.locked = True
    attempt = host.tables.change(table, first, administration.set_deadline, 2 * DAY)
    assert await refusal(attempt) is Denial.OPTIONS_LOCKED


async def test_a_full_table_starts_itself_once_however_many_race_for_its_last_seat(host):
    tables, table = host.tables, await host.lobby()
    await tables.change(table, HOST, opener.set_size, 2)
    await tables.change(table, HOST, opener.start_when_full, on=True)
    joined = await asyncio.gather(
        *(tables.join(table, u, "Guest") for u in (2, 3, 4)), return_exceptions=True
    )
    assert [each.why for each in joined if isinstance(each, Denied)] == [Denial.NO_VACANCY] * 2
    started = await table_of(host, table)
    assert (started.status, len(started.seats)) == (Status.PLAYING, 2)


async def test_seats_cannot_be_fewer_than_those_seated_nor_taken_past_their_number(host):
    tables, table = host.tables, await host.lobby(computers=["easy", "easy"])
    assert await refusal(tables.change(table, HOST, opener.set_size, 2)) is Denial.STALE
    await tables.change(table, HOST, opener.set_size, 3)
    assert await refusal(tables.join(table, BOB, "Bob")) is Denial.SEATS_TAKEN
    assert (await table_of(host, table)).status is Status.LOBBY


async def test_someone_removed_comes_back_only_by_invitation(host):
    tables, table = host.tables, await host.lobby()
    await tables.join(table, BOB, "Bob")
    await tables.change(table, HOST, opener.remove, BOB)
    assert await refusal(tables.join(table, BOB, "Bob")) is Denial.SHUT_OUT
    await tables.change(table, HOST, opener.invite, [BOB])
    assert await refusal(tables.join(table, CAROL, "Carol")) is Denial.NOT_INVITED
    await tables.join(table, BOB, "Bob")
    await tables.change(table, HOST, opener.invite, [])
    await tables.join(table, CAROL, "Carol")


async def test_inviting_over_and_over_posts_a_bounded_number_of_invitations(host):
    table = await host.lobby()
    for _ in range(10):
        for people in ([BOB], []):
            await host.tables.change(table, HOST, opener.invite, people)
    assert [mail for _, mail in await host.mail()].count(News(Topic.INVITED)) == 5


async def test_a_servers_limit_holds_in_a_race_and_counts_no_other_server(host):
    tables = host.tables
    await tables.servers.set_rules(1, tables_each=2)
    await tables.create(Home(2, 50, "#other"), BOB, "Bob", OPTIONS)
    opening = (tables.create(Home(1, channel, "#games"), BOB, "Bob", OPTIONS) for channel in range(10, 15))
    opened = await asyncio.gather(*opening, return_exceptions=True)
    assert [each.why for each in opened if isinstance(each, Denied)] == [Denial.TOO_MANY_HERE] * 3
    assert await refusal(tables.join(await host.lobby(), BOB, "Bob")) is Denial.TOO_MANY_HERE


async def test_a_bar_outlasts_being_forgotten_and_no_id_does(host):
    tables, (game, *_) = host.tables, await host.game(3)
    table = await host.lobby(channel=2)
    await tables.change(table, HOST, opener.invite, [STRANGER])
    await tables.servers.bar(1, STRANGER)
    await tables.change(game, MODERATOR, moderation.replace, BOB)
    retention = Retention(tables)
    for user in (STRANGER, MODERATOR):
        assert await retention.forget(user)
    stored = (host.data_dir / DATABASE_FILE).read_bytes()
    for user in (STRANGER, MODERATOR):
        assert str(user).encode() not in stored
        assert user.to_bytes(8, "big") not in stored
    assert Ruling(Act.REPLACE) in [mail.ruling for _, mail in await host.mail() if isinstance(mail, News)]
    assert await refusal(tables.join(game, MODERATOR, "Sly")) is Denial.SHUT_OUT
    await tables.change(table, HOST, opener.invite, [])
    assert await refusal(tables.join(table, STRANGER, "Sly")) is Denial.BARRED
    assert await refusal(tables.join(game, STRANGER, "Sly")) is Denial.BARRED
    assert await refusal(tables.create(Home(1, 7, "#games"), STRANGER, "Sly", OPTIONS)) is Denial.BARRED
    await tables.create(Home(2, 8, "#other"), STRANGER, "Sly", OPTIONS)
    await tables.servers.lift_bar(1, STRANGER)
    await tables.join(table, STRANGER, "Sly")


async def test_rules_and_bars_go_with_the_server(host):
    servers, retention = host.tables.servers, Retention(host.tables)
    for guild_id in (1, 2):
        await servers.set_rules(guild_id, lock_lobbies=True)
        await servers.bar(guild_id, BOB)
    await retention.reconcile({2})
    await host.run_for(KEPT_AFTER_REMOVAL + DAY)
    assert (await servers.rules(1), await servers.barred(1)) == (ServerRules(), [])
    assert (await servers.rules(2), await servers.barred(2)) == (ServerRules(lock_lobbies=True), [BOB])


async def test_a_moderators_pause_is_not_the_players_to_lift(host):
    tables, (table, first, second) = host.tables, await host.game()
    await tables.change(table, MODERATOR, moderation.pause)
    assert await refusal(tables.change(table, second, administration.resume)) is Denial.HELD
    assert await refusal(host.draw(table, first)) is Denial.HELD
    await host.run_for(10 * DAY)
    assert (await table_of(host, table)).paused
    await tables.change(table, MODERATOR, moderation.resume)
    await host.draw(table, first)


async def test_neither_the_moderator_nor_the_player_takes_a_seat_that_was_freed(host):
    tables, (table, first, *_) = host.tables, await host.game(3)
    await tables.change(table, MODERATOR, moderation.replace, first)
    assert {await refusal(tables.join(table, user, "Sly")) for user in (first, MODERATOR)} == {
        Denial.SHUT_OUT
    }
    assert (await tables.join(table, 9, "Sub")).view is not None
    await tables.change(table, MODERATOR, moderation.end)
    assert await tables.servers.guest_of(MODERATOR) == []


async def test_the_role_is_pinged_once_an_hour_and_a_retry_keeps_its_turn(host):
    servers = host.tables.servers
    await servers.set_rules(1, ping_role=5)
    asked = [(10, 0), (11, 1), (10, 2), (12, PING_EVERY - 1), (13, PING_EVERY)]
    answers = [await servers.claim_ping(1, table, host.now + later) for table, later in asked]
    assert answers == [True, False, True, False, True]


async def test_a_card_is_owed_an_edit_for_a_change_of_state_and_not_for_a_turn(host):
    tables = host.tables

    async def edits():
        return [recipient for recipient, _ in await host.mail()].count(PARENT)

    table = await tables.create(Home(1, 5, "a thread", parent_id=4), HOST, "Host", OPTIONS)
    await tables.join(table, BOB, "Bob")
    await tables.begin(table, HOST)
    assert await edits() == 3
    for _ in range(6):
        for user in (HOST, BOB):
            if (own := await tables.look(table, user)).my_move:
                await tables.act(table, user, choose("random", own.view, (), 1))
    assert (await tables.look(table)).public.turns_played > 2
    assert await edits() == 0
    async with tables.editing(table) as draft:
        draft.table.listed = False
    await tables.change(table, MODERATOR, moderation.end)
    assert await edits() == 0
