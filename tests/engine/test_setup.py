"""Dealing a game, on every board and deck."""

from collections import Counter

import pytest

from engine import refusals as no
from engine.actions import DrawCard, KeepTickets
from engine.boards.catalog import BoardError
from engine.cards import ALL_CARDS, COLORS, LOCOMOTIVE
from engine.phases import Opening, TurnStart
from engine.setup import HouseRule, make_setup
from tests.support.playouts import DECKS
from tests.support.positions import dealt, position, refused

# Tickets in the deck, long and regular dealt, fewest kept, later draw, and whether unkept ones return.
DEALS = {
    ("usa", "base"): (30, 0, 3, 2, 3, True, True),
    ("usa", "1910"): (35, 0, 3, 2, 3, True, True),
    ("usa", "mega"): (69, 0, 5, 3, 4, True, True),
    ("usa", "big_cities"): (35, 0, 4, 2, 4, True, True),
    ("europe", "base"): (46, 1, 3, 2, 3, False, True),
    ("europe", "expanded"): (65, 1, 3, 2, 3, False, True),
    ("europe", "mega"): (101, 2, 5, 3, 3, False, True),
    ("europe", "big_cities"): (45, 0, 5, 2, 4, False, True),
    ("switzerland", "base"): (46, 0, 5, 2, 3, False, False),
    ("nordic", "base"): (46, 0, 5, 2, 3, False, False),
    ("india", "base"): (58, 0, 4, 2, 3, True, True),
}
every_deck = pytest.mark.parametrize(("board", "deck"), DEALS)


def test_the_eleven_decks_are_offered_in_order():
    assert [each for each in DECKS if each in DEALS] == list(DEALS)


def test_there_are_twelve_cards_of_eight_colours_and_fourteen_locomotives():
    assert [ALL_CARDS[color] for color in COLORS] == [12] * 8
    assert ALL_CARDS[LOCOMOTIVE] == 14


def test_each_player_is_dealt_four_cards_and_five_are_turned_up():
    game = dealt(players=5)
    assert [sum(game.hand(seat)) for seat in range(5)] == [4] * 5
    assert len([card for card in game.public.row if card is not None]) == 5
    assert game.public.deck_size + sum(game.public.discards) == 110 - 20 - 5
    assert [player.score for player in game.public.players] == [0] * 5


@pytest.mark.parametrize(
    ("board", "most", "trains"),
    [("usa", 5, 45), ("europe", 5, 45), ("switzerland", 3, 40), ("nordic", 3, 40), ("india", 4, 45)],
)
def test_each_board_has_its_player_count_and_trains(board, most, trains):
    assert [player.trains for player in dealt(board, players=most).public.players] == [trains] * most
    for players in (1, most + 1):
        with pytest.raises(BoardError, match=f"{board} takes 2 to {most} players, not {players}"):
            dealt(board, players=players)


def test_the_seed_decides_the_deal():
    assert dealt(seed=7).state == dealt(seed=7).state
    assert dealt(seed=7).state.deck != dealt(seed=8).state.deck
    assert dealt(seed=7).state.ticket_deck != dealt(seed=8).state.ticket_deck


def test_three_locomotives_reset_the_row_at_set_up():
    games = [dealt(seed=seed) for seed in range(300)]
    assert max(game.public.row.count(LOCOMOTIVE) for game in games) == 2
    assert {sum(game.public.discards) for game in games} >= {0, 5}


@every_deck
def test_each_deck_deals_its_opening_tickets(board, deck):
    size, long, regular, *_ = DEALS[board, deck]
    game = dealt(board, deck)
    assert len(game.public.setup.tickets) == size
    for seat in range(2):
        assert Counter(t.long for t in game.view(seat).offer) == Counter({True: long, False: regular})


@every_deck
def test_each_deck_has_a_fewest_to_keep(board, deck):
    _, long, _, keep, *_ = DEALS[board, deck]
    game = dealt(board, deck)
    with refused(no.BadTicketChoice):
        game.keep(*range(long, long + keep - 1))
    game.keep(*range(long, long + keep))
    assert game.player().tickets == keep


@every_deck
def test_unkept_opening_tickets_go_under_the_deck_or_leave_the_game(board, deck):
    _, long, _, keep, _, returned, _ = DEALS[board, deck]
    game = dealt(board, deck)
    before, offer = game.state.ticket_deck, game.view().offer
    game.keep(*range(long, long + keep))
    assert game.state.ticket_deck == before + (offer[keep:] if returned else ())


@every_deck
def test_each_deck_has_its_later_draw_and_one_is_enough_to_keep(board, deck):
    *_, draw, _, returned = DEALS[board, deck]
    game = position(board=board, deck=deck)
    before = game.state.ticket_deck
    game.draw_tickets()
    assert game.view().offer == before[:draw]
    game.keep(0)
    assert game.state.ticket_deck == before[draw:] + (before[1:draw] if returned else ())


@pytest.mark.parametrize(("deck", "left"), [("base", 34), ("expanded", 53), ("mega", 79)])
def test_undealt_long_tickets_leave_the_game(deck, left):
    pile = dealt("europe", deck).state.ticket_deck
    assert len(pile) == left
    assert not any(ticket.long for ticket in pile)


def test_the_long_ticket_need_not_be_kept():
    game = dealt("europe")
    game.keep(1, 2)
    assert [ticket.long for ticket in game.view().tickets] == [False, False]


def test_europe_mega_keeps_at_most_one_long_ticket():
    game = dealt("europe", "mega")
    with refused(no.BadTicketChoice(least=3, most_long=1)):
        game.keep(0, 1, 2)
    game.keep(1, 2, 3, 4, 5, 6)
    assert sum(ticket.long for ticket in game.view().tickets) == 1


def test_everyone_chooses_opening_tickets_at_the_same_time():
    game = dealt(players=3)
    assert game.public.waiting_on == (0, 1, 2)
    game.keep(0, 1, seat=2)
    game.keep(0, 1, 2, seat=0)
    assert (game.public.phase, game.public.waiting_on) == (Opening(), (1,))
    game.keep(1, 2, seat=1)
    assert (game.public.phase, game.public.waiting_on, game.public.turns_played) == (TurnStart(), (0,), 0)


def test_nobody_moves_or_chooses_twice_until_all_have_chosen():
    game = dealt()
    with refused(no.WrongPhase(Opening())):
        game.act(DrawCard(), seat=0)
    game.keep(0, 1, seat=0)
    for action in (DrawCard(), KeepTickets((0, 1))):
        with refused(no.NotYourTurn((1,))):
            game.act(action, seat=0)


@pytest.mark.parametrize(
    ("name", "printed", "revised"),
    [
        ("Los Angeles–Miami", 20, 19),
        ("Los Angeles–New York", 21, 20),
        ("New York–Seattle", 22, 20),
        ("Oklahoma City–Sault St. Marie", 9, 8),
    ],
)
def test_usa_mega_and_big_cities_use_the_revised_values(name, printed, revised):
    def points(deck):
        return [ticket.points for ticket in make_setup("usa", deck).tickets if ticket.name == name]

    assert (points("base"), points("mega")) == ([printed], [revised])
    assert points("big_cities") == ([] if "Sault" in name else [revised])


def test_a_setup_is_named_in_any_case_and_defaults_to_the_first_deck():
    setup = make_setup("EUROPE", "Big Cities", ["Mixed station cards"])
    assert (setup.board.key, setup.deck_name) == ("europe", "big_cities")
    assert setup.house_rules == {HouseRule.MIXED_STATION_CARDS}
    assert (make_setup("usa").deck_name, make_setup("usa").house_rules) == ("base", frozenset())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["mars"], "unknown board 'mars'; the boards are usa, europe"),
        (["usa", "1912"], "unknown usa deck '1912'; choose from base, 1910, mega, big_cities"),
        (["usa", None, ["free_parking"]], "unknown house rule 'free_parking'; choose from blind_"),
    ],
)
def test_an_unknown_name_is_answered_with_the_known_ones(arguments, message):
    with pytest.raises(BoardError, match=message):
        make_setup(*arguments)
