"""Tunnels: the three revealed cards, the surcharge, and backing out."""

import pytest

from engine import refusals as no
from engine.actions import PaySurcharge, Withdraw
from engine.cards import NO_CARDS, count
from engine.events import Claimed, TunnelTried, Withdrew
from engine.phases import Tunnel, TurnStart
from tests.support.positions import Seat, cards, position, refused, sequence

GRAY_TUNNEL = "Barcelona/Pamplona"


def tunnel(hand, laid, route=GRAY_TUNNEL, **table):
    game = position(Seat(hand), board="europe", **table)
    game.claim(route, laid)
    return game


def test_with_no_surcharge_the_claim_completes_at_once():
    game = tunnel("2 red", "2 red", top="blue, green, black")
    route = game.route(GRAY_TUNNEL)
    assert game.events == [
        TunnelTried(0, route, cards("2 red"), sequence("blue, green, black"), 0),
        Claimed(0, route, cards("2 red")),
    ]
    assert (game.public.turn, game.public.discards) == (1, cards("2 red, blue, green, black"))


@pytest.mark.parametrize(
    ("laid", "revealed", "surcharge"),
    [
        ("2 red", "red, 2 blue", 1),
        ("2 red", "locomotive, 2 blue", 1),
        ("2 red", "2 red, locomotive", 3),
        ("red, locomotive", "red, locomotive, blue", 2),
    ],
)
def test_each_revealed_locomotive_and_card_of_the_colour_laid_costs_one_more(laid, revealed, surcharge):
    assert tunnel(laid, laid, top=revealed).public.phase.surcharge == surcharge


def test_only_three_cards_are_revealed():
    assert tunnel("2 red", "2 red", top="3 blue, red").player().score == 2


def test_the_surcharge_is_paid_in_the_colour_laid_or_locomotives():
    game = tunnel("4 red, 2 blue, locomotive", "2 red", top="red, locomotive, blue")
    assert game.legal() == [PaySurcharge(cards("2 red")), PaySurcharge(cards("red, locomotive")), Withdraw()]
    for payment in ("2 blue", "red", "2 red, locomotive"):
        with refused(no.WrongPayment):
            game.pay(payment)


def test_with_only_locomotives_laid_only_locomotives_count_and_pay():
    game = tunnel("3 locomotive, 3 blue", "2 locomotive", "München/Venezia", top="2 blue, locomotive")
    assert game.public.phase.surcharge == 1
    assert game.legal() == [PaySurcharge(cards("locomotive")), Withdraw()]


def test_extra_cards_add_no_trains_and_no_points():
    game = tunnel("4 red", "2 red", top="2 red, blue")
    assert game.pay("2 red") == [Claimed(0, game.route(GRAY_TUNNEL), cards("4 red"))]
    assert (game.player().trains, game.player().score, game.public.turn) == (43, 2, 1)
    assert game.public.discards == cards("6 red, blue")


def test_a_player_who_will_not_pay_takes_the_cards_back_and_the_turn_ends():
    game = tunnel("3 red", "2 red", top="red, 2 blue")
    assert game.withdraw() == [Withdrew(0)]
    assert (game.hand(), game.player().routes, game.player().trains) == (cards("3 red"), (), 45)
    assert (game.public.phase, game.public.turn) == (TurnStart(), 1)
    assert game.public.discards == cards("red, 2 blue")


def test_a_tunnel_given_up_stays_open_to_others():
    game = position(Seat("2 red"), Seat("2 green"), board="europe", top="red, 5 blue")
    game.claim(GRAY_TUNNEL, "2 red")
    game.withdraw()
    game.claim(GRAY_TUNNEL, "2 green")
    assert game.public.owner(game.route(GRAY_TUNNEL)) == 1


def test_a_player_who_cannot_pay_is_still_asked():
    unable = tunnel("2 red, green", "2 red", top="red, 2 blue")
    able = tunnel("3 red", "2 red", top="red, 2 blue")
    assert isinstance(unable.public.phase, Tunnel)
    assert (unable.public, unable.events) == (able.public, able.events)
    assert unable.legal() == [Withdraw()]
    with refused(no.CannotAfford):
        unable.pay("red")


def test_an_open_tunnel_allows_nothing_else():
    game = tunnel("4 red", "2 red", top="red, 2 blue")
    for other in (game.draw, game.draw_tickets, lambda: game.claim("Wien/Budapest/red", "red")):
        with refused(no.WrongPhase):
            other()


def test_the_reveal_goes_on_into_the_shuffled_discards():
    game = tunnel("2 red", "2 red", pile="red", discards="3 blue")
    assert game.public.phase.revealed == sequence("red, 2 blue")


def test_laid_and_revealed_cards_stay_out_of_a_reshuffle():
    game = tunnel("2 red", "2 red", pile="red", discards="blue")
    assert game.public.phase.revealed == sequence("red, blue")
    assert (count(game.state.deck), game.public.discards) == (NO_CARDS, NO_CARDS)


def test_with_nothing_to_reveal_a_tunnel_costs_no_more():
    game = tunnel("2 red", "2 red", pile="")
    assert (game.events[0].revealed, game.player().score) == ((), 2)


def test_revealed_cards_fill_gaps_in_the_row_only_when_the_turn_ends():
    game = tunnel("2 red", "2 red", row="gap, 4 blue", pile="red")
    assert game.public.row == sequence("gap, 4 blue")
    game.withdraw()
    assert game.public.row == sequence("red, 4 blue")
