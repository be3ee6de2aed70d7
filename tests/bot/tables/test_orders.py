"""The turn that a queue plays, and each condition that stops it."""

import pytest
from msgspec.structs import replace

from bot.tables.automatic.queued_turn import play_turn
from bot.tables.orders import MAX_TURNS, ClaimRoute, CollectForPlan, FollowPlan, Queue, Stop, TakeColors
from engine.actions import Claim, DrawCard, PaySurcharge, Withdraw
from engine.cards import Card
from tests.support.positions import Seat, cards, position

BLIND = TakeColors((), 3)
HOUSTON = "Houston/New Orleans"


def turn(game, *orders, watched=()):
    return play_turn(game.state, 0, Queue(orders, tuple(game.route(each).key for each in watched)))


def claim(game, route, limit=None):
    return ClaimRoute(game.route(route).key, limit)


def stop_of(game, *orders, **queue):
    actions, after = turn(game, *orders, **queue)
    assert (actions, after.orders) == ([], ())
    return after.stop


def test_an_affordable_route_is_claimed_before_any_drawing():
    game = position(Seat("2 red"))
    actions, after = turn(game, BLIND, claim(game, HOUSTON))
    assert actions == [Claim(game.route(HOUSTON), cards("2 red"))]
    assert after == Queue((BLIND,))


def test_a_queued_route_draws_for_itself_but_not_for_ever():
    game = position(Seat(), row="red, black, red, black, red")
    order = claim(game, "Los Angeles/El Paso")
    actions, after = turn(game, order)
    assert [game.public.row[actions[0].slot], after.orders[0].turns] == [Card.BLACK, MAX_TURNS - 1]
    assert stop_of(game, replace(order, turns=0)) is Stop.STILL_SHORT


def test_a_face_up_locomotive_is_the_whole_turn():
    game = position(row="red, locomotive, red, red, red")
    assert turn(game, TakeColors((Card.LOCOMOTIVE,), 1)) == ([DrawCard(1)], Queue())


def test_the_identical_half_of_a_double_route_will_do():
    game = position(Seat("red"), Seat(routes=["Seattle/Portland"]), players=4)
    (action,), _ = turn(game, claim(game, "Seattle/Portland"))
    assert action.route is game.route("Seattle/Portland/gray/2")


@pytest.mark.parametrize(
    ("limit", "hand", "pays"), [(1, "3 red", True), (0, "3 red", False), (3, "2 red", False)]
)
def test_a_tunnel_keeps_to_its_limit(limit, hand, pays):
    game = position(Seat(hand), board="europe", top="red, 2 blue")
    actions, after = turn(game, claim(game, "Barcelona/Pamplona", limit))
    expected = (PaySurcharge(cards("red")), None) if pays else (Withdraw(), Stop.SURCHARGE)
    assert (actions[1], after.stop) == expected


def test_a_route_that_is_taken_or_too_long_stops_everything():
    taken = position(Seat("2 red"), Seat(routes=[HOUSTON]))
    assert stop_of(taken, BLIND, claim(taken, HOUSTON)) is Stop.ROUTE_GONE
    short = position(Seat("6 black", trains=5))
    assert stop_of(short, claim(short, "Los Angeles/El Paso")) is Stop.ROUTE_GONE


def test_a_plan_is_cut_only_when_no_half_of_a_route_is_left():
    half = "New York/Boston/red"
    assert stop_of(position(Seat(), Seat(routes=[half])), BLIND, watched=[half]) is Stop.PLAN_CUT
    assert turn(position(Seat(), Seat(routes=[half]), players=4), BLIND, watched=[half])[0]
    assert turn(position(Seat(routes=[half])), BLIND, watched=["New York/Boston/yellow"])[0]


def test_the_last_round_stops_even_an_affordable_claim():
    game = position(Seat("2 red"))
    game.state = replace(game.state, public=replace(game.public, turns_left=2))
    assert stop_of(game, claim(game, HOUSTON)) is Stop.LAST_ROUND


def test_drawing_stops_when_there_are_no_cards():
    assert stop_of(position(row="5 gap", pile=""), BLIND) is Stop.NO_CARDS


def test_collecting_never_claims():
    game = position(Seat("2 red", tickets=[f"{HOUSTON}/2"]))
    assert stop_of(game, CollectForPlan()) is Stop.COLLECTED


def test_following_a_plan_leaves_tunnels_to_the_player():
    game = position(Seat("5 red", tickets=["Barcelona/Pamplona/2"]), board="europe")
    assert stop_of(game, FollowPlan()) is Stop.ONLY_TUNNELS


@pytest.mark.parametrize(
    ("hand", "paid"), [("2 black", None), ("red, locomotive", None), ("2 black, 2 red", "2 red")]
)
def test_following_a_plan_spares_locomotives_and_cards_needed_elsewhere(hand, paid):
    game = position(Seat(hand, tickets=[f"{HOUSTON}/2", "Los Angeles/El Paso/6"]))
    actions, after = turn(game, FollowPlan())
    claims = [action for action in actions if isinstance(action, Claim)]
    assert claims == ([Claim(game.route(HOUSTON), cards(paid))] if paid else [])
    assert after.orders == (FollowPlan(MAX_TURNS - 1),)


def test_a_route_whose_turns_are_used_up_is_left_to_the_player():
    game = position(Seat("2 red"))
    assert stop_of(game, replace(claim(game, HOUSTON), turns=0)) is Stop.OUT_OF_TURNS


@pytest.mark.parametrize(("held", "paid"), [("locomotive", "2 blue, locomotive"), ("white", None)])
def test_a_queued_ferry_never_spends_more_than_its_price(held, paid):
    game = position(Seat(f"2 blue, red, green, pink, {held}", tickets=["Stockholm/Turku/3"]), board="nordic")
    for order in (claim(game, "Stockholm/Turku"), FollowPlan()):
        payments = [action.payment for action in turn(game, order)[0] if isinstance(action, Claim)]
        assert payments == ([cards(paid)] if paid else [])


def test_collecting_counts_the_locomotives_in_hand():
    game = position(Seat("6 locomotive", tickets=["Los Angeles/El Paso/6"]))
    assert stop_of(game, CollectForPlan()) is Stop.COLLECTED
