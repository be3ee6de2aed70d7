"""Finds a player's costliest decisions, each judged from their own view and what they had seen.

A quick look at every decision names suspects, and a longer one picks each suspect's alternative. The best of
several moves looks better than it is, so the cost comes from a third look, at fresh worlds played to the end.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from engine import legal
from engine.actions import Action, Claim, DrawCard, Withdraw
from engine.ai import evaluator
from engine.ai.review.course import Course, Step, move_of
from engine.ai.review.model import Moment
from engine.ai.review.reasons import reason_for
from engine.phases import Tunnel

MOST_MOMENTS = 3
CLEAR_COST = 4
"""In points. Less than this is within the evaluator's own bias."""
_SURE_COST = 2
"""What must be left of the cost after taking off two standard errors."""
_SURE_COST_IF_NATURAL = 10
"""The same, for a move that a strong player would make at first sight: finding better is no small feat."""
_NATURAL_WITHIN = 1
"""In log odds, of the most appealing move."""
_ALTERNATIVES = 4
_SUSPECTS = 10
_TRIALS = 5
_QUICK_WORLDS, _CLOSER_WORLDS, _FRESH_WORLDS = 16, 64, 160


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
    closer = [
        _compare(course, suspect.step, suspect.alternatives[:3], _QUICK_WORLDS, worlds)
        for suspect in sorted(suspects, key=lambda suspect: -suspect.cost)[:_SUSPECTS]
    ]
    kept: list[Suspect] = []
    for suspect in sorted(closer, key=lambda suspect: -suspect.cost):
        least = max(CLEAR_COST, _sure_cost(course, suspect.step)) - 1
        if suspect.cost >= least and not any(_repeats(course, suspect, other) for other in kept):
            kept.append(suspect)
    return kept[:_TRIALS]


def confirm(course: Course, suspect: Suspect, effort: float) -> Moment | None:
    step, better = course.steps[suspect.step], suspect.alternatives[0]
    view, history = step.view, course.history(step)
    played, other = evaluator.evaluate(
        view,
        history,
        [step.action, better],
        suspect.step,
        worlds=_worlds(_FRESH_WORLDS, effort),
        first_world=_QUICK_WORLDS + _CLOSER_WORLDS,
        rounds=evaluator.TO_THE_END,
    )
    cost, error = other.lead_over(played)
    if cost < CLEAR_COST or cost - 2 * error < _sure_cost(course, suspect.step):
        return None
    moves = move_of(view, step.action), move_of(view, better)
    reason = reason_for(view, step.action, better, _turns_left(course, step))
    if reason is None:
        return None
    return Moment(step.turn, suspect.step, *moves, round(cost, 1), round(error, 1), reason)


def costliest(moments: Sequence[Moment]) -> tuple[Moment, ...]:
    return tuple(sorted(moments, key=lambda moment: -moment.cost)[:MOST_MOMENTS])


def _sure_cost(course: Course, index: int) -> int:
    step = course.steps[index]
    if isinstance(step.view.public.phase, Tunnel):
        return _SURE_COST
    appeals = evaluator.suggest(step.view, course.history(step), index).moves
    played = move_of(step.view, step.action)
    natural = (move for move, appeal in appeals.items() if appeal >= max(appeals.values()) - _NATURAL_WITHIN)
    return (
        _SURE_COST_IF_NATURAL if any(move_of(step.view, move) == played for move in natural) else _SURE_COST
    )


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
    """One turn is one lesson, and so is a route that was passed over turn after turn."""
    steps = course.steps[one.step], course.steps[other.step]
    if steps[0].turn == steps[1].turn:
        return True
    if not isinstance(steps[0].action, DrawCard):
        return False
    first, second = one.alternatives[0], other.alternatives[0]
    if isinstance(first, Claim) and isinstance(second, Claim):
        return first.route.name == second.route.name
    return first == second


def _turns_left(course: Course, step: Step) -> int:
    """After this one, as it looked then."""
    if step.view.public.turns_left is not None:
        return 0
    first = course.steps_of(step.turn)[0] if step.turn else step
    return max(1, round(evaluator.suggest(first.view, course.history(first), 0).turns_left) - 1)
