"""Answering one interaction. Only the lobby is ever an answer that others see."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord

from bot.chat.blocks import Screen
from bot.chat.outgoing.composer import Composer, pictures_on
from bot.chat.outgoing.failures import DISCORD_FAULTS, PATIENCE, is_passing, log_fault
from bot.chat.outgoing.uploads import with_or_without_files
from bot.chat.wording.reasons.troubles import BROKEN
from engine.words.language import Language

log = logging.getLogger(__name__)

_ALREADY_ACKNOWLEDGED = 40060
_TOO_MANY_REQUESTS = 429
_T = TypeVar("_T")


class Reply:
    """Never edits a public message: after a silent acknowledgement, that is how a hand would leak."""

    def __init__(self, interaction: discord.Interaction, composer: Composer, language: Language) -> None:
        self.interaction = interaction
        self._composer = composer.urgently()
        self.language = language
        message = interaction.message
        self.in_dm = message is not None and not message.flags.ephemeral and interaction.guild_id is None
        """The tap was on a message that the bot sent by DM."""
        self.in_place = self.in_dm or (message is not None and message.flags.ephemeral)
        """The tap was on a private message, which the answer replaces."""
        self.acknowledged = False
        self._owns_original = self.in_place
        self._public_placeholder = False
        self._showing = pictures_on(message) if message and self.in_place else []

    async def acknowledge(self, *, silently: bool = False) -> None:
        """Beat Discord's three seconds. A silent one is for a tap whose answer is a change in the channel."""
        if self.acknowledged or self.interaction.response.is_done():
            return
        if self.in_place or (silently and self.interaction.message is not None):
            await self._defer()
        else:
            await self._defer(ephemeral=True, thinking=True)
            self._owns_original = True

    async def acknowledge_publicly(self) -> None:
        await self._defer(thinking=True)
        self._public_placeholder = True

    async def show(self, screen: Screen) -> int | None:
        """Gives the id of the message, if it shows `screen` and this interaction can edit it again."""
        try:
            return await with_or_without_files(self.language, screen, self._show, last_chance=True)
        except DISCORD_FAULTS as fault:
            log_fault("An answer was not delivered", fault)
        except Exception:
            log.exception("An answer could not be written")
        try:
            await self._show(Screen(self.language.say(BROKEN)))
        except DISCORD_FAULTS as fault:
            log_fault("Nor was the apology for it", fault)
        return None

    async def show_publicly(self, screen: Screen, language: Language) -> int:
        """Fill in the placeholder of `acknowledge_publicly`."""
        message_id = await with_or_without_files(language, screen, self._edit, last_chance=False)
        self._public_placeholder = False
        return message_id

    async def follow_up(self, screen: Screen) -> None:
        """A private message of its own, leaving the tapped one as it is."""
        if self.in_place:
            self._owns_original = False
        await self.show(screen)

    async def _defer(self, *, ephemeral: bool = False, thinking: bool = False) -> None:
        async with asyncio.timeout(PATIENCE):
            try:
                await _twice(lambda: self.interaction.response.defer(ephemeral=ephemeral, thinking=thinking))
            except discord.HTTPException as fault:
                # An earlier try got through, though its answer was lost.
                if fault.code != _ALREADY_ACKNOWLEDGED:
                    raise
        self.acknowledged = True

    async def _show(self, screen: Screen) -> int | None:
        await self.acknowledge()
        if self._public_placeholder:
            async with asyncio.timeout(PATIENCE):
                # While it is still "thinking", the first follow-up would fill it in, for all to see.
                await self.interaction.edit_original_response(content="…")
                self._public_placeholder = False
                await self.interaction.delete_original_response()
        if self._owns_original:
            return await _twice(lambda: self._edit(screen))
        message = await self._composer.for_send(screen)
        async with asyncio.timeout(PATIENCE):
            await self.interaction.followup.send(**message, ephemeral=True)
        return None

    async def _edit(self, screen: Screen) -> int:
        async def apply(changes: dict[str, Any]) -> discord.Message:
            async with asyncio.timeout(PATIENCE):
                return await self.interaction.edit_original_response(**changes)

        message = await self._composer.edit(screen, self._showing, apply)
        self._showing = pictures_on(message)
        return message.id


async def _twice(request: Callable[[], Awaitable[_T]]) -> _T:
    """For a request that can be repeated. discord.py gives up on a closed connection, and on some 429s."""
    try:
        return await request()
    except DISCORD_FAULTS as fault:
        if not is_passing(fault):
            raise
        if getattr(fault, "status", None) == _TOO_MANY_REQUESTS:
            await asyncio.sleep(1)
    return await request()
