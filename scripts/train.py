"""Trains the kernel that `hard` plays by, on every board and table size against a league, and saves it."""

import argparse
from array import array
from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import fmean
from time import process_time

from engine.ai.simulation.encoding import encoding_of, listed
from engine.ai.simulation.learned import read_learned, untrained, write_learned
from engine.ai.simulation.runtime import Question, Style
from engine.boards.board import Rules
from engine.boards.catalog import board_names
from engine.setup import Setup, Variant, make_setup
from scripts.native_kernel import NativeKernel

DATA = Path(__file__).parent.parent / "data"
LEAGUE = {
    Style.BEST: 10,
    Style.PATIENT: 3,
    Style.RUSH: 3,
    Style.CUTTER: 1,
    Style.COLLECTOR: 1,
    Style.EAGER: 1,
}
"""How often each is drawn as a rival."""
FAVOURED_BOARDS = {"usa": 4, "europe": 4, "nordic": 2}
TABLE_SIZES = {2: 14, 3: 2, 4: 3, 5: 1}
BOARDS_A_STEP, DEALS_A_BOARD = 5, 2
"""A board with fewer trains gets more deals, as its games are shorter."""
ANY_DECK, A_VARIANT = 0.2, 0.12
"""The share of games on any of the board's decks and not its first, and of those with each variant."""
AVERAGED_EVERY, AVERAGED_SHARE = 20, 0.25
"""What is saved is a mean over about that last share of the steps, in which their noise cancels."""
REPORTS, GAMES_A_REPORT = 10, 400


def games_on(setup: Setup, chance: Random) -> list[int]:
    rules = setup.board.rules
    sizes = [size for size in TABLE_SIZES if rules.min_players <= size <= rules.max_players]
    deals = round(DEALS_A_BOARD * (Rules().trains / rules.trains) ** 1.5)
    request = [*encoding_of(setup).board, deals]
    for size in chance.choices(sizes, [TABLE_SIZES[size] for size in sizes], k=deals):
        styles = [Style.BEST, *chance.choices(list(LEAGUE), list(LEAGUE.values()), k=size - 1)]
        chance.shuffle(styles)
        request += listed(styles)
    return request


def step(kernel: NativeKernel, setups: list[Setup], chance: Random, rate: float, price_rate: float) -> None:
    request = [BOARDS_A_STEP]
    for setup in chance.choices(setups, k=BOARDS_A_STEP):
        board = setup.board
        deck = chance.choice(list(board.decks)) if chance.random() < ANY_DECK else setup.deck_name
        variants = [each for each in Variant if each.fits(board) and chance.random() < A_VARIANT]
        request += games_on(make_setup(board.key, deck, variants=variants), chance)
    kernel.ask(Question.TRAIN, [*request, round(rate * 1e6), round(price_rate * 1e6)], chance.getrandbits(63))


def spar(
    kernel: NativeKernel,
    setup: Setup,
    rivals: Sequence[Style],
    theirs: Sequence[float],
    games: int,
    effort: int = 1,
) -> str:
    """First thoughts against rivals who play by other numbers. `effort` is the plans it tries on a turn."""
    request = [*encoding_of(setup).board, *listed([Style.BEST, *rivals])]
    request += [*listed(array("i", array("f", theirs).tobytes())), effort, games]
    reply = kernel.ask(Question.SPAR, request, 0)
    margin, win, failed, drew, hand = (fmean(reply[k::5]) for k in range(5))
    return (
        f"won {win:.1%} by {margin:+.1f}, failed a ticket in {failed:.0%}, "
        f"drew tickets in {drew:.0%}, largest hand {hand:.0f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", nargs="*", help="every board if left out")
    parser.add_argument("--steps", type=int, default=4000, help=f"on {BOARDS_A_STEP} boards each")
    parser.add_argument("--rate", type=float, default=0.002, help="how far the first step moves a weight")
    parser.add_argument("--last-rate", type=float, default=0.0003, help="and the last")
    parser.add_argument("--afresh", action="store_true", help="forget what has been learned")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, default=DATA, help="the folder to read from")
    parser.add_argument("--out", type=Path, default=DATA, help="the folder to write to")
    options = parser.parse_args()
    try:
        names = options.boards or board_names()
        setups = [make_setup(name) for name in names for _ in range(FAVOURED_BOARDS.get(name, 1))]
    except ValueError as fault:
        parser.error(str(fault))
    first = untrained(options.seed) if options.afresh else read_learned(options.start)
    kernel = NativeKernel(first)
    chance = Random(options.seed)
    kept = first
    for done in range(1, options.steps + 1):
        rate = options.rate + (options.last_rate - options.rate) * done / options.steps
        step(kernel, setups, chance, rate, 1.5 * rate)
        if done % AVERAGED_EVERY == 0:
            share = min(1.0, AVERAGED_EVERY / (AVERAGED_SHARE * done))
            kept = [old + share * (new - old) for old, new in zip(kept, kernel.numbers(), strict=True)]
        if done % max(1, options.steps // REPORTS) == 0 or done == options.steps:
            write_learned(kept, options.out)
            result = spar(kernel, setups[0], [Style.BEST], first, GAMES_A_REPORT)
            print(f"{done} steps, {process_time():.0f} s; against its first self, {result}", flush=True)


if __name__ == "__main__":
    main()
