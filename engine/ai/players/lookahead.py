"""Checks the most appealing moves by compiled playouts, in the same guesses at what is hidden."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf
from statistics import fmean

from engine.actions import Action, DrawCard
from engine.ai.evaluator import TO_THE_END, evaluate, mean_and_error
from engine.ai.simulation.position import rush_chance
from engine.events import Event
from engine.phases import SecondCard
from engine.views import SeatView

WORK = 5000
"""About the turns that one decision may simulate. Counting work and not time lets a seed repeat."""
_FIRST_WORLDS, _MOST_WORLDS = 12, 240
_WIN = 30.0
"""What winning is worth, in points of margin."""
_DOUBT, _WORK_WHEN_DECIDED = 0.05, 0.3
"""A game whose other outcome is less likely than the first counts as decided, and gets this share of work."""
_WORK_FOR_A_SECOND_CARD = 0.25


@dataclass(frozen=True, slots=True)
class _Stage:
    """How to look ahead within `turns_left` of the end. The nearer that is, the less appeal is worth."""

    turns_left: float
    rounds: int
    """How long a world is played before the learned judge scores it."""
    work: float
    """A share of `WORK`."""
    trust: float
    """The points that playouts must find for each unit of appeal that a move lacks."""
    least_appeal: float
    moves: int
    draws: int
    shame: float = 0.0
    """The points that failing a ticket costs beyond its own."""


_STAGES = (
    _Stage(5.5, rounds=TO_THE_END, work=1.0, trust=0.1, least_appeal=-8, moves=10, draws=3),
    _Stage(9, rounds=3, work=1.0, trust=0.15, least_appeal=-8, moves=8, draws=2),
    _Stage(16, rounds=2, work=0.45, trust=0.5, least_appeal=-6, moves=6, draws=2),
    _Stage(inf, rounds=1, work=0.08, trust=0.5, least_appeal=-4.5, moves=4, draws=2),
)
_RUSH_SUSPECTED = 0.08
_AGAINST_A_RUSH = _Stage(
    inf, rounds=TO_THE_END, work=1.0, trust=0.1, least_appeal=-8, moves=8, draws=2, shame=25
)
"""A rush takes long routes at random and ends the game early, which the judge underrates. It seldom wins
unless a ticket fails."""


def best_by_lookahead(
    view: SeatView, history: Sequence[Event], seed: int, appeals: Mapping[Action, float], turns_left: float
) -> Action:
    """`appeals` has the best first. Moves that fall clearly behind are dropped on the way."""
    stage = next(each for each in _STAGES if turns_left <= each.turns_left)
    if rush_chance(view, history) > _RUSH_SUSPECTED:
        stage = _AGAINST_A_RUSH
    best, allowed = next(iter(appeals)), WORK * stage.work
    if isinstance(view.public.phase, SecondCard):
        if stage.rounds != TO_THE_END:
            return best
        allowed *= _WORK_FOR_A_SECOND_CARD
    results: dict[Action, list[float]] = {move: [] for move in _hopeful(appeals, stage)}
    turns = len(view.public.players) * (1 + min(stage.rounds, turns_left))
    wins: list[float] = []
    work, played = 0.0, 0
    while len(results) > 1 and work < allowed * _share_of_work(wins) and played < _MOST_WORLDS:
        worlds = _FIRST_WORLDS + played // 2
        estimates = evaluate(
            view, history, [*results], seed, worlds=worlds, first_world=played, rounds=stage.rounds
        )
        for each in estimates:
            trust = stage.trust * appeals[each.move]
            for margin, win, failed in zip(each.margins, each.wins, each.failed_tickets, strict=True):
                results[each.move].append(trust + margin + _WIN * win - stage.shame * failed)
        played += worlds
        work += worlds * len(results) * turns
        best = max(results, key=lambda move: sum(results[move]))
        wins += next(each.wins for each in estimates if each.move == best)
        results = {move: r for move, r in results.items() if move == best or _may_catch_up(r, results[best])}
    return best


def _hopeful(appeals: Mapping[Action, float], stage: _Stage) -> list[Action]:
    least = max(appeals.values()) + stage.least_appeal
    lesser_draws = [move for move in appeals if isinstance(move, DrawCard)][stage.draws :]
    return [move for move in appeals if move not in lesser_draws and appeals[move] > least][: stage.moves]


def _share_of_work(wins: Sequence[float]) -> float:
    return _WORK_WHEN_DECIDED if wins and not _DOUBT < fmean(wins) < 1 - _DOUBT else 1.0


def _may_catch_up(results: Sequence[float], best: Sequence[float]) -> bool:
    gap, error = mean_and_error([ahead - behind for ahead, behind in zip(best, results, strict=True)])
    return gap < (1 + 10 / len(results)) * error
