"""The symbol of each card colour: an application emoji once uploaded, plain Unicode otherwise."""

import asyncio
import logging
from collections.abc import Iterable

import aiohttp
import discord

from engine.cards import GRAY, KINDS, LOCOMOTIVE, Card, Cards
from render import CARD_SYMBOLS, card_emoji

log = logging.getLogger(__name__)


class Symbols:
    def __init__(self) -> None:
        self.emojis: dict[Card | None, str] = {}

    async def upload(self, client: discord.Client) -> None:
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
            self.emojis = found

    def of(self, card: Card | None) -> str:
        return self.emojis.get(card) or CARD_SYMBOLS[card]

    def card(self, card: Card) -> str:
        return f"{self.of(card)}\N{NO-BREAK SPACE}{card.word}"

    def row(self, cards: Iterable[Card | None]) -> str:
        return " · ".join(self.card(card) for card in cards if card is not None) or "empty"

    def bundle(self, cards: Cards, separator: str = " + ") -> str:
        return separator.join(
            f"{self.of(card)}\N{NO-BREAK SPACE}{amount(card, cards[card])}" for card in KINDS if cards[card]
        )


def amount(card: Card, number: int) -> str:
    return f"{number} {card.word}{'s' * (card is LOCOMOTIVE and number != 1)}"


def in_words(cards: Cards) -> str:
    """`3 red + 1 locomotive`."""
    return " + ".join(amount(card, cards[card]) for card in KINDS if cards[card])
