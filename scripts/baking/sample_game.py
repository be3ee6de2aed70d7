"""A seeded game between computer players, turn by turn, to draw pictures of."""

from typing import NamedTuple

from engine.ai import choose
from engine.events import Event
from engine.game import apply, new_game
from engine.phases import Finished, TurnStart
from engine.setup import make_setup
from engine.state import State
from render import Nameplate

PLATES = (
    Nameplate("Ada", "blue"),
    Nameplate("Brunel", "red"),
    Nameplate("Clara", "green"),
    Nameplate("Dmitri", "yellow"),
    Nameplate("Eleanor", "black"),
)


class Turn(NamedTuple):
    state: State
    events: list[Event]


def sample_game(board: str, players: int, seed: int, level: str = "easy") -> list[Turn]:
    """The deal, the opening tickets, and then each whole turn."""
    state, dealt = new_game(make_setup(board), players, seed)
    turns = [Turn(state, dealt)]
    events: list[Event] = []
    while not state.public.finished:
        seat = state.public.waiting_on[0]
        state, happened = apply(state, seat, choose(level, state.view(seat), (), seed + len(turns)))
        events += happened
        if isinstance(state.public.phase, TurnStart | Finished):
            turns.append(Turn(state, events))
            events = []
    return turns
