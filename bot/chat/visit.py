"""One tap or command being handled: who, at which table, and the ways to act and answer."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import Concatenate, ParamSpec, TypeVar

import discord

from bot.chat.purchase import check_turn
from bot.chat.reply import Reply
from bot.chat.scene import Scene
from bot.chat.screen import Screen
from bot.chat.screens.story import deeds
from bot.chat.services import Services
from bot.chat.text import plain
from bot.tables.denials import Denied, Why
from bot.tables.draft import Draft
from bot.tables.model import Home, Status
from bot.tables.sight import Sight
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


class Visit:
    def __init__(self, services: Services, interaction: discord.Interaction) -> None:
        self.services = services
        self.tables = services.tables
        self.interaction = interaction
        self.user = interaction.user.id
        self.reply = Reply(interaction, services.composer)
        self.sight: Sight | None = None
        self.held = AsyncExitStack()
        """Locks kept until the answer has been sent."""
        self.version = 0
        """The version of the game that the person was looking at."""

    @property
    def scene(self) -> Scene:
        assert self.sight is not None
        return Scene(self.sight, self.services.symbols)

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
        view, table = self.scene.view, self.scene.table
        for applies, why in (
            (table.is_over, Why.OVER),
            (table.status is Status.SHELVED, Why.SHELVED),
            (table.paused, Why.PAUSED),
            (table.seats[view.seat].autopilot, Why.ON_AUTOPILOT),
            (fresh and self.version != table.version, Why.STALE),
        ):
            if applies:
                raise Denied(why)
        check_turn(view, *phases)
        return view

    async def look(self, table_id: int | None = None) -> Sight:
        self.sight = await self.tables.look(table_id or self.scene.table.id, self.user)
        return self.sight

    async def draw(
        self, screen: Callable[Concatenate[Scene, _P], Screen], *args: _P.args, **kwargs: _P.kwargs
    ) -> Screen:
        """Write a screen off the event loop: most ask the planner something."""
        return await asyncio.to_thread(screen, self.scene, *args, **kwargs)

    async def panel(self, note: str = "") -> Screen:
        return await self.services.panels.build(self.scene.sight, note)

    async def history(self) -> tuple[Event, ...]:
        """Every completed turn, as this person saw it."""
        turns = await self.tables.turns(self.scene.sight, -1)
        return tuple(event for events in turns.values() for event in events)

    async def change(
        self, change: Callable[Concatenate[Draft, int, _P], _T], *args: _P.args, **kwargs: _P.kwargs
    ) -> _T:
        outcome = await self.tables.change(self.scene.table.id, self.user, change, *args, **kwargs)
        await self.look()
        return outcome

    async def act(self, *actions: Action) -> Screen:
        """Make a move, and give the panel that follows it."""
        events = await self.tables.act(self.scene.table.id, self.user, *actions, version=self.version)
        self.services.throttle.reset(self.user)
        await self.look()
        # A tunnel's reveal and a ticket offer are screens that speak for themselves.
        pending = isinstance(self.scene.public.phase, Tunnel | TicketChoice) and self.scene.view.to_move
        return await self.panel("" if pending else f"You {deeds(self.scene, events)}")
