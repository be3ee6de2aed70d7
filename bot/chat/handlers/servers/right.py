"""The right to manage a server. A hidden command is no guard, since buttons outlast roles."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import TypeVar

from bot.chat import permissions
from bot.chat.blocks import Screen
from bot.chat.handlers.registry import Needs, handles
from bot.chat.handlers.request import Answer, Request
from bot.chat.taps import Verb

_R = TypeVar("_R", bound=Callable[..., Awaitable[Screen]])


def check_manages(request: Request) -> None:
    if not permissions.manages_server(request.interaction):
        raise Answer(
            Screen(
                request.say(
                    "That takes the **Manage Server** permission, so nothing changed. Ask someone who has it."
                )
            )
        )


def handles_for_managers(verb: Verb) -> Callable[[_R], _R]:
    def register(run: _R) -> _R:
        @wraps(run)
        async def guarded(request: Request, *args: str) -> Screen:
            check_manages(request)
            return await run(request, *args)

        handles(verb, Needs.NOTHING)(guarded)
        return run

    return register
