"""Computer players at a table in Discord."""

import os
from functools import partial

from bot.workers.pool import Workers
from engine.phases import TurnStart


async def test_a_hard_computer_moves_from_a_process_of_its_own(open_club, monkeypatch):
    run, thinkers = Workers.run, set()

    async def noting_the_process(workers, work):
        thinkers.add(await run(workers, partial(os.getpid)))
        return await run(workers, work)

    monkeypatch.setattr(Workers, "run", noting_the_process)
    async with open_club() as club:
        (alice,) = await club.lobby(1, board="europe")
        await alice.command("table computer", level="hard")
        await alice.command("start")
        await alice.command("tickets", keep="all")
        played = (await club.table_view()).public.turns_played
        await alice.command("draw", card="2 blind")
        table_view = await alice.table_view()
        assert (table_view.public.turns_played, table_view.public.phase, table_view.my_move) == (
            played + 2,
            TurnStart(),
            True,
        )
        assert thinkers - {os.getpid()}
        assert "Rocket (bot)" in club.board.text


async def test_a_player_who_leaves_is_replaced_by_the_computer(open_club):
    async with open_club() as club:
        first, second = await club.game_at()
        await first.tap(await first.command("leave"), "Leave the game")
        table_view = await second.table_view()
        assert (table_view.public.turns_played, table_view.my_move) == (1, True)
        assert "no seat" in (await first.command("hand")).text
