"""The last round, and passing."""

import pytest

from engine import refusals as no
from engine.actions import DrawCard, Pass
from engine.events import LastRound, Passed
from engine.phases import SecondCard
from tests.support.positions import Seat, cards, position, refused

NOTHING_TO_DRAW = {"pile": "", "ticket_deck": []}


def last_round(*others, **table):
    game = position(Seat("2 red", trains=3), *others, **table)
    game.claim("Dallas/Houston", "red")
    return game


@pytest.mark.parametrize(("trains", "triggers"), [(4, False), (3, True), (2, True), (1, True)])
def test_ending_a_turn_with_two_trains_or_fewer_starts_the_last_round(trains, triggers):
    events = position(Seat("red", trains=trains)).claim("Dallas/Houston", "red")
    assert (LastRound(0) in events) is triggers


@pytest.mark.parametrize("players", [2, 3, 5])
def test_everyone_takes_one_more_turn_the_trigger_included(players):
    game = last_round(players=players)
    movers = []
    while not game.public.finished:
        movers.append(game.public.turn)
        game.draw_two()
    assert movers == [*range(1, players), 0]


def test_a_second_player_does_not_trigger_the_last_round_again():
    game = last_round(Seat("red", trains=2))
    game.claim("Portland/Seattle", "red")
    game.claim("Atlanta/Nashville", "red")
    assert game.public.finished
    assert [event for event in game.events if isinstance(event, LastRound)] == [LastRound(0)]


def test_a_last_turn_is_not_cut_off_after_one_card():
    game = last_round()
    game.draw_two()
    game.draw()
    assert game.public.phase == SecondCard()
    game.draw()
    assert game.public.finished


def test_tickets_drawn_on_a_last_turn_are_chosen_and_count():
    game = last_round(ticket_deck=["Dallas/Houston/3", "Boston/Miami/12", "Denver/Omaha/4"])
    game.draw_two()
    game.draw_tickets()
    assert not game.public.finished
    game.keep(0, 2)
    assert game.public.finished
    assert game.score().players[0].ticket_points == 3 - 4


def test_a_tunnel_triggers_the_last_round_only_once_it_is_paid():
    game = position(Seat("3 red", trains=4), board="europe", top="red, 2 blue")
    game.claim("Barcelona/Pamplona", "2 red")
    assert game.public.turns_left is None
    assert game.pay("red")[-1] == LastRound(0)
    assert game.public.turns_left == 2


def test_a_finished_game_takes_no_action():
    game = last_round()
    game.draw_two()
    game.draw_two()
    assert (game.legal(), game.public.waiting_on) == ([], ())
    with refused(no.GameOver()):
        game.act(DrawCard(), seat=1)


def test_a_player_with_no_legal_action_passes():
    game = position(**NOTHING_TO_DRAW)
    assert game.legal() == [Pass()]
    assert game.pass_turn() == [Passed(0)]
    assert game.public.waiting_on == (1,)


@pytest.mark.parametrize(
    "game",
    [
        position(ticket_deck=[]),
        position(pile=""),
        position(Seat("red"), **NOTHING_TO_DRAW),
        position(Seat("green"), board="europe", **NOTHING_TO_DRAW),
    ],
    ids=["cards", "tickets", "route", "station"],
)
def test_nobody_else_may_pass(game):
    assert Pass() not in game.legal()
    with refused(no.MustMove()):
        game.pass_turn()


def test_a_full_round_of_passes_ends_the_game():
    game = position(players=3, **NOTHING_TO_DRAW)
    game.pass_turn()
    game.pass_turn()
    assert not game.public.finished
    game.pass_turn()
    assert game.public.finished


def test_a_move_between_passes_starts_the_count_again():
    game = position(Seat(), Seat("red"), row="gap, 4 blue", **NOTHING_TO_DRAW)
    game.pass_turn()
    game.claim("Dallas/Houston", "red")
    game.pass_turn()
    assert (game.public.finished, game.hand(1)) == (False, cards(""))
    game.pass_turn()
    assert game.public.finished
