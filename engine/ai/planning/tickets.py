"""Which tickets to keep, and what drawing more is worth."""

from collections.abc import Sequence
from functools import lru_cache
from math import comb

from engine.ai.planning.graph import FAR, Search
from engine.ai.planning.network import Network
from engine.ai.planning.seat_graph import by_trains
from engine.ai.planning.ticket_networks import quick_networks
from engine.ai.planning.train_plan import Planner, TrainPlan
from engine.boards.board import Ticket
from engine.legal import ticket_choices
from engine.phases import Opening
from engine.views import SeatView

_MOST_CHOICES = 16
"""A deal of seven can be kept in some seventy ways; only the most promising are planned out."""


def ranked_keeps(planner: Planner) -> list[tuple[float, tuple[int, ...]]]:
    """The ways to choose from the offer, best first, each with the value of the plan it leads to."""
    view, weights = planner.view, planner.weights
    opening = isinstance(view.public.phase, Opening)
    caution = weights.opening_caution if opening else weights.later_caution
    seat_graph = planner.seat_graph

    def value(chosen: tuple[int, ...]) -> float:
        kept = [view.offer[index] for index in chosen]
        found = quick_networks(seat_graph, [*view.tickets, *kept], view.public.setup.deck, weights)
        best = max([planner.candidate(network).value - caution * network.trains for network in found])
        return best + sum([seat_graph.scored(seat_graph.graph.goal(ticket)) for ticket in kept])

    def promise(chosen: tuple[int, ...]) -> float:
        network, costs = Network(seat_graph), seat_graph.costs(by_trains)
        goals = [seat_graph.graph.goal(view.offer[index]) for index in chosen]
        points = [g.ticket.points if network.join(g, costs) else -g.ticket.penalty for g in goals]
        return sum(points) - network.trains

    choices = ticket_choices(view)
    if len(choices) > _MOST_CHOICES:
        choices = sorted(choices, key=promise, reverse=True)[: _MOST_CHOICES // 2]
    return sorted([(value(chosen), chosen) for chosen in choices], key=lambda each: -each[0])


def draw_appeal(planner: Planner, train_plan: TrainPlan) -> float:
    """Above zero when a draw of tickets promises more than the turn and the risk cost."""
    view, weights, network = planner.view, planner.weights, train_plan.network
    bar = weights.ticket_bar + weights.ticket_patience * network.trains
    time_left = planner.outlook.horizon - train_plan.ticket_turns - 2
    room = min(
        planner.seat_graph.trains - network.trains, weights.ticket_pace * time_left + 0.2 * view.me.cards
    )
    if time_left < 0 or bar > 25:
        return -bar
    bonus = view.public.setup.deck.most_tickets * weights.most_tickets
    gains = []
    for ticket, ways in _extra_trains(network, drawable_tickets(view)):
        gain = float(-ticket.penalty)
        for trains, value in ways:
            if trains <= room:
                # The nearer a ticket comes to using all the room, the likelier it is to fail.
                risk = 0.5 * (trains / (room + 1)) ** 2 * (value + ticket.penalty)
                gain = max(gain, value + bonus - weights.ticket_train * trains - risk)
        gains.append(gain)
    return expected_keep(view, gains) - bar


def drawable_tickets(view: SeatView) -> tuple[Ticket, ...]:
    """The tickets that could be in the deck, as far as the view tells."""
    pile = [ticket for ticket in view.public.setup.tickets if not ticket.long]
    for ticket in view.tickets:
        if ticket in pile:
            pile.remove(ticket)
    return tuple(pile)


def expected_keep(view: SeatView, gains: Sequence[float]) -> float:
    """The mean gain of a draw: every ticket that gains is kept, or else the one that loses least."""
    size = len(gains)
    drawn = min(view.public.setup.deck.draw, view.public.ticket_deck_size, size)
    if not drawn:
        return -FAR
    total = 0.0
    for worse, gain in enumerate(sorted(gains)):
        total += gain * (drawn / size if gain > 0 else comb(worse, drawn - 1) / comb(size, drawn))
    return total


@lru_cache(maxsize=64)
def _extra_trains(
    network: Network, tickets: tuple[Ticket, ...]
) -> list[tuple[Ticket, list[tuple[float, int]]]]:
    """For each target of each ticket, roughly the trains it would add to the network, and its points."""
    seat_graph = network.seat_graph
    graph = seat_graph.graph
    costs = seat_graph.costs(lambda route: route.trains + 0.5)
    for link in network.serves:
        costs[link] = 0.0
    start = network.trail.start
    distance = Search(graph, costs, [start] if start >= 0 else []).distance
    extras = []
    for ticket in tickets:
        goal = graph.goal(ticket)
        ways = [
            (min([min(distance[a] + distance[b], 1.3 * graph.spans[a][b]) for a in goal.origins]), value)
            for b, value in goal.targets
        ]
        extras.append((ticket, ways))
    return extras
