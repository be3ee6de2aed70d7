"""The arranged deal of a short first game, read from data/lesson.toml. The rules are the usual ones."""

from functools import cache
from importlib.resources import files
from random import Random

import msgspec
from msgspec.structs import replace

from engine.boards.board import Route
from engine.cards import CARD_BY_WORD, count, minus, spread
from engine.game import Outcome, deal
from engine.phases import LAST_ROUND_TRAINS
from engine.setup import Setup, make_setup
from engine.views import SeatView


class Lesson(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    board: str
    deck: str
    rival: str
    """The computer's level."""
    trains: int
    """The learner's. The rival has them all, so that it is the learner who ends the game."""
    tickets: tuple[str, ...]
    """The top of the ticket deck, before the deal."""
    cards: tuple[str, ...]
    """The top of the card deck, before the deal."""

    @property
    def setup(self) -> Setup:
        return make_setup(self.board, self.deck)


@cache
def load_lesson() -> Lesson:
    return msgspec.toml.decode((files("data") / "lesson.toml").read_bytes(), type=Lesson)


def deal_lesson(lesson: Lesson, seed: int) -> Outcome:
    """The learner has the first of two seats. `seed` shuffles whatever the lesson does not list."""
    setup, chance = lesson.setup, Random(f"{seed}/deal")
    by_name = {ticket.name: ticket for ticket in setup.tickets}
    top_tickets = [by_name[name] for name in lesson.tickets]
    top_cards = [CARD_BY_WORD[word] for word in lesson.cards]
    tickets = [ticket for ticket in setup.tickets if ticket not in top_tickets]
    cards = spread(minus(setup.board.train_cards, count(top_cards)))
    chance.shuffle(tickets)
    chance.shuffle(cards)
    # Opening tickets are dealt from the bottom of the deck.
    dealt = 2 * setup.deck.deal
    tickets = [*top_tickets[dealt:], *tickets, *reversed(top_tickets[:dealt])]
    state, events = deal(setup, 2, top_cards + cards, tickets, seed)
    learner, rival = state.public.players
    learner = replace(learner, trains=lesson.trains, set_aside=learner.trains - lesson.trains)
    return replace(state, public=replace(state.public, players=(learner, rival))), events


def starts_last_round(view: SeatView, route: Route) -> bool:
    return view.me.trains - route.trains <= LAST_ROUND_TRAINS
