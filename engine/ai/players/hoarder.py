"""`hoarder`: keeps the cheapest tickets, ignores them, and collects for and buys the longest open routes."""

from collections.abc import Sequence

from engine import legal
from engine.actions import Action, KeepTickets
from engine.ai.planning.drawing import draw_towards
from engine.ai.players.fallback import any_move, settle_tunnel
from engine.ai.players.habits import claim, claimable_routes, open_with_depot
from engine.boards.board import Route
from engine.cards import KINDS, LOCOMOTIVE, NO_CARDS
from engine.events import Event
from engine.phases import OpeningDepot, Tunnel, TurnStart
from engine.views import SeatView

_TARGETS = 6
"""It settles for shorter routes until it has this many to collect for."""


def choose(view: SeatView, history: Sequence[Event], seed: int, new_tickets: bool) -> Action:
    if isinstance(view.public.phase, Tunnel):
        return settle_tunnel(view, view.public.phase)
    if isinstance(view.public.phase, OpeningDepot):
        return open_with_depot(view)
    if view.offer:
        choices = legal.ticket_choices(view)
        return KeepTickets(min(choices, key=lambda chosen: sum(view.offer[k].penalty for k in chosen)))
    return hoard(view)


def hoard(view: SeatView) -> Action:
    """Buy one of the longest open routes, or draw for those it is nearest to affording."""
    public, hand = view.public, view.hand
    routes = sorted(view.board.routes_in(legal.open_routes(public, view.seat)), key=lambda r: -r.length)
    enough = min(_TARGETS, 1 + view.me.trains // 6)
    least = routes[:enough][-1].length if routes else 0
    if isinstance(public.phase, TurnStart):
        affordable = [r for r in claimable_routes(view) if r.length >= least or public.turns_left is not None]
        if affordable:
            return claim(view, max(affordable, key=lambda r: (r.points, r.color is not None)), NO_CARDS)
    wanted = [0] * len(KINDS)

    def color_for(route: Route) -> int:
        return max(view.board.colors, key=hand.__getitem__) if route.color is None else route.color

    for route in routes:
        if route.length >= least and hand[color := color_for(route)] < route.length + route.tunnel:
            wanted[color] = 2 + hand[color]
    if routes and all(route.locomotives > hand[LOCOMOTIVE] for route in routes if route.length >= least):
        wanted[LOCOMOTIVE] = 1
    return draw_towards(view, wanted) or any_move(view)
