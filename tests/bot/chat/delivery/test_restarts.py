"""The bot can be restarted at any moment, and the buttons it sent before still work."""

import pytest

from engine import actions as do
from engine.phases import TurnStart
from tests.support.habits import on_panel
from tests.support.positions import Seat, cards, route
from tests.support.stages import STAGES, stage


def next_move(name, board):
    return {
        "opening": do.KeepTickets((0, 2)),
        "turn": do.Claim(route(board, "Wien/Budapest/red"), cards("1 red")),
        "second card": do.DrawCard(2),
        "tunnel": do.PaySurcharge(cards("1 red")),
        "ticket choice": do.KeepTickets((1,)),
        "last round": do.BuildStation("Berlin", cards("1 blue")),
    }[name]


@pytest.mark.parametrize("where", ["channel", "dm"])
@pytest.mark.parametrize("name", STAGES)
async def test_a_panel_from_before_a_restart_finishes_the_move(open_club, name, where):
    async with open_club() as club:
        first, _ = await stage(club, name, "async")
        panel = await first.panel() if where == "channel" else first.dms[-1]
        if where == "dm" and name in ("second card", "tunnel", "ticket choice"):
            panel = await first.tap(panel, "1 blind")  # The stage was reached by command, so it is stale.
        before, sent = await club.state(), len(club.requests.sent)

        await club.restart()

        assert await club.state() == before
        assert len(club.requests.sent) == sent
        view = before.view(0)
        await on_panel(first, panel, view, next_move(name, view.board))
        assert (await club.table_view()).public.waiting_on == (1,)


@pytest.mark.parametrize("name", STAGES)
async def test_play_opens_the_same_panel_after_a_restart(open_club, name):
    async with open_club() as club:
        first, _ = await stage(club, name)
        board, before = club.board, await first.panel()
        await club.restart()
        after = await first.tap(board, "Play")
        assert (after.text, after.stored.components) == (before.text, before.stored.components)


async def test_a_restart_between_every_two_taps_of_a_claim(open_club):
    async with open_club() as club:
        first, _ = await club.game_at(Seat("2 red"))
        screen = await first.tap(await first.tap(await first.panel(), "Build"), "Routes by city")
        for choice in ("Boston", "New York/Boston/red"):
            await club.restart()
            key = route((await club.table_view()).public.board, choice).key if "/" in choice else choice
            screen = await first.choose(screen, key)
        await club.restart()
        await first.tap(screen, "Pay 2 red")
        assert (await club.table_view()).public.players[0].score == 2


async def test_a_lobby_outlives_a_restart(open_club):
    async with open_club() as club:
        (alice,) = await club.lobby(1)
        lobby = club.board
        await club.restart()
        await club.person().tap(lobby, "Join")
        await club.restart()
        await alice.tap(lobby, "Start")
        assert len((await club.table_view()).public.players) == 2


async def test_a_game_ends_across_a_restart_and_its_buttons_outlive_another(open_club):
    async with open_club() as club:
        first, second = await stage(club, "last round")
        await first.command("draw", card="2 blind")
        panel = await second.panel()
        await club.restart()
        await second.tap(panel, "Draw 2 blind")
        result = club.board
        await club.restart()
        assert (await first.tap(result, "Export")).files
        await first.tap(result, "Rematch")
        assert "Join" in club.board.labels


async def test_half_chosen_opening_tickets_survive_a_restart(open_club):
    async with open_club() as club:
        first, second = await stage(club, "opening")
        await second.command("tickets", keep="all")
        offer = (await first.table_view()).view.offer
        panel = await first.tap(await first.panel(), "B · ")
        await club.restart()
        await first.tap(await first.tap(panel, "D · "), "Keep")
        view = (await first.table_view()).view
        assert (view.tickets, view.public.phase) == ((offer[1], offer[3]), TurnStart())
