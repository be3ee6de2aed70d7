"""Redraws the pictures under docs/images/: `uv run python -m scripts.baking.gallery`."""

from io import BytesIO
from pathlib import Path

from PIL import Image

from engine.boards.catalog import board_names, load_board
from engine.events import Claimed
from engine.scoring.final import final_score
from engine.scoring.progress import ticket_progress
from render import Picture, board_picture, results_picture, seat_picture
from scripts.baking.sample_game import PLATES, Turn, sample_game

FOLDER = Path(__file__).resolve().parents[2] / "docs" / "images"
_LONG_SIDE = 1400
# The board whose private and final pictures are shown too, since it has stations, tunnels and ferries.
_SHOWN_IN_FULL = "europe"


def main() -> None:
    for name in board_names():
        plates = PLATES[: min(load_board(name).rules.max_players, 4)]
        turns = sample_game(name, len(plates), seed=3)
        state, events = max(turns[len(turns) * 2 // 5 : len(turns) * 3 // 5], key=_spaces_claimed)
        _save(board_picture(state.public, plates, events), f"board-{name}")
        if name == _SHOWN_IN_FULL:
            view, end = state.view(state.public.turn), turns[-1].state
            plan = [route for progress in ticket_progress(view) for route in progress.routes]
            _save(seat_picture(view, plates, events, plan), "private-map")
            _save(seat_picture(turns[0].state.view(0), plates), "ticket-offer")
            _save(results_picture(end.public, plates, final_score(end)), "results")


def _spaces_claimed(turn: Turn) -> int:
    return sum(event.route.length for event in turn.events if isinstance(event, Claimed))


def _save(picture: Picture, name: str) -> None:
    with Image.open(BytesIO(picture.data)) as image:
        image.thumbnail((_LONG_SIDE, _LONG_SIDE), Image.Resampling.LANCZOS, reducing_gap=None)
        image.save(FOLDER / f"{name}.webp", quality=78)


if __name__ == "__main__":
    main()
