"""What `hard` and `blocker` read from a rival, and the playouts."""

from random import Random

import pytest

from bot.cli.tools.match import play
from engine import legal
from engine.actions import Claim, DrawCard, DrawTickets
from engine.ai import choose
from engine.ai.evaluator import evaluate, suggest
from engine.ai.opponents.inference import intentions
from engine.ai.planning.graph import graph_of
from engine.ai.planning.odds import known_hands
from engine.ai.players import lookahead, playouts
from engine.ai.simulation.encoding import encoding_of
from engine.ai.simulation.position import rush_chance
from engine.cards import ALL_CARDS, NO_CARDS, Card, count, lacking, plus
from engine.events import Claimed, TookFromRow, UnseenDraw, seen_by
from engine.game import apply
from engine.setup import make_setup
from tests.support.playouts import play_out
from tests.support.positions import Seat, cards, chain, dealt, position

# Los Angeles to Miami by the coast, with only Houston–New Orleans to go.
SOUTHERN = Seat(
    routes=[*chain("Los Angeles", "El Paso", "Houston"), "New Orleans/Miami"],
    tickets=["Los Angeles/Miami/20", "Denver/El Paso/4"],
    trains=6,
)


def test_reads_the_ticket_and_the_gap_from_the_track():
    game = position(Seat(), SOUTHERN)
    read = intentions(game.view(), 1)
    assert max(read.tickets, key=read.tickets.get).name == "Los Angeles–Miami"
    gap = graph_of(game.board).link_of[game.route("Houston/New Orleans")]
    assert max(read.damage, key=read.damage.get) == gap


def test_blocker_and_hard_cut_the_gap_and_normal_does_not(monkeypatch):
    monkeypatch.setattr(playouts, "WORK", 700)
    rival = Seat("3 blue, 3 green, 3 white", SOUTHERN.routes, tickets=SOUTHERN.tickets, trains=4)
    game = position(Seat("2 red"), rival)
    cut = Claim(game.route("Houston/New Orleans"), cards("2 red"))
    assert [choose(name, game.view(), (), 0) == cut for name in ("blocker", "hard", "normal")] == [
        True,
        True,
        False,
    ]


def test_remembers_cards_taken_face_up_until_they_are_spent():
    game = position(Seat("red"), row="red, red, blue, green, green", top="pink, pink")
    game.draw(0)
    game.draw(2)
    assert known_hands(game.view(1), seen_by(game.events, 1)) == [cards("red, blue"), NO_CARDS]
    game.draw_two()
    game.claim("Denver/Santa Fe", "2 red")
    assert known_hands(game.view(1), seen_by(game.events, 1)) == [cards("blue"), NO_CARDS]


def test_known_cards_are_always_really_held():
    game = dealt("europe", players=3)
    for number, state in enumerate(play_out(game, seed=2)):
        if number % 3 == 0:
            known = known_hands(state.view(0), seen_by(game.events, 0))
            assert [lacking(own.hand, seen) for own, seen in zip(state.secrets, known, strict=True)] == [
                NO_CARDS
            ] * 3


def test_a_guessed_game_looks_the_same_and_holds_every_card():
    game = position(
        Seat("2 red", tickets=["Denver/El Paso/4"]),
        Seat("3 blue, green", tickets=SOUTHERN.tickets),
        ticket_deck=["Boston/Miami/12"],
    )
    guess = playouts.guess_state(game.view(), [NO_CARDS, cards("2 blue")], Random(1))
    assert guess.view(0) == game.view(0)
    rival = guess.secrets[1]
    assert (sum(rival.hand), len(rival.tickets), lacking(rival.hand, cards("2 blue"))) == (4, 2, NO_CARDS)
    assert plus(plus(game.hand(), rival.hand), count((*guess.deck, *game.public.row))) == ALL_CARDS


def test_playouts_overrule_a_move_that_throws_the_game_away(monkeypatch):
    monkeypatch.setattr(playouts, "WORK", 120)
    game = position(Seat("2 red, 2 blue", tickets=["Denver/El Paso/20"]), Seat("6 locomotive", trains=6))
    claim = Claim(game.route("Denver/Santa Fe"), cards("2 red"))
    assert (
        playouts.best_by_playouts(game.view(), [NO_CARDS, cards("6 locomotive")], [DrawCard(), claim], 0)
        == claim
    )


def test_playouts_stop_when_the_work_is_spent(monkeypatch):
    applied = []
    apply = playouts.apply
    monkeypatch.setattr(playouts, "apply", lambda *move: applied.append(move) or apply(*move))
    game = position(Seat("2 red"))
    assert playouts.best_by_playouts(game.view(), [NO_CARDS] * 2, [DrawCard(1), DrawCard()], 0) == DrawCard(1)
    assert len(applied) <= playouts.WORK + 2


def test_hard_plays_a_whole_game():
    played, _ = play(make_setup("europe"), ["hard", "easy"], seed=1, number=0)
    assert played.scores[0] > 90


def test_hard_finishes_its_tickets_before_it_spends_its_locomotives(monkeypatch):
    monkeypatch.setattr(lookahead, "WORK", 1000)
    me = Seat(
        "3 locomotive, 2 red, 2 blue",
        routes=["Santa Fe/El Paso", "Houston/Dallas", "Dallas/Oklahoma City"],
        tickets=["Denver/El Paso/4", "Houston/Kansas City/5"],
        trains=9,
    )
    game = position(me, Seat("6 green, 2 white", routes=["Seattle/Helena"], trains=8))
    for seed in range(3):
        move = choose("hard", game.view(), (), seed)
        assert move.route.name in ("Denver–Santa Fe", "Kansas City–Oklahoma City")


def test_lookahead_overrules_an_appealing_move_that_loses_a_ticket():
    me = Seat("2 red", routes=["Santa Fe/El Paso"], tickets=["Denver/El Paso/4"])
    game = position(me, Seat("6 locomotive", trains=3))
    claim, waste = (Claim(game.route(r), cards("2 red")) for r in ("Denver/Santa Fe", "Atlanta/Charleston"))
    assert lookahead.best_by_lookahead(game.view(), (), 0, {waste: 3.0, claim: 0.0}, 2) == claim


def test_hard_varies_its_opening():
    def opening(seed):
        state, moves = dealt("usa", players=2).state, []
        while state.public.turns_played < 20:
            seat = state.public.waiting_on[0]
            moves.append(choose("hard", state.view(seat), (), seed))
            state, _ = apply(state, seat, moves[-1])
        return tuple(moves)

    assert len({opening(seed) for seed in range(3)}) > 1


def test_a_rival_who_only_draws_blind_is_taken_for_a_rush():
    view = position(Seat("2 red", tickets=["Los Angeles/Miami/20"])).view()
    blind, picky = [UnseenDraw(1, 1)] * 44, [TookFromRow(1, Card.RED), Claimed(1, None, cards("red"))] * 20
    rushing, choosing = (evaluate(view, seen, [DrawCard()], 0, worlds=16)[0] for seen in (blind, picky))
    assert rushing.margin > choosing.margin, "a rush forfeits its tickets"
    assert rush_chance(view, picky) < lookahead._RUSH_SUSPECTED < rush_chance(view, blind)


def test_playouts_count_the_tickets_that_fail():
    for ticket, trains, failed in (("Los Angeles/Miami/20", 3, 1), ("Denver/El Paso/4", 45, 0)):
        view = position(Seat("4 locomotive", tickets=[ticket], trains=trains)).view()
        [estimate] = evaluate(view, (), [DrawCard()], 0, worlds=5, rounds=lookahead.TO_THE_END)
        assert sorted(estimate.failed_tickets)[2] == failed


def test_a_board_too_large_for_the_kernel_is_played_by_planning(monkeypatch):
    view = position(Seat("2 red", tickets=["Denver/El Paso/4"])).view()
    monkeypatch.setattr(encoding_of(view.public.setup), "fits", False)
    for name in ("hard", "cutter", "collector"):
        assert choose(name, view, (), 0) in set(legal.legal_actions(view))
    with pytest.raises(ValueError, match="too large"):
        evaluate(view, (), [DrawCard()], 0)


def test_rush_draws_blind_until_it_has_a_card_for_every_train():
    assert choose("rush", position(Seat("6 black", trains=7)).view(), (), 0) == DrawCard()
    assert choose("rush", position(Seat("6 black, red", trains=7)).view(), (), 0).route.length == 6


def test_collector_draws_tickets_once_its_own_are_done():
    me = Seat("2 red", routes=chain("Denver", "Santa Fe", "El Paso"), tickets=["Denver/El Paso/4"])
    assert choose("collector", position(me).view(), (), 0) == DrawTickets()


def test_cutter_cuts_the_gap():
    rival = Seat("3 blue, 3 green, 3 white", SOUTHERN.routes, tickets=SOUTHERN.tickets, trains=12)
    assert choose("cutter", position(Seat("2 red"), rival).view(), (), 0).route.name == "Houston–New Orleans"


@pytest.mark.parametrize(
    ("board", "variants"),
    [("new_york", ()), ("london", ()), ("legendary_asia", ()), ("switzerland", ("depots",))],
)
def test_hard_beats_easy_by_the_rules_of_each_game(board, variants):
    setup = make_setup(board, variants=variants)
    played, _ = play(setup, ["hard", "easy"], seed=1, number=0)
    assert played.scores[0] > played.scores[1]


def test_hard_empties_a_full_warehouse_and_not_one_that_is_nearly_bare():
    def collected(stored):
        me = Seat("2 red", routes=["Santa Fe/El Paso"], tickets=["Denver/El Paso/4"], depots=["Miami"])
        rival = Seat("2 blue", depots=["Denver"], warehouse=stored)
        moves = suggest(position(me, rival, variants=["depots"]).view(), (), 0).moves
        return next(move for move in moves if isinstance(move, Claim)).collect

    assert collected("4 green, 4 black, 4 white") == (1,)
    assert collected("green") == ()


def test_hard_does_not_fill_a_warehouse_that_it_cannot_empty():
    me = Seat("2 red", tickets=["Denver/El Paso/4"], depots=["Vancouver"], depots_left=1)
    rival = Seat(routes=["Vancouver/Seattle", "Vancouver/Calgary"], depots=["Santa Fe"], depots_left=0)
    moves = suggest(position(me, rival, variants=["depots"]).view(), (), 0).moves
    assert {move.warehouse for move in moves if isinstance(move, DrawCard)} == {1}
