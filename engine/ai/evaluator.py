"""What moves and positions are worth, by playing games out from them. It needs a process, not a thread."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean

from engine.actions import Action
from engine.ai.simulation.encoding import MOVE_SIZE, encoding_of
from engine.ai.simulation.position import full_position, seen_position
from engine.ai.simulation.runtime import Question, Style, kernel
from engine.events import Event
from engine.scoring.final import final_score
from engine.setup import Setup
from engine.state import State
from engine.views import SeatView

TO_THE_END = 1000
"""As `rounds`: play every world out, and leave nothing to the learned judge of positions."""


@dataclass(frozen=True, slots=True)
class Estimate:
    """How a move turned out in each guessed world."""

    move: Action
    margins: tuple[float, ...]
    """The seat's final score less the best of the others'."""
    wins: tuple[float, ...]
    failed_tickets: tuple[float, ...]
    """Where a world was judged before its end, those that the plan then left out."""

    @property
    def margin(self) -> float:
        return fmean(self.margins)

    @property
    def error(self) -> float:
        """The standard error of `margin`. Two moves compare far more closely than this: see `lead_over`."""
        return mean_and_error(self.margins)[1]

    @property
    def win_chance(self) -> float:
        return fmean(self.wins)

    def lead_over(self, other: "Estimate") -> tuple[float, float]:
        """The points gained over another move in the same worlds, and the standard error of that."""
        return mean_and_error([a - b for a, b in zip(self.margins, other.margins, strict=True)])


@dataclass(frozen=True, slots=True)
class Suggestions:
    moves: dict[Action, float]
    """Best first, each with its appeal: the log odds of playing it at first sight, not points."""
    turns_left: float
    """Roughly how many more turns the seat will have, this one included."""


def supports(setup: Setup) -> bool:
    """False for a board of over 64 cities, 128 pairs of neighbours or 128 tickets: nothing here works."""
    return encoding_of(setup).fits


def suggest(
    view: SeatView,
    history: Sequence[Event],
    seed: int,
    *,
    every_claim: bool = False,
    style: Style = Style.BEST,
) -> Suggestions:
    """The legal moves worth a look, with one payment for each route. Not for a tunnel's surcharge."""
    _check(view)
    turns_left, *reply = kernel().ask(
        Question.CHOICES, [*seen_position(view, history), style, every_claim], seed
    )
    rows = [reply[start : start + 1 + MOVE_SIZE] for start in range(0, len(reply), 1 + MOVE_SIZE)]
    rows.sort(key=lambda row: -row[0])
    encoding = encoding_of(view.public.setup)
    return Suggestions({encoding.read_move(view, move): appeal for appeal, *move in rows}, turns_left)


def evaluate(
    view: SeatView,
    history: Sequence[Event],
    moves: Sequence[Action],
    seed: int,
    *,
    worlds: int = 64,
    first_world: int = 0,
    rounds: int = 4,
) -> list[Estimate]:
    """An estimate for each of some legal `moves`, in any phase, from what the seat could know.

    A world is a guess at the hidden cards and tickets, decided by `seed` and its number alone, so further
    calls can add moves or worlds. Each is played on for `rounds`, and then judged unless the end is near.
    """
    _check(view)
    encoding = encoding_of(view.public.setup)
    request = [*seen_position(view, history), first_world, first_world + worlds, rounds, len(moves)]
    request += [number for move in moves for number in encoding.write_move(view, move)]
    reply, stride = kernel().ask(Question.OUTCOMES, request, seed), 3 * len(moves)
    return [
        Estimate(move, *(reply[3 * k + field :: stride] for field in range(3)))
        for k, move in enumerate(moves)
    ]


def win_chances(state: State, seed: int, *, worlds: int = 32) -> tuple[float, ...]:
    """Each seat's chance to win, with every hand and ticket known, but not the order of the decks."""
    seats = range(len(state.secrets))
    if state.public.finished:
        winners = final_score(state).winners
        return tuple((seat in winners) / len(winners) for seat in seats)
    _check(state.view(state.public.waiting_on[0]))
    return kernel().ask(Question.CHANCES, [*full_position(state), worlds], seed)[: len(seats)]


def mean_and_error(values: Sequence[float]) -> tuple[float, float]:
    mean, size = fmean(values), len(values)
    return mean, sqrt(sum([(value - mean) ** 2 for value in values]) / max(1, size - 1) / size)


def _check(view: SeatView) -> None:
    if not supports(view.public.setup):
        raise ValueError(f"{view.board.key} is too large to evaluate")
    if not view.to_move:
        raise ValueError("it is not this seat's move")
