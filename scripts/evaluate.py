"""Plays the matches behind the tables in docs/computer-players.md, and prints their rows."""

import argparse
from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist

from rich.console import Console
from rich.progress import track

from bot.cli.tools.match import play
from bot.cli.tools.selfplay import summarise
from engine import ai
from engine.actions import Action
from engine.boards.catalog import board_names, load_board
from engine.events import Event
from engine.setup import Setup, Variant, make_setup
from engine.views import SeatView

SEED = 4242
"""Below the seeds that tuning plays."""
GAMES = {"usa": (50, 100), "europe": (50, 100)}
"""For each match of `normal`, and for that of `hard`: what the page gives, and a few minutes can play."""
FEWER_GAMES = (24, 40)
MATCHES = (
    ("normal", "hoarder"),
    ("normal", "easy"),
    ("normal", "blocker"),
    ("normal", "easy", "hoarder", "blocker"),
    ("hard", "normal"),
)


def wilson_interval(wins: float, games: int) -> tuple[float, float]:
    """The 95% interval of a win rate."""
    z = NormalDist().inv_cdf(0.975)
    centre = wins + z * z / 2
    spread = z * sqrt(wins * (games - wins) / games + z * z / 4)
    return (centre - spread) / (games + z * z), (centre + spread) / (games + z * z)


def title_of(setup: Setup) -> str:
    decks = [setup.deck.title] if setup.deck_name != next(iter(setup.board.decks)) else []
    return ", ".join([setup.board.title, *decks, *sorted(setup.variants)])


def row(setup: Setup, players: tuple[str, ...], games: int) -> str:
    title = f"`{players[0]}` against {', '.join(f'`{name}`' for name in players[1:])}"
    numbers = track(range(games), title, console=Console(stderr=True), transient=True)
    largest_hand = 0

    def choose(name: str, view: SeatView, history: Sequence[Event], seed: int) -> Action:
        nonlocal largest_hand
        if name == players[0]:
            largest_hand = max(largest_hand, view.me.cards)
        return ai.choose(name, view, history, seed)

    summary = summarise(players, [play(setup, players, SEED, number, choose)[0] for number in numbers])
    first = summary["players"][0]
    low, high = wilson_interval(first["wins"], games)
    cells = (
        title_of(setup),
        title,
        str(games),
        f"{first['wins'] / games:.1%} ({low * 100:.1f}–{high * 100:.1f})",
        " : ".join(f"{player['mean_score']:.0f}" for player in summary["players"]),
        str(largest_hand),
    )
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board", nargs="?", choices=board_names(), help="every board if left out")
    parser.add_argument("--games", type=int, help="for each match of `normal`; 0 skips them")
    parser.add_argument("--hard-games", type=int, help="for the match of `hard`; 0 skips it")
    parser.add_argument(
        "--deck-games", type=int, default=20, help="for `normal` against `easy` on other decks"
    )
    parser.add_argument("--against", choices=ai.PLAYER_NAMES, help="play only `normal` against this player")
    parser.add_argument("--variant", choices=list(map(str, Variant)), help="on the boards that it fits")
    options = parser.parse_args()
    variants = [Variant(options.variant)] if options.variant else []
    boards = [options.board] if options.board else board_names()
    boards = [board for board in boards if all(variant.fits(load_board(board)) for variant in variants)]
    if not boards:
        parser.error(f"the {options.variant} variant does not fit {options.board}")
    for board in boards:
        setup = make_setup(board, variants=variants)
        usual, hard = GAMES.get(board, FEWER_GAMES)
        usual = usual if options.games is None else options.games
        hard = hard if options.hard_games is None else options.hard_games
        for players in [("normal", options.against)] if options.against else MATCHES:
            if (games := hard if players[0] == "hard" else usual) > 0:
                print(row(setup, players[: setup.board.rules.max_players], games), flush=True)
        for deck in list(setup.board.decks)[1:] if options.deck_games > 0 and not options.against else ():
            print(
                row(make_setup(board, deck, variants=variants), ("normal", "easy"), options.deck_games),
                flush=True,
            )


if __name__ == "__main__":
    main()
