"""The long-lived parts that handlers and delivery share."""

import asyncio

import discord

from bot.chat.context import ScreenContext
from bot.chat.languages import Languages
from bot.chat.open_panels import OpenPanels
from bot.chat.outgoing.composer import Composer
from bot.chat.outgoing.reply import Reply
from bot.chat.symbols import Symbols
from bot.chat.thread_allowance import ThreadAllowance
from bot.chat.throttle import Throttle
from bot.tables.channelless import Channelless
from bot.tables.manager import Tables
from bot.tables.retention import Retention
from bot.tables.reviews.manager import Reviews
from bot.tables.view import TableView
from bot.tournaments.manager import Tournaments
from engine.words.language import Language
from render import Picture


class Services:
    def __init__(self, client: discord.Client, tables: Tables) -> None:
        self.client = client
        self.tables = tables
        self.tournaments = Tournaments(tables)
        self.retention = Retention(tables, [self.tournaments])
        self.channelless = Channelless(tables)
        self.reviews = Reviews(tables)
        self.languages = Languages(client, tables)
        self.symbols = Symbols()
        self.composer = Composer(self.symbols)
        self.panels = OpenPanels(tables, self.symbols)
        self.throttle = Throttle()
        self.threads = ThreadAllowance()
        self.replaying = asyncio.Lock()
        """An animation takes seconds and much memory, so one is drawn at a time."""
        self.last_replay: tuple[object, Picture] | None = None
        """With what it shows. Everyone at a table tends to ask for it within the same minute."""
        self.awaiting_lobby: dict[int, Reply] = {}
        """By channel: a `/ttr new` whose answer will be the lobby itself."""
        self.awaiting_card: dict[tuple[int, str], Reply] = {}
        """By channel and name: a `/ttr-event new` whose answer will be the card itself."""

    def context(self, table_view: TableView, language: Language) -> ScreenContext:
        return ScreenContext(table_view, self.symbols, language)

    async def close(self) -> None:
        """The tables go before the painters, since the messages they still owe need pictures."""
        await self.reviews.close()
        await self.tables.close()
        self.composer.close()
