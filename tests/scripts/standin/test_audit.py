"""The audit finds each kind of harm. The test plays the bot's part by hand, well and then badly."""

import asyncio
import sqlite3
import time
from contextlib import closing
from random import Random

import pytest

from bot.chat.taps import Tap, Verb
from bot.tables.manager import Tables
from bot.tables.orders import TakeColors
from bot.tables.storage.backups.backup import DATABASE_FILE
from engine.actions import DrawCard
from scripts.standin import stock
from scripts.standin.audit import Restore, audit, ledger
from scripts.standin.controls import Control
from scripts.standin.gateway import Gateway
from scripts.standin.payloads import dm_channel_of
from scripts.standin.players import Manners, Party
from scripts.standin.world import World

HARM = ("lost_moves", "applied_twice", "lost_notices", "undelivered", "inconsistent_games", "made_overdue")
TWO_CARDS = (DrawCard(), DrawCard())


class Stage:
    def __init__(self, tables, party, table_id):
        self.tables, self.party, self.table_id = tables, party, table_id
        self.data_dir = tables.database.data_dir

    async def table(self):
        return (await self.tables.look(self.table_id)).table

    async def mover(self):
        table_view = await self.tables.look(self.table_id)
        return table_view.table.seats[table_view.public.turn].user_id

    def dm(self, user, version, verb=Verb.PLAY, flags=0):
        button = {"type": 2, "custom_id": Tap(verb, (), self.table_id, version).custom_id}
        body = {"components": [{"type": 1, "components": [button]}], "flags": flags}
        return self.party.world.post(dm_channel_of(user), body)

    def answer(self, interaction, version, verb=Verb.PLAY):
        interaction.answered(self.dm(interaction.user, version, verb, flags=64))

    async def tap(self, source="two"):
        user, version = await self.mover(), (await self.table()).version
        control = Control(Tap(Verb.DRAW, (source,), self.table_id, version).custom_id)
        return await self.party.send(user, self.dm(user, version, flags=64).message, control)

    async def move(self, *actions):
        await self.tables.act(self.table_id, await self.mover(), *actions)

    async def turn(self):
        """As it should go: tapped, stored, answered, and the next player told."""
        interaction = await self.tap()
        await self.move(*TWO_CARDS)
        self.answer(interaction, (await self.table()).version)
        await self.deliver()

    async def deliver(self):
        self.dm(await self.mover(), (await self.table()).version)
        await self.sql("DELETE FROM outbox")

    async def sql(self, statement):
        await self.tables.database.commit([(statement, ())])

    def harm(self, restore=None):
        found = audit(self.data_dir, [self.party], restore)
        return {name: getattr(found, name) for name in HARM if getattr(found, name)}


@pytest.fixture
async def stage(tmp_path):
    party = Party(World(Gateway("", ())), stock.seating(0, people=2), Manners(), Random(1))
    (table,) = await stock.set_up(tmp_path, party.world, [(party.seating, stock.after_turns(4))], Random(1))
    tables = Tables(tmp_path)
    await tables.open()
    stage = Stage(tables, party, table.id)
    await stage.deliver()
    yield stage
    await tables.close()


async def a_moment():
    """Longer than a tick of the ledger's clock."""
    await asyncio.sleep(0.01)


async def test_sound_play_is_counted_and_shows_no_harm(stage):
    await stage.turn()
    await stage.turn()
    found = audit(stage.data_dir, [stage.party])
    assert (found.confirmed_moves, found.notices, found.lost, found.unfinished) == (2, 3, 0, 1)
    assert [end.notice_wait is not None for end in found.turn_ends] == [True, True]
    assert [end.board_wait for end in found.turn_ends] == [None, None]


async def test_a_move_shown_before_it_is_stored_is_lost_even_if_it_is_played_again(stage):
    stage.answer(await stage.tap(), (await stage.table()).version + 1)
    assert stage.harm() == {"lost_moves": 1}
    await a_moment()
    await stage.turn()
    assert stage.harm() == {"lost_moves": 1}


async def test_one_tap_cannot_account_for_two_moves(stage):
    await stage.tap("blind")
    await stage.move(DrawCard())
    assert "applied_twice" not in stage.harm()
    await stage.move(DrawCard())
    await stage.deliver()
    assert stage.harm() == {"applied_twice": 1}


async def test_a_move_must_be_the_one_that_was_tapped(stage):
    await stage.tap("0")
    await stage.move(*TWO_CARDS)
    await stage.deliver()
    assert stage.harm() == {"applied_twice": 1}


async def test_a_notice_is_missed_whether_it_was_dropped_or_is_still_owed(stage):
    await stage.tap()
    await stage.move(*TWO_CARDS)
    assert set(stage.harm()) == {"lost_notices", "undelivered"}
    await stage.sql("DELETE FROM outbox")
    assert stage.harm() == {"lost_notices": 1}


async def test_a_queue_that_is_shown_must_be_stored(stage):
    command = await stage.party.command(await stage.mover(), "queue", take="blind", turns=1)
    stage.answer(command, (await stage.table()).version, Verb.QUEUE_CANCEL)
    assert stage.harm() == {"lost_moves": 1}


@pytest.mark.parametrize(("ordered", "harm"), [(2, {}), (1, {"applied_twice": 1})])
async def test_a_queue_plays_no_more_turns_than_were_ordered(stage, ordered, harm):
    user = await stage.mover()
    await stage.party.command(user, "queue", take="blind", turns=ordered)
    await a_moment()
    await stage.tables.queue(stage.table_id, user, TakeColors((), 3))
    for _ in range(2):
        await stage.move(*TWO_CARDS)
        await stage.turn()
    assert stage.harm() == harm


async def test_a_history_that_differs_from_the_commits_is_found(stage):
    await stage.turn()
    await stage.sql("UPDATE events SET turn = -1 WHERE turn = 5")
    assert stage.harm() == {"inconsistent_games": 1}


async def test_a_position_that_the_moves_do_not_lead_to_is_found(stage):
    ((earlier,),) = await stage.tables.database.rows("SELECT hex(snapshot) FROM tables")
    await stage.turn()
    await stage.sql(f"UPDATE tables SET snapshot = x'{earlier}'")
    assert stage.harm() == {"inconsistent_games": 1}


async def test_a_turn_that_goes_overdue_is_counted(stage):
    async with stage.tables.editing(stage.table_id) as draft:
        draft.table.seats[draft.game.public.turn].wait.overdue = True
    await stage.deliver()
    assert stage.harm() == {"made_overdue": 1}


@pytest.mark.parametrize(("is_whole", "harm"), [(True, {}), (False, {"lost_moves": 1})])
async def test_a_restore_excuses_only_later_moves_and_needs_a_new_notice(stage, is_whole, harm):
    with (
        closing(sqlite3.connect(stage.data_dir / DATABASE_FILE)) as live,
        closing(sqlite3.connect(":memory:")) as backup,
    ):
        live.backup(backup)
        await stage.turn()
        await a_moment()
        began = time.time()
        if is_whole:
            live.backup(backup)
        await a_moment()
        await stage.turn()
        restore = Restore(began, time.time(), ledger.read(stage.data_dir))
        backup.backup(live)
    assert audit(stage.data_dir, [stage.party], restore).undone_by_restore == 1
    assert stage.harm(restore) == harm | {"lost_notices": 1}
    stage.party.forget()
    await stage.deliver()
    assert stage.harm(restore) == harm
