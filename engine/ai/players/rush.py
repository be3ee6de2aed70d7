"""`rush`: ignores its tickets, draws blind until it has a card for every train, then buys long routes."""

from collections.abc import Sequence

from engine import legal
from engine.actions import Action, DrawCard
from engine.ai.players import hoarder
from engine.ai.players.fallback import any_move
from engine.ai.players.habits import claim, claimable_routes
from engine.boards.board import Route
from engine.cards import LOCOMOTIVE, NO_CARDS
from engine.events import Event
from engine.phases import OpeningDepot, Tunnel, TurnStart
from engine.views import SeatView


def choose(view: SeatView, history: Sequence[Event], seed: int, new_tickets: bool) -> Action:
    public, me = view.public, view.me
    if view.offer or isinstance(public.phase, Tunnel | OpeningDepot):
        return hoarder.choose(view, history, seed, new_tickets)
    can_draw = None in legal.drawable_slots(public)
    ready = me.cards >= me.trains or public.turns_left is not None or not can_draw
    if isinstance(public.phase, TurnStart) and ready and (routes := claimable_routes(view)):
        cities = {city for route in me.routes for city in (route.a, route.b)}

        def appeal(route: Route) -> float:
            joined = route.a in cities or route.b in cities
            return route.length + 0.5 * joined - 0.3 * claim(view, route, NO_CARDS).payment[LOCOMOTIVE]

        return claim(view, max(routes, key=appeal), NO_CARDS)
    return DrawCard() if can_draw else any_move(view)
