"""A whole game, secrets included. Only the rules and the store ever hold one."""

from msgspec import Struct

from engine.boards.board import Ticket
from engine.cards import Card, Cards
from engine.views import PublicView, SeatView


class Secrets(Struct, frozen=True, gc=False):
    hand: Cards
    tickets: tuple[Ticket, ...] = ()
    offer: tuple[Ticket, ...] = ()


class State(Struct, frozen=True, gc=False):
    public: PublicView
    secrets: tuple[Secrets, ...]
    deck: tuple[Card, ...]
    """The top card is first."""
    ticket_deck: tuple[Ticket, ...]
    seed: int
    shuffles: int = 0
    warehouses: tuple[Cards, ...] = ()
    """By seat, in a game with depots. They are secret from their owners too."""

    def view(self, seat: int) -> SeatView:
        own = self.secrets[seat]
        return SeatView(self.public, seat, own.hand, own.tickets, own.offer)

    def __repr__(self) -> str:
        # A state caught up in a log line or a traceback must give nothing away.
        return f"<State of {self.public.board.key} after {self.public.turns_played} turns>"
