"""What every screen of a table is written from: a sight of it, and the ways to name its parts."""

from dataclasses import dataclass
from functools import cached_property

from bot.chat.blocks import Button, Style
from bot.chat.taps import Tap, Verb
from bot.chat.wording.symbols import Symbols
from bot.chat.wording.text import escaped, listed, plain
from bot.tables.denials import Denial, Denied
from bot.tables.model import Table
from bot.tables.view import TableView
from engine.ai import advice
from engine.boards.board import Board, Route
from engine.scoring.progress import Progress, ticket_progress
from engine.views import PublicView, SeatView
from render import PLAYER_MARKERS, Nameplate


@dataclass(frozen=True)
class ScreenContext:
    table_view: TableView
    symbols: Symbols

    @property
    def table(self) -> Table:
        return self.table_view.table

    @property
    def public(self) -> PublicView:
        if self.table_view.public is None:
            raise Denied(Denial.OVER if self.table.is_over else Denial.NOT_STARTED)
        return self.table_view.public

    @property
    def view(self) -> SeatView:
        if self.table_view.seat is None:
            raise Denied(Denial.OVER if self.table.is_over else Denial.NOT_SEATED)
        if self.table_view.view is None:
            raise Denied(Denial.OVER if self.table.is_over else Denial.NOT_STARTED)
        return self.table_view.view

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
