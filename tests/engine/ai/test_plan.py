"""The one plan: when it stays put, when it changes, and how it counts."""

import msgspec
import pytest
from msgspec.structs import replace

from engine.actions import BuildStation, Claim, DrawCard
from engine.ai import advice
from engine.ai.advice import Aim, Cause, SavedPlan, Shortfall, Verdict
from engine.words.language import ENGLISH
from tests.support.positions import Seat, cards, chain, position

SOUTH = "Los Angeles/Dallas/10"


def names(routes):
    return sorted(route.name for route in routes)


def first_plan(game):
    return advice.updated(game.view(), SavedPlan())


def in_last_round(game):
    game.state = replace(game.state, public=replace(game.public, turns_left=1))
    return game


def missing(game):
    return advice.missing_cards(ENGLISH, advice.plan(game.view()).shortfall)


def test_a_plan_stays_put_whatever_is_drawn_and_as_it_is_built():
    game = position(Seat("6 black", tickets=[SOUTH, "New York/Boston/2"]))
    saved = advice.updated(game.view(), advice.with_aim(SavedPlan(), Aim.MOST_POINTS))
    track = advice.plan(game.view(), saved).track
    for _ in range(8):
        game.draw_two()
        assert advice.is_current(game.view(), saved)
        assert advice.plan(game.view(), saved).track == track
    game.claim("Los Angeles/El Paso", "6 black")
    assert advice.is_current(game.view(), saved)
    assert set(track) - set(advice.plan(game.view(), saved).track) == {game.route("Los Angeles/El Paso")}


def test_a_cut_is_told_until_the_players_next_turn_is_over():
    game = position(Seat(tickets=[SOUTH]), Seat("4 red"))
    saved = first_plan(game)
    game.draw_two()
    game.claim("El Paso/Dallas", "4 red")
    saved = msgspec.json.decode(msgspec.json.encode(advice.updated(game.view(), saved)), type=SavedPlan)
    assert advice.change_news(ENGLISH, game.view(), advice.plan(game.view(), saved)) == (
        "Dallas–El Paso is gone, so your plan has changed. It now takes 11 trains instead of 10."
    )
    game.draw_two()
    assert advice.plan(game.view(), saved).change is None


def test_two_cuts_between_turns_are_one_piece_of_news():
    game = position(Seat(tickets=[SOUTH]), Seat("4 red"), Seat("3 black"))
    saved = first_plan(game)
    game.draw_two()
    for route, payment in (("El Paso/Dallas", "4 red"), ("Phoenix/Santa Fe", "3 black")):
        game.claim(route, payment)
        saved = advice.updated(game.view(), saved)
    assert (len(saved.change.lost), saved.change.trains_before) == (2, 10)


def test_a_cut_that_is_taken_back_brings_the_short_way_back():
    before = position(Seat(tickets=[SOUTH]))
    cut = position(Seat(tickets=[SOUTH]), Seat(routes=["El Paso/Dallas"]))
    plan = advice.plan(before.view(), advice.updated(cut.view(), first_plan(before)))
    assert (plan.trains, plan.change.cause) == (10, Cause.TAKEN_BACK)


def test_building_another_way_drops_the_routes_it_makes_needless():
    game = position(Seat("6 green", routes=["Houston/Dallas"], tickets=[SOUTH]))
    saved = first_plan(game)
    game.claim("El Paso/Houston", "6 green")
    plan = advice.plan(game.view(), saved)
    assert (names(plan.routes), plan.change.cause) == (["El Paso–Los Angeles"], Cause.OWN_MOVE)


def test_pins_and_avoided_routes_shape_the_plan_and_its_trains_to_go():
    game = position(Seat(tickets=[SOUTH]))
    view, houston = game.view(), game.route("El Paso/Houston")
    pinned = advice.with_pin(view, first_plan(game), houston)
    plan = advice.plan(view, pinned)
    assert names(plan.routes) == ["Dallas–Houston", "El Paso–Houston", "El Paso–Los Angeles"]
    assert advice.ticket_progress(view, plan)[0].trains == 13
    assert advice.plan(view, advice.without_wish(view, pinned, houston)).trains == 10
    avoided = advice.with_avoided(view, first_plan(game), game.route("El Paso/Los Angeles"))
    assert "El Paso–Los Angeles" not in names(advice.plan(view, avoided).routes)


def test_most_points_joins_every_ticket_and_uses_the_trains_left_over():
    view = position(Seat(tickets=[SOUTH])).view()
    saved = advice.updated(view, advice.with_aim(SavedPlan(), Aim.MOST_POINTS))
    plan = advice.plan(view, saved)
    assert (plan.unreachable, plan.given_up) == ((), ())
    assert 20 < plan.trains <= view.me.trains
    assert advice.plan(view, advice.with_aim(saved, Aim.FEWEST_TRAINS)).trains == 10


def test_gray_routes_ask_for_any_one_colour():
    assert missing(position(Seat(tickets=["Denver/El Paso/4"]))) == ["2 sets of 2 of any one colour"]
    assert missing(position(Seat("2 red, blue", tickets=["Denver/El Paso/4"]))) == ["2 of any one colour"]


def test_locomotives_in_hand_are_counted_where_they_pay():
    assert missing(position(Seat("2 black, 8 locomotive", tickets=[SOUTH]))) == []
    some = advice.plan(position(Seat("3 locomotive", tickets=[SOUTH])).view())
    assert some.shortfall == Shortfall(7, cards("6 black, 4 red"), (), 3)
    plain = position(Seat("8 locomotive", tickets=["Bern/Interlaken/3"]), board="switzerland")
    assert missing(plain) == ["3 blue"]


def test_a_station_is_proposed_when_it_saves_a_long_way_round_and_not_a_short_one():
    me = Seat(tickets=["Stockholm/Essen/9"])
    far = advice.plan(position(me, Seat(routes=["København/Essen"]), board="europe").view())
    assert (far.trains, [tip.route.name for tip in far.stations]) == (3, ["Essen–København"])
    near = position(Seat(tickets=["Berlin/Essen/2"]), Seat(routes=["Berlin/Essen"]), board="europe")
    assert advice.plan(near.view()).stations == ()


def test_a_rivals_station_on_the_planned_city_is_a_cut():
    me, routes = Seat(tickets=["Stockholm/Essen/9"]), ["København/Essen"]
    saved = first_plan(position(me, Seat(routes=routes), board="europe"))
    [(city, _)] = saved.layout.stations
    plan = advice.plan(position(me, Seat(routes=routes, stations=[city]), board="europe").view(), saved)
    assert (plan.change.lost_cities, plan.trains) == ((city,), 3)
    assert plan.stations[0].city != city


def test_the_last_turn_plans_and_suggests_only_what_scores_most():
    game = in_last_round(position(Seat("6 black, 4 red", tickets=["Seattle/Dallas/20"])))
    view = game.view()
    plan = advice.plan(view)
    assert ([route.points for route in plan.routes], names(plan.unreachable)) == ([15], ["Seattle–Dallas"])
    assert [route.points for route in advice.suggested_routes(view, plan, 3)] == [15, 15, 10]
    assert advice.hint(view, (), plan=plan).action == Claim(plan.routes[0], cards("6 black"))


def test_on_the_last_turn_a_ticket_outweighs_a_longer_route():
    me = Seat("6 black, 4 red", routes=["Los Angeles/El Paso"], tickets=[SOUTH])
    view = in_last_round(position(me)).view()
    assert advice.suggested_routes(view, advice.plan(view), 3)[0].name == "Dallas–El Paso"


def test_on_the_last_turn_a_station_can_be_the_whole_plan():
    me = Seat("red", routes=["København/Stockholm"], tickets=["Stockholm/Essen/9"])
    view = in_last_round(position(me, Seat(routes=["København/Essen"]), board="europe")).view()
    plan = advice.plan(view)
    assert advice.hint(view, (), plan=plan).action == BuildStation(plan.stations[0].city, cards("red"))
    assert (plan.routes, plan.unreachable) == ((), ())


def test_after_the_last_turn_nothing_is_planned():
    view = in_last_round(position(Seat(), Seat("6 black", tickets=[SOUTH]))).view(1)
    assert (advice.turns_left(view), advice.plan(view).routes) == (0, ())


def offered(ticket, me=None, rival=None, last_round=False):
    game = position(me or Seat(), rival or Seat(), ticket_deck=[ticket])
    (in_last_round(game) if last_round else game).draw_tickets()
    return advice.offer_sums(game.view(), advice.plan(game.view()), [0])


def test_an_offer_shows_the_held_tickets_trains_beside_those_it_adds():
    sums = offered("Dallas/New Orleans/3", Seat(tickets=[SOUTH], trains=12))
    assert (sums.held_trains, sums.added_trains, sums.trains_left) == (10, 3, 12)
    assert sums.verdict is Verdict.TOO_FEW_TRAINS


def test_an_offer_says_how_far_out_of_reach_a_ticket_is():
    sums = offered(SOUTH, Seat(trains=8))
    assert (sums.added_trains, sums.verdict, sums.cut_off) == (10, Verdict.TOO_FEW_TRAINS, ())


def test_an_offer_names_a_ticket_that_is_cut_off():
    sums = offered("Vancouver/Denver/9", rival=Seat(routes=["Vancouver/Seattle", "Vancouver/Calgary"]))
    assert (sums.verdict, names(sums.cut_off)) == (Verdict.CUT_OFF, ["Vancouver–Denver"])


def test_an_offer_promises_nothing_that_the_turns_cannot_do():
    assert offered(SOUTH).verdict is Verdict.FITS
    assert offered(SOUTH, rival=Seat("6 green", trains=5)).verdict is Verdict.TOO_FEW_TURNS
    last = offered("Dallas/Houston/1", Seat("red"), last_round=True)
    assert (last.turns_left, last.verdict) == (0, Verdict.TOO_FEW_TURNS)
    done = offered(SOUTH, Seat(routes=chain("Los Angeles", "El Paso", "Dallas")), last_round=True)
    assert done.verdict is Verdict.DONE


def test_the_exact_payment_for_a_ferry_comes_first_and_none_suggested_spends_more():
    game = position(Seat("2 blue, 3 locomotive, red, green, pink, white"), board="nordic")
    view, route = game.view(), game.route("Stockholm/Turku")
    assert advice.ranked_payments(view, route.cost, None, 4, route)[0] == cards("2 blue, locomotive")
    assert {sum(way) for way in advice.suggested_payments(view, route.cost, None, 25, route)} == {3}


def test_hint_takes_a_face_up_card_that_the_plan_lacks():
    game = position(Seat("2 black", tickets=[SOUTH]), row="pink, black, blue, blue, blue")
    hint = advice.hint(game.view(), (), keep_plan=True)
    assert (hint.action, hint.change) == (DrawCard(1), None)
    assert hint.reason.endswith("El Paso–Los Angeles. That makes 3 of its 6 cards.")


@pytest.mark.parametrize(
    ("hand", "reason"),
    [("2 black", "cards that the rest of your plan needs"), ("red, locomotive", "locomotives")],
)
def test_hint_says_why_an_affordable_route_waits(hand, reason):
    game = position(Seat(hand, tickets=["Houston/New Orleans/2", "Los Angeles/El Paso/6"]))
    hint = advice.hint(game.view(), (), keep_plan=True)
    assert f"Houston–New Orleans can wait: it would take {reason}" in hint.reason


def test_hint_offers_to_give_up_a_ticket_that_the_trains_cannot_stretch_to():
    view = position(Seat(tickets=[SOUTH, "Boston/Washington/2"], trains=11)).view()
    hint = advice.hint(view, ())
    assert "you lack the trains for every ticket, so give up Boston–Washington" in hint.reason
    kept = advice.plan(view, advice.save(view, hint.change))
    assert (names(kept.given_up), kept.trains <= 11) == (["Boston–Washington"], True)
