"""Registers the slash commands with Discord, but only when they have changed."""

import hashlib
import json
import logging

from discord import app_commands

from bot.tables.storage.database import Database

log = logging.getLogger(__name__)

_NOTE = "commands"


async def register(tree: app_commands.CommandTree, database: Database) -> dict[str, int]:
    """Gives the id that mentions each command, by its full name.

    Discord limits how often commands are created, and each sync makes clients reload them.
    """
    definitions = [command.to_dict(tree) for command in tree.get_commands()]
    digest = hashlib.sha256(json.dumps([tree.client.application_id, definitions]).encode()).hexdigest()
    registered = await tree.fetch_commands() if await database.note(_NOTE) == digest else []
    if not registered:
        registered = await tree.sync()
        await database.set_note(_NOTE, digest)
        log.info("Registered the /ttr commands")
    ids = {command.name: command.id for command in registered}
    return {
        command.qualified_name: ids[root]
        for command in tree.walk_commands()
        if isinstance(command, app_commands.Command)
        and (root := (command.root_parent or command).name) in ids
    }
