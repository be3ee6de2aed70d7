"""Wires the game manager to Discord."""

import logging
from contextlib import suppress
from pathlib import Path
from random import Random

import discord
from discord import app_commands

from bot.chat.blocks import Screen
from bot.chat.delivery.courier import Courier
from bot.chat.delivery.tournaments.herald import Herald
from bot.chat.delivery.tournaments.usher import Usher
from bot.chat.input import commands
from bot.chat.input.registration import register
from bot.chat.input.router import Router
from bot.chat.outgoing.emojis import upload_emojis
from bot.chat.outgoing.painters import Painters
from bot.chat.services import Services
from bot.chat.wording.reasons.troubles import BROKEN
from bot.tables.checkup import Checkup
from bot.tables.denials import Denied
from bot.tables.manager import Tables
from bot.tables.storage.backups.rotation import Rotation

log = logging.getLogger(__name__)


class Bot(discord.AutoShardedClient):
    def __init__(self, data_dir: Path, shard_count: int | None, chance: Random | None, painters: int) -> None:
        # No `max_ratelimit_timeout`: it refuses requests that a slow bucket still has room for. Each request
        # has a time limit of its own instead.
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
        )
        self.tables = Tables(data_dir, lambda: discord.utils.utcnow().timestamp(), chance, watchful=True)
        self.services = Services(self, self.tables)
        self.services.composer.painters = Painters(painters)
        self.rotation = Rotation(data_dir, self.tables.clock)
        self.router = Router(self.services)
        self.courier = Courier(self.services)
        self.herald = Herald(self.services)
        self.usher = Usher(self.services)
        self.tree = app_commands.CommandTree(self)
        for command in commands.build(self.services, self.router):
            self.tree.add_command(command)
        self.tree.error(self._on_command_error)

    async def setup_hook(self) -> None:
        await self.tables.open()
        self.services.composer.commands.ids = await register(self.tree, self.tables.database)
        self.tables.tasks.spawn(upload_emojis(self, self.services.symbols))
        await self.services.tournaments.notice_restore()
        await self.tables.start()
        await self.rotation.start()

    async def close(self) -> None:
        """Finish the moves in flight, then disconnect."""
        if not self.router.closing:
            self.router.closing = True
            await self.services.close()
        await super().close()

    def checkup(self) -> Checkup:
        """For a host that reports the bot's health."""
        return Checkup(self.tables, self.services.composer.painters.workers)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self.router.on_component(interaction)

    async def on_ready(self) -> None:
        await self.services.retention.reconcile({guild.id for guild in self.guilds})

    # While the gateway is down nobody can move, so the time counts against nobody.
    async def on_disconnect(self) -> None:
        if not self.router.closing:
            await self.tables.clock.stop()

    async def on_connect(self) -> None:
        if not self.router.closing:
            await self.tables.clock.start()

    async def on_resumed(self) -> None:
        await self.on_connect()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.services.retention.added_to(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.services.retention.removed_from(guild.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._channel_gone(channel.id)

    async def on_raw_thread_delete(self, payload: discord.RawThreadDeleteEvent) -> None:
        await self._channel_gone(payload.thread_id)

    async def _channel_gone(self, channel_id: int) -> None:
        if found := await self.tables.store.at_channel(channel_id):
            with suppress(Denied):
                await self.tables.lose_home(found[0], channel_id)

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """What never reached the router: a command or an option that Discord has and this version lacks."""
        log.warning("A command could not be run: %s", type(error).__name__)
        if interaction.type is discord.InteractionType.application_command:
            await self.router.show(interaction, lambda language: Screen(language.say(BROKEN)))


def create_bot(
    data_dir: Path, *, shard_count: int | None = 1, chance: Random | None = None, painters: int = 0
) -> Bot:
    """A wired client, not yet logged in. It migrates and registers its commands in `setup_hook`.

    With `shard_count=None` Discord chooses the number. `chance` makes the deals repeatable, for tests.
    `painters` is how many processes may draw pictures; with none, threads do.
    """
    return Bot(data_dir, shard_count, chance, painters)
