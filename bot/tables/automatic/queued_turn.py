"""Works out the turn that a queue plays."""

from msgspec.structs import replace

from bot.tables.orders import (
    ClaimRoute,
    CollectForPlan,
    FollowPlan,
    Order,
    Queue,
    Stop,
    checked,
    still_open,
    ticket_routes,
)
from engine import depots, legal
from engine.actions import Action, Claim, DrawCard, PaySurcharge, Withdraw
from engine.ai import advice
from engine.ai.advice import Plan, SavedPlan
from engine.boards.board import Route
from engine.cards import COLORS, LOCOMOTIVE, Cards, bundle
from engine.game import apply
from engine.payments import can_pay
from engine.phases import SecondCard, Tunnel
from engine.state import State
from engine.views import SeatView


def play_turn(
    state: State, seat: int, queue: Queue, saved: SavedPlan | None = None, *, planner: bool = True
) -> tuple[list[Action], Queue]:
    """The actions of one queued turn, none if the queue stops instead, and the queue afterwards.

    Each choice is made from the seat's view and its `saved` plan. The state only shows what the first action
    turns up.
    """
    view = state.view(seat)
    queue = checked(view, queue)
    if not queue.orders:
        return [], queue
    plan = advice.plan(view, saved) if planner else None
    for order in queue.orders:
        if isinstance(order, ClaimRoute) and order.turns > 0 and (claim := _exact_claim(view, order, plan)):
            if depots.collectable(view.public, seat, claim.route):
                return [], Queue(stop=Stop.WAREHOUSE, stop_route=claim.route.key)
            return _claim(state, seat, claim, order, queue, plan)
    for order in queue.orders:
        if isinstance(order, ClaimRoute) and order.turns <= 0:
            affordable = can_pay(view.board.route_by_key[order.route].cost, view.hand)
            return [], Queue(
                stop=Stop.OUT_OF_TURNS if affordable else Stop.STILL_SHORT, stop_route=order.route
            )
    order = min(queue.orders, key=lambda each: isinstance(each, ClaimRoute))
    if plan and isinstance(order, FollowPlan):
        queue = replace(queue, watched=ticket_routes(plan))
        if claim := advice.unattended_claim(view, plan):
            if depots.collectable(view.public, seat, claim.route):
                return [], Queue(stop=Stop.WAREHOUSE, stop_route=claim.route.key)
            return [claim], _one_turn_less(queue, order)
    if plan and isinstance(order, CollectForPlan | FollowPlan) and not plan.shortfall.cards:
        rest = _without(queue, order)
        return (
            play_turn(state, seat, rest, saved) if rest.orders else ([], Queue(stop=_why_done(order, plan)))
        )
    if not legal.drawable_slots(view.public):
        return [], Queue(stop=Stop.NO_CARDS)
    actions: list[Action] = [_pick(view, order, saved)]
    after = apply(state, seat, actions[0])[0].view(seat)
    if isinstance(after.public.phase, SecondCard):
        actions.append(_pick(after, order, saved))
    return actions, _one_turn_less(queue, order)


def _why_done(order: Order, plan: Plan) -> Stop:
    if not plan.routes:
        return Stop.PLAN_DONE
    tunnels = isinstance(order, FollowPlan) and all(route.tunnel for route in plan.routes)
    return Stop.ONLY_TUNNELS if tunnels else Stop.COLLECTED


def _exact_claim(view: SeatView, order: ClaimRoute, plan: Plan | None) -> Claim | None:
    """Paying with stand-ins takes more cards than the price, which is the player's to decide."""
    route = still_open(view, view.board.route_by_key[order.route])
    if route is None or not can_pay(route.cost, view.hand):
        return None
    payment = advice.ranked_payments(view, route.cost, plan, 1, route)[0]
    return Claim(route, payment) if sum(payment) == route.cost.size else None


def _claim(
    state: State, seat: int, claim: Claim, order: ClaimRoute, queue: Queue, plan: Plan | None
) -> tuple[list[Action], Queue]:
    after = apply(state, seat, claim)[0].view(seat)
    tunnel = after.public.phase
    if not isinstance(tunnel, Tunnel):
        return [claim], _without(queue, order)
    ways = advice.ranked_payments(after, legal.surcharge_cost(tunnel), plan, 1)
    if ways and tunnel.surcharge <= (order.surcharge_limit or 0):
        return [claim, PaySurcharge(ways[0])], _without(queue, order)
    return [claim, Withdraw()], Queue(stop=Stop.SURCHARGE, stop_route=claim.route.key)


def _pick(view: SeatView, order: Order, saved: SavedPlan | None) -> DrawCard:
    """It names no warehouse, which is the player's standing choice."""
    return DrawCard(_wanted_card(view, order, saved).slot)


def _wanted_card(view: SeatView, order: Order, saved: SavedPlan | None) -> DrawCard:
    if isinstance(order, CollectForPlan | FollowPlan):
        return advice.card_for(view, advice.plan(view, saved))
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
    # A route whose turns have run out stays until the next turn, to tell its player why it was not claimed.
    if order.turns <= 1 and not isinstance(order, ClaimRoute):
        return _without(queue, order)
    orders = tuple(replace(each, turns=each.turns - 1) if each is order else each for each in queue.orders)
    return replace(queue, orders=orders)


def _without(queue: Queue, order: Order) -> Queue:
    return replace(queue, orders=tuple(each for each in queue.orders if each is not order))
