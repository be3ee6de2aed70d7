"""A seat's plan at a table: stored, private, up to date, and free where the planner is off."""

from contextlib import asynccontextmanager
from random import Random

import msgspec
import pytest

from bot.tables.changes import absence, moves, plans
from bot.tables.denials import Denial, Denied
from bot.tables.manager import Tables
from bot.tables.model import Home, Options, Pace
from bot.tables.orders import ClaimRoute, FollowPlan, Stop, TakeColors
from engine.actions import BuildStation, Claim, DrawCard
from engine.ai import advice
from engine.ai.advice import Aim, Cause
from engine.refusals import Refused
from tests.support.positions import Seat, cards, position

SOUTH = Seat("6 green", tickets=["Los Angeles/Dallas/10"])
BLIND = (DrawCard(), DrawCard())


@asynccontextmanager
async def table_at(folder, game, *, planner=True):
    """The manager, the table's id, and its people by seat."""
    tables = Tables(folder, chance=Random(1))
    await tables.open()
    try:
        await tables.start()
        options = Options(game.board.key, "base", pace=Pace.ASYNC, planner=planner)
        table = await tables.create(Home(1, 1, "#games"), 1, "Host", options)
        await tables.join(table, 2, "Guest")
        await tables.begin(table, 1)
        async with tables.editing(table) as draft:
            draft.state = game.state
        yield tables, table, *(seat.user_id for seat in draft.table.seats)
    finally:
        await tables.close()


async def test_a_pinned_route_is_stored_and_only_its_owner_sees_it(tmp_path):
    game = position(SOUTH)
    houston = game.route("El Paso/Houston")
    async with table_at(tmp_path, game) as (tables, table, me, rival):
        _, mine = await tables.change_and_look(table, me, plans.pin, houston.key)
        assert (houston in mine.plan.routes, mine.plan.change.cause) == (True, Cause.ASKED)
        assert (await tables.look(table, me)).plan == mine.plan
        for other in (rival, None):
            seen = await tables.look(table, other)
            assert b"Houston" not in msgspec.json.encode([seen.table, seen.saved_plan])
        _, mine = await tables.change_and_look(table, me, plans.release, houston.key)
        assert mine.plan.trains == 10


async def test_a_rivals_claim_changes_the_plan_and_their_undo_changes_it_back(tmp_path):
    game = position(SOUTH, Seat("4 red"))
    async with table_at(tmp_path, game) as (tables, table, me, rival):
        await tables.act(table, me, *BLIND)
        await tables.act(table, rival, Claim(game.route("El Paso/Dallas"), cards("4 red")))
        mine = await tables.look(table, me)
        assert (mine.saved_plan.change.cause, mine.plan.trains) == (Cause.CUT, 11)
        await tables.change(table, rival, moves.undo, None)
        assert (await tables.look(table, me)).plan.trains == 10


async def test_a_hints_change_is_accepted_only_while_it_is_fresh(tmp_path):
    async with table_at(tmp_path, position(Seat("5 green"), ticket_deck=[])) as (tables, table, me, _):
        seen = await tables.look(table, me)
        offered = advice.hint(seen.view, (), plan=seen.plan).change
        _, mine = await tables.change_and_look(table, me, plans.accept, offered, seen.table.version)
        assert mine.plan == offered
        await tables.act(table, me, *BLIND)
        with pytest.raises(Denied, match=Denial.STALE.name):
            await tables.change(table, me, plans.accept, offered, seen.table.version)


async def test_a_route_that_is_gone_or_unknown_cannot_be_pinned(tmp_path):
    game = position(SOUTH, Seat(routes=["Denver/Omaha"]))
    async with table_at(tmp_path, game) as (tables, table, me, _):
        for key in (game.route("Denver/Omaha").key, "Nowhere"):
            with pytest.raises(Refused):
                await tables.change(table, me, plans.pin, key)


async def test_queued_moves_follow_the_plan_as_its_owner_changes_it(tmp_path):
    game = position(Seat(), Seat("6 green", routes=["Dallas/Houston"], tickets=["El Paso/Dallas/4"]))
    async with table_at(tmp_path, game) as (tables, table, rival, me):
        await tables.queue(table, me, FollowPlan(1))
        await tables.change(table, me, plans.pin, game.route("El Paso/Houston").key)
        await tables.act(table, rival, *BLIND)
        await tables.tasks.drain()
        assert (await tables.look(table, me)).view.me.routes[-1].name == "El Paso–Houston"


async def test_a_rivals_station_on_the_planned_city_stops_the_queue(tmp_path):
    seats = Seat("red", routes=["København/Essen"]), Seat(tickets=["Stockholm/Essen/9"])
    async with table_at(tmp_path, position(*seats, board="europe")) as (tables, table, rival, me):
        mine = await tables.queue(table, me, FollowPlan())
        await tables.act(table, rival, BuildStation(mine.plan.stations[0].city, cards("red")))
        assert (await tables.look(table, me)).queue.stop is Stop.PLAN_CHANGED


@pytest.mark.parametrize("kind", ["route", "colours", "follow"])
async def test_a_limit_of_one_turn_plays_one_turn(tmp_path, kind):
    game = position(Seat(), Seat("5 black", tickets=["Los Angeles/El Paso/6"]), row="5 black")
    route = game.route("Los Angeles/El Paso").key
    order = {"route": ClaimRoute(route, turns=1), "colours": TakeColors((), 1), "follow": FollowPlan(1)}[kind]
    async with table_at(tmp_path, game) as (tables, table, rival, me):
        await tables.queue(table, me, order)
        for _ in range(2):
            await tables.act(table, rival, *BLIND)
            await tables.tasks.drain()
        assert (await tables.look(table, me)).public.turns_played == 3


async def test_a_seat_that_is_left_forgets_its_plan(tmp_path):
    async with table_at(tmp_path, position(Seat(), SOUTH)) as (tables, table, _, me):
        await tables.change(table, me, absence.leave)
        assert (await tables.store.load(table))[0].plans == {}


async def test_a_fault_in_the_adviser_costs_no_move_and_logs_no_secret(tmp_path, monkeypatch, caplog):
    def fail(view, saved):
        raise KeyError(view.tickets[0].name)

    game = position(SOUTH)
    async with table_at(tmp_path, game) as (tables, table, me, _):
        monkeypatch.setattr(advice, "updated", fail)
        await tables.act(table, me, Claim(game.route("El Paso/Houston"), cards("6 green")))
        assert (await tables.look(table)).public.turns_played == 1
    assert ("KeyError" in caplog.text, "Dallas" in caplog.text) == (True, False)
    caplog.clear()


async def test_a_table_without_the_planner_never_plans(tmp_path, monkeypatch):
    asked = []
    for name in ("is_current", "updated", "plan"):
        monkeypatch.setattr(advice, name, lambda *args: asked.append(args))
    async with table_at(tmp_path, position(SOUTH), planner=False) as (tables, table, me, _):
        await tables.queue(table, me, TakeColors((), 1))
        await tables.tasks.drain()
        mine = await tables.look(table, me)
        assert (mine.public.turns_played, mine.plan, asked) == (1, None, [])
        with pytest.raises(Denied, match=Denial.PLANNER_OFF.name):
            await tables.change(table, me, plans.set_aim, Aim.MOST_POINTS)
