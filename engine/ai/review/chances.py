"""Each player's chance to win after every turn, with all hands known, and the turns that moved it most."""

from collections.abc import Sequence
from statistics import fmean

from engine.actions import DrawCard
from engine.ai.evaluator import win_chances
from engine.ai.review.course import Course, move_of
from engine.ai.review.model import Deed, TurningPoint

Chances = Sequence[float]

_WORLDS_IN_ALL = 2400
_CLOSER_WORLDS = 160
_CANDIDATES = 5
_MOST_TURNING_POINTS = 3
_LEAST_SWING = 0.15
_NEIGHBOURS = 3


def rough_chances(course: Course, turns: Sequence[int], effort: float) -> list[Chances]:
    worlds = max(1, round(effort * _WORLDS_IN_ALL / max(60, course.turns)))
    return [win_chances(course.after[turn], turn, worlds=worlds) for turn in turns]


def candidates(course: Course, rough: Sequence[Chances]) -> list[int]:
    """The turns either side of which the chances differ most."""

    def promise(turn: int) -> float:
        before, after = (
            _mean(rough[max(0, turn - _NEIGHBOURS) : turn]),
            _mean(rough[turn : turn + _NEIGHBOURS]),
        )
        swing = _swing(before, after) + _swing(rough[turn - 1], rough[turn])
        # Two cards seldom decide a game, so a jump on such a turn is more often noise.
        return swing / 2 if isinstance(course.steps_of(turn)[0].action, DrawCard) else swing

    return sorted(range(1, course.turns + 1), key=promise, reverse=True)[:_CANDIDATES]


def turning_point(course: Course, turn: int, effort: float) -> tuple[Chances, Chances] | None:
    """The chances before and after a turn, from a closer look, if they truly differ."""
    worlds = max(1, round(effort * _CLOSER_WORLDS))
    before, after = (win_chances(course.after[each], 0, worlds=worlds) for each in (turn - 1, turn))
    return (before, after) if _swing(before, after) >= _LEAST_SWING else None


def charted(
    course: Course, seat: int, rough: Sequence[Chances], swings: dict[int, tuple[Chances, Chances]]
) -> tuple[tuple[tuple[int, ...], ...], tuple[TurningPoint, ...]]:
    """The chances with their noise averaged out, though never across a turning point; and those points."""
    named = sorted(sorted(swings, key=lambda turn: -_swing(*swings[turn]))[:_MOST_TURNING_POINTS])
    breaks = [0, *swings, len(rough)]
    smooth: list[Chances] = []
    for turn in range(len(rough)):
        first = max(turn - _NEIGHBOURS, *(each for each in breaks if each <= turn))
        last = min(turn + _NEIGHBOURS + 1, *(each for each in breaks if each > turn))
        smooth.append(_mean(rough[first:last]))
    for turn in named:
        smooth[turn - 1], smooth[turn] = swings[turn]
    # A sample can come out unanimous, but nothing is certain until the end.
    percent = tuple(tuple(min(99, max(1, round(100 * chance))) for chance in row) for row in smooth)
    if course.finished:
        percent = (*percent[:-1], tuple(round(100 * chance) for chance in rough[-1]))
    return percent, tuple(_named(course, turn, seat, percent[turn - 1], percent[turn]) for turn in named)


def _named(course: Course, turn: int, seat: int, before: Sequence[int], after: Sequence[int]) -> TurningPoint:
    moves = [move_of(step.view, step.action) for step in course.steps_of(turn)]
    move = moves[-1] if moves[-1].deed in (Deed.KEEP, Deed.WITHDRAW) else moves[0]
    if abs(after[seat] - before[seat]) < 100 * _LEAST_SWING:
        seat = max(range(len(after)), key=lambda other: abs(after[other] - before[other]))
    return TurningPoint(turn, course.steps_of(turn)[0].seat, move, seat, before[seat], after[seat])


def _mean(rows: Sequence[Chances]) -> Chances:
    return [fmean(column) for column in zip(*rows, strict=True)]


def _swing(before: Chances, after: Chances) -> float:
    return max(abs(b - a) for a, b in zip(before, after, strict=True))
