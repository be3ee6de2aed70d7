"""Builds small positions, and plays on them in the game's own words.

    game = position(Seat("2 red, locomotive"), Seat(routes=["Paris/Dieppe"]), board="europe")
    game.claim("Berlin/Frankfurt/red", "2 red, locomotive")

Cards are written `"2 red, blue"`, a route `"a/b"` or `"a/b/colour"`, and a ticket `"a/b/points"`.
"""

from collections.abc import Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise

import pytest
from msgspec.structs import replace

from engine import actions
from engine.boards.board import Ticket
from engine.cards import CARD_BY_WORD, count, minus, spread
from engine.depots import DEPOTS
from engine.game import apply, new_game
from engine.legal import legal_actions
from engine.phases import TurnStart
from engine.refusals import Refused
from engine.scoring.final import final_score
from engine.setup import make_setup
from engine.state import Secrets, State
from engine.views import PublicView, players_holding


def sequence(text):
    """The cards in the order written; `gap` is an empty place in the row."""
    written = []
    for part in filter(str.strip, text.split(",")):
        *times, word = part.split()
        written += [None if word == "gap" else CARD_BY_WORD[word]] * int(times[0] if times else 1)
    return tuple(written)


def cards(text):
    return count(sequence(text))


def route(board, text):
    """The first route that fits; `"a/b/gray/2"` is the second of two identical halves."""
    a, b, *rest = text.split("/")
    halves = [each for each in board.between(a, b) if not rest or each.color_word == rest[0]]
    return halves[len(rest) == 2]


def ticket(written):
    if isinstance(written, Ticket):
        return written
    origin, targets, values = written.split("/")
    return Ticket(origin, tuple(targets.split("|")), tuple(map(int, values.split("|"))))


def chain(*cities):
    """The routes through these cities, in order."""
    return [f"{a}/{b}" for a, b in pairwise(cities)]


@dataclass
class Seat:
    hand: str = ""
    routes: Sequence[str] = ()
    stations: Sequence[str] = ()
    tickets: Sequence[str | Ticket] = ()
    trains: int | None = None
    """Overrides what the routes leave. Saving and loading works it out again."""
    depots: Sequence[str] = ()
    depots_left: int | None = None
    """By default, those not placed."""
    warehouse: str = ""


def position(
    *seats,
    board="usa",
    deck=None,
    house_rules=(),
    variants=(),
    players=2,
    row=None,
    top="",
    pile=None,
    discards="",
    ticket_deck=None,
):
    """A game at the start of seat 0's turn, with empty seats added to make up `players`.

    The card deck is `top`, then every card not placed elsewhere. `pile` gives the whole deck instead, and
    leaves the other cards out of play.
    """
    setup = make_setup(board, deck, house_rules, variants)
    if row is None:
        row = ", ".join(color.word for color in setup.board.colors[:5])
    seats = [*seats, *(Seat() for _ in range(players - len(seats)))]
    secrets = tuple(Secrets(cards(seat.hand), tuple(map(ticket, seat.tickets))) for seat in seats)
    if pile is None:
        placed = sequence(
            ",".join([row, top, discards, *(f"{seat.hand},{seat.warehouse}" for seat in seats)])
        )
        rest = minus(setup.board.train_cards, count(card for card in placed if card is not None))
        card_deck = (*sequence(top), *spread(rest))
    else:
        card_deck = sequence(pile)
    regular = [each for each in setup.tickets if not each.long]
    tickets = tuple(map(ticket, regular if ticket_deck is None else ticket_deck))
    owned = [[route(setup.board, text) for text in seat.routes] for seat in seats]
    holding = players_holding(setup.board, owned, [seat.stations for seat in seats])
    visible = tuple(
        replace(
            player,
            trains=player.trains if seat.trains is None else seat.trains,
            cards=sum(own.hand),
            tickets=len(own.tickets),
        )
        for player, seat, own in zip(holding, seats, secrets, strict=True)
    )
    warehouses = tuple(cards(seat.warehouse) for seat in seats) if setup.has_depots else ()
    if setup.has_depots:
        visible = tuple(map(_with_depots, visible, seats))
    public = PublicView(
        setup, visible, sequence(row), len(card_deck), cards(discards), len(tickets), TurnStart()
    )
    return Game(State(public, secrets, card_deck, tickets, seed=1, warehouses=warehouses))


def _with_depots(player, seat):
    left = DEPOTS - len(seat.depots) if seat.depots_left is None else seat.depots_left
    return replace(player, depots=tuple(seat.depots), depots_left=left, warehouse=sum(cards(seat.warehouse)))


def dealt(board="usa", deck=None, *, players=2, seed=1, house_rules=(), variants=()):
    """A new game, waiting for its opening tickets."""
    return Game(*new_game(make_setup(board, deck, house_rules, variants), players, seed))


@contextmanager
def refused(reason):
    """Expects a refusal for exactly this reason, or for any reason of this type."""
    with pytest.raises(Refused) as caught:
        yield
    found = caught.value.reason
    assert (type(found) if isinstance(reason, type) else found) == reason, found


class Game:
    """A state that moves on with each action. The seat is the one to move, unless given."""

    def __init__(self, state, events=()):
        self.state = state
        self.events = list(events)

    @property
    def public(self):
        return self.state.public

    @property
    def board(self):
        return self.public.board

    @property
    def mover(self):
        return (self.public.waiting_on or (0,))[0]

    def route(self, text):
        return route(self.board, text)

    def hand(self, seat=0):
        return self.state.secrets[seat].hand

    def player(self, seat=0):
        return self.public.players[seat]

    def view(self, seat=0):
        return self.state.view(seat)

    def legal(self):
        return list(legal_actions(self.view(self.mover)))

    def score(self):
        return final_score(self.state)

    def act(self, action, seat=None):
        """Apply `action`, and return the events that it caused."""
        self.state, events = apply(self.state, self.mover if seat is None else seat, action)
        self.events += events
        return list(events)

    def draw(self, slot=None, warehouse=None):
        return self.act(actions.DrawCard(slot, warehouse))

    def draw_two(self):
        return self.draw() + self.draw()

    def claim(self, text, payment, collect=()):
        return self.act(actions.Claim(self.route(text), cards(payment), collect))

    def pay(self, payment):
        return self.act(actions.PaySurcharge(cards(payment)))

    def withdraw(self):
        return self.act(actions.Withdraw())

    def build(self, city, payment):
        return self.act(actions.BuildStation(city, cards(payment)))

    def place(self, city):
        return self.act(actions.PlaceDepot(city))

    def draw_tickets(self):
        return self.act(actions.DrawTickets())

    def keep(self, *places, seat=None):
        return self.act(actions.KeepTickets(places), seat)

    def pass_turn(self):
        return self.act(actions.Pass())
