"""Registers the slash commands with Discord, but only when they have changed."""

import hashlib
import json
import logging

from discord import app_commands

from bot.tables.storage.database import Database

log = logging.getLogger(__name__)

_NOTE = "commands"


async def register(tree: app_commands.CommandTree, database: Database) -> None:
    """Discord limits how often commands are created, and each sync makes clients reload them."""
    definitions = [command.to_dict(tree) for command in tree.get_commands()]
    digest = hashlib.sha256(json.dumps([tree.client.application_id, definitions]).encode()).hexdigest()
    if await database.note(_NOTE) == digest and await tree.fetch_commands():
        return
    await tree.sync()
    await database.set_note(_NOTE, digest)
    log.info("Registered the /ttr commands")
