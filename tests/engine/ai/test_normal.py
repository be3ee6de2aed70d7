"""The judgement of `normal`, in positions with one right answer."""

import pytest
from msgspec.structs import replace

from bot.cli.tools.match import play
from engine.actions import BuildStation, Claim, DrawCard, DrawTickets, KeepTickets
from engine.ai import choose, weights
from engine.ai.planning.seat_graph import seat_graph_of
from engine.ai.planning.ticket_networks import networks
from engine.ai.planning.tickets import expected_keep
from engine.ai.weights import Weights, read_tuned, weights_for
from engine.boards.catalog import BoardError, board_names
from engine.setup import make_setup
from tests.support.positions import Seat, cards, chain, position


def move(game):
    return choose("normal", game.view(), (), 0)


def on_last_turn(game):
    game.state = replace(game.state, public=replace(game.public, turns_left=1))
    return game


def candidates(game):
    view = game.view()
    return networks(seat_graph_of(view.public, 0), view.tickets, view.public.setup.deck, Weights())


def test_last_turn_completes_a_ticket_before_a_longer_route():
    me = Seat("4 red, 2 blue", routes=["Denver/Santa Fe"], tickets=["Denver/El Paso/4"])
    assert move(on_last_turn(position(me))).route.name == "El Paso–Santa Fe"


def test_last_turn_takes_the_longest_path_from_a_rival():
    me, rival = Seat("3 red", routes=["Denver/Phoenix"]), Seat(routes=["Duluth/Toronto"])
    claimed = move(on_last_turn(position(me, rival))).route
    assert claimed.length == 3
    assert {claimed.a, claimed.b} & {"Denver", "Phoenix"}


def test_last_turn_builds_the_station_that_saves_a_ticket():
    me = Seat("red", routes=["Dieppe/Paris"], tickets=["London/Paris/7"])
    action = move(on_last_turn(position(me, Seat(routes=["Dieppe/London"]), board="europe")))
    assert action == BuildStation("Dieppe", cards("red"))


def test_plans_a_station_when_cut_off():
    me = Seat("red", routes=["Dieppe/London"], tickets=["Edinburgh/Dieppe/9"])
    game = position(me, Seat(routes=["Edinburgh/London"]), board="europe")
    best = max(candidates(game), key=lambda network: network.gain)
    assert (best.gain, best.trains, len(best.stations)) == (18, 0, 1)


def test_one_station_is_not_counted_on_for_two_routes():
    me = Seat(
        stations=["London", "Wien", "Roma"], tickets=["Edinburgh/London/4", "Amsterdam/London/3"], trains=1
    )
    game = position(me, Seat(routes=["Edinburgh/London", "Amsterdam/London"]), board="europe")
    assert sorted(network.gain for network in candidates(game)) == [0, 6, 8]


def test_plans_a_second_way_for_the_mandala():
    game = position(Seat(routes=["Agra/Delhi"], tickets=["Agra/Delhi/2"]), board="india")
    assert [network.gain for network in candidates(game)] == [0, 5 * Weights().mandala]


def test_keeps_the_ticket_it_has_already_joined():
    me = Seat(routes=chain("Denver", "Santa Fe", "El Paso"), trains=6)
    game = position(me, ticket_deck=["Seattle/New York/22", "Denver/El Paso/4", "Boston/Miami/12"])
    game.draw_tickets()
    assert move(game) == KeepTickets((1,))


def test_draws_tickets_when_its_track_already_serves_many():
    north = chain("Seattle", "Helena", "Duluth", "Chicago", "Pittsburgh", "New York")
    south = chain("Helena", "Denver", "Santa Fe", "El Paso", "Los Angeles")
    game = position(Seat(routes=[*north, *south], tickets=["Seattle/New York/22"], trains=20))
    assert move(game) == DrawTickets()


def test_draws_no_tickets_when_a_rival_is_about_to_finish():
    game = position(Seat(routes=["Denver/Santa Fe"]), Seat("6 red", trains=5))
    assert move(game) != DrawTickets()


def test_completes_its_ticket_when_a_rival_is_about_to_finish():
    me = Seat("2 red, 2 blue", tickets=["Denver/El Paso/15"])
    action = move(position(me, Seat("6 green", trains=5)))
    assert isinstance(action, Claim)
    assert "Santa Fe" in action.route.name


def test_takes_the_colour_that_its_last_route_lacks():
    me = Seat("5 black", tickets=["El Paso/Los Angeles/20"], trains=6)
    assert move(position(me, row="pink, white, black, red, red")) == DrawCard(2)


def test_a_draw_is_worth_every_gain_or_else_the_least_loss():
    view = position().view()
    assert expected_keep(view, [5, 3, -4]) == 8
    assert expected_keep(view, [-5, -3, -4]) == -3
    assert expected_keep(view, [8, -2, -4, -6]) == 0.75 * 8 + 0.25 * -2


def test_takes_a_choke_point_at_once():
    me = Seat("2 red", routes=["Miami/New Orleans"], tickets=["Miami/Houston/20"])
    rival = Seat(routes=["Dallas/Houston", "El Paso/Houston"])
    assert move(position(me, rival)).route.name == "Houston–New Orleans"


def test_leaves_the_table_cards_to_draw():
    piles = []

    def watched(name, view, history, seed):
        piles.append(view.public.deck_size + sum(view.public.discards))
        return choose(name, view, history, seed)

    play(make_setup("usa"), ["normal"] * 4, 1, 0, watched)
    assert min(piles) >= 5


def test_buys_the_longest_route_with_stand_ins():
    hand = "8 white, red, blue, green, pink"
    game = position(Seat(hand, trains=9), board="nordic")
    assert move(game) == Claim(game.route("Lieksa/Murmansk"), cards(hand))


@pytest.mark.parametrize("board", board_names())
def test_tuned_weights_are_positive_and_in_use(board):
    for level, by_size in read_tuned(board).items():
        for size, values in by_size.items():
            assert min(values.values()) > 0
            assert {name: getattr(weights_for(board, size, level), name) for name in values} == values


@pytest.fixture
def weights_file(tmp_path, monkeypatch):
    """The weights of a board named after the test's folder, so that no cache has met it."""
    monkeypatch.setattr(weights, "files", lambda _: tmp_path.parent)
    return tmp_path / "weights.json"


def test_a_board_without_weights_plays_on_the_defaults(weights_file):
    assert weights_for(weights_file.parent.name, 2).turn == Weights().turn


def test_a_table_size_takes_the_nearest_weights_and_hard_adds_its_own(weights_file):
    weights_file.write_text('{"normal": {"2": {"turn": 2}, "4": {"turn": 4}}, "hard": {"2": {"block": 9}}}')
    hard = [weights_for(weights_file.parent.name, size, "hard") for size in (2, 3, 4, 5)]
    assert [(each.turn, each.block) for each in hard] == [(2, 9), (4, 9), (4, 9), (4, 9)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{"normal": {"2": {"luck": 1}}}', "unknown weight 'luck'"), ("[", "Expected `object`")],
)
def test_a_faulty_weights_file_is_named(weights_file, text, cause):
    weights_file.write_text(text)
    with pytest.raises(BoardError, match=f"weights.json: {cause}"):
        weights_for(weights_file.parent.name, 2)


def test_builds_as_it_goes_and_never_holds_a_quarter_of_the_deck():
    hands = []

    def watching(name, view, history, seed):
        hands.append(view.me.cards)
        return choose(name, view, history, seed)

    for number in range(2):
        play(make_setup("usa"), ["normal", "normal"], 1, number, watching)
    assert max(hands) <= 27
