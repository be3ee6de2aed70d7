"""Registers the slash commands with Discord, but only when they have changed."""

import hashlib
import json
import logging

from discord import app_commands

from bot.chat.input.commands.localising import Localiser
from bot.tables.storage.database import Database
from engine.words import catalogs

log = logging.getLogger(__name__)

_NOTE = "commands"


async def register(tree: app_commands.CommandTree, database: Database) -> dict[str, int]:
    """Gives the id that mentions each command, by its full name.

    Discord limits how often commands are created, and each sync makes clients reload them.
    """
    definitions = [command.to_dict(tree) for command in tree.get_commands()]
    # The catalogs count as bytes, so that a start with nothing new reads none of them.
    translations = {code: hashlib.sha256(catalogs.source(code)).hexdigest() for code in catalogs.codes()}
    registering = json.dumps([tree.client.application_id, definitions, translations])
    digest = hashlib.sha256(registering.encode()).hexdigest()
    registered = await tree.fetch_commands() if await database.note(_NOTE) == digest else []
    if not registered:
        await tree.set_translator(Localiser())
        registered = await tree.sync()
        # Suggestions are in the person's language already, and discord.py would translate them again.
        await tree.set_translator(None)
        await database.set_note(_NOTE, digest)
        log.info("Registered the /ttr commands")
    ids = {command.name: command.id for command in registered}
    return {
        command.qualified_name: ids[root]
        for command in tree.walk_commands()
        if isinstance(command, app_commands.Command)
        and (root := (command.root_parent or command).name) in ids
    }
