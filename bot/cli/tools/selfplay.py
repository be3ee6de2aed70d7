"""`ttr selfplay`: computer players against each other, on every core."""

import json
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from typing import Annotated, TypedDict

import typer
from rich.console import Console
from rich.progress import track
from rich.table import Table

from bot.cli.errors import BadInput
from bot.cli.tools.match import Played, play
from engine.ai import PLAYER_NAMES
from engine.boards.catalog import board_names, own_boards_home, use_own_boards
from engine.gamefile.writer import write_game_file
from engine.setup import Variant, check_player_count, make_setup


class Standing(TypedDict):
    name: str
    wins: float
    mean_score: float
    max_think_seconds: float


class Summary(TypedDict):
    games: int
    moves: int
    cpu_seconds: float
    players: list[Standing]


def selfplay(
    board: Annotated[str | None, typer.Option(help="The board; the first in the lobby if left out.")] = None,
    deck: Annotated[str | None, typer.Option(help="The ticket deck; the board's first if left out.")] = None,
    players: Annotated[
        str, typer.Option(help=f"Who plays, with commas between: {', '.join(PLAYER_NAMES)}.")
    ] = "normal,easy",
    games: Annotated[int, typer.Option(help="How many games to play.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed plays the same games.")] = 0,
    records: Annotated[Path | None, typer.Option(help="A folder to write each game's file to.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
    variant: Annotated[
        list[str] | None, typer.Option(help=f"A variant to play with: {', '.join(Variant)}.")
    ] = None,
) -> None:
    """Play computer players against each other, seats rotated."""
    board = board_names()[0] if board is None else board
    variants = variant or []
    setup = make_setup(board, deck, variants=variants)
    names = [name.strip().lower() for name in players.split(",")]
    for name in names:
        if name not in PLAYER_NAMES:
            raise BadInput(f"unknown player {name!r}; choose from {', '.join(PLAYER_NAMES)}")
    check_player_count(setup.board, len(names))
    if games < 1:
        raise BadInput(f"--games must be at least 1, not {games}")
    progress = Console(stderr=True)
    try:
        if records is not None:
            records.mkdir(parents=True, exist_ok=True)
        results = _play_all(partial(_play_one, setup.board.key, deck, variants, names, seed, records), games)
        played = list(
            track(
                results, "Playing", games, console=progress, transient=True, disable=not progress.is_terminal
            )
        )
    except OSError as fault:
        if records is None:
            raise
        raise BadInput(f"cannot write records to {records}: {fault.strerror}") from None
    summary = summarise(names, played)
    if as_json:
        print(json.dumps(summary))
    else:
        _show(summary)


def summarise(names: Sequence[str], played: Sequence[Played]) -> Summary:
    return Summary(
        games=len(played),
        moves=sum(game.moves for game in played),
        cpu_seconds=sum(game.cpu_seconds for game in played),
        players=[
            Standing(
                name=name,
                wins=sum(game.wins[index] for game in played),
                mean_score=sum(game.scores[index] for game in played) / len(played),
                max_think_seconds=max(game.think_seconds[index] for game in played),
            )
            for index, name in enumerate(names)
        ],
    )


def _play_one(
    board: str,
    deck: str | None,
    variants: Sequence[str],
    names: Sequence[str],
    seed: int,
    records: Path | None,
    number: int,
) -> Played:
    played, game = play(make_setup(board, deck, variants=variants), names, seed, number)
    if records is not None:
        (records / f"game-{number + 1:05}.json").write_bytes(write_game_file(game))
    return played


def _play_all(play_one: Callable[[int], Played], games: int) -> Iterator[Played]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = min(cores, games)
    if workers == 1:
        yield from map(play_one, range(games))
        return
    with Pool(workers, _start_worker, (own_boards_home(),)) as pool:
        yield from pool.imap(play_one, range(games), chunksize=1 + games // (workers * 200))


def _start_worker(home: Path | None) -> None:
    # Only the parent answers Ctrl-C: leaving the pool ends the workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    use_own_boards(home)


def _show(summary: Summary) -> None:
    games = summary["games"]
    table = Table("Player", box=None)
    for heading in ("Wins", "Win rate", "Mean score", "Slowest move"):
        table.add_column(heading, justify="right")
    for player in summary["players"]:
        table.add_row(
            player["name"],
            f"{player['wins']:g}",
            f"{player['wins'] / games:.1%}",
            f"{player['mean_score']:.1f}",
            f"{player['max_think_seconds'] * 1000:.1f} ms",
        )
    Console().print(table)
    print(f"{games:,} games, {summary['moves']:,} moves, {summary['cpu_seconds']:.1f} s of CPU")
