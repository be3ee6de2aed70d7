"""The computer players. Each sees only its seat's view and the events that seat saw."""

from collections.abc import Callable, Sequence

from engine.actions import Action
from engine.ai.players import blocker, easy, hard, hoarder, normal, random_player
from engine.events import Event
from engine.views import SeatView

Chooser = Callable[[SeatView, Sequence[Event], int, bool], Action]

LEVELS = ("easy", "normal", "hard")
_PLAYERS: dict[str, Chooser] = {
    "easy": easy.choose,
    "normal": normal.choose,
    "hard": hard.choose,
    "random": random_player.choose,
    "hoarder": hoarder.choose,
    "blocker": blocker.choose,
}
PLAYER_NAMES = tuple(_PLAYERS)
READS_HISTORY = frozenset({"hard"})


def choose(
    name: str, view: SeatView, history: Sequence[Event], seed: int, *, new_tickets: bool = True
) -> Action:
    """The legal action that the player called `name` takes. Equal arguments give equal actions.

    `history` is what the seat saw, and matters only to `READS_HISTORY`. Without `new_tickets` the player
    draws tickets only when nothing else is legal.
    """
    return _PLAYERS[name](view, history, seed, new_tickets)
