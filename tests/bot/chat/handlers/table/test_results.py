"""The end of a game: the score, Rematch, Replay and Export."""

import json

import pytest

from bot.chat.handlers.table import lookups
from bot.tables.model import Status
from engine.gamefile.reader import read_game_file
from engine.phases import Opening, SecondCard, TicketChoice, Tunnel
from render import Picture
from tests.support.habits import play_until
from tests.support.positions import Seat


async def finish(club, *seats, **layout):
    await club.rig(*seats, turns_left=1, **layout)
    await (await club.to_move()).command("draw", card="2 blind")


async def test_the_result_breaks_down_every_score(open_club):
    async with open_club() as club:
        first, second = await club.game(2, board="europe")
        await finish(
            club,
            Seat(routes=["Paris/Dieppe"], stations=["Paris"], tickets=["Dieppe/Brest/20", "Riga/Roma/9"]),
            Seat(routes=["Paris/Brest"]),
        )
        text = club.board.text
        assert f"**{second.name}** wins with 26 points" in text
        for fact in (
            "**20 points**",
            "Dieppe–Brest +20",
            "Riga–Roma −9",
            "Paris borrowed",
            "Longest path (3 trains): 10",
        ):
            assert fact in text
        for player in (first, second):
            assert "wins with 26" in player.dms[-1].text
            assert "wins with 26" in (await player.command("board")).text


async def test_a_tie_says_what_broke_it(open_club):
    async with open_club() as club:
        await club.game(2, board="nordic")
        await finish(club, Seat(), Seat())
        assert "the win is shared" in club.board.text
        await club.follow(club.add_channel("other"))
        first, _ = await club.game(2, board="usa")
        await finish(
            club,
            Seat(routes=["Dallas/Houston"], tickets=["Dallas/Houston/4", "Miami/Boston/4"]),
            Seat(routes=["Omaha/Kansas City"]),
        )
        assert f"**{first.name}** wins with 11 points" in club.board.text
        assert "most completed tickets" in club.board.text


async def test_a_rematch_keeps_the_choices_and_the_computers(open_club):
    async with open_club() as club:
        alice, bob = await club.lobby(2, board="europe", deck="mega", pace="async")
        await alice.command("table computer", level="easy")
        await alice.command("start")
        for player in (alice, bob):
            await player.tap(await player.command("end"), "nd")
        old, result = (await club.table_view()).table, club.board
        await bob.tap(bob.dms[-1], "Rematch")
        assert "joined the rematch" in (await alice.command("table rematch")).text
        assert "already have your seat" in (await alice.tap(result, "Rematch")).text
        await club.follow()
        table = (await club.table_view()).table
        assert (table.status, table.options) == (Status.LOBBY, old.options)
        assert [(seat.user_id, seat.level) for seat in table.seats][1] == (None, "easy")
        await alice.command("start")
        assert "already has a game" in (await club.person().tap(result, "Rematch")).text
        assert (await alice.tap(result, "Export")).files


async def test_a_replay_that_everyone_asks_for_is_drawn_once(open_club, monkeypatch):
    drawn = []
    monkeypatch.setattr(
        lookups, "replay_picture", lambda *shown, language: drawn.append(shown) or Picture(b"", "r.gif", "")
    )
    async with open_club() as club:
        for games in (1, 2):
            await club.follow(club.add_channel("another"))
            players = await club.game(2)
            await finish(club)
            answers = await club.at_once(*(player.press(club.board, "Replay") for player in players))
            assert [(answer.private, len(answer.files)) for answer in answers] == [(True, 1)] * 2
            assert len(drawn) == games


@pytest.mark.parametrize("phase", [Opening, SecondCard, Tunnel, TicketChoice])
async def test_a_game_ended_in_mid_move_has_a_result_and_a_file_that_scores_the_same(open_club, phase):
    async with open_club() as club:
        players = await club.game(2, board="switzerland")
        if phase is TicketChoice:
            await play_until(club, lambda table_view: table_view.public.turns_played == 1)
            await (await club.to_move()).command("tickets", draw=True)
        await play_until(club, lambda table_view: isinstance(table_view.public.phase, phase))
        assert isinstance((await club.table_view()).public.phase, phase)
        for player in players:
            await player.tap(await player.command("end"), "nd")
        assert "ended early" in club.board.text
        export = await players[0].tap(players[0].dms[-1], "Export")
        assert export.stored.attachments[0]["filename"].endswith(".json")
        totals = [score.total for score in (await club.table_view()).result.players]
        assert [score.total for score in read_game_file(export.files[0]).result().players] == totals
        assert [each["name"] for each in json.loads(export.files[0])["players"]] == [p.name for p in players]
        assert "Rematch" in players[0].dms[-1].labels
