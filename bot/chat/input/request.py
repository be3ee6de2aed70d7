"""One tap or command being handled: who, at which table, and the ways to act and answer."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import Concatenate, ParamSpec, TypeVar

import discord

from bot.chat.blocks import Screen
from bot.chat.context import ScreenContext
from bot.chat.input.reply import Reply
from bot.chat.purchase import check_turn
from bot.chat.services import Services
from bot.chat.wording.story import deeds
from bot.chat.wording.text import plain
from bot.tables.denials import Denial, Denied
from bot.tables.draft import Draft
from bot.tables.model import Home, Status
from bot.tables.view import TableView
from engine.actions import Action
from engine.events import Event
from engine.phases import TicketChoice, Tunnel
from engine.views import SeatView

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
        self.reply = Reply(interaction, services.composer)
        self.table_view: TableView | None = None
        self.held = AsyncExitStack()
        """Locks kept until the answer has been sent."""
        self.version = 0
        """The version of the game that the person was looking at."""

    @property
    def context(self) -> ScreenContext:
        assert self.table_view is not None
        return ScreenContext(self.table_view, self.services.symbols)

    @property
    def name(self) -> str:
        return plain(self.interaction.user.display_name)

    @property
    def home(self) -> Home:
        """The channel this happened in, as a place for a table."""
        interaction = self.interaction
        if interaction.guild_id is None or interaction.channel_id is None:
            raise Answer(
                Screen("That needs a server channel, where the others can see the board. Try it there.")
            )
        server = interaction.guild.name if interaction.guild else ""
        channel = getattr(interaction.channel, "name", "channel")
        return Home(
            interaction.guild_id, interaction.channel_id, f"#{channel}{f' ({server})' * bool(server)}"
        )

    def turn(self, *phases: type, fresh: bool = False) -> SeatView:
        """The person's view, if it is their move in one of `phases`. `fresh` also refuses an old button.

        It spares them a few screens that would end in the same refusal. The move itself is checked again.
        """
        view, table = self.context.view, self.context.table
        for applies, why in (
            (table.is_over, Denial.OVER),
            (table.status is Status.SHELVED, Denial.SHELVED),
            (table.paused, Denial.PAUSED),
            (table.seats[view.seat].autopilot, Denial.ON_AUTOPILOT),
            (fresh and self.version != table.version, Denial.STALE),
        ):
            if applies:
                raise Denied(why)
        check_turn(view, *phases)
        return view

    async def look(self, table_id: int | None = None) -> TableView:
        self.table_view = await self.tables.look(table_id or self.context.table.id, self.user)
        return self.table_view

    async def draw(
        self, screen: Callable[Concatenate[ScreenContext, _P], Screen], *args: _P.args, **kwargs: _P.kwargs
    ) -> Screen:
        """Write a screen off the event loop: most ask the planner something."""
        return await asyncio.to_thread(screen, self.context, *args, **kwargs)

    async def panel(self, note: str = "") -> Screen:
        return await self.services.panels.build(self.context.table_view, note)

    async def history(self) -> tuple[Event, ...]:
        """Every completed turn, as this person saw it."""
        turns = await self.tables.turns(self.context.table_view, -1)
        return tuple(event for events in turns.values() for event in events)

    async def change(
        self, change: Callable[Concatenate[Draft, int, _P], _T], *args: _P.args, **kwargs: _P.kwargs
    ) -> _T:
        outcome = await self.tables.change(self.context.table.id, self.user, change, *args, **kwargs)
        await self.look()
        return outcome

    async def act(self, *actions: Action) -> Screen:
        """Make a move, and give the panel that follows it."""
        events = await self.tables.act(self.context.table.id, self.user, *actions, version=self.version)
        self.services.throttle.reset(self.user)
        await self.look()
        # A tunnel's reveal and a ticket offer are screens that speak for themselves.
        pending = isinstance(self.context.public.phase, Tunnel | TicketChoice) and self.context.view.to_move
        return await self.panel("" if pending else f"You {deeds(self.context, events)}")
