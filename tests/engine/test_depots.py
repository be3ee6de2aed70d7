"""Warehouses & Depots."""

from functools import partial

import pytest

from engine import actions, depots
from engine import events as ev
from engine import refusals as no
from engine.boards.catalog import BoardError, board_names, load_board
from engine.cards import Card, count
from engine.phases import OpeningDepot, SecondCard, TurnStart
from engine.replay import turns
from engine.setup import Variant, make_setup
from engine.snapshot import dump_state, load_state
from tests.support.positions import Seat, cards, dealt, position, refused

with_depots = partial(position, variants=["depots"])
NO_ROW = "gap, gap, gap, gap, gap"
TUNNEL = "Venezia/Zürich"


def stored(game):
    return [player.warehouse for player in game.public.players]


def test_it_fits_every_board_but_the_small_ones():
    small = {name for name in board_names() if not Variant.DEPOTS.fits(load_board(name))}
    assert small == {"new_york", "london"}
    with pytest.raises(BoardError, match="needs a full-size board, and london is not one"):
        make_setup("london", variants=["Depots"])


def test_first_depots_are_placed_from_the_last_seat_backwards_after_the_tickets():
    game = dealt(players=3, variants=["depots"])
    with refused(no.WrongPhase):
        game.place("Denver")
    for seat in (2, 0, 1):
        game.keep(0, 1, seat=seat)
    for seat, city in ((2, "Denver"), (1, "Omaha"), (0, "Miami")):
        assert (game.public.phase, game.public.waiting_on) == (OpeningDepot(), (seat,))
        with refused(no.WrongPhase(OpeningDepot())):
            game.draw()
        assert game.place(city) == [ev.DepotPlaced(seat, city)]
    assert (game.public.phase, game.public.turn, game.public.turns_played) == (TurnStart(), 0, 0)
    assert [player.depots_left for player in game.public.players] == [4, 4, 4]
    opening = list(game.events)
    first_turn = game.place("Boston") + game.draw_two()
    assert turns(game.events) == [opening, first_turn]


def test_a_draw_stores_the_top_card_once():
    game = with_depots(top="red, blue, green")
    assert game.draw(warehouse=1) == [ev.Stored(0, 1, Card.RED), ev.DrewBlind(0, Card.BLUE)]
    assert game.draw(warehouse=1) == [ev.DrewBlind(0, Card.GREEN)]
    assert game.state.warehouses == (cards(""), cards("red"))
    assert stored(game) == [0, 1]


def test_a_draw_from_the_row_stores_before_the_gap_is_filled_and_by_default_at_home():
    game = with_depots(top="red, green", row="locomotive, white, blue, yellow, orange")
    game.draw(0)
    assert (game.state.warehouses[0], game.public.row[0], game.mover) == (cards("red"), Card.GREEN, 1)


def test_the_last_card_is_stored_so_the_draw_is_from_the_row():
    game = with_depots(pile="red")
    assert actions.DrawCard() not in game.legal()
    with refused(no.LastCardIsStored()):
        game.draw()
    game.draw(0)
    game.draw(1)
    assert (game.hand(), stored(game)) == (cards("pink, white"), [1, 0])


@pytest.mark.parametrize("warehouse", [-1, 2])
def test_a_warehouse_must_be_a_players(warehouse):
    with refused(no.NoSuchWarehouse(warehouse)):
        with_depots().draw(warehouse=warehouse)


def test_a_game_without_the_variant_has_no_depots_or_warehouses():
    game = position(Seat("red"))
    with refused(no.NoDepotsInGame()):
        game.place("Denver")
    with refused(no.NoDepotsInGame()):
        game.draw(warehouse=1)
    with refused(no.NoDepotsInGame()):
        game.claim("Dallas/Houston", "red", collect=(1,))
    assert b"depot" not in dump_state(game.state)


def test_a_claim_gives_up_a_depot_for_a_whole_warehouse_and_the_placed_one_stays():
    game = with_depots(Seat("red", depots=["Miami"]), Seat(depots=["Dallas"], warehouse="2 blue, green"))
    assert game.claim("Dallas/Houston", "red", collect=(1,))[1] == ev.Collected(0, 1, cards("2 blue, green"))
    assert (game.hand(), game.player().depots_left, stored(game)) == (cards("2 blue, green"), 3, [0, 0])
    assert (game.player(1).depots, game.player(1).depots_left) == (("Dallas",), 4)


def test_collecting_is_a_choice():
    game = with_depots(Seat("red"), Seat(depots=["Dallas"], warehouse="blue"))
    game.claim("Dallas/Houston", "red")
    assert (game.player().depots_left, stored(game)) == (5, [0, 1])


@pytest.mark.parametrize(("left", "ways"), [(0, [()]), (1, [(), (0,), (1,)]), (2, [(), (0,), (1,), (0, 1)])])
def test_both_ends_cost_a_depot_each(left, ways):
    mine = Seat("red", depots=["Houston"], warehouse="green", depots_left=left)
    game = with_depots(mine, Seat(depots=["Dallas"], warehouse="blue"))
    assert depots.collections(game.public, 0, game.route("Dallas/Houston")) == ways
    if left < 2:
        with refused(no.NotEnoughDepots(left)):
            game.claim("Dallas/Houston", "red", collect=(0, 1))
    else:
        game.claim("Dallas/Houston", "red", collect=(1, 0))
        assert (game.hand(), game.player().depots_left) == (cards("green, blue"), 0)


@pytest.mark.parametrize(
    ("collect", "reason"),
    [((0,), no.NoDepotOnRoute), ((1, 1), no.WarehouseEmpty(1)), ((2,), no.WarehouseEmpty(2))],
)
def test_a_depot_is_never_given_up_for_nothing(collect, reason):
    seats = Seat("red", warehouse="red"), Seat(depots=["Dallas"], warehouse="blue"), Seat(depots=["Houston"])
    with refused(reason):
        with_depots(*seats).claim("Dallas/Houston", "red", collect)


def test_collected_cards_cannot_pay_for_the_claim():
    with refused(no.CannotAfford):
        with_depots(Seat(depots=["Dallas"], warehouse="red")).claim("Dallas/Houston", "red", collect=(0,))


def test_a_depot_can_be_used_in_the_turn_it_is_placed():
    game = with_depots(Seat("red", warehouse="3 blue"))
    game.place("Miami")
    game.place("Dallas")
    game.claim("Dallas/Houston", "red", collect=(0,))
    assert (game.hand(), game.player().depots_left, game.public.turns_played) == (cards("3 blue"), 2, 1)


def test_depots_come_before_the_action():
    game = with_depots()
    game.draw()
    with refused(no.WrongPhase(SecondCard())):
        game.place("Dallas")


@pytest.mark.parametrize(("pays", "hand", "left"), [(True, "2 blue", 4), (False, "3 green", 5)])
def test_a_tunnel_collects_only_once_it_is_paid(pays, hand, left):
    seats = Seat("3 green"), Seat(depots=["Zürich"], warehouse="2 blue")
    game = with_depots(*seats, board="europe", top="green, red, red")
    game.claim(TUNNEL, "2 green", collect=(1,))
    game.state = load_state(dump_state(game.state))
    assert stored(game) == [0, 2]
    game.pay("green") if pays else game.withdraw()
    assert (game.hand(), game.player().depots_left) == (cards(hand), left)


def test_a_warehouse_shuffled_away_by_a_tunnel_costs_no_depot():
    seats = Seat("2 green"), Seat(depots=["Zürich"], depots_left=0, warehouse="4 blue")
    game = with_depots(*seats, board="europe", pile="red")
    assert ev.Restocked(0, 4) in game.claim(TUNNEL, "2 green", collect=(1,))
    assert (game.hand(), game.player().depots_left) == (cards(""), 5)


def test_a_city_holds_one_depot_or_one_station():
    game = with_depots(Seat("red"), Seat(depots=["Paris"], stations=["Wien"]), board="europe")
    with refused(no.CityHasDepot("Paris", 1)):
        game.place("Paris")
    with refused(no.CityHasDepot("Paris", 1)):
        game.build("Paris", "red")
    with refused(no.CityHasStation("Wien", 1)):
        game.place("Wien")
    with refused(no.NotOnBoard("Denver")):
        game.place("Denver")


def test_a_border_end_takes_no_depot():
    game = with_depots(board="switzerland")
    border = game.board.places["France"][0]
    with refused(no.BorderTakesNoDepot(border)):
        game.place(border)
    assert len(depots.depot_sites(game.public, 0)) == 34


def test_a_sixth_depot_is_refused():
    with refused(no.NotEnoughDepots(0)):
        with_depots(Seat(depots_left=0)).place("Dallas")


def test_the_warehouses_make_a_new_deck_when_the_cards_run_out_and_someone_has_no_depots():
    game = with_depots(Seat(warehouse="2 red"), Seat(warehouse="3 red", depots_left=0), pile="red")
    assert game.draw() == [ev.Stored(0, 0, Card.RED), ev.DrewBlind(0, Card.RED), ev.Restocked(0, 6)]
    assert (stored(game), count(game.state.deck)) == ([0, 0], cards("5 red"))


def test_the_discards_are_used_before_the_warehouses():
    game = with_depots(Seat(warehouse="2 red", depots_left=0), pile="", discards="4 blue")
    game.draw_two()
    assert (game.hand(), stored(game)) == (cards("2 blue"), [3, 0])


def test_nobody_passes_while_their_depots_could_free_the_cards():
    seats = Seat(depots_left=2), Seat(warehouse="8 red")
    game = with_depots(*seats, pile="", row=NO_ROW, ticket_deck=[])
    for city in ("Dallas", "Miami"):
        assert {type(action) for action in game.legal()} == {actions.PlaceDepot}
        with refused(no.MustMove()):
            game.pass_turn()
        game.place(city)
    assert (game.public.row, game.public.deck_size, stored(game)) == ((Card.RED,) * 5, 3, [0, 0])
    assert actions.DrawCard() in game.legal()


def test_placing_a_depot_does_not_break_a_round_of_passes():
    game = with_depots(pile="", row=NO_ROW, ticket_deck=[])
    game.pass_turn()
    game.place("Dallas")
    game.pass_turn()
    assert game.public.finished


@pytest.mark.parametrize(
    ("left", "bonuses"), [((4, 2, 0), [10, 0, 0]), ((1, 1, 0), [10, 10, 0]), ((0, 0, 0), [0, 0, 0])]
)
def test_the_most_unused_depots_score_ten(left, bonuses):
    result = with_depots(*(Seat(depots_left=n) for n in left)).score()
    assert [player.total for player in result.players] == bonuses
