"""Puts the routes that can be claimed, and the ways to pay, in the order that suits the plan."""

from itertools import islice

from engine import legal
from engine.ai.adviser.needs import Job, allot, difficulty
from engine.ai.adviser.plan import Plan
from engine.ai.planning.spending import broken_into, thrifty_payments
from engine.ai.players.last_turn import route_gains
from engine.boards.board import Route
from engine.cards import LOCOMOTIVE, Cards, minus
from engine.payments import Cost, payments
from engine.views import SeatView

_PAYMENTS_WEIGHED = 80
"""More than any cost has without stand-ins or mixed colours."""


def ranked_routes(view: SeatView, plan: Plan | None) -> list[Route]:
    """Every route claimable now: the plan's, then by points, those that touch own track a little ahead.

    On the last turn a route's points are all that it would add to the score, tickets and bonuses included.
    """
    planned = sum(route.bit for route in plan.routes) if plan else 0
    claimable = list(view.board.routes_in(legal.claimable(view)))
    worth: dict[Route, float]
    if view.public.turns_left is None:
        cities = {city for route in view.me.routes for city in (route.a, route.b)}
        worth = {route: route.points + (2 if cities & {route.a, route.b} else 0) for route in claimable}
    elif plan is None:
        worth = {route: route.points for route in claimable}
    else:
        worth = {route: gain for gain, route in route_gains(view)}

    def rank(route: Route) -> tuple[bool, float, bool]:
        return not planned & (route.bit | route.twin_bit), -worth[route], not planned & route.bit

    distinct: dict[tuple[int, bool, int, Cost], Route] = {}
    for route in sorted(claimable, key=rank):
        distinct.setdefault((route.bit | route.twin_bit, route.tunnel, route.mountains, route.cost), route)
    return list(distinct.values())


def suggested_routes(view: SeatView, plan: Plan, limit: int) -> list[Route]:
    """For buttons: the plan's claimable routes. With none planned, or on the last turn, the best scoring."""
    ranked = ranked_routes(view, plan)
    if plan.needs and view.public.turns_left is None:
        ranked = [route for route in ranked if route in plan.track]
    return ranked[:limit]


def ranked_payments(
    view: SeatView, cost: Cost, plan: Plan | None, limit: int, route: Route | None = None
) -> list[Cards]:
    """Up to `limit` ways to pay: fewest cards, then fewest locomotives, then least harm to the plan.

    `route` is the one being bought, whose own cards need no sparing. Where there are thousands of ways, the
    best of each kind is weighed along with the first few dozen.
    """
    hand = view.hand
    others = _other_jobs(plan, cost, route) if plan else []
    needed = minus(hand, allot(hand, others)[1])
    ways = {
        *thrifty_payments(cost, hand, needed),
        *islice(payments(cost, hand), max(limit, _PAYMENTS_WEIGHED)),
    }
    # On a tunnel, cards left in the colour pay the surcharge. Elsewhere a big pile is better kept whole.
    leftovers = -1 if route and route.tunnel else 1

    def rank(payment: Cards) -> tuple[int, int, float, int, Cards]:
        harm = difficulty(allot(minus(hand, payment), others)[0])
        return sum(payment), payment[LOCOMOTIVE], harm, leftovers * broken_into(payment, hand), payment[::-1]

    return sorted(ways, key=rank)[:limit]


def suggested_payments(
    view: SeatView, cost: Cost, plan: Plan | None, limit: int, route: Route | None = None
) -> list[Cards]:
    """For buttons: those of `ranked_payments` that spend no more cards than the hand has to."""
    ranked = ranked_payments(view, cost, plan, limit, route)
    return [payment for payment in ranked if sum(payment) == sum(ranked[0])]


def _other_jobs(plan: Plan, cost: Cost, route: Route | None) -> list[Job]:
    jobs = plan.jobs or [Job((each,)) for each in plan.routes]
    if route is None:
        return [job for job in jobs if job.fee != cost]
    return [job for job in jobs if job.station or not job.halves[0].bit & (route.bit | route.twin_bit)]
