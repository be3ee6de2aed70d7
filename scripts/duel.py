"""Plays this tree's computer players against a release's, which run from git history in another process.

Each deal is played once from every seat. The interval is Wilson's, which takes the games as independent.
"""

import argparse
import io
import os
import subprocess
import sys
import tarfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import fmean, pstdev
from tempfile import TemporaryDirectory
from time import process_time

from engine import ai
from engine.actions import Action, DrawTickets
from engine.ai.evaluator import mean_and_error
from engine.events import Event, seen_by
from engine.game import apply, new_game
from engine.scoring.final import final_score
from engine.setup import Setup, check_player_count, make_setup
from engine.views import SeatView
from scripts.evaluate import wilson_interval
from scripts.rival import receive, send

ROOT = Path(__file__).parent.parent
RELEASE = "a5fc001"
OLD = "old-"
SEED = 4242
"""No training or tuning plays these deals."""


class Release:
    """The release's players. They are shown only their seat's view, and this tree's rules referee."""

    def __init__(self, process: "subprocess.Popen[bytes]", folder: Path) -> None:
        assert process.stdin
        assert process.stdout
        self._to, self._from = process.stdin, process.stdout
        self._folder = folder

    def has_board(self, key: str) -> bool:
        return (self._folder / "data" / key).is_dir()

    def choose(self, name: str, view: SeatView, history: Sequence[Event], seed: int) -> Action:
        send(self._to, view.public.setup, (name, view, history if name in ai.READS_HISTORY else (), seed))
        action: Action = receive(self._from)
        return action


@contextmanager
def checked_out(commit: str) -> Iterator[Release]:
    archive = subprocess.check_output(["git", "archive", commit, "engine", "data"], cwd=ROOT)
    with TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
            tar.extractall(folder, filter="data")
        with subprocess.Popen(
            [sys.executable, "-P", str(ROOT / "scripts" / "rival.py"), folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": folder},
        ) as process:
            yield Release(process, Path(folder))


@dataclass
class Tally:
    """How the first player has done."""

    wins: list[float] = field(default_factory=list)
    margins: list[float] = field(default_factory=list)
    scores: list[int] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)
    failed_a_ticket: int = 0
    drew_tickets: int = 0
    largest_hands: list[int] = field(default_factory=list)
    first_claims: list[int] = field(default_factory=list)

    def __str__(self) -> str:
        games = len(self.wins)
        low, high = wilson_interval(sum(self.wins), games)
        margin, error = mean_and_error(self.margins)
        return (
            f"{games} games, won {fmean(self.wins):.1%} ({low * 100:.1f}–{high * 100:.1f}), "
            f"score {fmean(self.scores):.0f}, margin {margin:+.1f} ± {1.96 * error:.1f}, "
            f"failed a ticket in {self.failed_a_ticket}, drew tickets in {self.drew_tickets}, "
            f"largest hand {fmean(self.largest_hands):.0f}, "
            f"first claim on turn {fmean(self.first_claims):.0f} ± {pstdev(self.first_claims):.0f}, "
            f"CPU a decision {1000 * fmean(self.seconds):.0f} ms, at worst {1000 * max(self.seconds):.0f} ms"
        )


def play(setup: Setup, players: Sequence[str], seed: int, number: int, old: Release, tally: Tally) -> None:
    size = len(players)
    deal, first = divmod(number, size)
    names = [players[(seat - first) % size] for seat in range(size)]
    chance = Random(f"{seed}/duel/{deal}")
    state, events = new_game(setup, size, chance.getrandbits(128))
    seen = [list(seen_by(events, seat)) for seat in range(size)]
    drew, largest, first_claim = False, 0, 0
    while waiting := state.public.waiting_on:
        seat, lot, asked = waiting[0], chance.getrandbits(60), process_time()
        if names[seat].startswith(OLD):
            action = old.choose(names[seat].removeprefix(OLD), state.view(seat), seen[seat], lot)
        else:
            action = ai.choose(names[seat], state.view(seat), seen[seat], lot)
        if seat == first:
            tally.seconds.append(process_time() - asked)
            drew, largest = drew or action == DrawTickets(), max(largest, state.public.players[seat].cards)
            if not state.public.players[seat].routes:
                first_claim = 1 + state.public.turns_played // size
        state, events = apply(state, seat, action)
        for reader in range(size):
            seen[reader] += seen_by(events, reader)
    result = final_score(state)
    totals = [player.total for player in result.players]
    tally.wins.append((first in result.winners) / len(result.winners))
    tally.scores.append(totals.pop(first))
    tally.margins.append(tally.scores[-1] - max(totals))
    tally.failed_a_ticket += not all(ticket.completed for ticket in result.players[first].tickets)
    tally.drew_tickets += drew
    tally.largest_hands.append(largest)
    tally.first_claims.append(first_claim)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", nargs="+")
    parser.add_argument("--players", default=f"hard,{OLD}hard", help=f"{OLD}NAME is the release's")
    parser.add_argument("--variant", action="append", default=[], help="such as depots")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=SEED, help="use another while you tune")
    parser.add_argument("--release", default=RELEASE, help="a commit")
    parser.add_argument("--every", type=int, default=50, help="how many games between reports")
    options = parser.parse_args()
    players = options.players.split(",")
    if unknown := [name for name in players if name.removeprefix(OLD) not in ai.PLAYERS]:
        parser.error(f"unknown player {unknown[0]!r}")
    if min(options.games, options.every) < 1:
        parser.error("--games and --every must be at least 1")
    try:
        setups = [make_setup(board, variants=options.variant) for board in options.boards]
        for setup in setups:
            check_player_count(setup.board, len(players))
    except ValueError as fault:
        parser.error(str(fault))
    with checked_out(options.release) as old:
        if any(name.startswith(OLD) for name in players):
            for setup in setups:
                if setup.variants:
                    parser.error("the release's players know no variant: name others with --players")
                if not old.has_board(setup.board.key):
                    parser.error(f"the release has no {setup.board.key}: name others with --players")
        for setup in setups:
            tally = Tally()
            for played in range(1, options.games + 1):
                play(setup, players, options.seed, played - 1, old, tally)
                if played % options.every == 0 or played == options.games:
                    print(f"{setup.board.key}, {options.players}: {tally}", flush=True)


if __name__ == "__main__":
    main()
