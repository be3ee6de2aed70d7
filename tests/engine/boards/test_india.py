"""What India changes: the Mandala bonus."""

import pytest

from engine import refusals as no
from tests.support.positions import Seat, chain, position, refused

RING = chain("Agra", "Delhi", "Jaipur", "Agra")


def scored(routes, tickets, *others):
    return position(Seat(routes=routes, tickets=tickets), *others, board="india").score().players[0]


def test_ferries_need_their_locomotives():
    game = position(Seat("8 red, 2 locomotive"), board="india")
    with refused(no.WrongPayment):
        game.claim("Calcutta/Madras", "7 red, locomotive")
    game.claim("Calcutta/Madras", "6 red, 2 locomotive")
    assert game.player().score == 21


@pytest.mark.parametrize(("tickets", "bonus"), [(0, 0), (1, 5), (2, 10), (3, 20), (4, 30), (5, 40), (6, 40)])
def test_mandalas_score_five_to_forty(tickets, bonus):
    player = scored(RING, ["Agra/Delhi/2"] * tickets)
    assert (player.mandalas, player.mandala_bonus, player.bonus_points) == (tickets, bonus, bonus + 10)


def test_a_ticket_joined_by_one_path_is_no_mandala():
    player = scored(RING[:2], ["Agra/Jaipur/1"])
    assert (player.completed, player.mandalas) == (1, 0)


def test_the_two_paths_of_a_mandala_share_no_route():
    other_ring = chain("Bhopal", "Khandwa", "Ratiam", "Bhopal")
    player = scored([*RING, "Agra/Bhopal", *other_ring], ["Delhi/Khandwa/5", "Bhopal/Khandwa/2"])
    assert (player.completed, player.mandalas) == (2, 1)


def test_the_two_paths_of_a_mandala_may_cross_in_a_city():
    assert scored(RING + chain("Agra", "Lucknow", "Katni", "Agra"), ["Delhi/Katni/3"]).mandalas == 1


def test_an_opponents_route_closes_no_mandala():
    assert scored(RING[:2], ["Agra/Delhi/2"], Seat(routes=RING[2:])).mandalas == 0


def test_other_boards_pay_nothing_for_a_ring():
    seat = Seat(routes=chain("Denver", "Santa Fe", "Phoenix", "Denver"), tickets=["Denver/Phoenix/5"])
    assert position(seat).score().players[0].mandala_bonus == 0
