"""What Switzerland changes: locomotives, and tickets to countries."""

import pytest

from engine import refusals as no
from engine.actions import DrawCard
from tests.support.positions import Seat, cards, chain, position, refused, sequence

BERN = "Bern/France|Deutschland|Österreich|Italia/5|6|11|8"
FRANCE = "France/Deutschland|Österreich|Italia/5|14|11"
TO_FRANCE = chain("Bern", "Solothurn", "Delémont", "France (Delémont)")
TO_ITALIA = chain("Bern", "Interlaken", "Brig", "Italia (Brig)")


def swiss(*seats, **table):
    return position(*seats, board="switzerland", **table)


def scored(routes, ticket):
    [only] = swiss(Seat(routes=routes, tickets=[ticket])).score().players[0].tickets
    return only.reached, only.points


@pytest.mark.parametrize("payment", ["red, locomotive", "2 locomotive"])
def test_locomotives_do_not_pay_for_plain_routes(payment):
    with refused(no.CannotAfford):
        swiss(Seat(payment)).claim("Bern/Neuchâtel", payment)


def test_locomotives_pay_for_tunnels_and_their_surcharge():
    game = swiss(Seat("2 red, 2 locomotive"), top="red, 2 blue")
    game.claim("Baden/Basel", "2 red, locomotive")
    game.pay("locomotive")
    assert (game.player().score, game.player().trains) == (4, 37)


def test_a_face_up_locomotive_is_drawn_like_any_other_card():
    game = swiss(row="2 locomotive, 3 red")
    game.draw(0)
    game.draw(1)
    assert (game.hand(), game.public.turn) == (cards("2 locomotive"), 1)


def test_a_last_face_up_locomotive_is_a_legal_second_card():
    game = swiss(row="locomotive, 4 gap", pile="red")
    game.draw()
    assert game.legal() == [DrawCard(0)]


def test_three_locomotives_still_reset_the_row():
    game = swiss(row="2 locomotive, 3 red", top="locomotive, 5 green")
    game.draw(2)
    assert game.public.row == sequence("5 green")


def test_a_country_ticket_scores_the_best_target_reached():
    assert scored(TO_FRANCE, BERN) == ("France", 5)
    assert scored(TO_FRANCE + TO_ITALIA, BERN) == ("Italia", 8)


def test_a_country_ticket_loses_its_smallest_value_if_no_target_is_reached():
    assert scored(TO_ITALIA[:-1], BERN) == (None, -5)


def test_a_ticket_between_countries_starts_at_any_of_its_border_ends():
    assert scored(TO_FRANCE + TO_ITALIA, FRANCE) == ("Italia", 11)
    assert scored(chain("France (Martigny)", "Martigny", "Sion", "Brig", "Italia (Brig)"), FRANCE)[1] == 11


def test_a_countrys_border_ends_are_not_joined_to_each_other():
    routes = ["Brig/Italia (Brig)", "Lugano/Italia (Lugano)"]
    assert scored(routes, "Brig/Lugano/7") == (None, -7)
    assert swiss(Seat(routes=routes)).score().players[0].longest_path == 3


def test_a_ticket_between_countries_cannot_pass_through_a_third():
    routes = [*TO_FRANCE, *TO_ITALIA, *chain("Italia (Davos)", "Davos", "Österreich (Davos)")]
    assert scored(routes, FRANCE) == ("Italia", 11)


def test_every_border_end_is_a_dead_end():
    board = swiss().board
    assert [len(board.routes_at[city.name]) for city in board.cities.values() if city.country] == [1] * 17


def test_tickets_between_countries_come_in_two_copies():
    origins = [ticket.origin for ticket in swiss().public.setup.tickets if len(ticket.targets) == 3]
    assert sorted(origins) == sorted(["France", "Deutschland", "Österreich", "Italia"] * 2)
