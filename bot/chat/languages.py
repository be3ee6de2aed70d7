"""Whose language a message is in: its reader's if it is private, and its table's if it is public."""

import discord

from bot.tables.manager import Tables
from bot.tables.model import Options
from bot.tables.view import TableView
from engine.words.language import Language, language_for


class Languages:
    def __init__(self, client: discord.Client, tables: Tables) -> None:
        self._client = client
        self._tables = tables

    def of_sender(self, interaction: discord.Interaction) -> Language:
        """It reads nothing from the disk, so it holds up no acknowledgement."""
        chosen = self._tables.people.chosen_languages.get(interaction.user.id)
        return language_for(chosen or interaction.locale.value)

    async def of_recipient(self, table_view: TableView) -> Language:
        """For a DM. Someone whom an organiser has seated may not have shown their own language yet."""
        person, table = table_view.person, table_view.table
        if known := person.language or person.discord_locale:
            return language_for(known)
        return await self.of_table(table.guild_id, table.options)

    async def of_table(self, guild_id: int, options: Options) -> Language:
        """For a table or an event."""
        return language_for(options.language) if options.language else await self.of_server(guild_id)

    async def of_server(self, guild_id: int) -> Language:
        """Only a Community server can set one in Discord, so its managers can also set it here."""
        if chosen := (await self._tables.servers.rules(guild_id)).language:
            return language_for(chosen)
        guild = self._client.get_guild(guild_id)
        return language_for(guild.preferred_locale.value if guild else None)
