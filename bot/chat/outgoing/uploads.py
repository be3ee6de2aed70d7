"""Gets a screen out even when Discord refuses its files."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.chat.blocks import Screen
from bot.chat.outgoing.failures import is_passing, log_fault, may_be_the_files
from engine.words.language import Language

_T = TypeVar("_T")


async def with_or_without_files(
    language: Language, screen: Screen, send: Callable[[Screen], Awaitable[_T]], *, last_chance: bool
) -> _T:
    """A refusal that may pass costs the files only at the `last_chance`. Until then it is raised."""
    try:
        return await send(screen)
    except discord.HTTPException as fault:
        if not screen.has_files or not may_be_the_files(fault) or (is_passing(fault) and not last_chance):
            raise
        log_fault("A message was refused, and goes again without its files", fault)
    return await send(screen.without_files(language.say("Discord would not take this message's attachment.")))
