"""`random`: any legal move, by lot."""

from collections.abc import Sequence
from itertools import islice
from random import Random

from engine.actions import Action, DrawTickets
from engine.events import Event
from engine.legal import legal_actions
from engine.views import SeatView


def choose(view: SeatView, history: Sequence[Event], seed: int, new_tickets: bool) -> Action:
    actions = list(islice(legal_actions(view), 500))
    actions = [a for a in actions if new_tickets or a != DrawTickets()] or actions
    return Random(f"{seed}/{view.public.turns_played}/{view.me.cards}").choice(actions)
