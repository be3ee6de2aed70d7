"""Rebuilding a game's positions from its events."""

import pytest
from msgspec.structs import replace

from engine.ai.review.course import course_of
from engine.ai.review.model import Obstacle, Unreviewable
from engine.boards.catalog import board_names
from engine.cards import count, plus
from engine.events import Claimed, DrewBlind, Offered, Restocked
from engine.gamefile.reader import read_game_file
from engine.gamefile.writer import record, write_game_file
from engine.phases import Tunnel
from tests.support.playouts import whole_game
from tests.support.reviewed import played


@pytest.mark.parametrize(
    ("board", "variants"),
    [*((board, ()) for board in board_names()), ("usa", ("depots",)), ("europe", ("depots",))],
)
def test_every_position_comes_back_from_a_file(board, variants):
    states, events = whole_game(board, players=3, variants=variants)
    course = course_of(read_game_file(write_game_file(record(states[-1], "abc", events))))
    assert course.finished
    assert course.turns == states[-1].public.turns_played
    for step, true in zip(course.steps, states[:-1], strict=True):
        rebuilt = step.before
        assert rebuilt.secrets == true.secrets
        assert rebuilt.warehouses == true.warehouses
        # A file does not tell two gray halves apart.
        assert [replace(p, routes=(), barred=0) for p in rebuilt.public.players] == [
            replace(p, routes=(), barred=0) for p in true.public.players
        ]
        assert type(rebuilt.public.phase) is type(true.public.phase)
        assert rebuilt.public.ticket_deck_size == true.public.ticket_deck_size
        cards = plus(
            count([*rebuilt.deck, *(c for c in rebuilt.public.row if c is not None)]), rebuilt.public.discards
        )
        for held in (*(own.hand for own in rebuilt.secrets), *rebuilt.warehouses):
            cards = plus(cards, held)
        assert cards == true.public.board.train_cards or isinstance(true.public.phase, Tunnel)


def test_a_decision_s_history_holds_no_secret_of_another_and_nothing_later():
    course = course_of(played())
    step = course.steps_of(21)[0]
    history = course.history(step)
    assert {event.seat for event in history if isinstance(event, DrewBlind | Offered)} == {step.seat}
    assert len(history) == step.events_before < len(course.events)


@pytest.mark.parametrize("kind", [Claimed, Offered, DrewBlind])
def test_events_with_one_missing_are_refused(kind):
    game = played()
    index = next(index for index, event in enumerate(game.events) if isinstance(event, kind))
    with pytest.raises(Unreviewable) as refusal:
        course_of(replace(game, events=game.events[:index] + game.events[index + 1 :]))
    assert refusal.value.why is Obstacle.BROKEN_EVENTS


def test_warehouses_shuffled_into_a_new_deck_are_followed():
    states, events = whole_game("usa", players=5, variants=("depots",))
    assert any(isinstance(event, Restocked) for event in events)
    course = course_of(record(states[-1], "abcde", events))
    assert [step.before.warehouses for step in course.steps] == [state.warehouses for state in states[:-1]]
