"""Uploads the card symbols as the application's emojis."""

import asyncio
import logging

import aiohttp
import discord

from bot.chat.symbols import Symbols
from engine.cards import GRAY, KINDS
from render import card_emoji

log = logging.getLogger(__name__)


async def upload_emojis(client: discord.Client, symbols: Symbols) -> None:
    """Find the application's emojis, and create those it lacks."""
    try:
        existing = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
        found = {}
        for card in (*KINDS, None):
            name = f"ttr_{GRAY if card is None else card.word}"
            if name not in existing:
                image = await asyncio.to_thread(card_emoji, card)
                existing[name] = await client.create_application_emoji(name=name, image=image)
            found[card] = str(existing[name])
    except (discord.DiscordException, aiohttp.ClientError, OSError) as fault:
        log.warning("Card emojis are not available, so plain symbols stand in (%s)", fault)
    else:
        symbols.emojis = found
