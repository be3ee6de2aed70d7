"""Checks the most appealing moves by compiled playouts, in the same guesses at what is hidden."""

from collections.abc import Mapping, Sequence

from engine.actions import Action, DrawCard
from engine.ai.evaluator import TO_THE_END, evaluate, mean_and_error
from engine.events import Event
from engine.views import SeatView

WORK = 3500
"""About the turns that one decision may simulate. Counting work and not time lets a seed repeat."""
_CANDIDATES = 8
_DRAWS = 2
_LEAST_APPEAL = -7.0
_PLAYED_OUT, _LATE = 5.5, 9
"""Within the first many turns of the end a world is played out. Before that it is judged after two rounds,
and before the second after one."""
_FIRST_WORLDS, _MOST_WORLDS = 12, 200
_WIN = 30.0
"""What winning is worth, in points of margin."""
_TRUST = 0.3
"""The points that playouts must find for each unit of appeal that a move lacks."""


def best_by_lookahead(
    view: SeatView, history: Sequence[Event], seed: int, appeals: Mapping[Action, float], turns_left: float
) -> Action:
    """`appeals` has the best first. Moves that fall clearly behind are dropped on the way."""
    best = next(iter(appeals))
    lesser_draws = [move for move in appeals if isinstance(move, DrawCard)][_DRAWS:]
    hopeful = [m for m in appeals if m not in lesser_draws and appeals[m] - appeals[best] > _LEAST_APPEAL]
    results: dict[Action, list[float]] = {move: [] for move in hopeful[:_CANDIDATES]}
    rounds = TO_THE_END
    if turns_left > _PLAYED_OUT:
        rounds = 1 if turns_left > _LATE else 2
    turns = len(view.public.players) * (1 + min(rounds, turns_left))
    work, played = 0.0, 0
    while len(results) > 1 and work < WORK and played < _MOST_WORLDS:
        worlds = _FIRST_WORLDS + played // 2
        for each in evaluate(
            view, history, [*results], seed, worlds=worlds, first_world=played, rounds=rounds
        ):
            trust = _TRUST * appeals[each.move]
            results[each.move] += [trust + m + _WIN * w for m, w in zip(each.margins, each.wins, strict=True)]
        played += worlds
        work += worlds * len(results) * turns
        best = max(results, key=lambda move: sum(results[move]))
        results = {move: r for move, r in results.items() if move == best or _may_catch_up(r, results[best])}
    return best


def _may_catch_up(results: Sequence[float], best: Sequence[float]) -> bool:
    gap, error = mean_and_error([ahead - behind for ahead, behind in zip(best, results, strict=True)])
    return gap < (1 + 10 / len(results)) * error
