"""What a move and a final score cost, beside a plain loop that measures the machine."""

import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from msgspec.structs import replace

from bot.cli.tools.match import play
from engine.gamefile.reader import read_game_file
from engine.gamefile.writer import GameFile
from engine.setup import make_setup

FIXTURES = Path(__file__).parents[2] / "tests" / "fixtures"
ROUNDS = 9
GAMES_A_ROUND = 40
LOOP_PASSES = 500_000


def run() -> dict[str, object]:
    """Medians of CPU time. The loop and the games alternate, so that a busy machine slows both alike."""
    setup, players = make_setup("usa"), ["random"] * 4
    passes, moves = [], []
    for seed in range(ROUNDS):
        passes.append(_seconds(lambda: _loop(LOOP_PASSES)) / LOOP_PASSES)
        games = [play(setup, players, seed, number)[0] for number in range(GAMES_A_ROUND)]
        moves.append(sum(game.cpu_seconds for game in games) / sum(game.moves for game in games))
    return {
        "loop_passes_per_move": round(median(m / p for m, p in zip(moves, passes, strict=True))),
        "move_us": round(median(moves) * 1e6, 1),
        "loop_pass_ns": round(median(passes) * 1e9, 1),
        "score_dense_ms": _scoring_ms(read_game_file((FIXTURES / "usa-dense.json").read_bytes())),
        "score_three_stations_15_tickets_ms": _scoring_ms(_three_stations()),
    }


def _loop(passes: int) -> None:
    d: dict[int, int] = {}
    for i in range(passes):
        d[i & 255] = (i, d.get(i & 127))[0] + 1


def _three_stations() -> GameFile:
    """A full board, where one player holds 15 tickets and has stations at the rivals' busiest cities."""
    setup = make_setup("europe")
    _, game = play(setup, ["random"] * 5, 0, 0)
    first, *rivals = game.public.players
    ends = [city for rival in rivals for route in rival.routes for city in (route.a, route.b)]
    busiest = tuple(sorted(setup.board.cities, key=ends.count)[-3:])
    players = (replace(first, stations=busiest), *(replace(rival, stations=()) for rival in rivals))
    tickets = (setup.tickets[:15], *(() for _ in rivals))
    return replace(game, public=replace(game.public, players=players), tickets=tickets)


def _scoring_ms(game: GameFile) -> float:
    return round(median(_seconds(game.result) for _ in range(ROUNDS)) * 1000, 2)


def _seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started
