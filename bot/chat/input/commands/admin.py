"""The `/ttr-admin` commands, which by default only those who can manage the server see."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import choices, describe

from bot.chat.input.commands.shared import language_choices
from bot.chat.input.router import Router
from bot.chat.screens.servers.settings import Setting
from bot.chat.taps import Verb
from engine.words.language import mark


def build(router: Router) -> app_commands.Group:
    admin = app_commands.Group(
        name="ttr-admin",
        description=mark("Run Ticket to Ride in this server"),
        allowed_contexts=app_commands.AppCommandContext(guild=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
        default_permissions=discord.Permissions(manage_guild=True),
    )

    def add_plain(name: str, verb: Verb, description: str) -> None:
        @admin.command(name=name, description=description)
        async def command(interaction: Interaction) -> None:
            await router.on_command(interaction, verb)

    add_plain("settings", Verb.ADMIN_SETTINGS, mark("Where tables open, who opens them, and who is pinged"))
    add_plain("tables", Verb.ADMIN_TABLES, mark("List every open table, and manage any of them"))
    add_plain("pause", Verb.ADMIN_PAUSE, mark("Pause this channel's game until a manager resumes it"))
    add_plain("resume", Verb.ADMIN_RESUME, mark("Resume this channel's game"))
    add_plain("end", Verb.ADMIN_ASK_END, mark("End this channel's game or lobby"))
    add_plain("move", Verb.ADMIN_MOVE, mark("Bring any table to this channel"))

    @admin.command(description=mark("Set the language of this server's tables and events"))
    @describe(language=mark("For public messages and pictures"))
    @choices(language=language_choices(mark("As in Discord")))
    async def language(interaction: Interaction, language: str) -> None:
        await router.on_command(interaction, Verb.ADMIN_SET, Setting.LANGUAGE, language)

    @admin.command(description=mark("Free a player's seat at this channel's table for someone else"))
    @describe(player=mark("Whose seat"))
    async def replace(interaction: Interaction, player: discord.User) -> None:
        await router.on_command(interaction, Verb.ADMIN_ASK_REPLACE, None, player.id)

    @admin.command(description=mark("Stop someone from opening or joining tables in this server"))
    @describe(player=mark("Who to bar"))
    async def bar(interaction: Interaction, player: discord.User) -> None:
        await router.on_command(interaction, Verb.ADMIN_BAR, player.id)

    @admin.command(description=mark("Lift a bar, or list who is barred"))
    @describe(player=mark("Whose bar to lift"))
    async def unbar(interaction: Interaction, player: discord.User | None = None) -> None:
        await router.on_command(interaction, Verb.ADMIN_UNBAR, player and player.id)

    @admin.command(description=mark("Take a finished game out of the ratings and statistics"))
    @describe(player=mark("List only this person's games"))
    async def void(interaction: Interaction, player: discord.User | None = None) -> None:
        await router.on_command(interaction, Verb.ADMIN_RESULTS, player and player.id)

    return admin
