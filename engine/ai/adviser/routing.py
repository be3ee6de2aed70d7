"""Chooses a plan's routes, for the fewest trains or the most points, within the player's wishes."""

import dataclasses
from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from engine.ai.adviser.needs import Job, allot
from engine.ai.adviser.plan import open_halves
from engine.ai.adviser.saved import Aim, Layout, Wishes
from engine.ai.planning.cheapest import cheapest_network
from engine.ai.planning.network import Network
from engine.ai.planning.outlook import outlook_of
from engine.ai.planning.scale import is_short
from engine.ai.planning.seat_graph import points_within, seat_graph_of
from engine.ai.planning.ticket_networks import network_near, networks
from engine.ai.planning.train_plan import USUAL, Planner
from engine.ai.weights import Weights, weights_on
from engine.bits import bits_in, mask_of
from engine.boards.board import Board, Route, Ticket
from engine.views import SeatView

_SLOWER = {"turns_per_lopsided_card": 1.6, "turns_per_tunnel": 2.0, "turns_per_locomotive": 1.5}
_LOYALTY = 1.5
"""The points by which each route of the old plan is favoured, so that a repair changes little."""


def lay_out(view: SeatView, wishes: Wishes, old: Layout, *, new_extras: bool = False) -> Layout:
    """Joins every ticket in reach that has not been given up. The `old` extras stay while trains allow."""
    wished = as_wished(view, wishes)
    wished = replace(wished, tickets=tuple(t for t in view.tickets if t.name not in wishes.given_up))
    seat_graph = seat_graph_of(wished.public, wished.seat)
    network = cheapest_network(seat_graph, wished.tickets)
    by_key = view.board.route_by_key
    extras = [by_key[key] for key in old.extras]
    if wishes.aim is Aim.MOST_POINTS and network.trains <= seat_graph.trains:
        planner = planner_for(wished)
        kept = mask_of(seat_graph.graph.link_of[by_key[key]] for key in (*old.routes, *old.borrowed))
        planner.outlook.blocks = dict.fromkeys(bits_in(kept), _LOYALTY)
        search = seat_graph, wished.tickets, view.public.setup.deck, planner.weights
        wanted = joined_by(network, wished.tickets)
        found = [network_near(*search, kept), *networks(*search)]
        if whole := [each for each in found if joined_by(each, wished.tickets) >= wanted]:
            best = planner.best_of([planner.candidate(each) for each in whole])
            network = best.network
            if new_extras:
                extras = [route for route, _ in best.extras]
    return layout_from(view, wishes, network, extras)


def layout_from(view: SeatView, wishes: Wishes, network: Network, extras: Iterable[Route]) -> Layout:
    """`network` was found on the board `as_wished`."""
    seat_graph = network.seat_graph
    shortest = [min(seat_graph.options[link], key=lambda r: r.trains) for link in bits_in(network.links)]
    spare_trains, kept = seat_graph.trains - network.trains, []
    for route in extras:
        link = seat_graph.graph.link_of[route]
        free = seat_graph.options[link] and not network.links >> link & 1
        if free and open_halves(view, route) and route.trains <= spare_trains:
            spare_trains -= route.trains
            kept.append(route)
    return Layout(
        routes=tuple(route.key for route in (*pinned_routes(view, wishes), *shortest)),
        extras=tuple(route.key for route in kept),
        borrowed=tuple(seat_graph.lendable[link].key for link in network.borrowed),
        stations=tuple(
            (seat_graph.graph.names[city], seat_graph.lendable[link].key) for city, link in network.stations
        ),
    )


def as_wished(view: SeatView, wishes: Wishes) -> SeatView:
    """The game as if the pinned routes were built and the avoided ones closed."""
    if not wishes.pinned and not wishes.avoided:
        return view
    pinned, me = pinned_routes(view, wishes), view.me
    barred = me.barred
    for route in (*pinned, *(view.board.route_by_key[key] for key in wishes.avoided)):
        barred |= route.bit | route.twin_bit
    _, hand = allot(view.hand, [Job((route,)) for route in pinned])
    trains = max(0, me.trains - sum(route.trains for route in pinned))
    me = replace(me, routes=(*me.routes, *pinned), barred=barred, trains=trains, cards=sum(hand))
    players = tuple(me if seat == view.seat else each for seat, each in enumerate(view.public.players))
    return replace(view, public=replace(view.public, players=players), hand=hand)


def pinned_routes(view: SeatView, wishes: Wishes) -> list[Route]:
    """Those that can still be claimed."""
    halves = (open_halves(view, view.board.route_by_key[key]) for key in wishes.pinned)
    return [each[0] for each in halves if each]


def planner_for(view: SeatView) -> Planner:
    weights = _weights(view.board, len(view.public.players))
    return Planner(view, outlook_of(view, weights), weights, USUAL)


@lru_cache(maxsize=64)
def _weights(board: Board, players: int) -> Weights:
    """`normal` plans afresh for each card. A plan that stays put waits longer for the ones it needs."""
    weights = weights_on(board, players)
    if is_short(board):
        # Its deck has fewer colours and more locomotives, so the wait is hardly longer.
        return weights
    return dataclasses.replace(weights, **{name: getattr(weights, name) * by for name, by in _SLOWER.items()})


def joined_by(network: Network, tickets: Sequence[Ticket]) -> set[Ticket]:
    parts, graph = network.parts(), network.seat_graph.graph
    return {ticket for ticket in tickets if points_within(graph.goal(ticket), parts) > 0}
