"""The table of verbs and their handlers."""

import inspect
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import NamedTuple, TypeVar

from bot.chat.blocks import Screen
from bot.chat.taps import Verb

Run = Callable[..., Awaitable[Screen | None]]
"""Takes the `Request`, then the tap's arguments as strings. Gives the private answer."""
_R = TypeVar("_R", bound=Run)


class Needs(Enum):
    TABLE = auto()
    OWN_TABLE = auto()
    """One of the person's own, wherever they are asking from."""
    TABLE_IF_ANY = auto()
    NOTHING = auto()


class Handler(NamedTuple):
    run: Run
    signature: inspect.Signature
    needs: Needs
    silent: bool
    """Tapped in the channel, its answer is the change that everyone sees there."""


HANDLERS: dict[Verb, Handler] = {}


def handles(verb: Verb, needs: Needs = Needs.TABLE, *, silent: bool = False) -> Callable[[_R], _R]:
    def register(run: _R) -> _R:
        HANDLERS[verb] = Handler(run, inspect.signature(run), needs, silent)
        return run

    return register
