"""`hard`: a learned sense of which move is best, checked by playouts where they can tell moves apart."""

from collections.abc import Sequence
from math import log
from random import Random

from engine.actions import Action, DrawCard, DrawTickets
from engine.ai.evaluator import TO_THE_END, evaluate, mean_and_error, suggest, supports
from engine.ai.players import hard
from engine.ai.players.fallback import any_move, settle_tunnel
from engine.events import Event
from engine.phases import Tunnel, TurnStart
from engine.views import SeatView
import os

WORK = int(os.environ.get("WORK", 6000))
"""The turns that one decision may simulate. Counting work and not time lets a seed repeat."""
_ENDGAME_TURNS = float(os.environ.get("END", 7))
_ROUNDS = int(os.environ.get("ROUNDS", 3))
_CANDIDATES = 6
_LEAST_APPEAL = -6.0
_BATCH = 12
_MOST_WORLDS = 240
_WIN = 30.0
"""What winning is worth, in points of margin."""
_TRUST = float(os.environ.get("TRUST", 0.5))
"""The points that playouts must find for each unit of appeal that a move lacks."""


def choose(view: SeatView, history: Sequence[Event], seed: int, new_tickets: bool) -> Action:
    public = view.public
    if not supports(public.setup):
        return hard.choose(view, history, seed, new_tickets)
    if isinstance(public.phase, Tunnel):
        return settle_tunnel(view, public.phase)
    suggested = suggest(view, history, seed)
    moves = {move: appeal for move, appeal in suggested.moves.items() if new_tickets or move != DrawTickets()}
    if not moves:
        return any_move(view)
    if WORK and suggested.turns_left <= _ENDGAME_TURNS and (isinstance(public.phase, TurnStart) or view.offer):
        return _tested(view, history, seed, moves, suggested.turns_left)
    return next(iter(moves))


def _tested(view: SeatView, history: Sequence[Event], seed: int, moves: dict[Action, float], turns_left: float) -> Action:
    """The best move by playouts in common worlds. Those that fall clearly behind are dropped on the way."""
    top = max(moves.values())
    draws = [move for move in moves if isinstance(move, DrawCard)]
    hopeful = [move for move in moves if move not in draws[2:] and moves[move] - top > _LEAST_APPEAL]
    results: dict[Action, list[float]] = {move: [] for move in hopeful[:_CANDIDATES]}
    rounds = TO_THE_END if turns_left <= _ROUNDS + 2 else _ROUNDS
    cost = len(view.public.players) * (1 + min(rounds, turns_left))
    best, work, worlds = hopeful[0], 0.0, 0
    while len(results) > 1 and work < WORK and worlds < _MOST_WORLDS:
        batch = _BATCH + worlds // 2
        for each in evaluate(view, history, list(results), seed, worlds=batch, first_world=worlds, rounds=rounds):
            head_start = _TRUST * moves[each.move]
            results[each.move] += [head_start + m + _WIN * w for m, w in zip(each.margins, each.wins, strict=True)]
        worlds += batch
        work += batch * len(results) * cost
        best = max(results, key=lambda move: sum(results[move]))
        results = {move: r for move, r in results.items() if move == best or _may_catch_up(r, results[best])}
    return best


def _may_catch_up(results: Sequence[float], best: Sequence[float]) -> bool:
    gap, error = mean_and_error([ahead - behind for ahead, behind in zip(best, results, strict=True)])
    return gap < (1.0 + 10 / len(results)) * error
