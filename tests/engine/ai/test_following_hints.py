"""Whole games in which a person does only what Hint says. scripts/follow_hints.py plays many more."""

from random import Random

import pytest

from engine.actions import Claim, DrawCard
from engine.ai import advice
from engine.ai.advice import Aim, Hint, SavedPlan
from engine.boards.catalog import board_names
from engine.game import apply
from engine.setup import make_setup
from scripts.follow_hints import disagreements, false_promises, follow
from tests.support.playouts import whole_game
from tests.support.positions import Seat, cards, position


@pytest.mark.parametrize("board", board_names())
def test_hints_agree_with_the_plan_and_no_summary_overpromises(board):
    for number, rivals in enumerate((["normal"], ["blocker", "random"])):
        follower, _, _ = follow(make_setup(board), rivals, number)
        assert follower.faults == []
        assert follower.biggest_hand < 35
        assert follower.longest_repeat < 15


@pytest.mark.parametrize("board", ["usa", "europe"])
def test_following_hints_beats_easy(board):
    assert sum(follow(make_setup(board), ["easy"], number, audit=False)[1] for number in range(6)) >= 5


def test_a_hint_stands_once_its_change_is_accepted_though_a_ticket_given_up_leaves_room_for_more():
    follower, _, _ = follow(make_setup("usa", variants=["depots"]), ["easy"], 57)
    assert any(hint.change and hint.change.wishes.given_up for hint in follower.hints)
    assert follower.faults == []


def test_a_hint_stands_once_its_change_is_accepted_though_a_double_route_has_unequal_halves():
    follower, _, _ = follow(make_setup("nordic"), ["easy"], 146)
    assert any(hint.change for hint in follower.hints)
    assert follower.faults == []


def test_the_audit_catches_a_hint_that_strays_from_the_plan():
    game = position(Seat("2 red", tickets=["Los Angeles/El Paso/6"]), row="black, pink, red, red, red")
    plan = advice.plan(game.view())
    for hint in (
        Hint(Claim(game.route("Denver/Santa Fe"), cards("2 red")), "Claim Denver–Santa Fe."),
        Hint(DrawCard(1), "Take the face-up pink."),
        Hint(DrawCard(), "Draw from the deck."),
        Hint(DrawCard(0), "Take the face-up black.", change=plan),
    ):
        assert len(list(disagreements(game.view(), plan, hint))) == 1


@pytest.mark.parametrize("board", board_names())
def test_advice_holds_whatever_the_player_plays_pins_or_avoids(board):
    assert list(faults_in_a_wayward_game(board, None, seed=1)) == []


def faults_in_a_wayward_game(board, deck, seed):
    chance, saved = Random(seed), SavedPlan()
    for state in whole_game(board, deck, players=3, seed=seed)[0][:-1]:
        view = state.view(0)
        if chance.random() < 0.1:
            wish = chance.choice([advice.with_pin, advice.with_avoided, advice.without_wish])
            saved = wish(view, saved, chance.choice(view.board.routes))
        elif chance.random() < 0.03:
            saved = advice.with_aim(saved, chance.choice(list(Aim)))
        saved = advice.updated(view, saved)
        assert advice.is_current(view, saved)
        if view.to_move:
            plan = advice.plan(view, saved)
            hint = advice.hint(view, (), plan=plan)
            apply(state, 0, hint.action)
            yield from disagreements(view, plan, hint)
            yield from false_promises(view, plan)
            if hint.change and chance.random() < 0.5:
                saved = advice.save(view, hint.change)
