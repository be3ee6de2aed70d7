"""What one tap costs, counting the messages that it causes."""

import sys
import threading
from collections import Counter
from pathlib import Path

import pytest

import render
from bot.tables.storage.table_store import Store
from render import Picture
from tests.support.habits import by_buttons, by_dm, choose_tickets, play_until
from tests.support.positions import Seat


@pytest.mark.parametrize("pace", ["live", "async"])
@pytest.mark.parametrize("habit", [by_buttons, by_dm])
async def test_no_tap_loads_its_table_more_than_four_times(open_club, monkeypatch, pace, habit):
    loads, load = Counter(), Store.load
    async with open_club() as club:
        players = await club.game(2, pace=pace)

        async def counted(*args):
            if sys._getframe(2).f_globals["__name__"].startswith("bot."):
                loads[sum(player.taps for player in players)] += 1
            return await load(*args)

        monkeypatch.setattr(Store, "load", counted)
        await play_until(club, lambda table_view: table_view.public.turns_played > 16, habit)
    assert len(loads) > 20
    assert max(loads.values()) <= 4


@pytest.mark.pictures
async def test_no_private_map_is_drawn_twice(open_club, monkeypatch):
    drawn = []

    def draw(*shown, language):
        drawn.append(shown)
        return Picture(b"map", "map.png", "A map")

    monkeypatch.setattr(render, "seat_picture", draw)
    async with open_club() as club:
        first, second = await club.game_at(Seat("2 red"))
        await second.panel()
        await first.command("claim", route="boston montreal", pay="2 red")
        await second.tap(await second.panel(), "2 blind")
    assert len(drawn) > 2
    assert [each for each in drawn if drawn.count(each) > 1] == []


async def test_nothing_is_scored_planned_or_written_on_the_event_loop(open_club):
    heavy = ("bot/chat/screens/", "engine/scoring/", "engine/ai/planning/")
    on_the_loop = set()

    def watch(frame, _event, _arg):
        path = Path(frame.f_code.co_filename).as_posix()
        if any(room in path for room in heavy):
            on_the_loop.add(frame.f_code.co_qualname)

    async with open_club() as club:
        first, second = await club.game(2, board="europe", pace="async")
        await choose_tickets(club)
        await club.rig(Seat("2 red", tickets=["Paris/Wien/8"]), turns_left=2)
        assert threading.current_thread() is threading.main_thread()
        before = sys.gettrace()
        sys.settrace(watch)
        try:
            panel = await first.panel()
            for label in ("Plan", "Hint", "More"):
                await first.tap(panel, label)
            for name in ("history", "rules", "games", "settings", "board"):
                await second.command(name)
            await first.command("claim", route="barcelona pamplona")
            await first.command("draw", card="2 blind")
            await second.command("draw", card="2 blind")
            await second.command("stats")
        finally:
            sys.settrace(before)
        assert (await club.table_view()).result
    assert on_the_loop == set()
