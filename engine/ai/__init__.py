"""The computer players. Each sees only its seat's view and the events that seat saw."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.actions import Action
from engine.ai.players import blocker, easy, hard, hoarder, league, normal, random_player, rush
from engine.events import Event
from engine.views import SeatView
from engine.words.language import mark

Chooser = Callable[[SeatView, Sequence[Event], int, bool], Action]


@dataclass(frozen=True)
class ComputerPlayer:
    choose: Chooser
    title: str
    """Marked, like `description`: pass it to `Language.say`."""
    description: str
    in_lobby: bool = False
    """Whether people can seat it. The others are sparring partners for tuning and tests."""
    reads_history: bool = False
    slow: bool = False
    """It loads the kernel, or can think for most of a second, so it needs a process and not a thread."""


PLAYERS: dict[str, ComputerPlayer] = {
    "easy": ComputerPlayer(
        # Translators: A computer's level. Levels are also shown in lower case, so use adjectives.
        easy.choose,
        mark("Easy"),
        mark("Takes the shortest way for its tickets."),
        in_lobby=True,
    ),
    "normal": ComputerPlayer(
        normal.choose, mark("Normal"), mark("Plans its whole game, and never blocks."), in_lobby=True
    ),
    "hard": ComputerPlayer(
        hard.choose,
        mark("Hard"),
        mark("Watches your moves, and blocks when it pays."),
        in_lobby=True,
        reads_history=True,
        slow=True,
    ),
    "random": ComputerPlayer(random_player.choose, mark("Random"), mark("Draws lots for every move.")),
    "hoarder": ComputerPlayer(hoarder.choose, mark("Hoarder"), mark("Buys only the longest routes.")),
    "blocker": ComputerPlayer(blocker.choose, mark("Blocker"), mark("Cuts the leader off whenever it can.")),
    "rush": ComputerPlayer(rush.choose, mark("Rush"), mark("Draws blind, then races to end the game.")),
    "cutter": ComputerPlayer(
        league.cutter,
        mark("Cutter"),
        mark("Plays well, and cuts at every chance."),
        reads_history=True,
        slow=True,
    ),
    "collector": ComputerPlayer(
        league.collector,
        mark("Collector"),
        mark("Draws tickets whenever it has room."),
        reads_history=True,
        slow=True,
    ),
}
PLAYER_NAMES = tuple(PLAYERS)
LEVELS = tuple(name for name, player in PLAYERS.items() if player.in_lobby)
READS_HISTORY = frozenset(name for name, player in PLAYERS.items() if player.reads_history)


def choose(
    name: str, view: SeatView, history: Sequence[Event], seed: int, *, new_tickets: bool = True
) -> Action:
    """The legal action that the player called `name` takes. Equal arguments give equal actions.

    `history` is what the seat saw, and matters only to a player that `reads_history`. Without `new_tickets`
    the player draws tickets only when nothing else is legal.
    """
    return PLAYERS[name].choose(view, history, seed, new_tickets)
