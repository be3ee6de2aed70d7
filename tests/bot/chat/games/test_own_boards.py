"""A host's own board in Discord, while it is added, replaced and removed."""

import pytest

from bot.chat.taps import MAX_ID, Tap, Verb
from bot.tables.model import Status
from engine.boards.catalog import board_names, load_board, use_own_boards
from engine.boards.shelf import Shelf
from tests.support.habits import by_buttons, by_slash, play_until
from tests.support.own_boards import harbour_in, install

AWKWARD = ("Market", "Market: stalls #1/2 {and} a café"), ("Library", "L" * 32), ("Mill", "The Green")


@pytest.mark.parametrize("habit", [by_buttons, by_slash])
async def test_a_game_and_its_record_outlive_their_board(open_club, tmp_path, habit):
    install(tmp_path / "data", harbour_in(tmp_path, *AWKWARD))
    async with open_club() as club:
        first, _ = await club.game(2, board="harbour")
        install(club.data_dir)
        assert "Library" not in (await club.table_view()).table.options.setup.board.cities
        Shelf(club.data_dir).withdraw("harbour")
        assert "Harbour" in (await first.command("rules")).text
        await play_until(club, habit=habit)
        assert (await club.table_view()).table.status is Status.FINISHED
        assert "Harbour" in (await first.command("stats")).text
        assert "removed" in (await first.tap(club.board, "Rematch")).text
        install(club.data_dir)
        await first.tap(club.board, "Rematch")
        table_id, _ = await club.bot.tables.store.at_channel(club.board.stored.channel_id)
        assert (await club.bot.tables.look(table_id)).table.options.setup.board is load_board("harbour")


async def test_a_running_bot_offers_a_new_board(open_club):
    async with open_club() as club:
        host = club.person()
        install(club.data_dir)
        await host.command("new")
        await host.choose(club.board, "harbour")
        assert "Ticket to Ride: Harbour" in club.board.text


async def test_every_board_can_be_reached_when_a_menu_cannot_hold_them(open_club, tmp_path):
    for number in range(24):
        install(tmp_path / "data", name=f"club{number:02}")
    async with open_club() as club:
        host = club.person()
        assert len(await host.suggestions("new", "board", "club23")) == 1
        await host.command("new")
        await host.choose(club.board, "More boards…")
        assert "Ticket to Ride: Harbour" in club.board.text
        assert all(club.board.option(name) for name in board_names()[24:])
        await host.choose(club.board, "More boards…")
        assert all(club.board.option(name) for name in board_names()[:24])


def test_every_route_fits_a_button_and_comes_back_from_it(tmp_path):
    install(tmp_path, harbour_in(tmp_path, *AWKWARD))
    use_own_boards(tmp_path)
    board = load_board("harbour")
    assert len(board.route_by_key) == len(board.routes)
    for key in (*board.route_by_key, *(f"@{city}" for city in board.cities)):
        tap = Tap(Verb.PICK, (key, "0" * 9), 2**48 - 1, 99_999)
        assert len(f"{tap.custom_id}#25") <= MAX_ID
        assert Tap.parse(f"{tap.custom_id}#25") == tap


async def test_a_board_damaged_under_its_game_stops_only_that_game(open_club, tmp_path, monkeypatch):
    install(tmp_path / "data")
    async with open_club() as club:
        first, _ = await club.game(2, board="harbour")
        (design,) = club.data_dir.glob("boards/harbour/*/board.json")
        design.write_text("{")
        monkeypatch.setattr("engine.boards.catalog._editions", {})
        await club.restart()
        other = club.add_channel("other")
        await first.command("new", channel=other)
        lobby = club.messages(other.id)[-1]
        assert lobby.option("usa")
        assert not lobby.option("harbour")
        assert "restore it from a backup" in (await first.command("hand")).text
