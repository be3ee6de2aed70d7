"""The private planner for people: a plan, ranked moves, offers weighed, tunnel odds and hints."""

from collections.abc import Sequence
from itertools import islice

from msgspec import Struct

from engine import legal
from engine.actions import Action, DrawCard, Pass
from engine.ai.hints import sentence
from engine.ai.planning.card_budget import CardBudget, card_budget_of
from engine.ai.planning.cheapest import cheapest_network
from engine.ai.planning.drawing import draw_towards
from engine.ai.planning.graph import graph_of
from engine.ai.planning.odds import Odds, known_cards, surcharge_odds, unseen_cards
from engine.ai.planning.seat_graph import points_within, seat_graph_of
from engine.ai.planning.spending import broken_into, thrifty_payments
from engine.ai.planning.ticket_networks import choice_of_color
from engine.ai.players import normal
from engine.ai.weights import Weights
from engine.bits import bits_in
from engine.boards.board import Route, Ticket
from engine.cards import LOCOMOTIVE, Cards, minus
from engine.events import Event
from engine.payments import Cost, payments
from engine.views import SeatView
from engine.words.language import ENGLISH, Language

_PAYMENTS_WEIGHED = 80
"""More than any cost has without stand-ins or mixed colours."""
_WEIGHTS = Weights()


class StationTip(Struct, frozen=True):
    """A station in `city`, borrowing `route`, would save `ticket`."""

    city: str
    route: Route
    ticket: Ticket


class Plan(Struct, frozen=True):
    routes: tuple[Route, ...]
    """Those still to claim."""
    trains: int
    """Can be more than the player has, when their tickets are each in reach but not all together."""
    missing: Cards
    """By colour, before spare locomotives stand in for any. Locomotives are those that ferries lack."""
    stations: tuple[StationTip, ...]
    unreachable: tuple[Ticket, ...]
    """Those that the trains and stations left cannot complete. The routes ignore them."""


class OfferSummary(Struct, frozen=True):
    points: int
    """A ticket with several targets counts the one that the plan would reach."""
    extra_trains: int
    overlap: int
    """The trains saved because the chosen tickets share track with each other or with those held."""
    feasible: bool


class Hint(Struct, frozen=True):
    action: Action
    reason: str
    """One sentence that names the move and says why."""


def plan(view: SeatView) -> Plan:
    """The cheapest network that joins the open tickets, by the halves of double routes that suit the hand."""
    seat_graph = seat_graph_of(view.public, view.seat)
    graph, network = seat_graph.graph, cheapest_network(seat_graph, view.tickets)
    halves = [
        [r for r in seat_graph.options[k] if r.length == seat_graph.lengths[k]]
        for k in bits_in(network.links)
    ]
    routes, budget = _allot(view.hand, halves)
    parts = network.parts()
    return Plan(
        routes=tuple(sorted(routes, key=lambda route: route.index)),
        trains=network.trains,
        missing=tuple(max(0, round(-spare)) for spare in (*budget.spare, budget.locomotives)),
        stations=tuple(
            StationTip(graph.names[city], seat_graph.lendable[link], network.serves[link])
            for city, link in network.stations
        ),
        unreachable=tuple(ticket for ticket in view.tickets if points_within(graph.goal(ticket), parts) < 0),
    )


def ranked_routes(view: SeatView, plan: Plan | None) -> list[Route]:
    """Every route claimable now: the plan's, then by points, those that touch own track a little ahead."""
    planned = sum(route.bit for route in plan.routes) if plan else 0
    cities = {city for route in view.me.routes for city in (route.a, route.b)}

    def rank(route: Route) -> tuple[bool, int, bool]:
        worth = route.points + 2 * (route.a in cities or route.b in cities)
        return not planned & (route.bit | route.twin_bit), -worth, not planned & route.bit

    distinct: dict[tuple[int, bool, Cost], Route] = {}
    for route in sorted(view.board.routes_in(legal.claimable(view)), key=rank):
        distinct.setdefault((route.bit | route.twin_bit, route.tunnel, route.cost), route)
    return list(distinct.values())


def ranked_payments(
    view: SeatView, cost: Cost, plan: Plan | None, limit: int, route: Route | None = None
) -> list[Cards]:
    """Up to `limit` ways to pay: fewest locomotives first, then those that leave the plan least short.

    `route` is the one being bought, whose own cards need no sparing. Where there are thousands of ways, the
    best of each kind is weighed along with the first few dozen.
    """
    hand = view.hand
    bought = route.bit | route.twin_bit if route else 0
    others = [[each] for each in (plan.routes if plan else ()) if not each.bit & bought]
    needed = [*(held - spare for held, spare in zip(hand, _allot(hand, others)[1].spare, strict=False)), 0]
    ways = {
        *thrifty_payments(cost, hand, needed),
        *islice(payments(cost, hand), max(limit, _PAYMENTS_WEIGHED)),
    }
    # On a tunnel, cards left in the colour pay the surcharge. Elsewhere a big pile is better kept whole.
    leftovers = -1 if route and route.tunnel else 1

    def rank(payment: Cards) -> tuple[int, float, int, int, Cards]:
        short = _allot(minus(hand, payment), others)[1].short if others else 0.0
        return payment[LOCOMOTIVE], short, sum(payment), leftovers * broken_into(payment, hand), payment[::-1]

    return sorted(ways, key=rank)[:limit]


def weigh_offer(view: SeatView, chosen: Sequence[int]) -> OfferSummary:
    """What keeping the tickets at these indexes of the offer would mean."""
    seat_graph = seat_graph_of(view.public, view.seat)
    tickets = tuple(view.offer[index] for index in sorted(set(chosen)))
    after = cheapest_network(seat_graph, view.tickets + tickets)
    extra = max(0, after.trains - cheapest_network(seat_graph, view.tickets).trains)
    apart = sum(cheapest_network(seat_graph, (ticket,)).trains for ticket in tickets)
    scores = [points_within(graph_of(view.board).goal(ticket), after.parts()) for ticket in tickets]
    return OfferSummary(
        points=sum(abs(score) for score in scores),
        extra_trains=extra,
        overlap=max(0, apart - extra),
        feasible=all(score > 0 for score in scores) and (after.trains <= seat_graph.trains or not apart),
    )


def tunnel_odds(view: SeatView, history: Sequence[Event], laid: Cards) -> Odds:
    """The chance of a surcharge of 0, 1, 2 and 3, counting every card that the seat has seen."""
    return surcharge_odds(view, unseen_cards(view, known_cards(view, history)), laid)


def hint(view: SeatView, history: Sequence[Event], language: Language = ENGLISH) -> Hint:
    """What `normal` would do, and why. Like `normal`, it makes no use of `history`."""
    if not view.to_move:
        return Hint(Pass(), language.say("There is nothing to do until your turn comes."))
    decision = normal.decide(view)
    return Hint(decision.action, sentence(view, decision, language))


def collect(view: SeatView, wanted: Cards) -> DrawCard:
    """The card to take towards `wanted`. It is legal whenever any draw is."""
    return draw_towards(view, wanted) or DrawCard()


def _allot(hand: Cards, links: Sequence[Sequence[Route]]) -> tuple[list[Route], CardBudget]:
    """Picks a half of each link, and sets the hand's cards aside for it."""
    budget = card_budget_of(hand, _WEIGHTS)
    routes = []
    for halves in sorted(links, key=choice_of_color):
        routes.append(budget.best_half(halves))
        budget.set_aside(routes[-1].cost)
    return routes, budget
