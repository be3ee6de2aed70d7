"""The plain habits of `easy` and the sparring partners: shortest ways, and claiming what the hand allows."""

from functools import lru_cache

from engine import legal
from engine.actions import Action, BuildStation, Claim, KeepTickets, PlaceDepot
from engine.ai.planning.network import Network
from engine.ai.planning.seat_graph import SeatGraph, by_trains, points_within, seat_graph_of
from engine.ai.planning.spending import plainest_payment
from engine.ai.planning.warehouses import first_depot
from engine.ai.players.fallback import tunnels_may_stall
from engine.bits import bits_in
from engine.boards.board import Route, Ticket
from engine.cards import COLORS, KINDS, LOCOMOTIVE, Cards, bundle
from engine.depots import collectable
from engine.views import SeatView

_STATION_DETOUR = 8
"""A station is built rather than go this many trains out of the way."""
_FULL_WAREHOUSE = 5
"""From this many cards, a warehouse that a claim happens to reach is collected."""


def keep_what_fits(view: SeatView) -> KeepTickets:
    """The choice with the most points for the track it needs, leaving trains to spare."""
    seat_graph = seat_graph_of(view.public, view.seat)
    soonest = min(player.trains for player in view.public.players)

    def appeal(chosen: tuple[int, ...]) -> float:
        kept = tuple(view.offer[index] for index in chosen)
        network = ticket_network(seat_graph, view.tickets + kept)
        parts = network.parts()
        points = sum(points_within(seat_graph.graph.goal(ticket), parts) for ticket in kept)
        return points - 0.8 * network.trains - 2 * max(0, network.trains - 0.7 * soonest)

    return KeepTickets(max(legal.ticket_choices(view), key=appeal))


@lru_cache(maxsize=128)
def ticket_network(seat_graph: SeatGraph, tickets: tuple[Ticket, ...]) -> Network:
    """Each ticket's shortest way in turn, the biggest first, sharing track where that is shorter."""
    network, costs = Network(seat_graph), seat_graph.costs(by_trains, _STATION_DETOUR)
    for ticket in sorted(tickets, key=lambda ticket: -ticket.points):
        goal = seat_graph.graph.goal(ticket)
        if seat_graph.scored(goal) < 0:
            network.join(goal, costs)
    return network


def cards_for(view: SeatView, network: Network) -> Cards:
    """The cards that a network takes, gray routes going to the colours with the most to spare."""
    needed = [0] * len(KINDS)

    def spare(color: int | None) -> int:
        return 0 if color is None else view.hand[color] - needed[color]

    halves = [network.seat_graph.options[link] for link in bits_in(network.links)]
    for options in sorted(halves, key=lambda options: options[0].color is None):
        route = max(options, key=lambda route: spare(route.color))
        color = max(view.board.colors, key=spare) if route.color is None else route.color
        needed[color] += route.length - route.locomotives
        needed[LOCOMOTIVE] += route.locomotives
    return tuple(needed)


def build_for_tickets(view: SeatView, network: Network, needed: Cards) -> Action | None:
    link_of = network.seat_graph.graph.link_of
    if routes := [route for route in claimable_routes(view) if network.links >> link_of[route] & 1]:
        return claim(view, max(routes, key=lambda route: (route.length, -route.mountains)), needed)
    if network.stations and (payment := plainest_payment(legal.station_cost(view), view.hand, needed)):
        return BuildStation(network.seat_graph.graph.names[network.stations[0][0]], payment)
    return None


def claimable_routes(view: SeatView) -> list[Route]:
    """Those it can pay for, tunnels only with a card in reserve."""
    hand, routes = view.hand, view.board.routes_in(legal.claimable(view))
    reserve = 3 if tunnels_may_stall(view) else 1
    most = max(hand[:LOCOMOTIVE])
    return [
        route
        for route in routes
        if not route.tunnel
        or (most if route.color is None else hand[route.color]) + hand[LOCOMOTIVE] >= route.length + reserve
    ]


def claim(view: SeatView, route: Route, needed: Cards) -> Claim:
    hand = view.hand
    if route.tunnel and route.color is None:
        # The largest pile is the one with the reserve.
        color = max(COLORS, key=hand.__getitem__)
        hand = bundle(color, hand[color], hand[LOCOMOTIVE])
    payment = plainest_payment(route.cost, hand, needed)
    assert payment is not None
    full = [
        owner
        for owner in collectable(view.public, view.seat, route)
        if view.public.players[owner].warehouse >= _FULL_WAREHOUSE
    ]
    return Claim(route, payment, tuple(full[:1]) if view.me.cards < view.me.trains - route.trains else ())


def open_with_depot(view: SeatView) -> PlaceDepot:
    """On the way for its tickets."""
    network = ticket_network(seat_graph_of(view.public, view.seat), view.tickets)
    planned = [network.seat_graph.options[link][0] for link in bits_in(network.links)]
    return PlaceDepot(first_depot(view, planned))
