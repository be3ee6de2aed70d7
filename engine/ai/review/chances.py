"""Each player's chance to win after every turn, with all hands known, and the turns that moved it most."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.actions import DrawCard, PlaceDepot
from engine.ai.evaluator import win_chances
from engine.ai.review.course import Course, Step, move_of
from engine.ai.review.model import Deed, Move, TurningPoint
from engine.cards import count
from engine.events import DrewBlind, TookFromRow

_TURNS_PLAYED_OUT = 80_000
"""Shared evenly among the turns of the chart. Late ones have less to play out, and so get more worlds."""
_SETTING_UP = 16
"""What guessing a world costs, in turns played out."""
_CLOSER_WORLDS = 128
_CANDIDATES = 5
_MOST_TURNING_POINTS = 3
_LEAST_SWING = 0.15
_ACROSS_A_DRAW, _ACROSS_A_DEED = 1000, 250
"""The most worlds that a sample is worth on the other side of a turn. Two cards change little."""


@dataclass(frozen=True)
class Sample:
    chances: tuple[float, ...]
    worlds: float

    def pooled(self, other: "Sample") -> "Sample":
        worlds = self.worlds + other.worlds
        pairs = zip(self.chances, other.chances, strict=True)
        return Sample(tuple((a * self.worlds + b * other.worlds) / worlds for a, b in pairs), worlds)

    def faded(self, most: float) -> "Sample":
        return Sample(self.chances, self.worlds * most / (self.worlds + most))


Swing = tuple[Sample, Sample]
"""Before and after a turn."""


def rough_chances(course: Course, turns: Sequence[int], effort: float) -> list[Sample]:
    share = effort * _TURNS_PLAYED_OUT / max(30, course.turns)
    return [_sample(course, turn, turn, share / (_SETTING_UP + course.turns - turn)) for turn in turns]


def candidates(course: Course, rough: Sequence[Sample]) -> list[int]:
    """The turns either side of which the chances differ most."""
    earlier, later = _from_both_ends(course, rough, ())

    def promise(turn: int) -> float:
        swing = _swing(earlier[turn - 1], later[turn]) + _swing(rough[turn - 1], rough[turn]) / 2
        # Two cards seldom decide a game, so a jump on such a turn is more often noise.
        return swing / 2 if _is_draw(course, turn) else swing

    return sorted(range(1, course.turns + 1), key=promise, reverse=True)[:_CANDIDATES]


def turning_point(course: Course, turn: int, effort: float) -> Swing | None:
    """The chances before and after a turn, from a closer look, if they truly differ."""
    before, after = (_sample(course, each, 0, effort * _CLOSER_WORLDS) for each in (turn - 1, turn))
    return (before, after) if _swing(before, after) >= _LEAST_SWING else None


def charted(
    course: Course, seat: int, rough: Sequence[Sample], swings: dict[int, Swing]
) -> tuple[tuple[tuple[int, ...], ...], tuple[TurningPoint, ...]]:
    """The chances with their noise averaged out, though never across a turning point; and those points."""
    samples = list(rough)
    for turn, (before, after) in swings.items():
        samples[turn - 1], samples[turn] = samples[turn - 1].pooled(before), samples[turn].pooled(after)
    smooth = _smoothed(course, samples, list(swings))
    sizes = {turn: _swing(smooth[turn - 1], smooth[turn]) for turn in swings}
    largest = sorted(sizes, key=lambda turn: -sizes[turn])[:_MOST_TURNING_POINTS]
    named = sorted(turn for turn in largest if sizes[turn] >= _LEAST_SWING)
    # A sample can come out unanimous, but nothing is certain until the end.
    percent = tuple(tuple(min(99, max(1, round(100 * chance))) for chance in row.chances) for row in smooth)
    if course.finished:
        percent = (*percent[:-1], tuple(round(100 * chance) for chance in rough[-1].chances))
    return percent, tuple(_named(course, turn, seat, percent[turn - 1], percent[turn]) for turn in named)


def _sample(course: Course, turn: int, seed: int, worlds: float) -> Sample:
    whole = max(1, round(worlds))
    return Sample(win_chances(course.after[turn], seed, worlds=whole), whole)


def _smoothed(course: Course, samples: Sequence[Sample], breaks: Sequence[int]) -> list[Sample]:
    """Each sample pooled with all the others, which count for less the more has happened in between."""
    earlier, later = _from_both_ends(course, samples, breaks)
    return [
        *(
            earlier[turn - 1].pooled(later[turn].faded(_across(course, turn, breaks)))
            for turn in range(1, len(samples))
        ),
        earlier[-1],
    ]


def _from_both_ends(
    course: Course, samples: Sequence[Sample], breaks: Sequence[int]
) -> tuple[list[Sample], list[Sample]]:
    """For each turn, what the samples up to it say, and what those from it on say."""

    def running(samples: Sequence[Sample], limits: Sequence[int]) -> Iterator[Sample]:
        so_far = samples[0]
        yield so_far
        for sample, most in zip(samples[1:], limits, strict=True):
            so_far = sample.pooled(so_far.faded(most))
            yield so_far

    limits = [_across(course, turn, breaks) for turn in range(1, len(samples))]
    return list(running(samples, limits)), list(running(samples[::-1], limits[::-1]))[::-1]


def _across(course: Course, turn: int, breaks: Sequence[int]) -> int:
    if turn in breaks:
        return 0
    return _ACROSS_A_DRAW if _is_draw(course, turn) else _ACROSS_A_DEED


def _is_draw(course: Course, turn: int) -> bool:
    return isinstance(_deeds(course, turn)[0].action, DrawCard)


def _deeds(course: Course, turn: int) -> list[Step]:
    """Less any depots, which come before what the turn is spent on."""
    return [step for step in course.steps_of(turn) if not isinstance(step.action, PlaceDepot)]


def _named(course: Course, turn: int, seat: int, before: Sequence[int], after: Sequence[int]) -> TurningPoint:
    moves = [move_of(step.view, step.action) for step in _deeds(course, turn)]
    move = moves[-1] if moves[-1].deed in (Deed.KEEP, Deed.WITHDRAW) else moves[0]
    if _is_draw(course, turn):
        drawn = (event.card for event in course.events_of(turn) if isinstance(event, DrewBlind | TookFromRow))
        move = Move(Deed.BLIND, cards=count(drawn))
    if abs(after[seat] - before[seat]) < 100 * _LEAST_SWING:
        seat = max(range(len(after)), key=lambda other: abs(after[other] - before[other]))
    return TurningPoint(turn, course.steps_of(turn)[0].seat, move, seat, before[seat], after[seat])


def _swing(before: Sample, after: Sample) -> float:
    return max(abs(b - a) for a, b in zip(before.chances, after.chances, strict=True))
