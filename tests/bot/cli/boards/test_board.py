"""`ttr board`, and a host's board in the other commands."""

import json
import shutil
import sqlite3
from contextlib import closing
from functools import partial

import pytest
from PIL import Image

from bot.cli.main import run
from bot.tables.storage.database import migrate
from bot.workers.pool import Workers
from engine.boards.catalog import board_names, load_board, shipped_names, use_own_boards
from render import preview_picture
from tests.support.own_boards import HARBOUR, harbour_in, install
from tests.support.terminal import ttr, ttr_refuses


def a_game(folder):
    ttr("selfplay", "--board", "harbour", "--players", "hard,normal", "--games", 1, "--records", folder)
    return folder / "game-00001.json"


async def test_a_board_is_baked_played_and_drawn_here_and_in_a_worker(data_dir, tmp_path):
    said = ttr("board", "add", HARBOUR)
    assert "Laying out..." in said
    assert "touch" not in said
    with Image.open(said.split("Preview: ")[1].strip()) as preview:
        assert preview.size == (1440, 960)
    assert "2 to 3 players with 10 trains" in ttr("board", "list").splitlines()[-1]
    ttr("render", a_game(tmp_path), "-o", tmp_path / "game.jpg")
    board = load_board("Harbour")
    assert preview_picture(board).alt == "Map of Harbour, with 9 cities and 14 routes, all unclaimed."
    with closing(Workers(1, 0)) as workers:
        assert (await workers.run(partial(preview_picture, board))).data == preview_picture(board).data
        assert await workers.run(partial(board.twin, board.routes[0])) is None
    resaved = ttr("board", "add", harbour_in(tmp_path, (",", ";")))
    assert "has not changed" in resaved
    assert "Laying out" not in resaved


def test_a_faulty_folder_gets_a_line_for_each_fault_and_installs_nothing(data_dir, tmp_path, capsys):
    folder = harbour_in(tmp_path, ("Mill", "水車"), ("Orange", "Teal"))
    (folder / "atlas.json").write_text('{"titel": 1}')
    assert run(["board", "add", str(folder)]) == 2
    assert [line.split(":")[1] for line in capsys.readouterr().err.splitlines()] == [
        " harbour/atlas.json",
        " harbour/cities.csv, row 10",
        " harbour/routes.csv, row 10",
    ]
    assert not data_dir.exists()


def test_refusals(data_dir, tmp_path):
    assert "not a folder" in ttr_refuses("board", "add", HARBOUR / "cities.csv")
    assert "built-in" in ttr_refuses("board", "add", harbour_in(tmp_path, name="USA"))
    assert "built in" in ttr_refuses("board", "remove", "usa")
    assert "no board '../games'" in ttr_refuses("board", "remove", "../games")


def test_too_many_trains_are_pointed_out(data_dir, tmp_path):
    folder = harbour_in(tmp_path)
    (folder / "board.toml").write_text("[rules]\ntrains = 45")
    assert "ended only when nobody could move" in ttr("board", "add", folder, "--check")


def test_a_game_file_outlives_its_board(data_dir, tmp_path):
    install(data_dir)
    game = a_game(tmp_path)
    assert json.loads(game.read_bytes())["board"] == "harbour"
    scored = ttr("score", game)
    install(data_dir, harbour_in(tmp_path, ("Market", "Square")))
    assert "Square" in load_board("harbour").cities
    assert ttr("score", game) == scored
    ttr("board", "remove", "Harbour")
    assert ttr("score", game) == scored
    assert "harbour" not in ttr("board", "list")
    assert "removed" in ttr_refuses("selfplay", "--board", "harbour")


@pytest.mark.parametrize("file", ["board.json", "layout.json", "terrain.webp"])
def test_a_damaged_board_is_not_offered_until_it_is_added_again(data_dir, file):
    install(data_dir)
    (path,) = data_dir.glob(f"boards/harbour/*/{file}")
    path.write_text("{")
    assert "Not on offer: damaged" in ttr("board", "list")
    assert board_names() == shipped_names()
    install(data_dir)
    assert board_names() == (*shipped_names(), "harbour")


def test_a_folder_dropped_in_by_hand_is_not_offered(data_dir):
    shutil.copytree(HARBOUR, data_dir / "boards" / "harbour")
    use_own_boards(data_dir)
    assert board_names() == shipped_names()


def test_a_backup_carries_every_edition_to_another_machine(data_dir, tmp_path):
    migrate(data_dir)
    install(data_dir)
    game = a_game(tmp_path)
    install(data_dir, harbour_in(tmp_path, ("Market", "Square")))
    install(data_dir, name="gone")
    ttr("board", "remove", "gone")
    before = ttr("score", game), ttr("board", "list")
    ttr("backup", tmp_path / "copy")
    with closing(sqlite3.connect(tmp_path / "copy")) as copy, copy:
        copy.execute("INSERT INTO board_files VALUES ('../stray', x'00')")
    shutil.rmtree(data_dir)
    ttr("restore", tmp_path / "copy")
    assert (ttr("score", game), ttr("board", "list")) == before
    assert not (data_dir / "stray").exists()
