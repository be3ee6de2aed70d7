"""Stored games that cannot be read."""

import json

import pytest

from engine.boards.catalog import load_board
from engine.snapshot import SnapshotError, dump_state, load_events, load_state
from tests.support.positions import Seat, dealt, position


@pytest.mark.parametrize(
    "change",
    [{"version": 2}, {"board": "mars"}, {"deck": "none"}, {"phase": ["nap"]}, {"phase": []}, {"row": [99]}],
    ids=str,
)
def test_a_game_this_version_cannot_read_is_refused_without_quoting_it(change):
    saved = json.loads(dump_state(dealt().state)) | change
    with pytest.raises(SnapshotError, match=r"^unreadable game \(\w+\)$"):
        load_state(json.dumps(saved).encode())


def test_a_truncated_game_is_refused():
    with pytest.raises(SnapshotError):
        load_state(dump_state(dealt().state)[:-20])


@pytest.mark.parametrize("data", [b"", b"[2,[]]", b'[1,[["nap",0]]]', b'[1,[["claim",0,"A/B/red",[]]]]'])
def test_events_this_version_cannot_read_are_refused(data):
    with pytest.raises(SnapshotError):
        load_events(load_board("usa"), data)


def test_routes_are_stored_by_a_key_that_tells_identical_halves_apart():
    seats = Seat(routes=["Dallas/Houston/gray/2"]), Seat(routes=["Dallas/Houston/gray"])
    saved = json.loads(dump_state(position(*seats, players=4).state))
    assert [seat["routes"] for seat in saved["seats"][:2]] == [
        ["Dallas/Houston/gray/2"],
        ["Dallas/Houston/gray"],
    ]
