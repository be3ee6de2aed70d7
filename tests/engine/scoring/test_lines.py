"""Score lines, and their words."""

import pytest
from msgspec.structs import replace

from engine.boards.catalog import board_names, load_board
from engine.scoring.final import final_score
from engine.scoring.lines import score_lines
from engine.words.language import ENGLISH
from engine.words.score import score_line_text
from scripts.baking.sample_game import sample_game
from tests.support.positions import Seat, position


def sheet(*seats, **table):
    game = position(*seats, **table)
    return [score_line_text(ENGLISH, line) for line in score_lines(game.public, game.score(), 0)]


def test_each_line_has_its_count_and_points():
    mine = Seat(routes=["Danzig/Riga"], stations=["Riga"], tickets=["Danzig/Riga/3", "Roma/Wien/6"])
    assert sheet(mine, board="europe") == [
        "Routes (1): 4",
        "Tickets (1 of 2): −3",
        "Stations (2 unbuilt): 8",
        "Longest path (3 trains): 10",
    ]


def test_a_path_is_counted_in_the_boards_own_pieces(monkeypatch):
    game = position(Seat(routes=["Chelsea/Soho"]), board="new_york")
    monkeypatch.setitem(game.board.decks, "base", replace(game.public.setup.deck, longest_path=10))
    lines = score_lines(game.public, game.score(), 0)
    assert "Longest path (4 taxis): 10" in [score_line_text(ENGLISH, line) for line in lines]


@pytest.mark.parametrize(
    ("board", "deck", "bonuses"),
    [
        ("usa", "big_cities", []),
        ("usa", "mega", ["Longest path (0 trains): 0", "Most tickets (0): 0"]),
        ("nordic", "base", ["Most tickets (0): 0"]),
        ("india", "base", ["Longest path (0 trains): 0", "Mandalas (0): 0"]),
    ],
)
def test_only_the_bonuses_of_this_game_have_lines(board, deck, bonuses):
    assert sheet(board=board, deck=deck)[2:] == bonuses


@pytest.mark.parametrize("board", board_names())
def test_the_lines_add_up_to_the_total(board):
    end = sample_game(board, load_board(board).rules.max_players, seed=3)[-1].state
    result = final_score(end)
    for seat, score in enumerate(result.players):
        assert sum(line.points for line in score_lines(end.public, result, seat)) == score.total
