"""Finds a player's costliest decisions, each judged from their own view and what they had seen.

A quick look at every decision names suspects, and a longer one picks each suspect's alternative. The best of
several moves looks better than it is, so the cost comes from a third look, at fresh worlds played to the end.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

from engine import legal
from engine.actions import Action, Claim, DrawCard, PlaceDepot, Withdraw
from engine.ai import evaluator
from engine.ai.planning.scale import scaled_length
from engine.ai.review.course import Course, Step, move_of
from engine.ai.review.model import Moment, Reason
from engine.ai.review.reasons import reason_for
from engine.phases import Tunnel

MOST_MOMENTS = 3
CLEAR_COST = 4
"""The points that must be left of a cost after taking off two standard errors, in a game of full size."""
_CLEAR_COST_IF_NATURAL = 10
"""The same, for a move that a strong player would make at first sight: finding better is no small feat."""
_NATURAL_WITHIN = 1
"""In log odds, of the most appealing move."""
_FOR_A_CLOSER_LOOK, _FOR_A_TRIAL = 0.35, 0.75
"""Shares of a clear cost. The first two looks stop short of the end, and tend to understate it."""
_ALTERNATIVES = 4
_SUSPECTS = 10
_TRIALS = 5
_QUICK_WORLDS, _CLOSER_WORLDS = 16, 64
_FRESH_WORLDS, _PLANS = 240, 12
_FEWEST_PLANS = 5


@dataclass(frozen=True)
class Suspect:
    step: int
    alternatives: tuple[Action, ...]
    """Best first."""
    cost: float


def screen(course: Course, steps: Sequence[int], effort: float) -> list[Suspect]:
    found = [_compare(course, i, _alternatives(course, i), 0, _worlds(_QUICK_WORLDS, effort)) for i in steps]
    return [suspect for suspect in found if suspect.cost > 0]


def narrow(course: Course, suspects: Sequence[Suspect], effort: float) -> list[Suspect]:
    worlds = _worlds(_CLOSER_WORLDS, effort)
    worst_first = sorted(suspects, key=lambda suspect: -suspect.cost)[: 2 * _SUSPECTS]
    likely = (
        each for each in worst_first if each.cost >= _FOR_A_CLOSER_LOOK * _clear_cost(course, each.step)
    )
    closer = [
        _compare(course, suspect.step, _explicable(course, suspect)[:3], _QUICK_WORLDS, worlds)
        for suspect in islice(likely, _SUSPECTS)
    ]
    kept: list[Suspect] = []
    for suspect in sorted(closer, key=lambda suspect: -suspect.cost):
        promising = suspect.cost >= _FOR_A_TRIAL * _clear_cost(course, suspect.step)
        if promising and not any(_repeats(course, suspect, other) for other in kept):
            kept.append(suspect)
    return kept[:_TRIALS]


def confirm(course: Course, suspect: Suspect, effort: float) -> Moment | None:
    step, better = course.steps[suspect.step], suspect.alternatives[0]
    least = _clear_cost(course, suspect.step)
    cost, error = _trial(course, suspect, least, effort)
    reason = _reason(course, step, better, cost)
    if cost - 2 * error < least or reason is None:
        return None
    moves = move_of(step.view, step.action), move_of(step.view, better)
    return Moment(step.turn, suspect.step, *moves, round(cost, 1), round(error, 1), reason)


def costliest(moments: Sequence[Moment]) -> tuple[Moment, ...]:
    return tuple(sorted(moments, key=lambda moment: -moment.cost)[:MOST_MOMENTS])


def _trial(course: Course, suspect: Suspect, least: float, effort: float) -> tuple[float, float]:
    """The cost and its standard error, over several of the plans that the player might have had.

    All the worlds of one seed share a plan, and a move that does not suit it looks bad in every one.
    """
    step, worlds = course.steps[suspect.step], _worlds(_FRESH_WORLDS, effort)
    plans = min(_PLANS, worlds)
    moves, history = [step.action, suspect.alternatives[0]], course.history(step)
    costs: list[float] = []
    for seed in _seeds(suspect.step, plans):
        played, better = evaluator.evaluate(
            step.view, history, moves, seed, worlds=worlds // plans, rounds=evaluator.TO_THE_END
        )
        costs.append(better.margin - played.margin)
        cost, error = evaluator.mean_and_error(costs)
        # Only a close verdict needs all the plans.
        if len(costs) >= _FEWEST_PLANS and not cost - 5 * error < least < cost + error:
            break
    return cost, error


def _seeds(index: int, n: int) -> list[int]:
    chance = Random(index)
    return [chance.getrandbits(60) for _ in range(n)]


def _clear_cost(course: Course, index: int) -> float:
    natural = _is_natural(course, index)
    return scaled_length(course.steps[index].view.board, _CLEAR_COST_IF_NATURAL if natural else CLEAR_COST)


def _is_natural(course: Course, index: int) -> bool:
    step = course.steps[index]
    if isinstance(step.view.public.phase, Tunnel):
        return False
    played = move_of(step.view, step.action)
    for seed in _seeds(index, 3):
        appeals = evaluator.suggest(step.view, course.history(step), seed).moves
        least = max(appeals.values()) - _NATURAL_WITHIN
        if any(move_of(step.view, move) == played for move, appeal in appeals.items() if appeal >= least):
            return True
    return False


def _explicable(course: Course, suspect: Suspect) -> list[Action]:
    """A move that wins for no reason that the player could see teaches nothing."""
    step = course.steps[suspect.step]
    return [move for move in suspect.alternatives if _reason(course, step, move, suspect.cost)]


def _reason(course: Course, step: Step, better: Action, cost: float) -> Reason | None:
    return reason_for(step.view, step.action, better, _turns_left(course, step), cost)


def _worlds(usual: int, effort: float) -> int:
    return max(2, round(usual * effort))


def _alternatives(course: Course, index: int) -> list[Action]:
    step = course.steps[index]
    view = step.view
    moves: list[Action]
    if isinstance(view.public.phase, Tunnel):
        moves = [Withdraw(), *islice(legal.legal_actions(view), 2)]
    else:
        moves = list(evaluator.suggest(view, course.history(step), index).moves)
    if isinstance(played := step.action, DrawCard):
        # Where one card is stored never matters enough to tell.
        moves = [DrawCard(m.slot, played.warehouse) if isinstance(m, DrawCard) else m for m in moves]
    # Two slots of one colour are one move.
    distinct = {move_of(view, move): move for move in moves}
    distinct.pop(move_of(view, step.action), None)
    moves = list(distinct.values())
    # Ways to draw differ little, and would crowd out the moves that differ much.
    spare_draws = [move for move in moves if isinstance(move, DrawCard)][2:]
    return [move for move in moves if move not in spare_draws][:_ALTERNATIVES]


def _compare(course: Course, index: int, moves: Sequence[Action], first_world: int, worlds: int) -> Suspect:
    if not moves:
        return Suspect(index, (), 0)
    step = course.steps[index]
    played, *others = evaluator.evaluate(
        step.view, course.history(step), [step.action, *moves], index, worlds=worlds, first_world=first_world
    )
    others.sort(key=lambda other: -other.margin)
    return Suspect(index, tuple(other.move for other in others), others[0].margin - played.margin)


def _repeats(course: Course, one: Suspect, other: Suspect) -> bool:
    """One turn is one lesson, and so is a route or a depot that was passed over turn after turn."""
    steps = course.steps[one.step], course.steps[other.step]
    if steps[0].turn == steps[1].turn:
        return True
    first, second = one.alternatives[0], other.alternatives[0]
    drew = isinstance(steps[0].action, DrawCard)
    if not (isinstance(first, Claim) and isinstance(second, Claim)):
        return first == second and (drew or isinstance(first, PlaceDepot))
    # A claim that was bad in itself is a lesson of its own.
    reason = _reason(course, steps[0], first, one.cost)
    passed_over = drew or (reason is not None and reason.route == first.route.key)
    return passed_over and first.route.name == second.route.name


def _turns_left(course: Course, step: Step) -> int:
    """After this one, as it looked then."""
    if step.view.public.turns_left is not None:
        return 0
    first = course.steps_of(step.turn)[0] if step.turn else step
    return max(1, round(evaluator.suggest(first.view, course.history(first), 0).turns_left) - 1)
