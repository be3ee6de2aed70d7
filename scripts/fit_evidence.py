"""Fits the weights with which `hard` guesses tickets from track, and prints them for `inference.EVIDENCE`.

A logistic regression of "the player holds this ticket" on its clues, over computer games on every board.
"""

from collections.abc import Iterator

import numpy as np
from rich.progress import track

from bot.cli.tools.match import play
from engine import events as ev
from engine.ai.opponents.inference import Clues
from engine.ai.planning.seat_graph import seat_graph_of
from engine.boards.board import Ticket
from engine.boards.catalog import board_names
from engine.replay import frames, turns
from engine.setup import Setup, make_setup

SEED = 2_000_000
GAMES_A_BOARD = 40
LINE_UPS = (("normal", "normal"), ("normal", "easy"))


def examples(setup: Setup, number: int) -> Iterator[tuple[list[float], float, bool]]:
    """After each claim, for each ticket: its clues, the prior log odds, and whether the player holds it."""
    _, game = play(setup, LINE_UPS[number % len(LINE_UPS)], SEED, number)
    held: list[list[Ticket]] = [[] for _ in game.names]
    for run, frame in zip(turns(game.events), frames(setup, len(held), game.events), strict=True):
        for event in run:
            if isinstance(event, ev.Kept):
                held[event.seat] += event.tickets
            elif isinstance(event, ev.Claimed):
                seat_graph, own = seat_graph_of(frame.view, event.seat), held[event.seat]
                clues, prior = Clues(seat_graph), float(np.log(len(own) / (len(setup.tickets) - len(own))))
                for ticket in setup.tickets:
                    yield clues.about(seat_graph.graph.goal(ticket)), prior, ticket in own


def main() -> None:
    games = [(make_setup(board), number) for board in board_names() for number in range(GAMES_A_BOARD)]
    rows = [row for setup, number in track(games, "Playing") for row in examples(setup, number)]
    clues = np.array([[*row[0], 1.0] for row in rows])
    prior, held = np.array([row[1] for row in rows]), np.array([row[2] for row in rows])
    weights = np.zeros(clues.shape[1])
    for _ in range(30):
        chance = 1 / (1 + np.exp(-prior - clues @ weights))
        curvature = clues.T @ (clues * (chance * (1 - chance))[:, None]) + np.eye(len(weights))
        step = np.linalg.solve(curvature, clues.T @ (held - chance) - weights)
        # Newton's method overshoots from far away.
        weights += step / max(1.0, float(np.abs(step).max()))
    # The constant is left out: scaling the odds to the number of tickets held replaces it.
    print(tuple(round(float(weight), 2) for weight in weights[:-1]))
    print(
        f"Mean chance given to a held ticket {chance[held].mean():.2f}, to others {chance[~held].mean():.2f}"
    )


if __name__ == "__main__":
    main()
