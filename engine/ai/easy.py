"""`easy`: follows the shortest paths of its tickets, as a casual player would."""

from collections.abc import Sequence

from engine import legal
from engine.actions import Action, Claim, DrawCard, KeepTickets
from engine.events import Event
from engine.payments import payments
from engine.phases import SecondCard, TurnStart
from engine.progress import ticket_progress
from engine.views import SeatView


def choose(view: SeatView, history: Sequence[Event], seed: int, new_tickets: bool) -> Action:
    if view.offer:
        return KeepTickets(legal.ticket_choices(view)[0])
    if not isinstance(view.public.phase, TurnStart | SecondCard):
        return next(legal.legal_actions(view))
    wanted = [r for each in ticket_progress(view) if each.trains <= view.me.trains for r in each.routes]
    slots = legal.drawable_slots(view.public)
    if isinstance(view.public.phase, TurnStart):
        routes = list(view.board.routes_in(legal.claimable(view)))
        if wanted and slots and view.me.cards < 20:
            routes = [route for route in routes if route in wanted]
        if routes:
            route = max(routes, key=lambda r: (r in wanted, r.length))
            if not route.tunnel or not slots or (view.public.turns_played // len(view.public.players)) % 2:
                return Claim(route, next(payments(route.cost, view.hand)))
    colors = {route.color for route in wanted}
    for slot in slots:
        if slot is not None and view.public.row[slot] in colors:
            return DrawCard(slot)
    return next(legal.legal_actions(view))
