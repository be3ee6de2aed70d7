"""A board's files read the same however they were saved, and what cannot be read is all told at once."""

import shutil
import unicodedata
from importlib.resources import files

import pytest

from bot.cli.tools.match import play
from engine.boards.catalog import BoardError, load_board, read_board, shipped_names
from engine.boards.design import Link
from engine.boards.faults import Findings
from engine.boards.folder import read_design
from engine.boards.scale import trains_for
from engine.setup import Setup
from tests.support.own_boards import HARBOUR, design_of, harbour_in


def faults_of(folder):
    with pytest.raises(BoardError) as raised:
        read_board(folder)
    return [fault.removeprefix("harbour/") for fault in raised.value.faults]


def test_three_files_from_a_spreadsheet_are_a_board():
    board = read_board(HARBOUR)
    assert (board.title, len(board.cities), len(board.routes)) == ("Harbour", 9, 14)
    assert (board.rules.max_players, board.rules.trains, len(board.tickets["base"])) == (3, 10, 16)
    assert [route.key for route in board.routes if route.tunnel] == ["Park/Market/gray"]
    assert [route.key for route in board.routes if route.locomotives] == ["Park/School/gray"]
    assert board.route_by_key["Market/Mill/gray"].points == 18
    assert board.route_by_key["Château/Mill/pink"].length == 4
    assert (board.cities["Market"].x, board.cities["Market"].y) == (0.5, 0.325)


@pytest.mark.parametrize("players", [2, 3])
def test_scaled_games_end_because_trains_run_out(players):
    setup = Setup(read_board(HARBOUR), "base")
    for number in range(5):
        _, game = play(setup, ["easy", "normal", "easy"][:players], 1, number)
        assert min(player.trains for player in game.public.players) <= 2


def rows(text, change):
    return "\n".join(",".join(change(line.split(","))) for line in text.splitlines())


SAVINGS = {
    "semicolons in Windows-1252": lambda text: text.replace(",", ";").encode("cp1252"),
    "tabs in UTF-16": lambda text: text.replace(",", "\t").encode("utf-16"),
    "an old Mac": lambda text: text.replace("\n", "\r").encode("mac_roman"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "a title and blank rows": lambda text: (
        "sep=,\nOur map; v2,,\n\n" + text.replace("\n", "\n,,\n")
    ).encode(),
    "quotes": lambda text: rows(text, lambda cells: [f' "{cell} "' for cell in cells]).encode(),
    "columns reversed": lambda text: rows(text, reversed).encode(),
    "a column of notes": lambda text: rows(text, lambda cells: [*cells, "note"]).encode(),
    "shouted headings": lambda text: (text[:9].upper() + text[9:]).replace("Tunnel", "tunnel ").encode(),
    "x for a tunnel": lambda text: text.replace("yes", "X").encode(),
    "decimal commas": lambda text: text.replace(",", ";").replace("00;", "00,0;").encode(),
    "another unit": lambda text: (
        text.replace(",", ";").replace("00;", "00.000,0;").replace("0\n", "0 000\n").encode()
        if text.startswith("Name")
        else text.encode()
    ),
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_a_copy_saved_another_way_is_the_same_board(tmp_path, saving):
    folder = harbour_in(tmp_path)
    for file in folder.iterdir():
        file.write_bytes(SAVINGS[saving](file.read_text("utf-8")))
    assert design_of(folder) == design_of(HARBOUR)


@pytest.mark.parametrize("name", shipped_names())
def test_a_shipped_board_with_capital_headings_loses_nothing(tmp_path, name):
    folder = shutil.copytree(files("data") / name, tmp_path / name)
    for file in folder.glob("*.csv"):
        header, rest = file.read_text("utf-8").split("\n", 1)
        file.write_text(f"{header.title()} \n{rest}", "utf-8")
    copy, board = read_board(folder), load_board(name)
    assert (copy.cities, copy.tickets, copy.rules) == (board.cities, board.tickets, board.rules)
    assert [(r.key, r.tunnel, r.cost) for r in copy.routes] == [
        (r.key, r.tunnel, r.cost) for r in board.routes
    ]


def test_every_fault_is_listed_at_once_and_none_follows_from_another(tmp_path):
    folder = harbour_in(
        tmp_path,
        ("Park,100", "Park,n/a"),
        ("Pub,Library,2,Red", "Pub,Libary,12,Red"),
        ("yes", "maybe"),
        ("Mill,10", "Mill,2.5"),
    )
    (folder / "board.toml").write_text("titel = 'x'\n[rules]\nmax_players = 9")
    assert faults_of(folder) == [
        "board.toml: Object contains unknown field `titel`",
        "board.toml: Expected `int` <= 5 - at `$.rules.max_players`",
        "cities.csv, row 5: x must be a number, not 'n/a'",
        "routes.csv, row 2: unknown city 'Libary'; did you mean Library?",
        "routes.csv, row 2: length must be from 1 to 9, not 12",
        "routes.csv, row 4: tunnel must be yes, x or 1, or else no, 0 or empty, not 'maybe'",
        "tickets.csv, row 17: points must be a whole number, not '2.5'",
    ]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("Tunnel", "Tunel", "routes.csv, row 1: unknown column 'Tunel'; did you mean tunnel?"),
        ("Tunnel", "", "routes.csv, row 1: column 5 has values but no heading"),
        ("Tunnel", "Color", "routes.csv, row 1: 'Colour' and 'Color' both mean color"),
        ("Mill,900,", 'Mill,"1,200",', "cities.csv, row 10: x is 1,200, which may be a decimal or thousands"),
        ("Mill,900,", "Mill,900,5,", "cities.csv, row 10: '600' is under no heading"),
        ("Mill,900,", "Mill,500,", "cities.csv, row 10: Mill has the same x and y as Château"),
        (
            "Mill,900,600",
            "Mill,900,600\nTotal,4500,3060",
            "cities.csv, row 11: no route in routes.csv reaches",
        ),
        ("Park,100", '"Park,100', "cities.csv: row 5 cannot be read: a quotation mark is never closed"),
        ("Mill", "M" * 58, "cities.csv, row 10: the name has 58 characters, and the limit is 32"),
        ("Mill", "**Mill**", "cities.csv, row 10: the name '**Mill**' has '*'"),
        ("Mill", "@everyone", "cities.csv, row 10: the name '@everyone' has '@'"),
        ("Mill", "# Mill", "cities.csv, row 10: the name '# Mill' has '# '"),
        ("Mill", "https://mill", "cities.csv, row 10: the name 'https://mill' has '://'"),
        ("Mill", "\u202eMill", "cities.csv, row 10: the name has the unprintable character U+202E"),
        ("Château", "ChÃ¢teau", "cities.csv, row 9: the name 'ChÃ¢teau' was garbled"),
    ],
)
def test_what_could_be_misread_or_would_break_a_message_is_refused(tmp_path, old, new, fault):
    (found,) = faults_of(harbour_in(tmp_path, (old, new)))
    assert found.startswith(fault)


def test_a_header_alone_is_no_board(tmp_path):
    folder = harbour_in(tmp_path)
    (folder / "routes.csv").write_text("a,b,length,color\n")
    assert faults_of(folder) == ["routes.csv: there are no rows under the header"]


def test_a_ticket_that_nothing_joins_is_refused(tmp_path):
    folder = harbour_in(
        tmp_path,
        ("Pub,100,80", "Pub,100,80\nEast,1,1\nWest,2,2"),
        (",,,,,", "East,West,1,red"),
        ("School,Mill,10", "School,East,10"),
    )
    assert faults_of(folder) == ["tickets.csv, row 17: no routes lead from School to East"]


def test_a_guessed_encoding_is_shown_or_refused(tmp_path):
    folder, findings = harbour_in(tmp_path), Findings("harbour")
    text = (folder / "cities.csv").read_text("utf-8")
    (folder / "cities.csv").write_bytes(text.encode("cp1252"))
    read_design(folder, findings)
    assert findings.notes == [
        "harbour/cities.csv: read as Windows-1252. If Château is misspelt, save as CSV UTF-8"
    ]
    (folder / "cities.csv").write_bytes(text.replace("Château", "Замок").encode("cp1251"))
    (fault,) = faults_of(folder)
    assert fault.startswith("cities.csv: row 9 is neither UTF-8 nor Windows-1252")


def test_a_board_toml_with_only_a_title_keeps_the_scaling(tmp_path):
    folder = harbour_in(tmp_path)
    (folder / "board.toml").write_text('title = "Old Harbour"')
    board = read_board(folder)
    assert (board.title, board.rules) == ("Old Harbour", read_board(HARBOUR).rules)


def test_scaled_trains_reach_the_longest_route():
    assert trains_for([Link("Ayr", "Bude", 6, "red"), Link("Bude", "Cork", 5, "gray")], 2) == 6
