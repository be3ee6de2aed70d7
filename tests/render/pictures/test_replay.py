"""The replay."""

import pytest

from engine import events as ev
from engine import replay
from engine.boards.catalog import load_board
from engine.scoring.final import final_score
from render import (
    replay_picture,
)
from render.drawing.palette import (
    LAST_MOVE,
    PLAYERS,
)
from scripts.baking.sample_game import PLATES
from tests.render.pixels import area, on_track, opened, shows


def test_a_replay_has_a_frame_for_every_claim_and_ends_on_the_final_board(game_on):
    board = load_board("nordic")
    turns = game_on(board)
    events, end = [event for turn in turns for event in turn.events], turns[-1].state
    frames = replay.frames(end.public.setup, 3, events)
    picture = replay_picture(frames, PLATES[:3], final_score(end))
    image = opened(picture)
    assert (picture.filename, image.n_frames) == (
        "replay.gif",
        sum(isinstance(e, ev.Claimed) for e in events) + 2,
    )
    assert len(picture.data) < 8_000_000
    x, y = on_track(board, max(end.public.players[1].routes, key=lambda owned: owned.length))
    assert not shows(image.convert("RGB"), (x / 2, y / 2), PLAYERS["red"].body)
    image.seek(image.n_frames - 1)
    assert shows(image.convert("RGB"), (x / 2, y / 2), PLAYERS["red"].body)
    assert area(image, LAST_MOVE) == 0

    short = replay_picture([frames[0], frames[-1]], PLATES[:3], final_score(end), "webp")
    assert (short.filename, opened(short).format, opened(short).is_animated) == ("replay.webp", "WEBP", True)
    with pytest.raises(ValueError, match="not 'avi'"):
        replay_picture(frames, PLATES[:3], final_score(end), "avi")
