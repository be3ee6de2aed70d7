"""The real bot in a simulated server, with the people and places that the page shows."""

import asyncio
import math
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import Context
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import discord
import simcord
from discord.app_commands import AppCommand
from simcord import ChannelHandle, InteractionResult, MemberActor, RoleHandle, UserHandle

from bot.app import Bot, create_bot
from bot.tables.timing.clock import Clock
from engine.boards.catalog import own_boards_home
from engine.boards.shelf import Shelf
from engine.words.language import ENGLISH, Language, language_for

NAMES = ("Traveller", "Bea", "Chidi", "Dana", "Emil", "Farah", "Goro", "Hana", "Ivo", "June", "Kofi", "Lena")
_PATIENCE = 120
"""Seconds that the simulator waits for the bot: a replay, or several hard computers, on a slow machine."""

Entity = MemberActor | ChannelHandle | RoleHandle


class Declined(Exception):
    """Something that Discord's own app would not have sent. The page shows the reason."""


class World:
    def __init__(self, env: simcord.Env, bot: Bot, people: int) -> None:
        self.env = env
        self.bot = bot
        users = [env.create_user(name) for name in NAMES[:people]]
        self.guild = env.create_guild("Demo", owner=users[0])
        self.channels = [self.guild.create_text_channel(name) for name in ("games", "lounge")]
        self.guild.create_role("Organisers")
        self.people = [self.guild.add_member(user) for user in users]
        self.commands: list[AppCommand] = []
        self.server_language = ENGLISH
        self.languages = {person.id: ENGLISH for person in self.people}
        """By person: that of their Discord."""
        self._busy = asyncio.Lock()
        self._send_locales()

    def speak(self, person: MemberActor | None, language: Language) -> None:
        """Set the language of a person's Discord, or with None the server's."""
        if person:
            self.languages[person.id] = language
        else:
            self.server_language = language
            self.env.backend.edit_guild(self.guild.id, {"preferred_locale": _locale(language).value})

    def _send_locales(self) -> None:
        """The simulator says that everyone's Discord is in English."""
        emit = self.env.backend.emit

        def emit_with_locale(event: str, payload: Any) -> None:
            if event == "INTERACTION_CREATE":
                user = int(payload.get("member", payload)["user"]["id"])
                payload["locale"] = _locale(self.languages[user]).value
            emit(event, payload)

        self.env.backend.emit = emit_with_locale  # type: ignore[method-assign]

    @property
    def rooms(self) -> list[ChannelHandle]:
        """Each channel, followed by its threads."""
        return [room for channel in self.channels for room in (channel, *channel.threads)]

    def places(self, person: MemberActor) -> list[ChannelHandle]:
        return [person.user.dm_channel, *self.rooms]

    def visit(self, person_id: int | None = None, place_id: int | None = None) -> "Visit":
        """The first person stands in for an unknown one, and the first channel for a place they can't see."""
        person = next((each for each in self.people if each.id == person_id), self.people[0])
        place = next((each for each in self.places(person) if each.id == place_id), self.channels[0])
        return Visit(self, person, place)

    @asynccontextmanager
    async def acting(self) -> AsyncIterator[None]:
        """The simulator takes one action at a time, and its clock moves only when told to."""
        async with self._busy:
            await _catch_up(self.env)
            yield

    async def rest(self) -> None:
        """Waits until the computers have moved and every message is sent."""
        await self.bot.tables.tasks.drain()

    async def keep_time(self) -> None:
        """Lets deadlines and reminders fall due while nobody does anything."""
        while True:
            await asyncio.sleep(1)
            async with self.acting():
                pass


@dataclass(frozen=True)
class Visit:
    """One person looking at one channel, thread or DM."""

    world: World
    person: MemberActor
    place: ChannelHandle

    @property
    def in_dm(self) -> bool:
        return self.place.guild is None

    @property
    def locale(self) -> discord.Locale:
        return _locale(self.world.languages[self.person.id])

    @property
    def actor(self) -> MemberActor | UserHandle:
        return self.person.user if self.in_dm else self.person

    @property
    def channel(self) -> discord.PartialMessageable:
        return self.world.bot.get_partial_messageable(self.place.id)

    def entities(self, kind: str) -> list[Entity]:
        """What a `user`, `role`, `mentionable` or `channel` option or menu offers here."""
        found: list[Entity] = []
        if kind in ("user", "mentionable"):
            found += self.world.people
        if kind in ("role", "mentionable") and not self.in_dm:
            found += self.world.guild.roles.values()
        if kind == "channel" and not self.in_dm:
            found += self.world.rooms
        return found

    def command_names(self) -> tuple[str, ...]:
        if self.in_dm:
            return self.person.user.available_commands()
        return self.person.available_commands(self.place)

    async def slash(self, name: str, options: dict[str, Any]) -> InteractionResult:
        if self.in_dm:
            result: InteractionResult = await self.person.user.slash(name, **options)
            return result
        return await self.person.slash(self.place, name, **options)

    async def autocomplete(
        self, name: str, option: str, typed: str, filled: dict[str, Any]
    ) -> list[dict[str, Any]]:
        if self.in_dm:
            return await self.person.user.autocomplete(name, option, typed, **filled)
        return await self.person.autocomplete(self.place, name, option, typed, **filled)

    async def say(self, text: str) -> discord.Message:
        if self.in_dm:
            return await self.person.user.send_dm(text)
        return await self.person.send(self.place, text)


@asynccontextmanager
async def open_world(people: int = 1, seed: int | None = None) -> AsyncIterator[World]:
    """The first person owns the server. Nothing is kept afterwards."""
    with tempfile.TemporaryDirectory(prefix="ttr-demo-") as folder:
        if home := own_boards_home():
            Shelf(Path(folder)).put_back(Shelf(home).files())
        bot = create_bot(Path(folder), chance=None if seed is None else Random(seed))
        # The simulator's clock starts on a fixed day. An idle client takes it to today, so that the bot's
        # timers do not have to run through the months between.
        idle = discord.Client(intents=discord.Intents(guilds=True))
        try:
            async with simcord.run(idle, settle_timeout=_PATIENCE, check_errors=False) as env:
                await _catch_up(env)
                _keep_alarms_apart(bot.tables.clock, env)
                await env.restart_bot(bot)
                assert bot.user is not None
                await bot.user.edit(username="Ticket to Ride")
                world = World(env, bot, people)
                await env.settle()
                world.commands = await bot.tree.fetch_commands()
                yield world
        finally:
            await bot.services.close()


def _locale(language: Language) -> discord.Locale:
    spoken = (locale for locale in discord.Locale if language_for(locale.value) == language)
    return next(spoken, discord.Locale.american_english)


def _keep_alarms_apart(clock: Clock, env: simcord.Env) -> None:
    """The simulator ends an action only after every timer of the bot's that is due within `_PATIENCE`.

    A tap would then hang until the next reminder. It does not wait for one set outside the bot's context.
    """
    wake = clock.wake

    def wake_in_simulated_time(due: float) -> None:
        with env.time_context():
            wake(due)

    def wake_apart(due: float = -math.inf) -> None:
        Context().run(wake_in_simulated_time, due)

    clock.wake = wake_apart  # type: ignore[method-assign]


async def _catch_up(env: simcord.Env) -> None:
    await env.advance_time(max(0, time.time() - env.now().timestamp()))
