"""What holds throughout any game, on every board, deck and variant."""

from collections import Counter
from itertools import combinations, islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import actions
from engine.boards.catalog import load_board
from engine.cards import KINDS, LOCOMOTIVE, bundle, count, plus, spread
from engine.depots import DEPOTS
from engine.events import Kept, Offered
from engine.game import apply
from engine.legal import claimable, legal_actions
from engine.payments import payments
from engine.phases import Opening, Tunnel, TurnStart
from engine.refusals import Refused
from engine.setup import HouseRule
from engine.snapshot import dump_events, dump_state, load_events, load_state
from engine.views import players_holding
from tests.support.playouts import GAMES, random_action, whole_game
from tests.support.positions import dealt

every_game = pytest.mark.parametrize(("board", "deck", "variants"), GAMES)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=3)
tables = st.tuples(
    st.integers(0, 3), st.integers(0, 2**128), st.frozensets(st.sampled_from(list(HouseRule))).map(sorted)
)


def table_arguments(board, table):
    extra_players, seed, house_rules = table
    return min(2 + extra_players, load_board(board).rules.max_players), seed, tuple(house_rules)


def played(board, deck, variants, table):
    return whole_game(board, deck, *table_arguments(board, table), variants)


def cards_in_play(state):
    public = state.public
    loose = [*state.deck, *(card for card in public.row if card is not None)]
    if isinstance(public.phase, Tunnel):
        loose += [*spread(public.phase.laid), *public.phase.revealed]
    total = plus(count(loose), public.discards)
    for held in (*(own.hand for own in state.secrets), *state.warehouses):
        assert min(held) >= 0
        total = plus(total, held)
    return total


def tickets_in_play(state):
    return Counter([*state.ticket_deck, *(t for own in state.secrets for t in (*own.tickets, *own.offer))])


@every_game
@seeded
@given(table=tables)
def test_the_cards_are_conserved(board, deck, variants, table):
    states, _ = played(board, deck, variants, table)
    assert {cards_in_play(state) for state in states} == {load_board(board).train_cards}


@every_game
@seeded
@given(table=tables)
def test_every_ticket_is_in_play_or_left_the_game_by_a_rule(board, deck, variants, table):
    players, seed, house_rules = table_arguments(board, table)
    game, chance = (
        dealt(board, deck, players=players, seed=seed, house_rules=house_rules, variants=variants),
        Random(seed),
    )
    printed, rules = Counter(game.public.setup.tickets), game.board.rules
    gone = printed - tickets_in_play(game.state)
    assert all(ticket.long for ticket in gone)
    while not game.public.finished:
        fate = rules.unkept_opening_tickets if game.public.phase == Opening() else rules.unkept_tickets
        view = game.view(game.mover)
        for event in game.act(random_action(view, chance)):
            if isinstance(event, Kept) and fate == "out":
                gone += Counter(view.offer) - Counter(event.tickets)
            if isinstance(event, Kept | Offered):
                assert tickets_in_play(game.state) + gone == printed
    assert tickets_in_play(game.state) + gone == printed


@every_game
@seeded
@given(table=tables)
def test_what_is_public_agrees_with_what_is_hidden(board, deck, variants, table):
    for state in played(board, deck, variants, table)[0][::3]:
        public = state.public
        assert (public.deck_size, public.ticket_deck_size) == (len(state.deck), len(state.ticket_deck))
        fresh = players_holding(public.board, [p.routes for p in public.players], [()] * len(public.players))
        for player, own, worked_out in zip(public.players, state.secrets, fresh, strict=True):
            assert (player.cards, player.tickets) == (sum(own.hand), len(own.tickets))
            assert player.offered == len(own.offer)
            assert (player.score, player.barred) == (worked_out.score, worked_out.barred)
            assert player.trains == worked_out.trains >= 0
            assert 0 <= player.depots_left <= DEPOTS - len(player.depots)
        stored = [sum(cards) for cards in state.warehouses] or [0] * len(public.players)
        assert [player.warehouse for player in public.players] == stored
        buildings = [city for player in public.players for city in (*player.depots, *player.stations)]
        assert len(set(buildings)) == len(buildings)


def nearby_actions(view, chance):
    """Legal actions, and many that just miss: other places, routes, cities and payments."""
    board, held = view.board, spread(view.hand)

    def payment(size, color=None):
        if chance.random() < 0.3:
            return count(chance.sample(held, min(len(held), chance.randint(size, size + 3))))
        locomotives = chance.randint(0, min(size, view.hand[LOCOMOTIVE] + 1))
        color = chance.choice(held or KINDS) if color is None or chance.random() < 0.2 else color
        return bundle(color, size - locomotives + (chance.random() < 0.1), locomotives)

    yield from (actions.DrawCard(slot) for slot in (None, *range(-1, 6)))
    seats = range(-1, len(view.public.players) + 1)
    if type(view.public.phase) is TurnStart:
        yield from (actions.DrawCard(chance.choice((None, 0)), seat) for seat in seats if seat != view.seat)
    for route in board.routes_in(claimable(view)):
        collect = tuple(sorted(chance.choices(seats, k=chance.randint(1, 2))))
        yield actions.Claim(route, next(iter(payments(route.cost, view.hand))), collect)
    yield from map(actions.PlaceDepot, board.cities)
    yield from (actions.DrawTickets(), actions.Withdraw(), actions.Pass())
    yield from (actions.Claim(route, payment(route.length, route.color)) for route in board.routes)
    yield from (actions.PaySurcharge(payment(size)) for size in (0, 1, 2, 3) * 4)
    yield from (actions.BuildStation(city, payment(chance.randint(1, 3))) for city in board.cities)
    places = range(len(view.offer) + 1)
    yield from (actions.KeepTickets(chosen) for size in places for chosen in combinations(places, size))


def accepts(state, seat, action):
    try:
        apply(state, seat, action)
    except Refused:
        return False
    return True


@every_game
@seeded
@given(table=tables)
def test_every_legal_action_applies_and_no_other_does(board, deck, variants, table):
    states, chance = played(board, deck, variants, table)[0], Random(table[1])
    one_of_each_phase = {type(state.public.phase): state for state in states}.values()
    for state in (*one_of_each_phase, *chance.sample(states, 6)):
        for seat in {*state.public.waiting_on, chance.randrange(len(state.secrets))}:
            view = state.view(seat)
            legal = list(islice(legal_actions(view), 20_000))
            listed = set(legal)
            assert len(listed) == len(legal)
            assert bool(legal) is view.to_move
            assert all(accepts(state, seat, action) for action in chance.sample(legal, min(len(legal), 150)))
            if len(legal) < 20_000:
                for action in nearby_actions(view, chance):
                    assert accepts(state, seat, action) is (action in listed), action


@every_game
@seeded
@given(table=tables)
def test_states_and_events_survive_saving_and_loading(board, deck, variants, table):
    states, events = played(board, deck, variants, table)
    for state in (*states[::5], *{type(state.public.phase): state for state in states}.values()):
        assert load_state(dump_state(state)) == state
    assert load_events(load_board(board), dump_events(events)) == events


@every_game
def test_a_game_loaded_before_every_action_plays_out_the_same(board, deck, variants):
    states, events = whole_game(board, deck, variants=variants)
    game, chance = dealt(board, deck, variants=variants), Random(1)
    while not game.public.finished:
        game.state = load_state(dump_state(game.state))
        seat = chance.choice(game.public.waiting_on)
        game.act(random_action(game.view(seat), chance), seat)
    assert (game.state, tuple(game.events)) == (states[-1], events)
