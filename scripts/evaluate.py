"""Plays the matches behind the tables in docs/computer-players.md, and prints their rows."""

import argparse
from math import sqrt
from statistics import NormalDist

from rich.console import Console
from rich.progress import track

from bot.cli.tools.match import play
from bot.cli.tools.selfplay import summarise
from engine.boards.catalog import board_names
from engine.setup import Setup, make_setup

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


def row(setup: Setup, players: tuple[str, ...], games: int) -> str:
    title = f"`{players[0]}` against {', '.join(f'`{name}`' for name in players[1:])}"
    numbers = track(range(games), title, console=Console(stderr=True), transient=True)
    summary = summarise(players, [play(setup, players, SEED, number)[0] for number in numbers])
    first = summary["players"][0]
    low, high = wilson_interval(first["wins"], games)
    cells = (
        setup.board.title
        + (f", {setup.deck.title}" if setup.deck_name != next(iter(setup.board.decks)) else ""),
        title,
        str(games),
        f"{first['wins'] / games:.1%} ({low * 100:.1f}–{high * 100:.1f})",
        " : ".join(f"{player['mean_score']:.0f}" for player in summary["players"]),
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
    options = parser.parse_args()
    for board in [options.board] if options.board else board_names():
        setup = make_setup(board)
        usual, hard = GAMES.get(board, FEWER_GAMES)
        usual = usual if options.games is None else options.games
        hard = hard if options.hard_games is None else options.hard_games
        for players in MATCHES:
            if (games := hard if players[0] == "hard" else usual) > 0:
                print(row(setup, players[: setup.board.rules.max_players], games), flush=True)
        for deck in list(setup.board.decks)[1:] if options.deck_games > 0 else ():
            print(row(Setup(setup.board, deck), ("normal", "easy"), options.deck_games), flush=True)


if __name__ == "__main__":
    main()
