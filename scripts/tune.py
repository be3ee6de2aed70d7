"""Tunes a level's weights for one board and table size against a mixed league, and saves them.

Each step nudges every weight up or down at random, plays one deal with the nudges and again with their
opposites, and moves towards whichever did better (SPSA). The result is the mean of the later steps.
"""

import argparse
import json
from collections.abc import Sequence
from dataclasses import fields, replace
from math import exp, log, tanh
from pathlib import Path
from random import Random

from rich.progress import track

from bot.cli.tools.match import play
from engine import ai
from engine.actions import Action
from engine.ai.players import hard, normal
from engine.ai.weights import HARD_ONLY, WEIGHTS_FILE, Weights, read_tuned, weights_on
from engine.events import Event
from engine.setup import Setup, check_player_count, make_setup
from engine.views import SeatView

DATA = Path(__file__).parent.parent / "data"
FIRST_SEED = 1_000_000
"""Tuning plays seeds from here up, and evaluation stays below."""
LEAGUES = {
    "normal": ("easy", "easy", "easy", "hoarder", "hoarder", "blocker", "normal", "normal"),
    "hard": ("normal",) * 14 + ("easy", "blocker"),
}
NUDGE = 0.35
"""Weights are nudged by factors, so this is a step in their logarithm."""
SENSITIVE = {
    "train_price",
    "turns_per_card",
    "turn",
    "unplanned_train",
    "rival_pace",
    "rival_card_use",
    "blind",
}
"""These are nudged half as far."""
MARGIN_SCALE = 35
"""A lead is squashed at about this many points, so that winning counts for more than winning big."""


def outcome(setup: Setup, players: Sequence[str], weights: Weights, seed: int, number: int) -> float:
    """From -1 to 1: how the first of `players` fares with `weights`."""
    seat = -number % len(players)

    def choose(name: str, view: SeatView, history: Sequence[Event], seed: int) -> Action:
        if view.seat != seat:
            return ai.choose(name, view, history, seed)
        if name == "hard":
            return hard.first_thought(view, history, weights)
        return normal.decide(view, weights=weights).action

    mine, *others = play(setup, players, seed, number, choose)[0].scores
    return tanh((mine - max(others)) / MARGIN_SCALE)


def tune(setup: Setup, size: int, level: str, steps: int, rate: float, seed: int) -> dict[str, float]:
    start = weights_on(setup.board, size, level)
    names = [field.name for field in fields(Weights) if matters(field.name, setup, size, level)]
    point = {name: log(getattr(start, name)) for name in names}
    total = dict.fromkeys(names, 0.0)
    chance = Random(seed)
    warm_up = steps // 2
    for step in track(range(steps), f"{setup.board.key}, {size} players"):
        nudges = {name: chance.choice((-NUDGE, NUDGE)) / (1 + (name in SENSITIVE)) for name in names}
        players = [level, *chance.choices(LEAGUES[level], k=size - 1)]
        # Half the games use the board's first deck, and the rest any.
        deck = chance.choice([setup.deck_name, chance.choice(list(setup.board.decks))])
        up, down = (
            outcome(
                Setup(setup.board, deck),
                players,
                replace(start, **{name: exp(point[name] + sign * nudges[name]) for name in names}),
                FIRST_SEED + seed,
                step,
            )
            for sign in (1, -1)
        )
        for name in names:
            point[name] += rate * (1.5 - step / steps) * (up - down) * nudges[name]
            total[name] += point[name] * (step >= warm_up)
    return {name: float(f"{exp(total[name] / (steps - warm_up)):.3g}") for name in names}


def matters(name: str, setup: Setup, size: int, level: str) -> bool:
    """Whether a weight can change a move here. One that cannot would only drift."""
    board, decks = setup.board, setup.board.decks.values()
    needs = {
        "station_price": board.rules.stations > 0,
        "turns_per_tunnel": board.has_tunnels,
        "tunnel_failure": board.has_tunnels,
        "tunnel_reserve": board.has_tunnels,
        "turns_per_locomotive": board.has_ferries,
        "ferry_locomotive": board.has_ferries,
        "trail": any(deck.longest_path for deck in decks),
        "most_tickets": any(deck.most_tickets for deck in decks),
        "mandala": any(deck.mandala for deck in decks),
        "spare_half": size >= board.rules.doubles_from,
    }
    return level == "hard" if name in HARD_ONLY else needs.get(name, True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board")
    parser.add_argument("--players", type=int, default=2, help="the table size")
    parser.add_argument("--level", choices=list(LEAGUES), default="normal")
    parser.add_argument("--steps", type=int, default=3000, help="two games each")
    parser.add_argument("--rate", type=float, default=0.05, help="how far one step moves")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    try:
        setup = make_setup(options.board)
        check_player_count(setup.board, options.players)
    except ValueError as fault:
        parser.error(str(fault))
    if options.steps < 1 or options.seed < 0:
        parser.error("--steps must be at least 1, and --seed at least 0")
    found = tune(setup, options.players, options.level, options.steps, options.rate, options.seed)
    tuned = read_tuned(setup.board.key)
    tuned[options.level] = dict(sorted((tuned.get(options.level, {}) | {options.players: found}).items()))
    file = DATA / setup.board.key / WEIGHTS_FILE
    file.write_text(json.dumps(tuned, indent=1) + "\n")
    print(f"Wrote {file}")


if __name__ == "__main__":
    main()
