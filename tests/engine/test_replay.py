"""Rebuilding a game turn by turn from its events."""

from itertools import groupby

import pytest
from msgspec.structs import replace

from engine import events as ev
from engine.cards import NO_CARDS
from engine.phases import Finished, TurnStart
from engine.replay import frames, scores_by_turn, turns
from tests.support.playouts import GAMES, whole_game
from tests.support.positions import dealt


def without_piles(public):
    """Events do not tell the deck from the discards."""
    return replace(public, deck_size=public.deck_size + sum(public.discards), discards=NO_CARDS, passes=0)


@pytest.mark.parametrize(("board", "deck", "variants"), GAMES)
def test_each_frame_is_the_board_as_that_turn_left_it(board, deck, variants):
    states, events = whole_game(board, deck, players=3, variants=variants)
    # Placing a depot comes back to the start of the same turn.
    starts = [s.public for s in states if isinstance(s.public.phase, TurnStart | Finished)]
    between_turns = [next(same) for _, same in groupby(starts, lambda public: public.turns_played)]
    replay = frames(states[0].public.setup, 3, events)
    assert [frame.view for frame in replay] == [without_piles(public) for public in between_turns]
    assert scores_by_turn(replay) == [[p.score for p in public.players] for public in between_turns]


def test_frames_hold_every_event_and_no_secret():
    states, events = whole_game("europe")
    shown = [event for frame in frames(states[0].public.setup, 2, events) for event in frame.events]
    assert tuple(shown) == ev.seen_by(events, None)


def test_a_ticket_draw_on_the_first_turn_is_not_part_of_the_set_up():
    game = dealt()
    game.keep(0, 1, seat=1)
    game.keep(0, 1, seat=0)
    opening = list(game.events)
    first, second = game.draw_tickets() + game.keep(0), game.draw_two()
    assert turns(game.events) == [opening, first, second]


def test_opening_offers_and_choices_may_come_seat_by_seat():
    events = [kind(seat, ()) for seat in range(3) for kind in (ev.Offered, ev.Kept)]
    assert turns([*events, ev.Passed(0)]) == [events, [ev.Passed(0)]]
