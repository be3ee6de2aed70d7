"""The adviser's screens: the plan, hints, ticket offers, prices and queued moves."""

from dataclasses import replace

import pytest
from msgspec import structs

from bot.chat.blocks import Heading, Image, Text
from bot.chat.purchase import Purchase
from bot.chat.screens.turn import hint, offer, payment, planner, queue
from bot.chat.taps import Verb
from bot.chat.wording.orders import order_words
from bot.chat.wording.routes import distinct, route_kind, route_option
from bot.tables.orders import ClaimRoute
from engine.ai import advice
from engine.boards.catalog import board_names, load_board
from engine.words.differences import what_differs
from engine.words.language import ENGLISH
from tests.support.positions import Seat, dealt, position
from tests.support.screens import buttons_of, context_of, labels_of, menus_of, options_of, text_of

SOUTH = "Los Angeles/Dallas/10"


def in_last_round(game):
    game.state = structs.replace(game.state, public=structs.replace(game.public, turns_left=1))
    return game


def price_of(game, route, tip=None):
    route = game.route(route)
    return payment.price(context_of(game), Purchase(route.cost, route), (), tip)


def summary_of(game):
    game.draw_tickets()
    return text_of(offer.offer(context_of(game), (0,)))


def test_every_screen_has_its_picture_first_and_the_hand_last():
    game = position(Seat("2 red", tickets=[SOUTH]))
    context = context_of(game)
    screens = [
        planner.plan(context),
        queue.queue(context),
        price_of(game, "Denver/Santa Fe"),
    ]
    for screen in [*screens, offer.offer(context_of(dealt()), ())]:
        assert [type(block) for block in screen.blocks[:2]] == [Heading, Image] or screen.is_panel
        assert [block for block in screen.blocks if isinstance(block, Text)][-1].text.startswith("**Hand**")


def test_the_plan_counts_as_a_person_would():
    text = text_of(planner.plan(context_of(position(Seat("locomotive", tickets=["Denver/El Paso/4"])))))
    assert "**Cards missing** 2 sets of 2 of any one colour. Your locomotive can stand for 1 card." in text
    rich = position(Seat("2 black, 8 locomotive", tickets=[SOUTH]))
    assert "With your locomotives, you hold every card" in text_of(planner.plan(context_of(rich)))


def test_the_plan_warns_when_the_turns_are_too_few():
    game = position(Seat(tickets=[SOUTH]), Seat("6 green", trains=5))
    assert "unlikely to fit" in text_of(planner.plan(context_of(game)))


def test_the_last_turns_plan_is_one_move_with_nothing_to_adjust():
    screen = planner.plan(context_of(in_last_round(position(Seat("6 black", tickets=["Seattle/Dallas/20"])))))
    assert ("Out of reach: Seattle–Dallas" in text_of(screen), "draw" in text_of(screen)) == (True, False)
    assert (labels_of(screen), menus_of(screen)) == (["Back"], [])


def test_the_plan_shows_wishes_and_offers_to_lift_them():
    game = position(Seat(tickets=[SOUTH]))
    saved = advice.with_pin(game.view(), advice.SavedPlan(), game.route("El Paso/Houston"))
    saved = advice.with_avoided(game.view(), saved, game.route("El Paso/Los Angeles"))
    context = context_of(game)
    screen = planner.plan(replace(context, table_view=replace(context.table_view, saved_plan=saved)))
    assert "Avoiding El Paso–Los Angeles" in text_of(screen)
    assert {"Unpin El Paso–Houston", "Allow El Paso–Los Angeles"} <= {
        each.label for each in options_of(screen)
    }


@pytest.mark.parametrize("board", board_names())
def test_any_route_can_be_pinned_by_its_city(board):
    game = position(board=board)
    assert {option.value for option in options_of(planner.pins(context_of(game), None))} == set(
        game.board.cities
    )


def test_hint_and_rules_lead_back_to_the_selection():
    context = context_of(dealt())
    taps = {button.label: button.tap for button in buttons_of(offer.offer(context, (0, 2)))}
    assert (taps["Hint"].args, taps["Rules"].args) == (("02",), ("02",))
    for screen in (hint.hint(context, (0, 2)), offer.rules(context, (0, 2), "basics")):
        assert buttons_of(screen)[-1].tap == context.tap(Verb.OFFER, "02")
    assert menus_of(screen)[0].tap == taps["Rules"]


@pytest.mark.parametrize("board", board_names())
def test_the_first_offer_tells_what_differs_before_the_tickets(board):
    game = dealt(board)
    text = text_of(offer.offer(context_of(game), ()))
    for line in what_differs(ENGLISH, game.public.setup):
        assert (text.count(line), text.index(line) < text.index("**A**")) == (1, True)


def test_a_country_ticket_is_offered_with_what_it_really_risks():
    game = position(board="switzerland", ticket_deck=["Bern/France|Italia/5|8"])
    text = summary_of(game)
    assert ("lose its lowest value" in text, "as much" in text) == (True, False)


def test_an_offer_shows_its_sums():
    text = summary_of(position(Seat(tickets=[SOUTH], trains=12), ticket_deck=["Dallas/New Orleans/3"]))
    assert (
        "3 more trains**. With 10 for the tickets you hold, that makes 13. ⚠️ Your 12 trains can't do it."
        in text
    )


def test_an_offer_promises_nothing_when_cut_off_or_out_of_turns():
    rival = Seat(routes=["Vancouver/Seattle", "Vancouver/Calgary"])
    cut_off = summary_of(position(Seat(), rival, ticket_deck=["Vancouver/Denver/9"]))
    assert "Vancouver–Denver is cut off, so keeping it will cost you 9 points" in cut_off
    last = summary_of(in_last_round(position(ticket_deck=[SOUTH])))
    assert ("no turn left to build" in last, "can do it" in last) == (True, False)


def test_drawing_tickets_warns_only_when_time_is_short():
    assert "⚠️" not in text_of(offer.confirm_draw(context_of(position())))
    assert "only about" in text_of(offer.confirm_draw(context_of(position(Seat(), Seat("6 red", trains=5)))))
    assert "last turn" in text_of(offer.confirm_draw(context_of(in_last_round(position()))))


def test_a_ferrys_buttons_spend_only_its_price_and_dearer_ways_are_in_the_menu():
    screen = price_of(
        position(Seat("2 blue, 3 locomotive, red, green, pink"), board="nordic"), "Stockholm/Turku"
    )
    assert labels_of(screen)[:3] == [
        "Pay 2 blue + 1 locomotive",
        "Pay 1 blue + 2 locomotives",
        "Pay 3 locomotives",
    ]
    assert "Pay 1 pink + 2 blue + 1 red + 1 green" in [option.label for option in options_of(screen)]
    assert sum(label.startswith("Pay") for label in labels_of(screen)) == 3


@pytest.mark.parametrize(("rules", "said"), [((), True), (["tunnels_ignore_locomotives"], False)])
def test_the_tunnel_tip_says_whether_locomotives_match(rules, said):
    text = text_of(
        price_of(position(Seat("2 red"), board="europe", house_rules=rules), "Sarajevo/Sofia", "tunnel")
    )
    assert ("Each locomotive or card of the colour you paid" in text) is said
    assert len(next(line for line in text.splitlines() if "%" in line)) <= 42


@pytest.mark.parametrize("board", board_names())
def test_no_price_is_gray_and_no_two_choices_read_alike(board):
    routes = distinct(list(load_board(board).routes))
    assert not any("gray" in route_kind(ENGLISH, route) for route in routes)
    assert len({route_option(ENGLISH, route, wanted=False).label for route in routes}) == len(routes)


def test_a_queued_route_says_its_half_that_it_draws_and_for_how_long():
    game = position()
    assert order_words(context_of(game), ClaimRoute(game.route("New York/Boston/red").key, turns=2)) == (
        "claim Boston–New York (red) when you can afford it, drawing for it until then, for up to 2 turns"
    )


def test_the_queue_warns_only_on_the_players_own_turn():
    assert ["plays at once" in text_of(queue.queue(context_of(position(), seat))) for seat in (0, 1)] == [
        True,
        False,
    ]
