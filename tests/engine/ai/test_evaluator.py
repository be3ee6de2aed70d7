"""The evaluator, and the kernel's agreement with the rules."""

import subprocess
import sys

import pytest

from engine import legal
from engine.actions import Claim, DrawCard, PaySurcharge, Withdraw
from engine.ai.evaluator import TO_THE_END, evaluate, suggest, win_chances
from engine.ai.simulation.position import full_position
from engine.ai.simulation.runtime import Question, kernel
from engine.events import seen_by
from engine.game import apply
from engine.phases import Tunnel
from engine.scoring.final import final_score
from scripts.build_kernel import ROOM, source_stamp
from tests.support.playouts import GAMES, play_out
from tests.support.positions import Seat, cards, dealt, position


def last_chance():
    """One route completes the ticket, and the rival is about to end the game."""
    me = Seat("2 red", routes=["Santa Fe/El Paso"], tickets=["Denver/El Paso/4"])
    game = position(me, Seat("6 locomotive", trains=3))
    return game, Claim(game.route("Denver/Santa Fe"), cards("2 red"))


def test_the_binary_was_built_from_the_source_beside_it():
    assert (ROOM / "kernel.wasm").read_bytes().endswith(source_stamp()), "run scripts/build_kernel.py"


@pytest.mark.parametrize(("board", "deck", "variants"), GAMES)
def test_the_kernel_suggests_legal_moves_and_scores_as_the_engine_does(board, deck, variants):
    game = dealt(board, deck, players=3, variants=variants)
    for number, state in enumerate(play_out(game, seed=5)):
        if number % 11 == 0 and state.public.waiting_on and not isinstance(state.public.phase, Tunnel):
            view = state.view(state.public.waiting_on[0])
            moves = suggest(view, seen_by(game.events, view.seat), 0, every_claim=True).moves
            for move in moves:
                apply(state, view.seat, move)
    result = final_score(state)
    totals = [player.total for player in result.players]
    margins = [total - max(totals[:seat] + totals[seat + 1 :]) for seat, total in enumerate(totals)]
    reply = kernel().ask(Question.SCORE, full_position(state), 0)
    assert list(reply[0:6:2]) == margins
    assert tuple(seat for seat, win in enumerate(reply[1:6:2]) if win) == result.winners


def test_every_claim_leaves_no_route_out():
    view = position(Seat("3 red, locomotive")).view()
    claimed = {
        move.route.name for move in suggest(view, (), 0, every_claim=True).moves if type(move) is Claim
    }
    assert claimed == {route.name for route in view.board.routes_in(legal.claimable(view))}


def test_wasting_the_cards_for_a_ticket_costs_at_least_what_the_ticket_swings():
    game, claim = last_chance()
    waste = Claim(game.route("Sault St. Marie/Toronto"), cards("2 red"))
    good, bad = evaluate(game.view(), (), [claim, waste], 0, rounds=TO_THE_END)
    lead, error = good.lead_over(bad)
    assert 8 <= lead <= 8 + 20, "the ticket, and at most the longest path as well"
    assert 0 < error < lead / 4


def test_a_world_depends_only_on_the_seed_and_its_number():
    game, claim = last_chance()
    together = evaluate(game.view(), (), [DrawCard(), claim], 7, worlds=8)
    assert (
        evaluate(game.view(), (), [claim], 7, worlds=3, first_world=5)[0].margins == together[1].margins[5:]
    )
    assert evaluate(game.view(), (), [claim], 8, worlds=8)[0].margins != together[1].margins


def test_weighs_a_surcharge_against_withdrawing():
    game = position(Seat("3 red", trains=3), Seat(trains=3), board="europe", top="red, blue, blue")
    game.claim("Sarajevo/Sofia", "2 red")
    paid, withdrawn = evaluate(game.view(), (), [PaySurcharge(cards("red")), Withdraw()], 0, worlds=16)
    assert paid.margins != withdrawn.margins


def test_chances_add_up_and_favour_the_seat_far_ahead():
    leader = Seat("6 red", routes=["Seattle/Helena", "Helena/Duluth", "Duluth/Toronto"], trains=4)
    chances = win_chances(position(Seat(), leader).state, 0)
    assert sum(chances) == pytest.approx(1)
    assert chances[1] > 0.9
    assert sum(win_chances(dealt("europe", players=4).state, 0, worlds=4)) == pytest.approx(1)


def test_guessed_rivals_are_as_strong_as_real_ones():
    """Two seats that play alike cannot both expect to win."""
    margins = []
    for board in ("usa", "europe"):
        game = dealt(board, players=2)
        state, events = game.state, list(game.events)
        while state.public.turns_played < 30:
            view = state.view(state.public.waiting_on[0])
            history = seen_by(events, view.seat)
            move = next(iter(suggest(view, history, 0).moves))
            if state.public.turns_played >= 28:
                margins.append(evaluate(view, history, [move], 0, worlds=32, rounds=1)[0].margin)
            state, happened = apply(state, view.seat, move)
            events += happened
    assert abs(sum(margins) / len(margins)) < 8


def test_refuses_a_seat_that_is_not_to_move():
    with pytest.raises(ValueError, match="not this seat's move"):
        evaluate(position().view(1), (), [DrawCard()], 0)


def test_importing_the_players_does_not_load_the_kernel():
    script = "import sys, engine.ai, engine.ai.evaluator; sys.exit('wasmtime' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
