"""The planner for people."""

from itertools import combinations
from random import Random

import pytest

from engine import legal
from engine.actions import DrawCard, KeepTickets, Pass
from engine.ai import advice
from engine.ai.advice import OfferSummary
from engine.boards.catalog import board_names
from engine.cards import LOCOMOTIVE, NO_CARDS, lacking
from engine.events import seen_by
from engine.game import apply
from engine.payments import payments, pays
from engine.scoring.connections import groups
from engine.scoring.progress import ticket_progress
from scripts.follow_hints import disagreements
from tests.support.playouts import whole_game
from tests.support.positions import Seat, cards, chain, dealt, position, ticket


def names(routes):
    return sorted(route.name for route in routes)


def test_plan_is_the_shortest_way_with_the_cards_it_lacks():
    plan = advice.plan(position(Seat("2 black, red", tickets=["Los Angeles/Dallas/10"])).view())
    assert (names(plan.routes), plan.trains) == (["Dallas–El Paso", "El Paso–Los Angeles"], 10)
    assert plan.missing == cards("4 black, 3 red")


def test_plan_gives_gray_routes_the_colours_in_hand():
    plan = advice.plan(position(Seat("2 red, blue", tickets=["Denver/El Paso/4"])).view())
    assert plan.missing == cards("blue")


def test_plan_takes_the_half_that_the_hand_suits():
    plan = advice.plan(position(Seat("3 orange", tickets=["Edinburgh/London/4"]), board="europe").view())
    assert ([route.color_word for route in plan.routes], plan.missing) == (["orange"], cards("orange"))


def test_plan_counts_a_ferrys_locomotives():
    plan = advice.plan(position(Seat(tickets=["Amsterdam/London/2"]), board="europe").view())
    assert plan.missing == cards("2 locomotive")


def test_plan_is_empty_once_the_tickets_are_done():
    me = Seat(routes=chain("Denver", "Santa Fe", "El Paso"), tickets=["Denver/El Paso/4"])
    assert advice.plan(position(me).view()) == advice.Plan((), 0, NO_CARDS, (), ())


def test_plan_for_three_cities_meets_at_the_best_junction():
    empty = position()

    def trains(a, b):
        return ticket_progress(empty.view(), [ticket(f"{a}/{b}/1")])[0].trains

    for seed in range(4):
        a, b, c = Random(seed).sample(list(empty.board.cities), 3)
        best = min(sum(trains(end, hub) for end in (a, b, c) if end != hub) for hub in empty.board.cities)
        assert advice.plan(position(Seat(tickets=[f"{a}/{b}/9", f"{a}/{c}/9"])).view()).trains == best


def test_plan_leaves_distant_tickets_unjoined():
    me = Seat(tickets=["Seattle/Portland/1", "Boston/New York/2", "Dallas/Houston/1"])
    assert advice.plan(position(me).view()).trains == 4


def test_plan_heads_for_the_nearest_country():
    me = Seat(tickets=["Lugano/France|Deutschland|Österreich|Italia/14|12|13|2"])
    assert advice.plan(position(me, board="switzerland").view()).trains == 2


def test_plan_names_the_station_that_saves_a_ticket():
    me, rival = Seat(tickets=["Edinburgh/Dieppe/6"]), Seat(routes=["Edinburgh/London"])
    plan = advice.plan(position(me, rival, board="europe").view())
    [tip] = plan.stations
    assert (tip.city, tip.route.name, tip.ticket.name) == (
        "Edinburgh",
        "Edinburgh–London",
        "Edinburgh–Dieppe",
    )
    assert (names(plan.routes), plan.unreachable) == (["Dieppe–London"], ())


def test_plan_uses_a_station_already_built():
    me, rival = Seat(stations=["London"], tickets=["Edinburgh/Dieppe/6"]), Seat(routes=["Edinburgh/London"])
    plan = advice.plan(position(me, rival, board="europe").view())
    assert (plan.trains, plan.stations, plan.unreachable) == (2, (), ())


def test_plan_gives_up_a_ticket_that_is_cut_off_or_too_far():
    me = Seat(tickets=["Vancouver/Denver/9", "Boston/Los Angeles/20", "Denver/El Paso/4"], trains=10)
    plan = advice.plan(position(me, Seat(routes=["Vancouver/Seattle", "Vancouver/Calgary"])).view())
    assert ([each.name for each in plan.unreachable], plan.trains) == (
        ["Vancouver–Denver", "Boston–Los Angeles"],
        4,
    )


def test_routes_of_the_plan_come_first_and_gray_twins_once():
    view = position(Seat("2 red", tickets=["Dallas/Houston/1"]), players=4).view()
    ranked = advice.ranked_routes(view, advice.plan(view))
    assert [route.name for route in ranked].count("Dallas–Houston") == 1
    assert (ranked[0].name, ranked[1].length) == ("Dallas–Houston", 2)
    assert {r.name for r in ranked} == {r.name for r in view.board.routes_in(legal.claimable(view))}


def test_first_payment_spares_the_colours_of_the_plan():
    game = position(Seat("2 black, 3 red, 2 locomotive", tickets=["El Paso/Los Angeles/6"]))
    route, view = game.route("Denver/Santa Fe"), game.view()
    expected = ["2 red", "2 black", "red, locomotive", "black, locomotive", "2 locomotive"]
    assert advice.ranked_payments(view, route.cost, advice.plan(view), 9, route) == list(map(cards, expected))
    assert advice.ranked_payments(view, route.cost, None, 1, route) == [cards("2 black")]


def test_first_payment_for_a_tunnel_keeps_a_reserve():
    game = position(Seat("2 black, 3 red"), board="europe")
    route = game.route("Sarajevo/Sofia")
    assert advice.ranked_payments(game.view(), route.cost, None, 1, route) == [cards("2 red")]


def test_a_few_payments_are_picked_from_thousands():
    hand = "7 red, 5 blue, 5 green, 5 black, 5 white, 5 pink, 5 orange, 5 yellow"
    game = position(Seat(hand), board="nordic")
    route = game.route("Lieksa/Murmansk")
    ranked = advice.ranked_payments(game.view(), route.cost, None, 5, route)
    assert [sum(payment) for payment in set(ranked)] == [15] * 5
    assert all(pays(route.cost, way) and lacking(game.hand(), way) == NO_CARDS for way in ranked)


def test_an_offer_shows_points_trains_and_overlap():
    offer = ["Los Angeles/Houston/12", "El Paso/New Orleans/8", "Seattle/New York/22"]
    game = position(Seat(tickets=["El Paso/Los Angeles/6"], trains=20), ticket_deck=offer)
    game.draw_tickets()
    assert advice.weigh_offer(game.view(), ()) == OfferSummary(0, 0, 0, True)
    assert advice.weigh_offer(game.view(), (0,)) == OfferSummary(12, 5, 6, True)
    assert advice.weigh_offer(game.view(), (0, 1)) == OfferSummary(20, 7, 11, True)
    assert not advice.weigh_offer(game.view(), (2,)).feasible


def test_tunnel_odds_count_the_cards_seen():
    game = position(
        Seat(),
        Seat("2 red"),
        board="europe",
        row="red, white, blue, yellow, orange",
        discards="4 locomotive",
        top="pink, pink",
    )
    game.draw(0)
    game.draw(1)
    odds = advice.tunnel_odds(game.view(1), seen_by(game.events, 1), cards("2 red"))
    # Of the 97 cards unseen, 9 are red and 10 are locomotives.
    assert odds[0] == pytest.approx(78 / 97 * 77 / 96 * 76 / 95)
    assert odds[3] == pytest.approx(19 / 97 * 18 / 96 * 17 / 95)
    assert sum(odds) == pytest.approx(1)


def test_tunnel_odds_come_from_the_discards_when_the_deck_is_empty():
    game = position(Seat("2 red"), board="europe", pile="", discards="red, locomotive, 2 blue")
    assert advice.tunnel_odds(game.view(), (), cards("2 red")) == (0, 0.5, 0.5, 0)
    assert advice.tunnel_odds(game.view(), (), cards("2 locomotive")) == (0.25, 0.75, 0, 0)


def test_tunnel_odds_follow_the_house_rule():
    rules = ["tunnels_ignore_locomotives"]
    game = position(Seat("2 red"), board="europe", house_rules=rules, pile="", discards="3 locomotive")
    assert advice.tunnel_odds(game.view(), (), cards("2 red")) == (1, 0, 0, 0)


def test_hint_names_the_move_and_the_route_it_is_for():
    game = position(
        Seat("5 black", tickets=["El Paso/Los Angeles/20"], trains=6), row="pink, black, red, red, red"
    )
    reason = "Take the face-up black, because it helps to pay for El Paso–Los Angeles."
    assert advice.hint(game.view(), ()) == advice.Hint(DrawCard(1), reason)


def test_hint_off_turn_says_to_wait():
    assert advice.hint(position().view(1), ()) == advice.Hint(
        Pass(), "There is nothing to do until your turn comes."
    )


@pytest.mark.parametrize(
    ("wanted", "slot"), [("2 red, blue", 2), ("3 green", None), ("green", 4), ("3 red, locomotive", 4)]
)
def test_collect_takes_a_wanted_card_or_draws_blind(wanted, slot):
    game = position(row="blue, pink, red, white, locomotive")
    assert advice.collect(game.view(), cards(wanted)) == DrawCard(slot)


def test_collect_takes_no_face_up_locomotive_second():
    game = position(row="blue, pink, red, white, locomotive")
    game.draw()
    assert advice.collect(game.view(), cards("locomotive")) == DrawCard()


@pytest.mark.parametrize("board", board_names())
def test_advice_holds_together_throughout_a_game(board):
    for state in whole_game(board)[0][:-1:7]:
        view = state.view(state.public.waiting_on[0])
        plan, hint = advice.plan(view), advice.hint(view, ())
        apply(state, view.seat, hint.action)
        assert list(disagreements(view, plan, hint)) == []
        assert hint.reason.count("because") == 1
        assert "None" not in hint.reason
        assert plan.trains == sum(route.trains for route in plan.routes)
        assert not any(legal.route_refusal(view.public, view.seat, route) for route in plan.routes)
        if not view.me.stations and not plan.stations:
            joined = groups([*view.me.routes, *plan.routes])
            for each in set(view.tickets) - set(plan.unreachable):
                starts = {joined.get(city, city) for city in view.board.places[each.origin]}
                assert any(joined.get(c) in starts for t in each.targets for c in view.board.places[t])
        for route in advice.ranked_routes(view, plan)[:2]:
            ranked = advice.ranked_payments(view, route.cost, plan, 25, route)
            prices = [(sum(way), way[LOCOMOTIVE]) for way in ranked]
            assert prices == sorted(prices)
            assert len(ranked) == 25 or set(ranked) == set(payments(route.cost, view.hand))
        for chosen in combinations(range(len(view.offer)), 2):
            assert advice.weigh_offer(view, chosen).points > 0


@pytest.mark.parametrize("board", ["switzerland", "nordic", "india"])
def test_a_first_hint_never_gives_up_tickets_that_can_be_made(board):
    for seed in range(8):
        game = dealt(board, seed=seed)
        for seat in range(2):
            game.state, _ = apply(game.state, seat, KeepTickets((0, 1)))
        view = game.state.view(0)
        plan = advice.plan(view)
        change = advice.hint(view, (), plan=plan).change
        assert not (advice.verdict(view, plan).possible and change and change.given_up)
