"""The one way in for every tap and command: whatever comes of it, the person gets an answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.chat.blocks import Screen
from bot.chat.handlers.request import Request
from bot.chat.input.dispatch import dispatch, tap_of
from bot.chat.input.refusing import REFUSALS, refuse
from bot.chat.outgoing.failures import DISCORD_FAULTS, PATIENCE, log_fault
from bot.chat.services import Services
from bot.chat.taps import Tap, Verb, as_argument
from bot.chat.wording.reasons import troubles
from engine.words.language import Language

log = logging.getLogger(__name__)

Work = Callable[[Request], Awaitable[Screen | None]]

SLOW_AFTER = 30
"""Seconds of work before the person is told that it is slow. It is not stopped: a move may be half saved."""


class Router:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.closing = False

    async def on_component(self, interaction: discord.Interaction) -> None:
        await self.run(interaction, lambda request: dispatch(request, tap_of(interaction)), acknowledge=False)

    async def on_command(self, interaction: discord.Interaction, verb: Verb, *args: object) -> None:
        """A slash command is a tap whose table is implied. Absent options are empty arguments."""
        texts = ("" if arg is None or arg is False else str(arg) for arg in args)
        tap = Tap(verb, tuple(map(as_argument, texts)))
        await self.run(interaction, lambda request: dispatch(request, tap), acknowledge=False)

    async def show(self, interaction: discord.Interaction, screen: Callable[[Language], Screen]) -> None:
        await self.run(interaction, lambda request: request.write_general(screen))

    async def run(self, interaction: discord.Interaction, work: Work, *, acknowledge: bool = True) -> None:
        services = self._services
        request = Request(services, interaction)
        if self.closing or not services.throttle.allow(request.user):
            excuse = request.say(troubles.RESTARTING if self.closing else troubles.TOO_FAST)
            with suppress(*DISCORD_FAULTS):
                await asyncio.wait_for(interaction.response.send_message(excuse, ephemeral=True), PATIENCE)
            return
        services.tables.tasks.adopt_current()
        async with request.held:
            alarm = asyncio.get_running_loop().call_later(SLOW_AFTER, self._say_it_is_slow, request)
            try:
                screen = await _answer(request, work, acknowledge=acknowledge)
            finally:
                alarm.cancel()
            if screen is not None and (message_id := await request.reply.show(screen)) and request.table_view:
                services.panels.remember(request.context, request.user, message_id, request.reply, screen)

    def _say_it_is_slow(self, request: Request) -> None:
        if request.reply.acknowledged:
            self._services.tables.tasks.spawn(request.reply.show(Screen(request.say(troubles.SLOW))))


async def _answer(request: Request, work: Work, *, acknowledge: bool) -> Screen | None:
    try:
        if acknowledge:
            await request.reply.acknowledge()
        try:
            return await work(request)
        except REFUSALS as refusal:
            return await refuse(request, refusal)
    except DISCORD_FAULTS as fault:
        if not request.reply.acknowledged:
            # The tap shows as failed, so it must also do nothing.
            log_fault("An interaction could not be acknowledged", fault)
            return None
        log_fault("An interaction was cut short", fault)
        return Screen(request.say(troubles.DISCORD_FAILED))
    except Exception:
        log.exception("An interaction failed")
        return Screen(request.say(troubles.BROKEN))
