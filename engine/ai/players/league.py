"""`cutter` and `collector`: `hard`'s first thought with a slant, as it meets them in training."""

from collections.abc import Sequence

from engine.actions import Action
from engine.ai.players import blocker, easy
from engine.ai.players.hard import kernel_can_play, thoughts
from engine.ai.simulation.runtime import Style
from engine.events import Event
from engine.views import SeatView


def cutter(view: SeatView, history: Sequence[Event], seed: int, new_tickets: bool) -> Action:
    if not kernel_can_play(view):
        return blocker.choose(view, history, seed, new_tickets)
    return next(iter(thoughts(view, history, seed, new_tickets, Style.CUTTER).moves))


def collector(view: SeatView, history: Sequence[Event], seed: int, new_tickets: bool) -> Action:
    if not kernel_can_play(view):
        return easy.choose(view, history, seed, new_tickets)
    return next(iter(thoughts(view, history, seed, new_tickets, Style.COLLECTOR).moves))
