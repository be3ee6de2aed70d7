"""The private planner for people."""

from collections.abc import Sequence
from itertools import islice

from msgspec import Struct

from engine import legal
from engine.actions import Action, DrawCard
from engine.ai import easy
from engine.board import Route, Ticket
from engine.cards import COLORS, LOCOMOTIVE, Cards, lacking
from engine.events import Event
from engine.payments import Cost, payments
from engine.progress import ticket_progress
from engine.views import SeatView


class StationTip(Struct, frozen=True):
    city: str
    route: Route
    ticket: Ticket


class Plan(Struct, frozen=True):
    routes: tuple[Route, ...]
    trains: int
    missing: Cards
    stations: tuple[StationTip, ...]
    unreachable: tuple[Ticket, ...]


class OfferSummary(Struct, frozen=True):
    points: int
    extra_trains: int
    overlap: int
    feasible: bool


class Hint(Struct, frozen=True):
    action: Action
    reason: str


def plan(view: SeatView) -> Plan:
    progress = ticket_progress(view)
    routes = tuple(dict.fromkeys(route for each in progress for route in each.routes))
    need = [0] * len(view.hand)
    for route in routes:
        color = max(COLORS, key=lambda c: view.hand[c] - need[c]) if route.color is None else route.color
        need[color] += route.length - route.locomotives
        need[LOCOMOTIVE] += route.locomotives
    cut = tuple(each.ticket for each in progress if each.status == "cut off")
    return Plan(routes, sum(r.length for r in routes), lacking(view.hand, tuple(need)), (), cut)


def ranked_routes(view: SeatView, plan: Plan | None) -> list[Route]:
    planned = plan.routes if plan else ()
    routes = sorted(view.board.routes_in(legal.claimable(view)), key=lambda r: (r not in planned, -r.length))
    return list({(r.a, r.b, r.cost): r for r in routes}.values())


def ranked_payments(
    view: SeatView, cost: Cost, plan: Plan | None, limit: int, route: Route | None = None
) -> list[Cards]:
    return list(islice(payments(cost, view.hand), limit))


def weigh_offer(view: SeatView, chosen: Sequence[int]) -> OfferSummary:
    tickets = [view.offer[place] for place in chosen]
    progress = ticket_progress(view, tickets)
    held = plan(view)
    extra = sum(r.length for r in {r for each in progress for r in each.routes} - set(held.routes))
    overlap = sum(each.trains for each in progress) - extra
    return OfferSummary(sum(t.points for t in tickets), extra, overlap, held.trains + extra <= view.me.trains)


def tunnel_odds(view: SeatView, history: Sequence[Event], laid: Cards) -> tuple[float, float, float, float]:
    return (0.45, 0.41, 0.13, 0.01)


def hint(view: SeatView, history: Sequence[Event]) -> Hint:
    return Hint(easy.choose(view, history, 0, True), "It follows the shortest way for your tickets.")


def collect(view: SeatView, wanted: Cards) -> DrawCard:
    slots = legal.drawable_slots(view.public)
    for slot in slots:
        if slot is not None and (card := view.public.row[slot]) is not None and wanted[card]:
            return DrawCard(slot)
    return DrawCard(slots[0] if slots else None)
