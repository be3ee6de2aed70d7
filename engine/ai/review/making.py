"""Makes a review in short stages, so that a caller can show progress and notice a worker that has hung."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from engine.ai.evaluator import supports
from engine.ai.review import chances, mistakes
from engine.ai.review.course import Course, course_of
from engine.ai.review.facts import facts_of
from engine.ai.review.model import Moment, Obstacle, Review, Unreviewable
from engine.gamefile.writer import GameFile

FEWEST_ROUNDS = 3

_PARTS = 3
_T = TypeVar("_T")


@dataclass
class Work:
    """A review under way. It holds all that the next stage needs, so any process can take it up."""

    game: GameFile
    seat: int
    effort: float = 1
    """Scales the number of worlds that are played out."""
    stage: int = 0
    suspects: list[mistakes.Suspect] = field(default_factory=list)
    moments: list[Moment] = field(default_factory=list)
    rough: list[chances.Sample] = field(default_factory=list)
    swings: dict[int, chances.Swing] = field(default_factory=dict)
    review: Review | None = None

    @property
    def moment_effort(self) -> float:
        """A playout costs more at a larger table, which therefore gets fewer."""
        return self.effort * min(1, 3 / len(self.game.names))

    @property
    def chart_effort(self) -> float:
        return self.effort * 2 / len(self.game.names)

    @property
    def share_done(self) -> float:
        return self.stage / len(_STAGES)


def reviewable(game: GameFile) -> Course:
    """Raises `Unreviewable` if no review can be made. It is quick, and loads no evaluator."""
    if not supports(game.public.setup):
        raise Unreviewable(Obstacle.LARGE_BOARD)
    course = course_of(game)
    if course.turns < FEWEST_ROUNDS * len(game.names) and not course.finished:
        raise Unreviewable(Obstacle.TOO_SHORT)
    return course


def advance(work: Work) -> Work:
    """Do the next stage. The last sets `review`."""
    _STAGES[work.stage](reviewable(work.game), work)
    work.stage += 1
    return work


def review(game: GameFile, seat: int, effort: float = 1) -> Review:
    """Equal arguments give an equal review."""
    work = Work(game, seat, effort)
    while work.review is None:
        advance(work)
    return work.review


def moments(game: GameFile, seat: int, effort: float = 1) -> tuple[Moment, ...]:
    """The review's moments, without the time that its chart takes."""
    work = Work(game, seat, effort)
    for _ in _MOMENT_STAGES:
        advance(work)
    return mistakes.costliest(work.moments)


def _share(items: Sequence[_T], part: int) -> Sequence[_T]:
    return items[len(items) * part // _PARTS : len(items) * (part + 1) // _PARTS]


def _screen(part: int, course: Course, work: Work) -> None:
    own = [index for index, step in enumerate(course.steps) if step.seat == work.seat]
    work.suspects += mistakes.screen(course, _share(own, part), work.moment_effort)


def _narrow(course: Course, work: Work) -> None:
    work.suspects = mistakes.narrow(course, work.suspects, work.moment_effort)


def _confirm(part: int, course: Course, work: Work) -> None:
    for suspect in _share(work.suspects, part):
        if moment := mistakes.confirm(course, suspect, work.moment_effort):
            work.moments.append(moment)


def _chart(part: int, course: Course, work: Work) -> None:
    work.rough += chances.rough_chances(course, _share(range(course.turns + 1), part), work.chart_effort)


def _look_closer(part: int, course: Course, work: Work) -> None:
    for turn in _share(chances.candidates(course, work.rough), part):
        if swing := chances.turning_point(course, turn, work.chart_effort):
            work.swings[turn] = swing


def _finish(course: Course, work: Work) -> None:
    chart, turning_points = chances.charted(course, work.seat, work.rough, work.swings)
    facts = facts_of(course, work.seat) if course.finished else None
    work.review = Review(work.seat, chart, turning_points, mistakes.costliest(work.moments), facts)


_Stage = Callable[[Course, Work], None]


def _in_parts(stage: Callable[[int, Course, Work], None]) -> list[_Stage]:
    return [partial(stage, part) for part in range(_PARTS)]


_MOMENT_STAGES: list[_Stage] = [*_in_parts(_screen), _narrow, *_in_parts(_confirm)]
_STAGES: list[_Stage] = [*_MOMENT_STAGES, *_in_parts(_chart), *_in_parts(_look_closer), _finish]
