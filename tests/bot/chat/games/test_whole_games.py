"""Whole games through the real bot, to the final score."""

import json
from collections import Counter
from statistics import median

import pytest
from msgspec.structs import replace

from bot.tables.model import Status
from engine.actions import Claim
from engine.depots import collections
from engine.events import Collected, DepotPlaced, Stored
from engine.gamefile.reader import read_game_file
from engine.gamefile.writer import result_json
from tests.support.habits import by_buttons, by_dm, by_slash, play_until


async def check_final_score(club, player):
    """The result that was posted is the score of the exported game."""
    table_view = await club.table_view()
    assert table_view.table.status is Status.FINISHED
    result = club.board
    (exported,) = (await player.tap(result, "Export")).files
    scored = read_game_file(exported).result()
    assert result_json(scored) == json.loads(exported)["result"]
    for seat, score in zip(table_view.table.seats, scored.players, strict=True):
        assert any(
            seat.name in line and f"**{score.total} point" in line for line in result.text.splitlines()
        )
    assert table_view.table.seats[scored.winners[0]].name in result.text.splitlines()[0]
    assert "Rematch" in result.labels


@pytest.mark.parametrize(
    ("board", "habit", "pace"),
    [
        ("usa", by_buttons, "live"),
        ("europe", by_dm, "live"),
        ("switzerland", by_buttons, "live"),
        ("nordic", by_dm, "async"),
        ("india", by_slash, "live"),
        ("new_york", by_buttons, "live"),
        ("london", by_dm, "async"),
        ("legendary_asia", by_slash, "live"),
    ],
)
async def test_a_whole_game(open_club, board, habit, pace):
    async with open_club() as club:
        first, _ = await club.game(2, board=board, pace=pace)
        taps = Counter()

        async def counted(player, view, action):
            before = player.taps
            answer = await habit(player, view, action)
            taps[view.public.turns_played] += player.taps - before
            return answer

        await play_until(club, habit=counted)
        await check_final_score(club, first)
        assert habit is not by_dm or median(taps.values()) <= 2


async def test_a_whole_game_with_depots(open_club):
    async with open_club() as club:
        first, _ = await club.game(2, board="europe", pace="async", depots=True, computers=1)

        async def in_both_ways(player, view, action):
            if isinstance(action, Claim):
                action = replace(action, collect=collections(view.public, view.seat, action.route)[-1])
            return await (by_dm if player is first else by_slash)(player, view, action)

        await play_until(club, habit=in_both_ways)
        await check_final_score(club, first)
        game = await club.bot.tables.game_file(club.table_id)
        assert {DepotPlaced, Stored, Collected} <= set(map(type, game.events))
        assert "depots" in club.board.text.lower().partition("**1.**")[2]
        total = game.result().players[(await first.table_view()).seat].total
        assert f"best {total}" in (await first.command("stats")).text


@pytest.mark.parametrize(("board", "pace"), [("usa", "async"), ("europe", "live")])
async def test_a_whole_game_without_a_single_tap(open_club, board, pace):
    async with open_club() as club:
        (alice,) = await club.lobby(1, board=board, pace=pace)
        bob = club.person()
        await bob.command("join")
        await bob.command("table computer", level="easy")
        await alice.command("start")
        await play_until(club, habit=by_slash)
        assert alice.taps == bob.taps == 0
        await check_final_score(club, alice)


@pytest.mark.parametrize(("board", "pace"), [("london", "live"), ("europe", "async")])
async def test_a_whole_game_with_dms_closed(open_club, board, pace):
    async with open_club() as club:
        players = [club.person(), club.person()]
        for player in players:
            player.close_dms()
        await club.game(players, board=board, pace=pace)
        await play_until(club, habit=by_buttons)
        await check_final_score(club, players[0])
        for player in players:
            path = f"/channels/{player.user.dm_channel.id}/messages"
            assert sum(request.path == path for request in club.env.http_requests) == 1
