"""Works out the turn that a queue plays."""

from msgspec.structs import replace

from bot.tables.orders import ClaimRoute, CollectForPlan, FollowPlan, Order, Queue, Stop, checked, still_open
from engine import legal
from engine.actions import Action, Claim, DrawCard, PaySurcharge, Withdraw
from engine.ai import advice
from engine.boards.board import Route
from engine.cards import COLORS, KINDS, LOCOMOTIVE, Cards, bundle
from engine.game import apply
from engine.payments import can_pay
from engine.phases import SecondCard, Tunnel
from engine.state import State
from engine.views import SeatView

_WORTH_LOCOMOTIVES = 4
"""A shorter planned route waits for its own colour, unless the locomotives held would finish the plan."""


def play_turn(state: State, seat: int, queue: Queue) -> tuple[list[Action], Queue]:
    """The actions of one queued turn, none if the queue stops instead, and the queue afterwards.

    Each choice is made from the seat's view. The state only shows what the first action turns up.
    """
    view = state.view(seat)
    queue = checked(view, queue)
    if not queue.orders:
        return [], queue
    plan = advice.plan(view)
    for order in queue.orders:
        route = isinstance(order, ClaimRoute) and still_open(view, view.board.route_by_key[order.route])
        if isinstance(order, ClaimRoute) and route and can_pay(route.cost, view.hand):
            return _claim(state, seat, route, order, queue, plan)
    order = min(queue.orders, key=lambda each: isinstance(each, ClaimRoute))
    if isinstance(order, FollowPlan):
        queue = replace(queue, watched=tuple(route.key for route in plan.routes))
        if claim := _planned_claim(state, seat, plan):
            return [claim], _one_turn_less(queue, order)
    if isinstance(order, CollectForPlan | FollowPlan) and not any(plan.missing):
        rest = _without(queue, order)
        return play_turn(state, seat, rest) if rest.orders else ([], Queue(stop=_why_done(order, plan)))
    if isinstance(order, ClaimRoute) and not order.turns:
        return [], Queue(stop=Stop.STILL_SHORT, stop_route=order.route)
    if not legal.drawable_slots(view.public):
        return [], Queue(stop=Stop.NO_CARDS)
    actions: list[Action] = [_pick(view, order)]
    after = apply(state, seat, actions[0])[0].view(seat)
    if isinstance(after.public.phase, SecondCard):
        actions.append(_pick(after, order))
    return actions, _one_turn_less(queue, order)


def _planned_claim(state: State, seat: int, plan: advice.Plan) -> Claim | None:
    """The longest planned route that can be bought without setting the rest of the plan back."""
    view = state.view(seat)
    claimable, short = legal.claimable(view), sum(plan.missing)
    for route in sorted(plan.routes, key=lambda route: -route.length):
        if route.tunnel or not route.bit & claimable:
            continue
        claim = Claim(route, advice.ranked_payments(view, route.cost, plan, 1, route)[0])
        wild = max(0, claim.payment[LOCOMOTIVE] - route.locomotives)
        if wild and route.length < _WORTH_LOCOMOTIVES and short > view.hand[LOCOMOTIVE]:
            continue
        after = advice.plan(apply(state, seat, claim)[0].view(seat))
        robs = any(claim.payment[card] and after.missing[card] > plan.missing[card] for card in KINDS)
        if sum(claim.payment) == route.length and sum(after.missing) + wild <= short and not robs:
            return claim
    return None


def _why_done(order: Order, plan: advice.Plan) -> Stop:
    if not plan.routes:
        return Stop.PLAN_DONE
    tunnels = isinstance(order, FollowPlan) and all(route.tunnel for route in plan.routes)
    return Stop.ONLY_TUNNELS if tunnels else Stop.COLLECTED


def _claim(
    state: State, seat: int, route: Route, order: ClaimRoute, queue: Queue, plan: advice.Plan
) -> tuple[list[Action], Queue]:
    claim = Claim(route, advice.ranked_payments(state.view(seat), route.cost, plan, 1, route)[0])
    after = apply(state, seat, claim)[0].view(seat)
    tunnel = after.public.phase
    if not isinstance(tunnel, Tunnel):
        return [claim], _without(queue, order)
    ways = advice.ranked_payments(after, legal.surcharge_cost(tunnel), plan, 1)
    if ways and tunnel.surcharge <= (order.surcharge_limit or 0):
        return [claim, PaySurcharge(ways[0])], _without(queue, order)
    return [claim, Withdraw()], Queue(stop=Stop.SURCHARGE, stop_route=route.key)


def _pick(view: SeatView, order: Order) -> DrawCard:
    if isinstance(order, CollectForPlan | FollowPlan):
        return advice.collect(view, advice.plan(view).missing)
    if isinstance(order, ClaimRoute):
        return advice.collect(view, _short_of(view.hand, view.board.route_by_key[order.route]))
    slots = legal.drawable_slots(view.public)
    wanted = (slot for slot in slots if slot is not None and view.public.row[slot] in order.colors)
    return DrawCard(next(wanted, slots[0]))


def _short_of(hand: Cards, route: Route) -> Cards:
    color = max(COLORS, key=hand.__getitem__) if route.color is None else route.color
    locomotives = max(0, route.locomotives - hand[LOCOMOTIVE])
    return bundle(color, max(0, route.length - route.locomotives - hand[color]), locomotives)


def _one_turn_less(queue: Queue, order: Order) -> Queue:
    # A route whose turns have run out stays, since the last draw may have paid for it.
    if order.turns == 1 and not isinstance(order, ClaimRoute):
        return _without(queue, order)
    orders = tuple(replace(each, turns=each.turns - 1) if each is order else each for each in queue.orders)
    return replace(queue, orders=orders)


def _without(queue: Queue, order: Order) -> Queue:
    return replace(queue, orders=tuple(each for each in queue.orders if each is not order))
