from engine.boards.catalog import board_names
from render.map import still


def test_every_board_that_ships_can_be_in_play_without_one_being_drawn_again():
    assert still._still_map.cache_parameters()["maxsize"] > len(board_names())
