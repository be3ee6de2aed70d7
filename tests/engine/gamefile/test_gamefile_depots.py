"""Warehouses & Depots in a game file."""

import json

import pytest

from engine import events as ev
from engine.gamefile.reader import GameFileError, read_game_file
from engine.gamefile.writer import record, write_game_file
from tests.support.playouts import whole_game
from tests.support.positions import Seat, position


def read(*players, board="europe", variants=("depots",), **fields):
    document = {"board": board, "variants": variants, "players": [*players, {}, {}][:2], **fields}
    return read_game_file(json.dumps(document).encode())


def bonuses(game):
    return [player.most_depots_bonus for player in game.result().players]


def test_the_variant_its_depots_and_its_events_are_written():
    seats = Seat("red", depots_left=2), Seat(warehouse="blue")
    game = position(*seats, variants=["depots"], pile="green, green")
    game.place("Miami")
    game.draw(warehouse=1)
    game.draw(0)
    game.place("Dallas")
    game.draw_tickets()
    game.keep(0)
    game.claim("Dallas/Houston", "red", collect=(1,))
    written = json.loads(write_game_file(record(game.state, ["Red", "Blue"], game.events)))
    assert written["variants"] == ["depots"]
    assert [(p["depots"], p["depots_left"]) for p in written["players"]] == [(["Miami"], 0), (["Dallas"], 4)]
    assert [event for event in written["events"] if event["type"] in ("depot", "store", "collect")] == [
        {"type": "depot", "seat": 0, "city": "Miami"},
        {"type": "store", "seat": 0, "warehouse": 1, "card": "green"},
        {"type": "depot", "seat": 1, "city": "Dallas"},
        {"type": "collect", "seat": 0, "warehouse": 1, "cards": ["blue", "green"]},
    ]


def test_the_depots_not_placed_are_left_unless_the_file_says_fewer():
    assert bonuses(read({"depots": ["Vienna", "Paris"]}, {"depots": ["Roma"]})) == [0, 10]
    assert bonuses(read({"depots": ["Vienna", "Paris"]}, {"depots": ["Roma"], "depots_left": 0})) == [10, 0]


def test_the_events_alone_can_tell_the_depots():
    states, events = whole_game("india", None, 3, house_rules=(), variants=("depots",))
    assert {ev.Collected, ev.Restocked} <= set(map(type, events))
    document = json.loads(write_game_file(record(states[-1], "ABC", events)))
    for player in document["players"]:
        del player["depots"], player["depots_left"]
    game = read_game_file(json.dumps(document).encode())
    assert [(p.depots, p.depots_left, p.warehouse) for p in game.public.players] == [
        (p.depots, p.depots_left, p.warehouse) for p in states[-1].public.players
    ]


def placing(*cities):
    return [{"type": "depot", "seat": 0, "city": city} for city in cities]


@pytest.mark.parametrize(
    ("player", "fields", "fault"),
    [
        ({}, {"variants": ["dice"]}, "variants: unknown variant 'dice'; choose from depots"),
        ({}, {"board": "london"}, "variants: the depots variant needs a full-size board"),
        ({"depots": ["Paris"]}, {"variants": []}, 'players[0].depots: depots need "variants": ["depots"]'),
        ({"depots": ["Paris"] * 6}, {}, "players[0].depots: 6 entries, and the limit is 5"),
        ({"depots": ["Wien", "Vienna"]}, {}, "players[0].depots[1]: Wien already has a depot, at players[0]"),
        ({"depots": ["Wien"], "stations": ["Wien"]}, {}, "players[0].depots[0]: Wien already has a station"),
        ({"depots": ["Italia (Brig)"]}, {"board": "switzerland"}, "players[0].depots[0]: Italia (Brig) is a"),
        (
            {"depots": ["Wien"], "depots_left": 5},
            {},
            "players[0].depots_left: expected a whole number from 0 to 4",
        ),
        ({}, {"events": placing("Wien", "Wien")}, "events[1]: Wien already has a depot"),
        (
            {},
            {"events": placing("Wien", "Roma", "Paris", "Brest", "Riga", "Essen")},
            "events[5]: seat 0 uses more than their 5 depots",
        ),
        ({"depots": ["Roma"]}, {"events": placing("Wien")}, "events: seat 0 does not place the depots in"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_no_game_reaches_is_refused(player, fields, fault):
    with pytest.raises(GameFileError) as caught:
        read(player, **fields)
    assert str(caught.value).startswith(fault)


def test_faulty_events_are_left_out_once_the_bonus_does_not_rest_on_them():
    game = read({"depots_left": 1}, {"depots_left": 2}, events=placing("Wien"))
    assert game.events_fault == "events: seat 0 ends with 4 unused, and players[0].depots_left is 1"
    assert bonuses(game) == [0, 10]
