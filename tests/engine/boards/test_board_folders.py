"""Adding a board: a small folder plays, and a faulty one names the file, row and cause."""

import re

import pytest

from engine.boards.catalog import BoardError, read_board
from engine.game import new_game
from engine.setup import Setup
from tests.support.playouts import play_out
from tests.support.positions import Game

FILES = {
    "board.toml": """title = "Isle"
description = "Three towns."
[rules]
max_players = 2
trains = 6
[decks.base]
title = "Classic"
description = "Four tickets."
deal = 2
""",
    "cities.csv": "name,aliases,lat,lon,x,y\nAyr,Air,1,1,0.1,0.1\nBude,,2,2,0.9,0.1\nCork,,3,3,0.5,0.9\n",
    "routes.csv": "a,b,length,color,tunnel,locomotives\nAyr,Bude,2,red,0,0\nBude,Cork,3,gray,1,0\n",
    "tickets.csv": "a,b,points,decks,copies,long\nAyr,Cork,5,base,3,0\nAyr,Bude,2,base,,\n",
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "isle").mkdir()
    for name, text in FILES.items():
        (tmp_path / "isle" / name).write_text(text, "utf-8")
    return tmp_path / "isle"


def test_a_new_folder_is_a_board_that_plays_to_the_end(folder):
    game = Game(*new_game(Setup(read_board(folder), "base"), 2, seed=1))
    list(play_out(game, seed=1))
    assert sum(player.score for player in game.public.players) == 2 + 4
    assert game.public.passes == 2


def test_files_saved_by_a_spreadsheet_read_the_same(folder):
    before = read_board(folder)
    for name, text in FILES.items():
        (folder / name).write_bytes(
            text.replace("\n", "\r\n").replace("Bude,", " Bude ,").encode("utf-8-sig")
        )
    after = read_board(folder)
    assert (after.cities, after.tickets) == (before.cities, before.tickets)
    assert list(after.route_by_key) == ["Ayr/Bude/red", "Bude/Cork/gray"]


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("cities.csv", "name,", "label,", ": row 1 has no column 'name'"),
        ("cities.csv", "Cork,", "Bude,", ", row 4: Bude is listed twice"),
        ("cities.csv", "Cork,,", "Cork,AIR,", ", row 4: AIR already means Ayr"),
        ("cities.csv", "Cork,", ",", ", row 4: a city needs a name"),
        ("cities.csv", "0.9,0.1", "far,0.1", ", row 3: x must be a number, not 'far'"),
        ("cities.csv", "Air,1", "Air,north", ", row 2: lat must be a number from -90 to 90, not 'north'"),
        ("routes.csv", "Bude,Cork", "Bude,Deal", ", row 3: unknown city 'Deal'"),
        ("routes.csv", "Bude,Cork", "Bude,Bude", ", row 3: the route joins Bude to itself"),
        ("routes.csv", "red", "teal", ", row 2: unknown colour 'teal'"),
        ("routes.csv", "2,red", "10,red", ", row 2: length must be from 1 to 9, not 10"),
        ("routes.csv", "2,red", "two,red", ", row 2: length must be a whole number, not 'two'"),
        ("routes.csv", "red,0,0", "red,0,3", ", row 2: 3 locomotives do not fit a route of 2"),
        ("routes.csv", "gray,1,0", "gray,1,1", ", row 3: a tunnel cannot be a ferry"),
        ("routes.csv", "1,0\n", "1,0\nAyr,Bude,2,red\nBude,Ayr,2,red", ", row 5: a third route joins Bude"),
        ("tickets.csv", "Ayr,Cork", "Ayr,Deal", ", row 2: unknown city 'Deal'"),
        ("tickets.csv", "Ayr,Cork", "Ayr,Ayr", ", row 2: the ticket joins Ayr to itself"),
        ("tickets.csv", "2,base", "2,mega", ", row 3: unknown deck 'mega'"),
        ("tickets.csv", "2,base", "2,", ", row 3: the ticket is in no deck"),
        ("tickets.csv", "2,base", "0,base", ", row 3: a ticket is worth at least 1 point"),
        ("tickets.csv", "Cork,5", "Cork|Bude,5", ", row 2: points must give one value for each target"),
        ("board.toml", "[rules]", '[country_aliases]\nAyr = ["Eire"]\n[rules]', ": unknown country 'Ayr'"),
        ("board.toml", "trains", "wagons", ": Object contains unknown field `wagons`"),
        ("board.toml", "trains = 6", "trains = 1", ": Expected `int` >= 3 - at `$.rules.trains`"),
        ("board.toml", "trains = 6", "trains =", ": Invalid value (at line 5"),
        ("board.toml", "trains = 6", "min_players = 3", ": min_players is above max_players"),
        ("board.toml", "trains = 6", 'colors = ["teal"]', ": colors has the unknown colour 'teal'"),
        ("board.toml", "trains = 6", 'colors = ["red", "red"]', ": colors must name at least one colour"),
        ("board.toml", "trains = 6", 'colors = ["blue"]', ": colors leaves out red, the colour of Ayr–Bude"),
        ("board.toml", "trains = 6", "cards_per_color = 13", ": there are 118 train cards, and the limit"),
        ("board.toml", "trains = 6", "opening_hand = 53", ": 110 train cards are too few to deal to 2"),
        ("board.toml", "trains = 6", 'piece = "tram"', ": Invalid enum value 'tram'"),
        (
            "board.toml",
            "trains = 6",
            "cards_per_color = 2\nlocomotive_cards = 0",
            ": all the train cards together cannot pay for Bude–Cork",
        ),
        ("board.toml", "deal = 2", "deal = 3", ": deck base has too few tickets to deal to 2 players"),
        ("board.toml", "deal = 2", "deal = 1", ": deck base must keep 2 tickets but can keep only 1"),
        (
            "board.toml",
            "trains = 6",
            'stand_ins = [{a = "Ayr", b = "Cork", cards = 4}]',
            ": stand_ins names no route: Ayr–Cork",
        ),
    ],
)
def test_a_fault_is_named_with_its_file_row_and_cause(folder, file, old, new, message):
    (folder / file).write_text(FILES[file].replace(old, new), "utf-8")
    with pytest.raises(BoardError, match=f"(?m)^{re.escape(f'isle/{file}{message}')}"):
        read_board(folder)


def add_column(folder, file, header, *cells):
    lines = zip(FILES[file].splitlines(), (header, *cells), strict=True)
    (folder / file).write_text("".join(f"{line},{cell}\n" for line, cell in lines), "utf-8")


def test_attractions_districts_and_mountains_are_counted_or_ticked(folder):
    add_column(folder, "cities.csv", "Attractions,District", "x,2", "3,", "no,2.0")
    add_column(folder, "routes.csv", "Mountain", "Yes", "2")
    board = read_board(folder)
    assert (board.attractions, board.districts) == ({"Ayr": 1, "Bude": 3}, {2: ("Ayr", "Cork")})
    assert [(route.trains, route.points) for route in board.routes] == [(3, 4), (5, 8)]


@pytest.mark.parametrize(
    ("file", "header", "cell", "message"),
    [
        ("cities.csv", "attraction", "Castle", ", row 2: attraction must be a whole number, not 'Castle'"),
        ("cities.csv", "attraction", "10", ", row 2: attraction must be from 0 to 9, not 10"),
        ("cities.csv", "district", "x", ", row 2: district must be a whole number, not 'x'"),
        ("cities.csv", "district", "1|2", ", row 2: district must be a whole number"),
        ("cities.csv", "distrct", "1", ""),
        ("routes.csv", "mountains", "4", ", row 2: mountains must be from 0 to 3, not 4"),
        ("routes.csv", "mountains", "1.5", ", row 2: mountains must be a whole number"),
        ("routes.csv", "montains", "1", ""),
    ],
)
def test_a_doubtful_optional_column_is_refused(folder, file, header, cell, message):
    add_column(folder, file, header, *[cell] * (FILES[file].count("\n") - 1))
    with pytest.raises(BoardError, match=f"(?m)^{re.escape(f'isle/{file}{message}')}"):
        read_board(folder)


def test_a_country_cannot_take_a_citys_name(folder):
    cities = FILES["cities.csv"].replace("x,y", "x,y,country").replace("0.5,0.9", "0.5,0.9,Eire")
    (folder / "cities.csv").write_text(cities, "utf-8")
    (folder / "board.toml").write_text(FILES["board.toml"] + '[country_aliases]\nEire = ["AIR"]', "utf-8")
    with pytest.raises(BoardError, match="AIR already means Ayr"):
        read_board(folder)


def test_long_tickets_cannot_go_back_under_the_deck(folder):
    (folder / "board.toml").write_text(FILES["board.toml"] + "deal_long = 1\n", "utf-8")
    (folder / "tickets.csv").write_text(FILES["tickets.csv"] + "Bude,Cork,20,base,2,1\n", "utf-8")
    with pytest.raises(BoardError, match='deals long tickets, so unkept_opening_tickets must be "out"'):
        read_board(folder)


@pytest.mark.parametrize("file", ["cities.csv", "routes.csv", "tickets.csv"])
def test_a_missing_file_is_named(folder, file):
    (folder / file).unlink()
    with pytest.raises(BoardError, match=f"^isle/{file}: the file is missing$"):
        read_board(folder)
