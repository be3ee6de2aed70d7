"""`easy`: follows the shortest paths of its tickets, as a casual player would."""

from collections.abc import Sequence

from engine.actions import Action, DrawTickets
from engine.ai.planning.drawing import draw_towards
from engine.ai.planning.scale import scaled_hand, scaled_length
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
from engine.cards import lacking
from engine.events import Event
from engine.phases import OpeningDepot, Tunnel, TurnStart
from engine.views import SeatView

_TRAINS_FOR_MORE_TICKETS = 15
_WORTHWHILE_LENGTH = 4
_BIG_HAND = 20


def choose(view: SeatView, history: Sequence[Event], seed: int, new_tickets: bool) -> Action:
    public, board = view.public, view.board
    if isinstance(public.phase, Tunnel):
        return settle_tunnel(view, public.phase)
    if isinstance(public.phase, OpeningDepot):
        return open_with_depot(view)
    if view.offer:
        return keep_what_fits(view)
    network = ticket_network(seat_graph_of(public, view.seat), view.tickets)
    needed = cards_for(view, network)
    if isinstance(public.phase, TurnStart):
        if build := build_for_tickets(view, network, needed):
            return build
        finished = not network.links and not network.stations
        early = min(player.trains for player in public.players) >= scaled_length(
            board, _TRAINS_FOR_MORE_TICKETS
        )
        if finished and early and new_tickets and public.ticket_deck_size:
            return DrawTickets()
        if public.turns_left is not None or finished or view.me.cards >= scaled_hand(board, _BIG_HAND):
            worthwhile = round(scaled_length(board, _WORTHWHILE_LENGTH))
            least = 1 if public.turns_left is not None else min(worthwhile, view.me.trains - 2)
            spare_trains = view.me.trains - (network.trains if public.turns_left is None else 0)
            routes = [r for r in claimable_routes(view) if least <= r.trains <= spare_trains]
            if routes:
                return claim(view, max(routes, key=lambda route: route.points), needed)
    return draw_towards(view, lacking(view.hand, needed)) or any_move(view)
