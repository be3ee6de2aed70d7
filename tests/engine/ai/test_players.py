"""What holds for every computer player: legal, repeatable, blind to secrets, and able to finish."""

import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from msgspec.structs import replace

from bot.cli.tools.match import play
from engine.actions import Claim, DrawCard, DrawTickets, Pass, PaySurcharge, Withdraw
from engine.ai import LEVELS, PLAYER_NAMES, PLAYERS, choose
from engine.cards import count, spread
from engine.events import DrewBlind, seen_by
from engine.game import apply
from engine.setup import HouseRule, make_setup
from tests.support.playouts import DECKS, play_out
from tests.support.positions import Seat, cards, dealt, position


def moments(board, deck=None, *, players=3, every=9, house_rules=(), variants=()):
    """Positions of a game of random moves, far messier than a computer would leave, with their events."""
    game = dealt(board, deck, players=players, house_rules=house_rules, variants=variants)
    for number, state in enumerate(play_out(game, seed=3)):
        if number % every == 0 and not state.public.finished:
            yield state, state.public.waiting_on[0], tuple(game.events)


@pytest.mark.parametrize("name", PLAYER_NAMES)
def test_a_player_reads_the_history_exactly_when_it_is_described_so(name):
    class History(list):
        read = False

        def __iter__(self):
            self.read = True
            return super().__iter__()

    game = position(Seat("2 red", tickets=["Denver/El Paso/4"]))
    history = History(seen_by(game.events, 0))
    choose(name, game.view(), history, 0)
    assert history.read == PLAYERS[name].reads_history


@pytest.mark.parametrize(("board", "deck"), DECKS)
def test_every_player_can_take_over_any_seat_at_any_moment(board, deck):
    rules = tuple(HouseRule) if deck != "base" else ()
    for state, seat, events in moments(board, deck, every=17, house_rules=rules):
        for name in PLAYER_NAMES:
            apply(state, seat, choose(name, state.view(seat), seen_by(events, seat), 1))


@pytest.mark.parametrize("board", ["europe", "switzerland"])
def test_every_player_can_take_over_a_game_with_depots(board):
    for state, seat, events in moments(board, every=23, variants=["depots"]):
        for name in PLAYER_NAMES:
            apply(state, seat, choose(name, state.view(seat), seen_by(events, seat), 1))


@pytest.mark.parametrize(("board", "deck"), DECKS)
def test_normal_finishes_well_ahead_of_random_on_every_deck(board, deck):
    setup = make_setup(board, deck)
    played, _ = play(setup, ["normal", "easy", "random"], seed=1, number=0)
    share = min(1, setup.board.rules.trains / 40)
    assert played.scores[0] > max(30 * share, played.scores[2] + 60 * share)


def test_normal_beats_the_sparring_partners():
    players = ["normal", "easy", "hoarder", "blocker"]
    assert sum(play(make_setup("usa"), players, 1, number)[0].wins[0] for number in range(6)) >= 3


def with_other_secrets(state, seat, events, chance):
    """The same game to `seat`: the rivals' tickets, their last blind cards and both decks are all changed."""
    secrets, events, deck = list(state.secrets), list(events), list(state.deck)
    tickets = list(state.ticket_deck)
    chance.shuffle(deck)
    chance.shuffle(tickets)
    for other, own in enumerate(secrets):
        if other == seat:
            continue
        hand = spread(own.hand)
        last = max((k for k, e in enumerate(events) if getattr(e, "seat", None) == other), default=0)
        if deck and isinstance(drawn := events[last], DrewBlind):
            hand[hand.index(drawn.card)], events[last] = deck[0], DrewBlind(other, deck[0])
            deck[0] = drawn.card
        swapped = min(len(own.tickets), len(tickets))
        held, tickets = (
            (*tickets[:swapped], *own.tickets[swapped:]),
            [*tickets[swapped:], *own.tickets[:swapped]],
        )
        secrets[other] = replace(own, hand=count(hand), tickets=held)
    return replace(
        state, secrets=tuple(secrets), deck=tuple(deck), ticket_deck=tuple(tickets), seed=99
    ), events


def test_changing_hidden_state_never_changes_a_choice():
    for state, seat, events in moments("europe", every=13):
        other, other_events = with_other_secrets(state, seat, events, Random(1))
        assert other != state
        for name in PLAYER_NAMES:
            choice = choose(name, state.view(seat), seen_by(events, seat), 5)
            assert choose(name, other.view(seat), seen_by(other_events, seat), 5) == choice


def test_threads_and_warm_caches_change_no_choice():
    questions = [
        (name, s.view(seat), seen_by(e, seat), 2) for s, seat, e in moments("india") for name in LEVELS
    ]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda question: choose(*question), questions))
    assert [choose(*question) for question in reversed(questions)] == together[::-1]


def test_another_process_plays_the_same_game():
    players = ["normal", "blocker", "random"]
    script = (
        "from bot.cli.tools.match import play; from engine.setup import make_setup;"
        f"print(play(make_setup('europe'), {players}, 4, 0)[0].scores)"
    )
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert printed.stdout.strip() == str(play(make_setup("europe"), players, 4, 0)[0].scores)


@pytest.mark.parametrize("name", PLAYER_NAMES)
def test_autopilot_never_draws_tickets(name):
    game = position(Seat(routes=["Denver/Santa Fe"], tickets=["Denver/Santa Fe/2"]))
    assert DrawTickets() not in {choose(name, game.view(), (), seed, new_tickets=False) for seed in range(20)}


@pytest.mark.parametrize("name", PLAYER_NAMES)
def test_autopilot_draws_tickets_when_nothing_else_is_legal(name):
    assert choose(name, position(pile="").view(), (), 0, new_tickets=False) == DrawTickets()


@pytest.mark.parametrize("name", PLAYER_NAMES)
def test_passes_when_nothing_is_legal(name):
    assert choose(name, position(pile="", ticket_deck=[]).view(), (), 0) == Pass()


@pytest.mark.parametrize("name", PLAYER_NAMES)
def test_claims_something_when_the_cards_run_out(name):
    game = position(Seat("red", tickets=["Seattle/Miami/20"]), pile="", ticket_deck=[])
    assert choose(name, game.view(), (), 0).payment == cards("red")


@pytest.mark.parametrize("name", [name for name in PLAYER_NAMES if name != "random"])
@pytest.mark.parametrize(
    ("hand", "answer"), [("3 red, locomotive", PaySurcharge(cards("red"))), ("2 red", Withdraw())]
)
def test_pays_a_surcharge_when_it_can(name, hand, answer):
    game = position(Seat(hand), board="europe", top="red, blue, blue")
    game.claim("Sarajevo/Sofia", "2 red")
    assert choose(name, game.view(), (), 0) == answer


@pytest.mark.parametrize("name", ["easy", "normal", "hoarder", "blocker"])
def test_does_not_retry_a_tunnel_against_the_same_three_cards_for_ever(name):
    game = position(Seat("2 red", tickets=["Sarajevo/Sofia/9"]), board="europe", pile="3 locomotive")
    action = choose(name, game.view(), (), 0)
    assert not (isinstance(action, Claim) and action.route.tunnel)


def test_random_gives_every_option_the_same_chance():
    game = position(Seat("red"))
    chosen = Counter(choose("random", game.view(), (), seed) for seed in range(3200))
    assert set(chosen) == set(game.legal())
    assert len(chosen) == 16
    assert all(150 < times < 250 for times in chosen.values())


def test_hoarder_ignores_its_ticket_and_waits_for_a_six():
    waiting = position(Seat("5 black", tickets=["Denver/Santa Fe/2"]), row="pink, black, blue, red, red")
    assert choose("hoarder", waiting.view(), (), 0) == DrawCard(1)
    assert choose("hoarder", position(Seat("6 black")).view(), (), 0).route.name == "El Paso–Los Angeles"


def test_easy_claims_the_shortest_way_as_soon_as_it_can():
    game = position(Seat("2 red", tickets=["Denver/El Paso/4"]))
    assert choose("easy", game.view(), (), 0).route.name in ("Denver–Santa Fe", "El Paso–Santa Fe")
