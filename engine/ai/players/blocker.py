"""`blocker`: cuts the leader's likely path whenever it can, and otherwise plays for tickets and length."""

from collections.abc import Sequence

from engine.actions import Action
from engine.ai.opponents.inference import intentions
from engine.ai.planning.drawing import draw_towards
from engine.ai.planning.seat_graph import seat_graph_of
from engine.ai.players.fallback import any_move, settle_tunnel
from engine.ai.players.habits import (
    build_for_tickets,
    cards_for,
    claim,
    claimable_routes,
    keep_what_fits,
    open_with_depot,
    ticket_network,
)
from engine.ai.players.hoarder import hoard
from engine.cards import lacking
from engine.events import Event
from engine.phases import OpeningDepot, Tunnel, TurnStart
from engine.views import SeatView

_WORTH_CUTTING = 6.0
"""The points that a cut must be expected to cost the leader."""


def choose(view: SeatView, history: Sequence[Event], seed: int, new_tickets: bool) -> Action:
    public = view.public
    if isinstance(public.phase, Tunnel):
        return settle_tunnel(view, public.phase)
    if isinstance(public.phase, OpeningDepot):
        return open_with_depot(view)
    if view.offer:
        return keep_what_fits(view)
    seat_graph = seat_graph_of(public, view.seat)
    network = ticket_network(seat_graph, view.tickets)
    needed = cards_for(view, network)
    if isinstance(public.phase, TurnStart):
        rivals = [seat for seat in range(len(public.players)) if seat != view.seat]
        leader = max(rivals, key=lambda seat: public.players[seat].score)
        damage, link_of = intentions(view, leader).damage, seat_graph.graph.link_of
        cuts = {
            route: damage.get(link_of[route], 0.0)
            for route in claimable_routes(view)
            if route.trains <= view.me.trains - network.trains
        }
        if cuts and max(cuts.values()) >= _WORTH_CUTTING:
            return claim(view, max(cuts, key=cuts.__getitem__), needed)
        if build := build_for_tickets(view, network, needed):
            return build
    if network.links and public.turns_left is None:
        return draw_towards(view, lacking(view.hand, needed)) or any_move(view)
    return hoard(view)
