"""The board as text."""

import pytest

from bot.chat.screens.table.lookups import as_text
from engine.boards.catalog import board_names, load_board
from tests.support.positions import Seat, position
from tests.support.screens import context_of, options_of, text_of


@pytest.mark.parametrize("name", board_names())
def test_the_board_as_text_has_every_route_from_both_ends(name):
    board = load_board(name)
    claimed = next(route for route in board.routes if route.twin_bit)
    context = context_of(position(Seat(), Seat(routes=[f"{claimed.a}/{claimed.b}"]), board=name))
    front = as_text(context, 0)
    assert all(
        fact in text_of(front) for fact in ("to play", "pink", "in the deck", claimed.name, board.rules.piece)
    )
    text = "\n".join(text_of(as_text(context, int(option.value))) for option in options_of(front)[1:])
    assert text.count("### ") == len(board.cities)
    assert text.count("\n- ") == 2 * len(board.routes)
    assert (text.count("owned by **Bob**"), text.count("closed")) == (2, 2)
    assert text.count("tunnel") == 2 * sum(route.tunnel for route in board.routes)
    assert text.count("ferry with") == 2 * sum(bool(route.locomotives) for route in board.routes)
