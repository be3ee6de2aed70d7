"""One tap or command being handled: who, at which table, and the ways to act and answer."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from typing import Concatenate, ParamSpec, TypeVar

import discord

from bot.chat.blocks import Buttons, Screen
from bot.chat.context import ScreenContext
from bot.chat.gather import panel_screen
from bot.chat.outgoing.reply import Reply
from bot.chat.purchase import check_turn
from bot.chat.services import Services
from bot.chat.user_text import plain
from bot.chat.wording.story import flattened
from bot.tables.changes import moves
from bot.tables.draft import Draft
from bot.tables.model import Home
from bot.tables.storage.database import StoreError
from bot.tables.view import TableView
from engine.actions import Action
from engine.events import Event
from engine.views import SeatView
from engine.words.language import Language

_P = ParamSpec("_P")
_T = TypeVar("_T")


class Answer(Exception):
    """Stop, and show this instead."""

    def __init__(self, screen: Screen) -> None:
        super().__init__()
        self.screen = screen


class Request:
    def __init__(self, services: Services, interaction: discord.Interaction) -> None:
        self.services = services
        self.tables = services.tables
        self.interaction = interaction
        self.user = interaction.user.id
        self.language = services.languages.of_sender(interaction)
        self.reply = Reply(interaction, services.composer, self.language)
        self.table_view: TableView | None = None
        self.held = AsyncExitStack()
        """Locks kept until the answer has been sent."""
        self.version = 0
        """The version of the game that the person was looking at."""

    def say(self, message: str, /, **values: object) -> str:
        return self.language.say(message, **values)

    @property
    def context(self) -> ScreenContext:
        assert self.table_view is not None
        return self.context_of(self.table_view)

    def context_of(self, table_view: TableView) -> ScreenContext:
        return ScreenContext(table_view, self.services.symbols, self.language)

    @property
    def name(self) -> str:
        return plain(self.interaction.user.display_name)

    @property
    def home(self) -> Home:
        """The channel this happened in, as a place for a table."""
        interaction = self.interaction
        if interaction.guild_id is None or interaction.channel_id is None:
            raise Answer(
                Screen(
                    self.say("That needs a server channel, where the others can see the board. Try it there.")
                )
            )
        label = f"#{getattr(interaction.channel, 'name', '?')}"
        if interaction.guild and interaction.guild.name:
            label += f" ({interaction.guild.name})"
        return Home(interaction.guild_id, interaction.channel_id, label)

    def turn(self, *phases: type, fresh: bool = False) -> SeatView:
        """The person's view, if it is their move in one of `phases`. `fresh` also refuses an old button.

        It spares them a few screens that would end in the same refusal. The move itself is checked again.
        """
        view = self.context.view
        self.context.table.check_may_move(view.seat, self.version if fresh else None)
        check_turn(view, *phases)
        return view

    async def look(self, table_id: int | None = None) -> TableView:
        self.table_view = await self.tables.look(table_id or self.context.table.id, self.user)
        return self.table_view

    async def write(
        self, screen: Callable[Concatenate[ScreenContext, _P], Screen], *args: _P.args, **kwargs: _P.kwargs
    ) -> Screen:
        """Write one of the table's screens, off the event loop."""
        return await asyncio.to_thread(screen, self.context, *args, **kwargs)

    async def write_general(
        self, screen: Callable[Concatenate[Language, _P], Screen], *args: _P.args, **kwargs: _P.kwargs
    ) -> Screen:
        """The same, for a screen that needs no table."""
        return await asyncio.to_thread(screen, self.language, *args, **kwargs)

    async def panel(self, note: str = "") -> Screen:
        return await panel_screen(self.tables, self.context, note)

    async def confirm(self, note: str) -> Screen:
        """After a change: back to the panel if it was made from there, else a word of confirmation."""
        if self.context.table_view.view is None:
            return Screen(note)
        return await self.panel(note) if self.reply.in_place else Screen(note, Buttons(self.context.play))

    async def history(self) -> tuple[Event, ...]:
        """Every completed turn, as this person saw it."""
        return flattened(await self.tables.turns(self.context.table_view, -1))

    async def change(
        self, change: Callable[Concatenate[Draft, int, _P], _T], *args: _P.args, **kwargs: _P.kwargs
    ) -> _T:
        table_id = self.context.table.id
        outcome, self.table_view = await self.tables.change_and_look(
            table_id, self.user, change, *args, **kwargs
        )
        return outcome

    async def remember_language(self) -> None:
        """For their DMs. Only of someone who plays or is about to, so that nothing is kept of an onlooker."""
        locale = self.interaction.locale.value
        if self.table_view is None or self.table_view.person.discord_locale != locale:
            with suppress(StoreError):
                await self.tables.people.update(self.user, discord_locale=locale)

    async def join(self, seat: int | None = None) -> None:
        await self.remember_language()
        self.table_view = await self.tables.join(self.context.table.id, self.user, self.name, seat)

    async def act(self, *actions: Action) -> Screen:
        """Make a move, and give the panel that follows it."""
        events = await self.change(moves.act, actions, self.version)
        self.services.throttle.reset(self.user)
        return await panel_screen(self.tables, self.context, just_did=events)
