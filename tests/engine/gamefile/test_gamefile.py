"""Writing game files, and reading them back."""

import json

import pytest

from engine import events as ev
from engine.gamefile.reader import read_game_file
from engine.gamefile.writer import record, result_json, write_game_file
from engine.replay import frames
from engine.setup import HouseRule
from tests.support.playouts import GAMES, whole_game
from tests.support.positions import Seat, position, route

NAMES = ("Zoë", "小明", 'A "B" C')


def exported(board="europe", deck=None, house_rules=(), variants=()):
    states, events = whole_game(board, deck, 3, house_rules=house_rules, variants=variants)
    return record(states[-1], NAMES, events)


def reread(document):
    return read_game_file(json.dumps(document).encode())


def comparable(events):
    """A file does not tell identical halves apart, nor say where the row's gaps are or how it settled."""
    return [
        tuple(card for card in event.cards if card is not None)
        if isinstance(event, ev.RowChanged)
        else repr(event).replace("/2>", ">")
        for event in events
    ]


def test_a_writer_gives_every_field():
    red = Seat(routes=["Wien/Budapest/red"], stations=["Zágráb"], tickets=["Paris/Wien/8"])
    game = position(red, board="europe", house_rules=["mixed_station_cards"], top="green")
    written = json.loads(write_game_file(record(game.state, ["Red", "Blue"], game.draw())))
    assert written.pop("result")["players"][0]["total"] == 1 - 8 + 8 + 10
    assert written == {
        "format": 1,
        "board": "europe",
        "deck": "base",
        "house_rules": ["mixed_station_cards"],
        "players": [
            {
                "name": "Red",
                "routes": [["Budapest", "Wien", "red"]],
                "stations": ["Zágráb"],
                "tickets": [["Paris", "Wien", 8]],
            },
            {"name": "Blue", "routes": [], "stations": [], "tickets": []},
        ],
        "events": [{"type": "draw", "seat": 0, "source": "deck", "card": "green"}],
    }


@pytest.mark.parametrize(("board", "deck", "variants"), GAMES)
def test_a_whole_game_reads_back_as_it_was_written(board, deck, variants):
    game = exported(board, deck, variants=variants)
    data = write_game_file(game)
    read = read_game_file(data)
    assert (read.names, read.tickets, read.events_fault) == (NAMES, game.tickets, None)
    assert comparable(read.events) == comparable(game.events)
    assert result_json(read.result()) == result_json(game.result())
    assert write_game_file(read) == data
    assert frames(read.public.setup, 3, read.events)[-1].view == read.public


@pytest.mark.parametrize("house_rules", [(), tuple(HouseRule)])
def test_the_surcharge_and_the_last_round_are_worked_out(house_rules):
    game = exported(house_rules=house_rules)
    document = json.loads(write_game_file(game))
    assert sum(event.pop("surcharge", 0) for event in document["events"]) > 0
    assert any(isinstance(event, ev.LastRound) for event in game.events)
    assert comparable(reread(document).events) == comparable(game.events)


def test_event_types_that_are_not_known_are_ignored():
    document = json.loads(write_game_file(exported()))
    events = reread(document).events
    document["events"].insert(5, {"type": "chat", "seat": "nobody"})
    assert reread(document).events == events


def claims(*written):
    return [{"type": "claim", "seat": seat, "route": each, "paid": []} for seat, each in written]


def test_identical_halves_are_claimed_by_the_seats_that_own_them():
    pair = ["Dallas", "Houston", "gray"]
    players = [{"routes": [pair]}, {"routes": [pair]}, {}, {}]
    game = reread({"board": "usa", "players": players, "events": claims((1, pair), (0, pair))})
    assert [(event.seat, event.route.key) for event in game.events] == [
        (1, "Dallas/Houston/gray/2"),
        (0, "Dallas/Houston/gray"),
    ]
    assert [game.public.owner(event.route) for event in game.events] == [1, 0]


def test_events_settle_which_half_a_colourless_route_is():
    players = [{"routes": [["Boston", "New York"]]}, {}]
    game = reread(
        {"board": "usa", "players": players, "events": claims((0, ["Boston", "New York", "yellow"]))}
    )
    assert game.public.players[0].routes == (route(game.public.board, "Boston/New York/yellow"),)


DIEPPE = ["Paris", "Dieppe"]


@pytest.mark.parametrize(
    ("events", "fault"),
    [
        ("none", "events: expected a list in [ ], found 'none'"),
        ([7], "events[0]: expected an object in { }, found 7"),
        ([{"seat": 0}], "events[0].type: expected the event's type, found nothing"),
        ([{"type": "pass", "seat": 2}], "events[0].seat: expected a whole number from 0 to 1, found 2"),
        ([{"type": "row", "cards": ["red"] * 6}], "events[0].cards: 6 entries, and the limit is 5"),
        ([{"type": "deal", "seat": 0, "cards": ["teal"]}], "events[0].cards[0]: unknown card 'teal'"),
        (
            [{"type": "draw", "seat": 0, "card": "red", "source": "sleeve"}],
            "events[0].source: expected deck or row, found 'sleeve'",
        ),
        (
            [{"type": "station", "seat": 1, "city": "Wien", "paid": ["red"]}],
            "events[0]: seat 1 pays more cards than they hold",
        ),
        (
            [{"type": "deal", "seat": 0, "cards": ["red"] * 60}] * 2,
            "events[1]: the players hold more than the game's 110 cards",
        ),
        (claims((0, DIEPPE), (1, DIEPPE)), "events[1].route: Dieppe–Paris is already claimed"),
        (claims((1, DIEPPE)), "events: seat 0 never claims Dieppe–Paris, which is at players[0].routes[0]"),
        (
            claims((0, DIEPPE), (1, ["Berlin", "Wien"])),
            "events: seat 1 claims Berlin–Wien, which is not in players[1].routes",
        ),
        (
            [*claims((0, DIEPPE)), {"type": "station", "seat": 1, "city": "Wien"}],
            "events: seat 1 does not build the stations in players[1].stations",
        ),
        ([{}] * 10_001, "events: 10,001 entries, and the limit is 10,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_faulty_events_are_left_out_and_the_position_still_scores(events, fault):
    game = reread({"board": "europe", "players": [{"routes": [DIEPPE]}, {}], "events": events})
    assert (game.events, game.events_fault) == ((), fault)
    assert [each.total for each in game.result().players] == [23, 12]
