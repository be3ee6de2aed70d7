"""Whether the bot could run a game where a request came from, found out before anything depends on it."""

import asyncio

import discord

from bot.chat import permissions
from bot.chat.blocks import Screen
from bot.chat.handlers.request import Answer, Request
from bot.chat.outgoing.failures import DISCORD_FAULTS, is_shut_out
from bot.chat.screens.personal import doctor

_LOOKUP_PATIENCE = 1.5
"""Short, since `/ttr new` must know before it acknowledges whether its answer is public."""


async def obstacle(request: Request, *, new_thread: bool = False) -> Screen | None:
    """What rules out a game here, or in a new thread here, and how to mend it."""
    if screen := await _absence(request):
        return screen
    if needs := permissions.blocking(request.interaction, new_thread=new_thread):
        return await request.write_general(doctor.doctor, needs, blocking=True)
    return None


async def check_can_post(request: Request, *, new_thread: bool = False) -> None:
    if screen := await obstacle(request, new_thread=new_thread):
        raise Answer(screen)


async def diagnose(request: Request) -> Screen:
    missing = permissions.missing(request.interaction.app_permissions)
    return await _absence(request) or await request.write_general(doctor.doctor, missing)


async def _absence(request: Request) -> Screen | None:
    """The answer where the bot gets commands but is not present itself, whatever its permissions say."""
    home = request.home
    interaction, client = request.interaction, request.services.client
    if client.is_ready() and client.get_guild(home.guild_id) is None:
        return await request.write_general(
            doctor.not_a_member, permissions.invite_url(interaction.application_id)
        )
    if client.user and await _outside_private_thread(request):
        return await request.write_general(doctor.not_in_thread, client.user.id)
    return None


async def _outside_private_thread(request: Request) -> bool:
    """Commands reach the bot from any private thread, with permissions that look complete."""
    thread = request.interaction.channel
    if not isinstance(thread, discord.Thread) or not thread.is_private():
        return False
    try:
        async with asyncio.timeout(_LOOKUP_PATIENCE):
            await request.services.client.fetch_channel(thread.id)
    except DISCORD_FAULTS as fault:
        return is_shut_out(fault)
    return False
