"""Why one move is said to beat another."""

import pytest
from msgspec.structs import replace

from engine.actions import Claim, DrawCard, DrawTickets, PlaceDepot
from engine.ai.review.course import move_of
from engine.ai.review.model import Reason, Why
from engine.ai.review.reasons import reason_for
from engine.ai.review.wording import Teller
from engine.boards.catalog import load_board
from engine.cards import Card, bundle
from engine.words.language import ENGLISH
from tests.support.positions import Seat, position


def claim(a, b, color, collect=()):
    route = load_board("usa").between(a, b)[0]
    return Claim(route, bundle(color, route.length), collect)


def told(view, move, better, turns=9, cost=0):
    return Teller(ENGLISH, view.board, "ab", 0).reason(reason_for(view, move, better, turns, cost))


@pytest.mark.parametrize(
    ("move", "better", "turns", "why"),
    [
        (DrawCard(), claim("Dallas", "Houston", Card.RED), 9, Why.FINISHES),
        (DrawTickets(), DrawCard(), 2, Why.TICKETS_TOO_LATE),
        (DrawTickets(), DrawCard(), 20, Why.TICKETS_COST_TURN),
        (DrawCard(), DrawTickets(), 20, Why.SPARE_TRAINS),
        (claim("Seattle", "Portland", Card.RED), DrawCard(), 20, Why.OFF_THE_WAY),
        (DrawCard(), claim("Helena", "Winnipeg", Card.BLUE), 0, Why.LONGEST_PATH),
        (claim("Dallas", "Houston", Card.LOCOMOTIVE), claim("Dallas", "Houston", Card.RED), 9, Why.PAYMENT),
    ],
)
def test_the_reason_is_the_plain_difference(move, better, turns, why):
    game = position(Seat("2 red, 4 blue, 1 locomotive", tickets=["Dallas/Houston/4"]), Seat(), board="usa")
    assert reason_for(game.view(0), move, better, turns).why is why


def test_moves_with_no_visible_difference_have_no_reason():
    assert reason_for(position(Seat(), Seat(), board="usa").view(0), DrawCard(0), DrawCard(), 9) is None


def test_a_cut_is_seen_where_the_rival_still_has_two_routes_to_lay():
    rival = Seat(routes=["El Paso/Los Angeles", "New Orleans/Atlanta"])
    view = position(Seat("6 red"), rival, board="usa").view(0)
    assert "between two parts of b's" in told(view, DrawCard(), claim("Houston", "New Orleans", Card.RED))


def test_a_few_points_do_not_explain_a_large_cost():
    view = position(Seat("2 red"), Seat(routes=["Seattle/Calgary"]), board="usa").view(0)
    better = claim("Seattle", "Portland", Card.RED)
    assert reason_for(view, DrawCard(), better, 9, cost=3).why is Why.POINTS
    assert reason_for(view, DrawCard(), better, 9, cost=20).why is Why.CROWDS


def test_a_claim_is_worth_its_attractions_too():
    board = load_board("new_york")
    route = next(r for r in board.routes if r.a in board.attractions and r.b in board.attractions)
    view = position(Seat("4 locomotive"), Seat(), board="new_york").view(0)
    better = Claim(route, bundle(Card.LOCOMOTIVE, route.length))
    assert f"scored {route.points + 2} points, counting the attractions" in told(view, DrawCard(), better)


def test_mountains_count_against_the_trains_left():
    route = next(r for r in load_board("legendary_asia").routes if r.mountains)
    view = position(Seat("6 locomotive"), Seat(), board="legendary_asia").view(0)
    short = replace(view.me, trains=route.trains + 2)
    view = replace(view, public=replace(view.public, players=(short, view.public.players[1])))
    better = Claim(route, bundle(Card.LOCOMOTIVE, route.length))
    assert "would have started the last round" in told(view, DrawCard(), better)


def test_collecting_is_told_by_its_count_and_is_no_matter_of_payment():
    me = Seat("2 red", depots=["Dallas"], depots_left=4, warehouse="3 blue, 2 green")
    view = position(me, Seat(), board="usa", variants=["depots"]).view(0)
    plain, collecting = claim("Dallas", "Houston", Card.RED), claim("Dallas", "Houston", Card.RED, (0,))
    move = Teller(ENGLISH, view.board, "ab", 0).move(move_of(view, collecting))
    assert move == "claim Dallas–Houston with 1 red, and collect 5 cards"
    assert "could have collected 5 cards" in told(view, plain, collecting)
    assert "used up a depot" in told(view, collecting, plain)
    assert "5 cards in the same turn" in told(view, DrawCard(), PlaceDepot("Portland"))


def test_every_reason_has_a_sentence_and_none_speaks_of_trains_in_a_city():
    teller = Teller(ENGLISH, load_board("new_york"), "ab", 0)
    sentences = {teller.reason(Reason(why, n=2)) for why in Why}
    assert len(sentences) == len(Why)
    assert [each for each in sentences if "train" in each] == []
