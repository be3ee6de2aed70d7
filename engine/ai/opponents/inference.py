"""Guesses a rival's tickets from the track they have laid, and from those the links they still need."""

from dataclasses import dataclass
from functools import lru_cache
from math import exp

from engine.ai.planning.graph import FAR, Goal, Search
from engine.ai.planning.seat_graph import SeatGraph, by_trains, seat_graph_of
from engine.bits import bits_in
from engine.boards.board import Route, Ticket
from engine.setup import Setup
from engine.views import SeatView

EVIDENCE = (-1.08, 3.69, 0.69, 0.66, 1.11, -0.05, 0.36, 1.43, -2.08)
"""The log odds that each of a ticket's `Clues` adds, as scripts/fit_evidence.py prints them."""
_LIKELY = 0.06
_MOST_FOLLOWED = 8
_STATION = 9.0
"""What a rival loses by building a station: its points, a turn and the cards."""
_JOINING = 0.7
"""The chance that a player means to join two separate stretches of their track."""
_JOINED_POINTS = 16.0


@dataclass(frozen=True, slots=True)
class Intentions:
    tickets: dict[Ticket, float]
    """The chance that the rival holds each."""
    wanted: dict[int, float]
    """By link: the chance that they mean to claim it."""
    damage: dict[int, float]
    """By link: the points they can be expected to lose without it."""


def intentions(view: SeatView, rival: int) -> Intentions:
    public = view.public
    return _intentions(
        seat_graph_of(public, rival), public.setup, public.players[rival].tickets, view.tickets
    )


def _effort(route: Route) -> float:
    """Roughly the points forgone by laying a route for a ticket and not for its own sake."""
    return 2.0 + 2.9 * route.trains - route.points + route.tunnel + route.locomotives


@lru_cache(maxsize=64)
def _intentions(seat_graph: SeatGraph, setup: Setup, held: int, excluded: tuple[Ticket, ...]) -> Intentions:
    graph = seat_graph.graph
    chances = ticket_chances(seat_graph, setup, held, excluded)
    wanted: dict[int, float] = {}
    damage: dict[int, float] = {}
    costs = seat_graph.costs(_effort, _STATION)

    direct = seat_graph.costs(by_trains, 1.0)

    def cheapest(origins: list[int], targets: int, without: int = -1) -> tuple[float, list[int]]:
        """The way of least effort, or the shortest where the trains do not stretch to that."""
        for prices in (costs.copy(), direct.copy()):
            if without >= 0:
                prices[without] = FAR
            search = Search(graph, prices, origins, targets)
            if (
                search.found >= 0
                and _trains(seat_graph, way := search.way_to(search.found)) <= seat_graph.trains
            ):
                return sum([costs[link] for link in way]), way
        return FAR, []

    def follow(origins: list[int], targets: int, chance: float, at_stake: float) -> None:
        cost, way = cheapest(origins, targets)
        for link in filter(seat_graph.options.__getitem__, way):
            loss = max(0.0, min(at_stake, cheapest(origins, targets, link)[0] - cost))
            wanted[link] = 1 - (1 - wanted.get(link, 0.0)) * (1 - chance)
            damage[link] = damage.get(link, 0.0) + chance * loss

    likely = [t for t, chance in chances.items() if chance > _LIKELY and seat_graph.scored(graph.goal(t)) < 0]
    for ticket in sorted(likely, key=lambda ticket: -chances[ticket])[:_MOST_FOLLOWED]:
        goal = graph.goal(ticket)
        follow(list(goal.origins), goal.target_mask, chances[ticket], 2.0 * ticket.penalty)
    if len(seat_graph.parts) > 1:
        for part in seat_graph.parts:
            follow(list(bits_in(part)), seat_graph.cities ^ part, _JOINING / 2, _JOINED_POINTS)
    return Intentions(chances, wanted, damage)


def ticket_chances(
    seat_graph: SeatGraph, setup: Setup, held: int, excluded: tuple[Ticket, ...]
) -> dict[Ticket, float]:
    """Scores how well the track fits each ticket, then scales the odds to the number held."""
    pile = list(setup.tickets)
    for ticket in excluded:
        if ticket in pile:
            pile.remove(ticket)
    clues = Clues(seat_graph)
    odds: dict[Ticket, float] = {}
    for ticket in pile:
        fit = sum([w * x for w, x in zip(EVIDENCE, clues.about(seat_graph.graph.goal(ticket)), strict=True)])
        odds[ticket] = odds.get(ticket, 0.0) + exp(fit)
    scale = 1.0
    for _ in range(8):
        scale *= held / max(1e-9, sum([scale * each / (1 + scale * each) for each in odds.values()]))
    return {ticket: scale * each / (1 + scale * each) for ticket, each in odds.items()}


class Clues:
    """What a player's track says about any one ticket."""

    def __init__(self, seat_graph: SeatGraph) -> None:
        self.seat_graph = seat_graph
        self.costs = seat_graph.costs(lambda route: route.trains, 4.0)
        self.laid = seat_graph.graph.board.rules.trains - seat_graph.trains
        self.searches: dict[tuple[int, ...], Search] = {}
        self.tips = 0
        for link in bits_in(seat_graph.own):
            a, b = seat_graph.graph.ends[link]
            self.tips ^= 1 << a | 1 << b

    def about(self, goal: Goal) -> list[float]:
        """In order: the share of the ticket that is built, the share of the track that serves it, its cities
        reached, those at a loose end, done, out of reach, its length, dealt as long, and how overdue it is.
        """
        seat_graph = self.seat_graph
        if goal.origins not in self.searches:
            self.searches[goal.origins] = Search(seat_graph.graph, self.costs, goal.origins)
        search = self.searches[goal.origins]
        left, target = min([(search.distance[city], city) for city, _ in goal.targets])
        span, origin = min([(seat_graph.graph.spans[city][target], city) for city in goal.origins])
        saved = max(0.0, span - left)
        ends = 1 << origin | 1 << target
        spent = self.laid / (self.laid + seat_graph.trains)
        return [
            saved / span,
            saved / (self.laid + 3),
            (seat_graph.cities & ends).bit_count(),
            (self.tips & ends).bit_count(),
            left == 0,
            left > seat_graph.trains,
            span / 10,
            goal.ticket.long,
            spent * min(left, 15.0) / 5,
        ]


def _trains(seat_graph: SeatGraph, way: list[int]) -> int:
    return sum([seat_graph.takes[link] for link in way if seat_graph.options[link]])
