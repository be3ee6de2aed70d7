"""The network that joins a set of tickets with the fewest trains: the plan shown to people."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from engine.ai.planning.exact_forest import ends_of, exact_links
from engine.ai.planning.graph import FAR, Goal
from engine.ai.planning.network import Network
from engine.ai.planning.seat_graph import SeatGraph, by_trains, points_within
from engine.boards.board import Ticket

_EXACT_ENDS = 6
"""The exact search triples with each further place to reach, so past this many it only seeds the rest."""
_REROUTED = 5
_STATION_WORTH = 5.5
"""The trains that a station must save to be worth its 4 points, its turn and its cards."""
_STATION_TRAINS = (4.0, 0.5)
"""The same where the trains do not stretch without one: first a fair trade, then any saving at all."""
_ALMOST_FREE = 0.001


@lru_cache(maxsize=256)
def cheapest_network(seat_graph: SeatGraph, tickets: tuple[Ticket, ...]) -> Network:
    """Joins every ticket that can be joined, even if together they take more trains than are left.

    It builds a station where that saves a long way round, or a ticket that is otherwise out of reach.
    """
    goals = [
        _any_target(seat_graph.graph.goal(ticket)) for ticket in sorted(tickets, key=lambda t: -t.points)
    ]
    goals = [goal for goal in goals if seat_graph.scored(seat_graph.graph.goal(goal.ticket)) < 0]
    costs = seat_graph.costs(by_trains)
    in_reach = [goal for goal in goals if Network(seat_graph).join(goal, costs.copy())]
    network = _fewest_trains(seat_graph, in_reach, costs)
    if seat_graph.stations_left and seat_graph.lendable and network.trains > _STATION_WORTH:
        shorter = _fewest_trains(seat_graph, in_reach, seat_graph.costs(by_trains, _STATION_WORTH))
        saves = shorter.trains + _STATION_WORTH * len(shorter.stations) < network.trains
        if saves and _made(shorter, in_reach) >= _made(network, in_reach):
            network = shorter
    for price in _STATION_TRAINS if seat_graph.stations_left else ():
        with_stations = seat_graph.costs(by_trains, price)
        if network.trains > seat_graph.trains:
            shorter = _joined(seat_graph, in_reach, with_stations)
            if shorter.trains <= seat_graph.trains and _made(shorter, in_reach) >= _made(network, in_reach):
                network = shorter
        for link in network.serves:
            with_stations[link] = 0.0
        for goal in goals:
            if not _made(network, [goal]) and Network(seat_graph).join(
                goal, seat_graph.costs(by_trains, price)
            ):
                network.join(goal, with_stations)
    return network


def _any_target(goal: Goal) -> Goal:
    """The nearest country will do, whatever the others would score."""
    return replace(goal, targets=tuple((city, 1) for city, _ in goal.targets))


def _fewest_trains(seat_graph: SeatGraph, goals: list[Goal], costs: list[float]) -> Network:
    def rank(network: Network) -> tuple[int, int, int]:
        return -_made(network, goals), network.trains, network.links.bit_count()

    exact = len(goals)
    while len(ends_of(seat_graph, goals[:exact])) > _EXACT_ENDS:
        exact -= 1
    best = _joined(
        seat_graph, goals[exact:], costs, goals[:exact], exact_links(seat_graph, goals[:exact], costs)
    )
    if exact < len(goals) or best.borrowed:
        best = min(best, _joined(seat_graph, goals, costs), _joined(seat_graph, goals[::-1], costs), key=rank)
        for goal in goals[:_REROUTED]:
            others = [other for other in goals if other is not goal]
            best = min(best, _joined(seat_graph, [goal], costs, others, best.links), key=rank)
    return best


def _joined(
    seat_graph: SeatGraph,
    goals: Sequence[Goal],
    costs: list[float],
    settled: Sequence[Goal] = (),
    along: int = 0,
) -> Network:
    """Joins the `settled` tickets along the given links, and then each of `goals` as cheaply as it can."""
    network = Network(seat_graph)
    network.most_trains = int(FAR)
    guided = [_ALMOST_FREE if along >> link & 1 else cost for link, cost in enumerate(costs)]
    for goal in settled:
        network.join(goal, guided)
    costs = [0.0 if link in network.serves else cost for link, cost in enumerate(costs)]
    for goal in goals:
        network.join(goal, costs)
    return network


def _made(network: Network, goals: Sequence[Goal]) -> int:
    parts = network.parts()
    return sum(goal.ticket.points for goal in goals if points_within(goal, parts) > 0)
