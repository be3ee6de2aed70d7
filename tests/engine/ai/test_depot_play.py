"""How the computers and the adviser use warehouses and depots."""

import pytest
from msgspec.structs import replace

from engine.actions import Claim, DrawCard, DrawTickets, PlaceDepot
from engine.ai import PLAYER_NAMES, advice, choose
from engine.ai.planning.warehouses import best_haul, best_warehouse
from engine.phases import OpeningDepot
from engine.setup import make_setup
from scripts.follow_hints import follow
from tests.support.positions import Seat, cards, chain, position

FULL = "3 red, 3 blue, 3 green, 3 white"
BUILT = chain("Seattle", "Helena", "Duluth", "Toronto")
TICKET = ["El Paso/Los Angeles/20"]


def with_depots(*seats, **options):
    return position(*seats, variants=["depots"], **options)


def by_normal(game):
    return choose("normal", game.view(), (), 0)


def by_hint(game):
    return advice.hint(game.view(), ()).action


@pytest.mark.parametrize("name", ["easy", "normal"])
def test_the_first_depot_goes_on_its_way_where_few_routes_lead(name):
    game = with_depots(Seat(tickets=["Miami/New Orleans/20"]))
    game.state = replace(game.state, public=replace(game.public, phase=OpeningDepot()))
    assert choose(name, game.view(), (), 0) == PlaceDepot("Miami")


@pytest.mark.parametrize("move", [by_normal, by_hint])
def test_collects_a_full_warehouse_on_the_way(move):
    game = with_depots(Seat("6 black", BUILT, tickets=TICKET, depots=["El Paso"], warehouse=FULL))
    assert move(game) == Claim(game.route("El Paso/Los Angeles"), cards("6 black"), (0,))


@pytest.mark.parametrize("move", [by_normal, by_hint])
def test_places_a_depot_and_then_uses_it(move):
    me = Seat("6 black", BUILT, tickets=TICKET, depots=["Miami"], warehouse=FULL)
    game = with_depots(me, Seat(depots=["Boston"], depots_left=0))
    placed = move(game)
    assert placed in (PlaceDepot("El Paso"), PlaceDepot("Los Angeles"))
    game.act(placed)
    assert move(game).collect == (0,)


@pytest.mark.parametrize(("warehouse", "trains"), [("2 red", 30), (FULL, 8)])
def test_keeps_the_depot_for_the_bonus_when_the_cards_are_few_or_too_late(warehouse, trains):
    me = Seat("6 black", depots=["El Paso"], warehouse=warehouse, trains=trains)
    game = with_depots(me, Seat(depots=["Boston"]))
    assert best_haul(game.view(), Claim(game.route("El Paso/Los Angeles"), cards("6 black"))).collect == ()


def test_normal_goes_out_of_its_way_for_a_rivals_full_warehouse():
    rival = Seat(depots=["Vancouver"], depots_left=1, warehouse=f"{FULL}, 5 pink")
    game = with_depots(Seat("yellow", BUILT, tickets=TICKET, depots=["Miami"]), rival)
    assert by_normal(game) == Claim(game.route("Seattle/Vancouver"), cards("yellow"), (1,))


@pytest.mark.parametrize(("rival_has", "warehouse"), [(4, None), (0, None), (1, 1)])
def test_fills_the_warehouse_that_it_is_likeliest_to_get_back(rival_has, warehouse):
    me = Seat(depots=["Miami"], depots_left=1 if rival_has == 1 else 4)
    game = with_depots(me, Seat(depots=["El Paso"], depots_left=rival_has))
    assert best_warehouse(game.view(), [game.route("El Paso/Los Angeles")]) == warehouse


@pytest.mark.parametrize("name", PLAYER_NAMES)
def test_frees_the_warehouses_when_nothing_else_is_legal(name):
    game = with_depots(Seat(depots=["Miami"], warehouse="3 red"), pile="", ticket_deck=[])
    assert isinstance(choose(name, game.view(), (), 0), PlaceDepot)


def test_wastes_no_depot_when_it_would_free_no_cards():
    assert by_normal(with_depots(Seat(depots=["Miami"]), pile="")) == DrawTickets()


def test_a_depot_moves_a_planned_station():
    me = Seat("red", routes=["Dieppe/London"], tickets=["Edinburgh/Dieppe/9"])
    game = with_depots(me, Seat(routes=["Edinburgh/London"]), board="europe")
    saved = advice.updated(game.view(), advice.SavedPlan())
    (tip,) = advice.plan(game.view(), saved).stations
    game.place(tip.city)
    (moved,) = advice.plan(game.view(), saved).stations
    assert {tip.city, moved.city} == {"Edinburgh", "London"}


def test_a_hint_says_what_a_claim_collects():
    game = with_depots(Seat("6 black", BUILT, tickets=TICKET, depots=["El Paso"], warehouse=FULL))
    assert advice.hint(game.view(), ()).reason.endswith("Give up a depot to collect 12 cards with it.")


def test_a_whole_game_of_hints_holds_together_and_names_no_warehouse():
    follower, _, _ = follow(make_setup("europe", variants=["depots"]), ["easy", "random"], 0)
    assert follower.faults == []
    assert follower.hints[1].reason.startswith("Place your depot in")
    assert {h.action.warehouse for h in follower.hints if isinstance(h.action, DrawCard)} == {None}
