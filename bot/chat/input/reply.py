"""Answering one interaction, always privately."""

import aiohttp
import discord

from bot.chat.blocks import Screen
from bot.chat.delivery.failures import DISCORD_FAULTS, log_fault
from bot.chat.outgoing.composer import Composer

# discord.py does not try again when a kept-alive connection turns out to be closed.
_DROPPED = (aiohttp.ClientConnectionError, ConnectionError)
_ALREADY_ACKNOWLEDGED = 40060


class Reply:
    """Never edits a public message: after a silent acknowledgement, that is how a hand would leak."""

    def __init__(self, interaction: discord.Interaction, composer: Composer) -> None:
        self.interaction = interaction
        self._composer = composer.urgently()
        message = interaction.message
        self.in_dm = message is not None and not message.flags.ephemeral and interaction.guild_id is None
        """The tap was on a message that the bot sent by DM."""
        self.in_place = self.in_dm or (message is not None and message.flags.ephemeral)
        """The tap was on a private message, which the answer replaces."""
        self._owns_original = self.in_place
        self._acknowledged = self._public_placeholder = False

    async def acknowledge(self, *, silently: bool = False) -> None:
        """Beat Discord's three seconds. A silent one is for a tap whose answer is a change in the channel."""
        if self._acknowledged or self.interaction.response.is_done():
            return
        if self.in_place or (silently and self.interaction.message is not None):
            await self._defer()
        else:
            await self._defer(ephemeral=True, thinking=True)
            self._owns_original = True

    async def acknowledge_publicly(self) -> None:
        await self._defer(thinking=True)
        self._public_placeholder = True

    async def _defer(self, *, ephemeral: bool = False, thinking: bool = False) -> None:
        try:
            await self.interaction.response.defer(ephemeral=ephemeral, thinking=thinking)
        except _DROPPED:
            try:
                await self.interaction.response.defer(ephemeral=ephemeral, thinking=thinking)
            except discord.HTTPException as fault:
                if fault.code != _ALREADY_ACKNOWLEDGED:
                    raise
        self._acknowledged = True

    async def show(self, screen: Screen) -> int | None:
        """Gives the id of the message, if this interaction can edit it again."""
        try:
            await self.acknowledge()
            if self._public_placeholder:
                # The first follow-up would fill it in, for all to see.
                await self.interaction.delete_original_response()
                self._public_placeholder = False
            if not self._owns_original:
                await self.interaction.followup.send(**await self._composer.for_send(screen), ephemeral=True)
                return None
            try:
                return await self._edit(screen)
            except _DROPPED:
                return await self._edit(screen)
        except DISCORD_FAULTS as fault:
            log_fault("An answer was not delivered", fault)
            return None

    async def _edit(self, screen: Screen) -> int:
        edit = await self._composer.for_edit(screen, has_picture=self.in_place)
        return (await self.interaction.edit_original_response(**edit)).id

    async def follow_up(self, screen: Screen) -> None:
        """A private message of its own, leaving the tapped one as it is."""
        if self.in_place:
            self._owns_original = False
        await self.show(screen)
