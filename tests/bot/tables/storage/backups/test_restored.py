"""After a restore, each open table is told, and no message or button is taken for one from before it."""

from contextlib import asynccontextmanager
from random import Random

import pytest

from bot.tables.changes import administration
from bot.tables.denials import Denial, Denied
from bot.tables.mail import CHANNEL, BoardUpdate, News, Notice, Occasion, PanelUpdate, Topic
from bot.tables.manager import Tables
from bot.tables.model import Home, Options, Pace
from bot.tables.storage.backups.backup import back_up, put_back
from bot.tables.storage.outbox import Lane, Receipt
from engine.ai import choose

USERS = (1, 2)


@asynccontextmanager
async def running(data_dir, seed=0):
    tables = Tables(data_dir, lambda: 1e9, Random(seed))
    await tables.open()
    try:
        await tables.start()
        await tables.tasks.drain()
        yield tables
    finally:
        await tables.close()


async def lobby(tables, channel=1, pace=Pace.ASYNC):
    table = await tables.create(Home(1, channel, "#games"), 1, "Alice", Options("usa", "base", pace=pace))
    await tables.join(table, 2, "Bob")
    return table


async def to_move(tables, table):
    seen = await tables.look(table)
    return seen.table.seats[seen.public.waiting_on[0]].user_id


async def play_until(tables, table, turns):
    while (await tables.look(table)).public.turns_played < turns:
        user = await to_move(tables, table)
        await tables.act(table, user, choose("easy", (await tables.look(table, user)).view, (), 0))


async def deliver(tables, table):
    sent = []
    for lane in (Lane(table, recipient) for recipient in (CHANNEL, *USERS)):
        owed, _ = await tables.outbox.pending(lane)
        await tables.outbox.sent(lane, owed, Receipt())
        sent += owed
    return sent


@pytest.mark.parametrize("pace", Pace)
async def test_a_game_gets_the_news_its_board_and_its_notice_once(tmp_path, pace):
    async with running(tmp_path) as tables:
        table = await lobby(tables, pace=pace)
        await tables.begin(table, 1)
        await play_until(tables, table, 1)
        await deliver(tables, table)
        backup, awaited = back_up(tmp_path, "manual"), await to_move(tables, table)
        await play_until(tables, table, 4)
    put_back(tmp_path, backup)
    async with running(tmp_path) as tables:
        mails, seen = [each.mail for each in await deliver(tables, table)], await tables.look(table)
    assert mails[:2] == [News(Topic.RESTORED), BoardUpdate(new=True)]
    (call,) = (mail.call for mail in mails if isinstance(mail, Notice | PanelUpdate) and mail.call)
    assert (call.user, call.occasion, seen.still_wanted(call)) == (awaited, Occasion.TURN, True)
    async with running(tmp_path) as tables:
        assert await deliver(tables, table) == []


async def test_a_lobby_is_told_and_a_closed_table_is_not(tmp_path):
    async with running(tmp_path) as tables:
        waiting, closed = await lobby(tables, 1), await lobby(tables, 2)
        await tables.change(closed, 1, administration.end)
        for table in (waiting, closed):
            await deliver(tables, table)
    put_back(tmp_path, back_up(tmp_path, "manual"))
    async with running(tmp_path) as tables:
        assert [o.mail for o in await deliver(tables, waiting)] == [
            News(Topic.RESTORED),
            BoardUpdate(new=True),
        ]
        assert await deliver(tables, closed) == []


async def test_no_nonce_or_button_comes_round_again_however_often_a_backup_is_restored(tmp_path):
    async with running(tmp_path) as tables:
        table = await lobby(tables)
        await tables.begin(table, 1)
        await play_until(tables, table, 1)
        backup = back_up(tmp_path, "manual")
    nonces, versions = [], []
    for seed in range(3):
        async with running(tmp_path, seed) as tables:
            await play_until(tables, table, 3)
            nonces += [each.nonce for each in await deliver(tables, table)]
            user = await to_move(tables, table)
            seen = await tables.look(table, user)
            for version in versions:
                with pytest.raises(Denied, match=Denial.STALE.name):
                    await tables.act(table, user, choose("easy", seen.view, (), 0), version=version)
            versions.append(seen.table.version)
        put_back(tmp_path, backup)
    assert len(set(nonces)) == len(nonces) > 30
    assert all(0 < len(nonce) <= 25 for nonce in nonces)
