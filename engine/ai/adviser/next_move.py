"""The move that a hint gives: a step towards the plan, or towards a changed plan that it offers."""

from msgspec import Struct

from engine import legal
from engine.actions import (
    BuildStation,
    Claim,
    DrawTickets,
    KeepTickets,
    PaySurcharge,
    PlaceDepot,
    Withdraw,
)
from engine.ai.adviser.building import choose_build
from engine.ai.adviser.collecting import choose_card
from engine.ai.adviser.offers import offer_sums
from engine.ai.adviser.plan import Plan
from engine.ai.adviser.proposals import Thoughts, any_route, think_again
from engine.ai.adviser.ranking import ranked_payments, suggested_payments
from engine.ai.adviser.routing import as_wished, planner_for
from engine.ai.decision import Decision, Why
from engine.ai.planning.odds import tunnel_chance, unseen_cards
from engine.ai.planning.tickets import ranked_keeps
from engine.ai.planning.warehouses import first_depot
from engine.ai.players.fallback import any_move
from engine.ai.players.last_turn import last_keep
from engine.phases import OpeningDepot, Tunnel, TurnStart
from engine.views import SeatView

_KEEPS_TRIED = 6
_PAYMENTS_TRIED = 20


class Advice(Struct, frozen=True):
    decision: Decision
    change: Plan | None = None
    """The plan that the move is for, if that is not the one on screen."""


def advise(view: SeatView, plan: Plan, *, keep_plan: bool = False) -> Advice:
    """For the seat to move. With `keep_plan` it offers no change."""
    phase = view.public.phase
    if isinstance(phase, Tunnel):
        ways = ranked_payments(view, legal.surcharge_cost(phase), plan, 1)
        return Advice(Decision(PaySurcharge(ways[0]) if ways else Withdraw(), Why.SURCHARGE))
    if view.public.turns_left is not None:
        return Advice(last_keep(view) if view.offer else _last_move(view, plan))
    if view.offer:
        return Advice(_keep(view, plan))
    if isinstance(phase, OpeningDepot):
        city = first_depot(view, plan.routes)
        route = next((route for route in plan.routes if city in (route.a, route.b)), None)
        return Advice(Decision(PlaceDepot(city), Why.FIRST_DEPOT, route))
    if not isinstance(phase, TurnStart):
        return Advice(choose_card(view, plan) or _forced(view))
    thoughts = think_again(view, plan)
    change = None if keep_plan else thoughts.plan
    if decision := _step(view, change or plan, thoughts):
        return Advice(decision, change)
    change = None if keep_plan else any_route(view, plan)
    if change and (decision := choose_build(view, change).build):
        return Advice(decision, change)
    return Advice(_forced(view))


def _step(view: SeatView, plan: Plan, thoughts: Thoughts) -> Decision | None:
    choice = choose_build(view, plan)
    if thoughts.draw_tickets and not (choice.build and choice.build.ticket):
        return Decision(DrawTickets(), Why.ROOM_FOR_TICKETS)
    return choice.build or choose_card(view, plan, choice.wait)


def _forced(view: SeatView) -> Decision:
    action = any_move(view)
    if isinstance(action, Claim):
        return Decision(action, Why.NO_CHOICE, action.route)
    return Decision(action, Why.NO_CHOICE)


def _keep(view: SeatView, plan: Plan) -> Decision:
    """The best choice whose sums work out, so that the hint never keeps what the summary warns against."""
    ranked = [chosen for _, chosen in ranked_keeps(planner_for(as_wished(view, plan.wishes)))]
    fitting = (chosen for chosen in ranked[:_KEEPS_TRIED] if offer_sums(view, plan, chosen).verdict.possible)
    chosen = next(fitting, None)
    if chosen is None:
        return Decision(KeepTickets(ranked[0]), Why.TICKETS_LOSE_LEAST)
    least, _ = legal.keep_limits(view.public)
    return Decision(KeepTickets(chosen), Why.TICKETS_FIT if len(chosen) > least else Why.TICKETS_COST_LEAST)


def _last_move(view: SeatView, plan: Plan) -> Decision:
    if plan.stations:
        tip = plan.stations[0]
        fee = ranked_payments(view, legal.station_cost(view), None, 1)[0]
        return Decision(BuildStation(tip.city, fee), Why.LAST_TURN)
    if plan.routes:
        route, unseen = plan.routes[0], unseen_cards(view)
        ways = suggested_payments(view, route.cost, None, _PAYMENTS_TRIED, route)
        payment = max(ways, key=lambda way: tunnel_chance(view, unseen, way)) if route.tunnel else ways[0]
        return Decision(Claim(route, payment), Why.LAST_TURN, route)
    return Decision(any_move(view), Why.NOTHING_SCORES)
