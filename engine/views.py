"""What can be seen of a game, by anyone and from one seat: all that screens, pictures and computers get."""

from collections.abc import Sequence

from msgspec import Struct

from engine.boards.board import Board, Route, Ticket
from engine.cards import Card, Cards
from engine.phases import Finished, Opening, Phase
from engine.setup import Setup


class Player(Struct, frozen=True, gc=False):
    """What everyone knows about a seat."""

    trains: int
    score: int = 0
    """Route points so far."""
    routes: tuple[Route, ...] = ()
    stations: tuple[str, ...] = ()
    cards: int = 0
    tickets: int = 0
    offered: int = 0
    """How many tickets they are choosing among."""
    barred: int = 0
    """The mask of routes that they can no longer claim."""
    set_aside: int = 0
    """Trains that they began without, for a short game."""
    depots: tuple[str, ...] = ()
    """The cities where they have placed one."""
    depots_left: int = 0
    """Neither placed nor given up."""
    warehouse: int = 0
    """How many cards it holds."""


class PublicView(Struct, frozen=True, gc=False):
    setup: Setup
    players: tuple[Player, ...]
    row: tuple[Card | None, ...]
    """Five slots; None is a gap."""
    deck_size: int
    discards: Cards
    """Every card is face up on its way here, so the pile is no secret."""
    ticket_deck_size: int
    phase: Phase
    turn: int = 0
    """The seat to move."""
    turns_played: int = 0
    turns_left: int | None = None
    """In the last round, the turns to come, counting this one."""
    passes: int = 0
    """Passes in a row."""

    @property
    def board(self) -> Board:
        return self.setup.board

    @property
    def finished(self) -> bool:
        return isinstance(self.phase, Finished)

    @property
    def waiting_on(self) -> tuple[int, ...]:
        """The seats that can act."""
        if isinstance(self.phase, Opening):
            return tuple(seat for seat, player in enumerate(self.players) if player.offered)
        return () if self.finished else (self.turn,)

    @property
    def doubles_open(self) -> bool:
        return len(self.players) >= self.board.rules.doubles_from

    def owner(self, route: Route) -> int | None:
        return next((seat for seat, player in enumerate(self.players) if route in player.routes), None)

    def is_closed(self, route: Route) -> bool:
        """Whether this is the half of a double route that nobody can now claim."""
        twin = self.board.twin(route)
        return not self.doubles_open and twin is not None and self.owner(twin) is not None

    def station_owner(self, city: str) -> int | None:
        return next((seat for seat, player in enumerate(self.players) if city in player.stations), None)

    def depot_owner(self, city: str) -> int | None:
        return next((seat for seat, player in enumerate(self.players) if city in player.depots), None)


class SeatView(Struct, frozen=True, gc=False):
    public: PublicView
    seat: int
    hand: Cards
    tickets: tuple[Ticket, ...]
    offer: tuple[Ticket, ...]
    """The tickets to choose among now."""

    @property
    def board(self) -> Board:
        return self.public.setup.board

    @property
    def me(self) -> Player:
        return self.public.players[self.seat]

    @property
    def to_move(self) -> bool:
        return self.seat in self.public.waiting_on


def players_holding(
    board: Board, routes: Sequence[Sequence[Route]], stations: Sequence[Sequence[str]]
) -> tuple[Player, ...]:
    """The players who own these routes and stations, by seat, with trains, score and mask worked out."""
    doubles_open = len(routes) >= board.rules.doubles_from
    taken = 0
    for owned in routes:
        for route in owned:
            taken |= route.bit if doubles_open else route.bit | route.twin_bit
    return tuple(
        Player(
            trains=board.rules.trains - sum(route.trains for route in owned),
            score=sum(route.points for route in owned),
            routes=tuple(owned),
            stations=tuple(built),
            barred=taken | sum(route.twin_bit for route in owned),
        )
        for owned, built in zip(routes, stations, strict=True)
    )
