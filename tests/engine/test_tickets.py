"""Drawing and keeping tickets during the game."""

import pytest

from engine import refusals as no
from engine.events import Kept, Offered
from engine.phases import TicketChoice
from tests.support.positions import Seat, position, refused, ticket

PILE = tuple(ticket(f"Denver/Omaha/{points}") for points in range(1, 7))


def test_a_player_draws_three_tickets_and_keeps_any_of_them():
    game = position(Seat(tickets=["Boston/Miami/12"]), ticket_deck=PILE)
    assert game.draw_tickets() == [Offered(0, PILE[:3])]
    assert (game.public.phase, len(game.legal())) == (TicketChoice(), 7)
    assert game.keep(0, 2) == [Kept(0, (PILE[0], PILE[2]))]
    assert game.view().tickets == (ticket("Boston/Miami/12"), PILE[0], PILE[2])
    assert (game.view().offer, game.public.turn) == ((), 1)


@pytest.mark.parametrize("places", [(), (3,), (-1,), (0, 0), (1, 0)])
def test_a_player_keeps_at_least_one_of_those_offered(places):
    game = position(ticket_deck=PILE)
    game.draw_tickets()
    with refused(no.BadTicketChoice(least=1, most_long=None)):
        game.keep(*places)


def test_returned_tickets_are_not_drawn_again_at_once():
    game = position(ticket_deck=PILE)
    game.draw_tickets()
    game.keep(1)
    game.draw_tickets()
    assert game.view(1).offer == PILE[3:]
    assert game.state.ticket_deck == (PILE[0], PILE[2])


@pytest.mark.parametrize("left", [1, 2])
def test_a_short_ticket_draw_cannot_all_be_returned(left):
    game = position(ticket_deck=PILE[:left])
    game.draw_tickets()
    assert game.view().offer == PILE[:left]
    with refused(no.BadTicketChoice):
        game.keep()
    game.keep(0)
    assert game.public.ticket_deck_size == left - 1


def test_an_empty_ticket_deck_cannot_be_drawn_from():
    with refused(no.NoTicketsLeft()):
        position(ticket_deck=[]).draw_tickets()


def test_drawn_tickets_must_be_chosen_before_anything_else():
    game = position()
    game.draw_tickets()
    for other in (game.draw, game.draw_tickets, game.pass_turn):
        with refused(no.WrongPhase(TicketChoice())):
            other()


def test_kept_tickets_stay_to_the_end_even_once_completed():
    game = position(Seat("4 pink", tickets=["Denver/Omaha/4"]))
    game.claim("Denver/Omaha", "4 pink")
    assert (game.player().tickets, game.player().score) == (1, 7)
