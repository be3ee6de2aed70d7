"""What a picture costs, beside the cost of only encoding it, over the turns of one five-player game."""

import time
from collections.abc import Callable
from functools import partial
from io import BytesIO
from itertools import pairwise
from statistics import median

from PIL import Image

from engine.events import seen_by
from engine.replay import frames
from engine.scoring.final import final_score
from engine.scoring.progress import ticket_progress
from render import Picture, board_picture, preview_picture, replay_picture, seat_picture, seat_picture_key
from render.encoding import encode
from render.pictures.board import draw_board
from render.pictures.seat import draw_seat
from scripts.baking.sample_game import PLATES, Turn, sample_game

# The baseline takes as long as a dozen frames, so it is timed on every eighth turn.
_PNG_EVERY = 8


def run() -> dict[str, object]:
    """Medians in milliseconds of this thread's CPU time. Each picture is timed the first time it is drawn."""
    game = sample_game("europe", 5, seed=1)
    turns = game[1:]
    first_draw = _milliseconds(partial(preview_picture, turns[0].state.public.board))
    public, private = _Samples(), _Samples()
    for state, events in turns:
        recent = seen_by(events, None)
        public.measure(
            partial(board_picture, state.public, PLATES, recent),
            partial(draw_board, state.public, PLATES, recent),
        )
        view = state.view(state.public.turn)
        recent, held = seen_by(events, view.seat), ticket_progress(view)
        plan = list(dict.fromkeys(route for progress in held for route in progress.routes))
        private.measure(
            partial(seat_picture, view, PLATES, recent, plan),
            partial(draw_seat, view, PLATES, held, (), recent, plan),
        )
    return {
        **public.figures(""),
        **private.figures("private_"),
        "private_redrawn": _share_redrawn(game),
        "first_draw_ms": round(first_draw),
        **_replay(game),
        "turns": len(turns),
    }


def _share_redrawn(game: list[Turn]) -> float:
    """The share of turns after which the mover's private map, with nothing ringed, is another picture."""
    changed = 0
    for (before, _), (after, _) in pairwise(game[1:]):
        seat = before.public.turn
        changed += seat_picture_key(before.view(seat), PLATES) != seat_picture_key(after.view(seat), PLATES)
    return round(changed / (len(game) - 2), 2)


def _replay(game: list[Turn]) -> dict[str, int]:
    end = game[-1].state
    recorded = frames(end.public.setup, len(PLATES), [event for turn in game for event in turn.events])
    start = time.thread_time()
    size = len(replay_picture(recorded, PLATES, final_score(end)).data)
    return {"replay_ms": round((time.thread_time() - start) * 1000), "replay_bytes": size}


class _Samples:
    def __init__(self) -> None:
        self.frame: list[float] = []
        self.encode: list[float] = []
        self.png: list[float] = []
        self.sizes: list[int] = []

    def measure(self, picture: Callable[[], Picture], unencoded: Callable[[], Image.Image]) -> None:
        self.frame.append(_milliseconds(lambda: self.sizes.append(len(picture().data))))
        image = unencoded()
        self.encode.append(_milliseconds(lambda: encode(image, lean=True)))
        if len(self.frame) % _PNG_EVERY == 0:
            self.png.append(_milliseconds(lambda: image.save(BytesIO(), "PNG")))

    def figures(self, prefix: str) -> dict[str, float]:
        return {
            f"{prefix}frame_ms": round(median(self.frame), 2),
            f"{prefix}encode_ms": round(median(self.encode), 2),
            f"{prefix}png_ms": round(median(self.png), 2),
            f"{prefix}bytes": round(median(self.sizes)),
            f"{prefix}largest_bytes": max(self.sizes),
        }


def _milliseconds(work: Callable[[], object]) -> float:
    start = time.thread_time()
    work()
    return (time.thread_time() - start) * 1000
