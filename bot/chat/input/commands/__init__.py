"""The slash commands, with a module for each top-level one."""

from discord import app_commands

from bot.chat.input.commands import admin, event, ttr
from bot.chat.input.router import Router
from bot.chat.services import Services


def build(services: Services, router: Router) -> list[app_commands.Group]:
    return [
        ttr.build(services, router),
        admin.build(router),
        event.build(services, router),
    ]
