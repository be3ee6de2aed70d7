"""How the computers and the adviser treat short games, mountains and the bonuses of cities."""

import pytest
from msgspec.structs import replace

from bot.cli.tools.match import play
from engine.ai import advice, choose
from engine.ai.decision import Why
from engine.ai.planning.odds import unseen_cards
from engine.ai.players.last_turn import route_gains
from engine.setup import make_setup
from tests.support.positions import Seat, chain, position


def gain(game, route):
    game.state = replace(game.state, public=replace(game.public, turns_left=1))
    return next(points for points, each in route_gains(game.view()) if each is game.route(route))


def test_a_last_route_counts_the_attractions_that_it_newly_reaches():
    game = position(Seat("green, blue", routes=["Chinatown/Greenwich Village"]), board="new_york")
    assert gain(game, "Chinatown/Wall Street/green") == 1 + 1
    assert gain(game, "Chinatown/Lower East Side") == 1


def test_a_last_route_counts_the_district_that_it_completes():
    game = position(Seat("black", routes=chain("Brick Lane", "Tower of London", "St Paul's")), board="london")
    assert gain(game, "St Paul's/The Charterhouse") == 1 + 4


def test_a_last_route_counts_its_mountains_and_the_lead_in_cities():
    me, rival = Seat("2 pink", routes=["Agra/Rawalpindi"]), Seat(routes=["Moscow/Perm"])
    game = position(me, rival, board="legendary_asia")
    assert gain(game, "Agra/Kathmandu") == pytest.approx(2 + 2 + 10, abs=0.5)


def test_a_plan_counts_the_trains_that_mountains_take():
    def plan(trains):
        me = Seat(tickets=["Hanoi/Mandalay/6"], trains=trains)
        return advice.plan(position(me, board="legendary_asia").view())

    assert plan(4).trains == 4
    assert [ticket.name for ticket in plan(3).unreachable] == ["Hanoi–Mandalay"]


@pytest.mark.parametrize("name", ["easy", "normal"])
def test_takes_the_half_without_a_mountain_when_its_tickets_need_the_train(name):
    me = Seat("2 red", tickets=["Khabarovsk/Vladivostok/9"], trains=3)
    claimed = choose(name, position(me, Seat(trains=3), board="legendary_asia").view(), (), 0).route
    assert (claimed.name, claimed.mountains) == ("Khabarovsk–Vladivostok", 0)


def test_a_hint_names_the_district_that_a_spare_route_completes():
    me = Seat("black", routes=chain("Brick Lane", "Tower of London", "St Paul's"), trains=3)
    game = position(me, Seat(trains=4), board="london")
    decision = advice.advise(game.view(), advice.plan(game.view())).decision
    assert (decision.route, decision.why) == (game.route("St Paul's/The Charterhouse"), Why.DISTRICT)


def test_counts_on_no_colour_that_the_deck_lacks():
    game = position(Seat(tickets=["Covent Garden/St Paul's/3"]), board="london")
    absent = [card for card, held in enumerate(game.board.train_cards) if not held]
    assert sum(unseen_cards(game.view())) == 44 - 5
    assert [advice.plan(game.view()).missing[card] for card in absent] == [0, 0]


@pytest.mark.parametrize("board", ["new_york", "london"])
def test_normal_beats_easy_in_short_games_without_hoarding(board):
    hands = []

    def watching(name, view, history, seed):
        hands.append(view.me.cards)
        return choose(name, view, history, seed)

    wins = sum(play(make_setup(board), ["normal", "easy"], 1, n, watching)[0].wins[0] for n in range(10))
    assert wins >= 7
    assert max(hands) <= 14
