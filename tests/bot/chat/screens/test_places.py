"""Taxis, buses, attractions, districts and mountains, where a player decides by them."""

import re

import pytest

from bot.chat.purchase import purchase_of
from bot.chat.screens.table.lookups import as_text
from bot.chat.screens.table.rules import rules
from bot.chat.screens.turn import hint, payment, planner, queue, sites
from bot.chat.screens.turn.panel import panel
from bot.chat.wording.reasons.refusals import explain_refusal
from bot.chat.wording.rules import TOPICS
from bot.chat.wording.story import tell_turn
from bot.tables.orders import still_open
from engine.phases import TurnStart
from engine.refusals import NotEnoughTrains
from engine.words.language import ENGLISH
from tests.support.playouts import whole_game
from tests.support.positions import Game, Seat, position
from tests.support.screens import context_of, labels_of, options_of, text_of

FLAT, STEEP = "Khabarovsk/Vladivostok/gray", "Khabarovsk/Vladivostok/gray/2"


def price_of(game, route):
    purchase = purchase_of(game.view(), game.route(route).key)
    return text_of(payment.price(context_of(game), purchase, (), None))


@pytest.mark.parametrize(("board", "absent"), [("new_york", "yellow"), ("london", "red")])
def test_a_city_game_never_speaks_of_trains_or_of_a_colour_that_it_lacks(board, absent):
    states, _ = whole_game(board)
    screens = [rules(ENGLISH, states[0].public.setup, topic) for topic in TOPICS]
    for state in states[::3]:
        game = Game(state)
        context = context_of(game, game.mover)
        screens += [panel(context, {}), as_text(context, 0)]
        if state.public.phase == TurnStart():
            screens += [each(context) for each in (planner.plan, hint.hint, queue.queue, sites.build)]
    for screen in screens:
        options = [f"{each.label} {each.description}" for each in options_of(screen)]
        said = " ".join([text_of(screen), *labels_of(screen), *options])
        assert not re.search(rf"\b(trains?|white|{absent})\b", said, re.IGNORECASE), said


def test_an_attraction_is_promised_once_and_then_counted():
    game = position(Seat("2 green", routes=["Chinatown/Lower East Side"]), board="new_york")
    assert "**Attractions** 1 of 9: 1 point" in text_of(panel(context_of(game), {}))
    assert "1 point · +1 for 1 attraction" in price_of(game, "Chinatown/Wall Street/green")
    assert "Chelsea, Empire State Building" in text_of(sites.build(context_of(game)))
    assert "Chinatown · attraction, 1 point" in text_of(as_text(context_of(game), 0, "Chinatown"))


def test_a_district_counts_only_the_places_in_one_network():
    apart = ["Big Ben/Waterloo", "Elephant & Castle/Tower of London"]
    context = context_of(position(Seat(routes=apart), board="london"))
    assert "3 (1 of 3)" in text_of(panel(context, {})).replace("\N{NO-BREAK SPACE}", " ")


def test_the_route_that_completes_a_district_says_so_before_and_after():
    game = position(Seat("2 locomotive", routes=["Globe Theatre/Waterloo"]), board="london")
    assert "**District 3** lacks Elephant & Castle." in text_of(sites.build(context_of(game)))
    assert "+3 for district 3" in price_of(game, "Elephant & Castle/Waterloo")
    events = game.claim("Elephant & Castle/Waterloo", "2 locomotive")
    assert "completes **district 3**" in tell_turn(context_of(game, None), events)
    assert "3\N{NO-BREAK SPACE}✅" in text_of(as_text(context_of(game, None), 0))


def test_a_mountain_is_priced_before_the_claim_and_told_after_it():
    game = position(Seat("2 red"), Seat(routes=["Agra/Bombay", "Agra/Calcutta"]), board="legendary_asia")
    steep = price_of(game, STEEP)
    assert ("1 mountain · 4 points" in steep, "**3 trains** of your 45" in steep) == (True, True)
    assert "mountain" not in price_of(game, FLAT)
    refusal = explain_refusal(context_of(game), NotEnoughTrains(game.route(STEEP), 2))
    assert "needs 3 trains, counting its 1 mountain" in refusal
    events = game.claim(STEEP, "2 red")
    assert "Its mountain cost 1 more train." in tell_turn(context_of(game, None), events)
    assert "**Cities joined** 2 · best rival 3" in text_of(panel(context_of(game), {}))


def test_a_queued_claim_never_moves_to_the_half_with_a_mountain():
    game = position(Seat(), Seat(routes=[FLAT]), board="legendary_asia", players=4)
    assert still_open(game.view(), game.route(STEEP))
    assert still_open(game.view(), game.route(FLAT)) is None
