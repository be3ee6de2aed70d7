"""What every screen of a table is written from: a sight of it, and the ways to name its parts."""

from dataclasses import dataclass
from functools import cached_property

from bot.chat.screen import Button, Style
from bot.chat.symbols import Symbols
from bot.chat.taps import Tap, Verb
from bot.chat.text import escaped, listed, plain
from bot.tables.denials import Denied, Why
from bot.tables.model import Table
from bot.tables.sight import Sight
from engine.ai import advice
from engine.board import Board, Route
from engine.progress import Progress, ticket_progress
from engine.views import PublicView, SeatView
from render import PLAYER_MARKERS, Nameplate


@dataclass(frozen=True)
class Scene:
    sight: Sight
    symbols: Symbols

    @property
    def table(self) -> Table:
        return self.sight.table

    @property
    def public(self) -> PublicView:
        if self.sight.public is None:
            raise Denied(Why.OVER if self.table.is_over else Why.NOT_STARTED)
        return self.sight.public

    @property
    def view(self) -> SeatView:
        if self.sight.seat is None:
            raise Denied(Why.OVER if self.table.is_over else Why.NOT_SEATED)
        if self.sight.view is None:
            raise Denied(Why.OVER if self.table.is_over else Why.NOT_STARTED)
        return self.sight.view

    @cached_property
    def board(self) -> Board:
        return self.table.options.setup.board

    @cached_property
    def plan(self) -> advice.Plan | None:
        """None where the table plays without the planner."""
        return advice.plan(self.view) if self.table.options.planner else None

    @cached_property
    def progress(self) -> tuple[Progress, ...]:
        return ticket_progress(self.view)

    @cached_property
    def wanted_routes(self) -> tuple[Route, ...]:
        """The routes that the player's tickets call for."""
        if self.plan is not None:
            return self.plan.routes
        return tuple(dict.fromkeys(route for each in self.progress for route in each.routes))

    @property
    def plates(self) -> tuple[Nameplate, ...]:
        return tuple(Nameplate(self.label(place), seat.color) for place, seat in enumerate(self.table.seats))

    @property
    def title(self) -> str:
        """The game's name, with a link to its channel."""
        return f"{self.board.title} in <#{self.table.channel_id}>"

    def label(self, place: int) -> str:
        seat = self.table.seats[place]
        return plain(seat.name) + (" (bot)" if seat.user_id is None else "")

    def name(self, place: int) -> str:
        return f"**{escaped(self.label(place), 40)}**"

    def names(self, places: tuple[int, ...] | list[int]) -> str:
        return listed(map(self.name, places))

    def marked(self, place: int) -> str:
        return f"{PLAYER_MARKERS[self.table.seats[place].color]} {self.name(place)}"

    def tap(self, verb: Verb, *args: object) -> Tap:
        return Tap(verb, tuple(map(str, args)), self.table.id, self.table.version)

    def button(
        self, label: str, verb: Verb, *args: object, style: Style = Style.PLAIN, disabled: bool = False
    ) -> Button:
        return Button(label, self.tap(verb, *args), style, disabled=disabled)

    @property
    def back(self) -> Button:
        return self.button("Back", Verb.HOME)

    @property
    def play(self) -> Button:
        return self.button("Play", Verb.PLAY, style=Style.MAIN)
