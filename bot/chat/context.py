"""What every screen of a table is written from: a view of it, a language, and ways to name its parts."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from bot.chat.blocks import Button, Style
from bot.chat.labels import seat_labels
from bot.chat.symbols import Symbols
from bot.chat.taps import Tap, Verb, event_tap
from bot.chat.user_text import escaped
from bot.tables.denials import Denial, Denied
from bot.tables.model import Occupant, Table
from bot.tables.view import TableView
from engine.ai import advice
from engine.boards.board import Board, Route
from engine.scoring.progress import Progress
from engine.views import PublicView, SeatView
from engine.words import terms
from engine.words.language import Language
from render import PLAYER_MARKERS, Nameplate


@dataclass(frozen=True)
class ScreenContext:
    table_view: TableView
    symbols: Symbols
    language: Language

    def say(self, message: str, /, **values: object) -> str:
        return self.language.say(message, **values)

    def say_plural(self, singular: str, plural: str, n: int, /, **values: object) -> str:
        return self.language.say_plural(singular, plural, n, **values)

    def trains(self, n: int) -> str:
        """`5 trains`, or what the board calls them."""
        return terms.trains(self.language, n, self.board.rules.piece)

    def more_trains(self, n: int) -> str:
        return terms.more_trains(self.language, n, self.board.rules.piece)

    @property
    def trains_name(self) -> str:
        return terms.trains_name(self.language, self.board.rules.piece)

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

    @property
    def me(self) -> Occupant:
        return self.table.seats[self.view.seat]

    @property
    def my_move(self) -> bool:
        return self.table_view.my_move

    @property
    def my_deadline(self) -> float | None:
        seat = self.table_view.seat
        return None if seat is None else self.table_view.deadlines.get(seat)

    @cached_property
    def board(self) -> Board:
        return self.table.options.setup.board

    @property
    def plan(self) -> advice.Plan | None:
        """The one plan that all advice speaks of. None where the table plays without the planner."""
        return self.table_view.plan

    @cached_property
    def progress(self) -> tuple[Progress, ...]:
        return advice.ticket_progress(self.view, self.plan)

    @cached_property
    def wanted_routes(self) -> tuple[Route, ...]:
        """The routes that the player's tickets call for."""
        if self.plan is not None:
            return self.plan.routes
        return tuple(dict.fromkeys(route for each in self.progress for route in each.routes))

    def wants(self, route: Route) -> bool:
        """Whether it is one of `wanted_routes`, or would do as well."""
        twin = self.board.twin(route)
        if twin and twin.trains == route.trains and twin in self.wanted_routes:
            return True
        return route in self.wanted_routes

    @property
    def board_title(self) -> str:
        return self.say(self.board.title)

    @property
    def title(self) -> str:
        """The game's name, with a link to its channel."""
        if self.table.guided:
            # Translators: The tutorial.
            return self.say("Guided game")
        if not self.table.has_channel:
            return self.say("{board} against the computer", board=self.board_title)
        return self.say("{board} in {channel}", board=self.board_title, channel=f"<#{self.table.channel_id}>")

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """Each seat's name where there is no markup: on buttons and in pictures."""
        return seat_labels(self.language, self.table.seats)

    @property
    def plates(self) -> tuple[Nameplate, ...]:
        return tuple(Nameplate(self.labels[seat], each.color) for seat, each in enumerate(self.table.seats))

    def name(self, seat: int) -> str:
        return f"**{escaped(self.labels[seat], 48)}**"

    def names(self, seats: Iterable[int]) -> str:
        return self.language.all_of(map(self.name, seats))

    def name_with_marker(self, seat: int) -> str:
        return f"{PLAYER_MARKERS[self.table.seats[seat].color]} {self.name(seat)}"

    def tap(self, verb: Verb, *args: object) -> Tap:
        return Tap(verb, tuple(map(str, args)), self.table.id, self.table.version)

    def button(
        self, label: str, verb: Verb, *args: object, style: Style = Style.PLAIN, disabled: bool = False
    ) -> Button:
        return Button(label, self.tap(verb, *args), style, disabled=disabled)

    @property
    def back(self) -> Button:
        return self.button(self.say("Back"), Verb.HOME)

    @property
    def play(self) -> Button:
        # Translators: Opens the player's private panel.
        return self.button(self.say("Play"), Verb.PLAY, style=Style.MAIN)

    @property
    def my_panel(self) -> Button | None:
        return None if self.table_view.view is None else self.button(self.say("My panel"), Verb.HOME)

    @property
    def more(self) -> Button:
        return self.button(self.say("More"), Verb.MENU)

    @property
    def rules(self) -> Button:
        return self.button(self.say("Rules"), Verb.RULES, "", "basics")

    @property
    def event_standings(self) -> Button | None:
        if self.table.fixture is None:
            return None
        return Button(
            self.say("Standings"), event_tap(Verb.EVENT_STANDINGS, self.table.fixture.tournament_id)
        )

    @property
    def hint(self) -> Button | None:
        return self.button(self.say("Hint"), Verb.HINT) if self.table.options.planner else None
