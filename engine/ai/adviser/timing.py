"""How many turns a seat has left, and whether some building fits in them."""

from enum import Enum, auto

from engine.ai.planning.outlook import outlook_of
from engine.ai.weights import Weights
from engine.phases import SecondCard, TicketChoice
from engine.views import SeatView

_WEIGHTS = Weights()
_COMFORTABLE = 0.8
"""The share of the expected turns that can be counted on."""


class Verdict(Enum):
    DONE = auto()
    """Nothing is left to build."""
    FITS = auto()
    TIGHT = auto()
    """The trains are there, and it would take nearly every turn that can be expected."""
    TOO_FEW_TURNS = auto()
    TOO_FEW_TRAINS = auto()
    CUT_OFF = auto()

    @property
    def possible(self) -> bool:
        return self in (Verdict.DONE, Verdict.FITS, Verdict.TIGHT)


def turns_left(view: SeatView) -> int:
    """The turns in which the seat can still build: exact in the last round, and before it an estimate."""
    public = view.public
    if public.finished:
        return 0
    if public.turns_left is None:
        turns = int(outlook_of(view, _WEIGHTS).horizon)
    else:
        turns = int((view.seat - public.turn) % len(public.players) < public.turns_left)
    if public.turn == view.seat and isinstance(public.phase, SecondCard | TicketChoice):
        return turns - 1
    return turns


def verdict_on(view: SeatView, trains: int, turns: int) -> Verdict:
    left = turns_left(view)
    if not turns:
        return Verdict.DONE
    if trains > view.me.trains:
        return Verdict.TOO_FEW_TRAINS
    if turns > left:
        return Verdict.TOO_FEW_TURNS
    return Verdict.FITS if turns == 1 or turns <= _COMFORTABLE * left else Verdict.TIGHT
