"""Adding to a seat's queue, cancelling it, and storing what is left of it."""

from msgspec.structs import replace

from bot.tables import orders
from bot.tables.denials import Denial, Denied
from bot.tables.draft import Draft
from bot.tables.mail import Call, Notice, Occasion
from bot.tables.orders import (
    MAX_ORDERS,
    MAX_TURNS,
    ClaimRoute,
    CollectForPlan,
    FollowPlan,
    Order,
    Queue,
    Stop,
)
from engine import legal
from engine.ai import advice
from engine.ai.advice import Plan
from engine.refusals import Refused
from engine.scoring.progress import ticket_progress


def queue(draft: Draft, user: int, order: Order, plan: Plan | None, version: int | None) -> None:
    """Add an order. A new way of drawing cards replaces the old, as does a new order for the same route.

    `plan` is the seat's, or None at a table without the planner.
    """
    seat = draft.playing_seat(user)
    view = draft.game.view(seat)
    # Only the player's own move outdates these buttons, so that a doubled tap cannot play two turns.
    if version is not None and version < draft.table.seats[seat].moved_at:
        raise Denied(Denial.STALE)
    if draft.table.seats[seat].autopilot:
        raise Denied(Denial.ON_AUTOPILOT)
    if view.offer:
        raise Denied(Denial.QUEUE_BEFORE_TICKETS)
    if view.public.turns_left is not None:
        raise Denied(Denial.QUEUE_IN_LAST_ROUND)
    if isinstance(order, CollectForPlan | FollowPlan):
        if plan is None or not draft.table.options.planner:
            raise Denied(Denial.PLANNER_OFF)
        useful = orders.can_follow(view, plan) if isinstance(order, FollowPlan) else plan.shortfall.cards > 0
        if not useful:
            raise Denied(Denial.NOTHING_TO_COLLECT)
    if isinstance(order, ClaimRoute):
        route = view.board.route_by_key[order.route]
        if not orders.still_open(view, route) and (reason := legal.route_refusal(view.public, seat, route)):
            raise Refused(reason)
        if route.tunnel and order.surcharge_limit is None:
            raise Denied(Denial.TUNNEL_NEEDS_LIMIT)
    kept = [old for old in draft.queues.get(seat, Queue()).orders if _subject(old) != _subject(order)]
    if len(kept) >= MAX_ORDERS:
        raise Denied(Denial.QUEUE_FULL, MAX_ORDERS)
    draft.table.seats[seat].vacant = False
    order = replace(order, turns=max(1, min(MAX_TURNS, order.turns)))
    if plan:
        watched = orders.ticket_routes(plan)
    else:
        watched = tuple(dict.fromkeys(route.key for each in ticket_progress(view) for route in each.routes))
    draft.queues[seat] = Queue((*kept, order), watched)


def queue_by_plan(draft: Draft, user: int, order: Order, version: int | None) -> None:
    """`queue`, with the seat's own plan. It reads the board, so it is work for a thread."""
    seat = draft.playing_seat(user)
    plan = advice.plan(draft.game.view(seat), draft.plans.get(seat)) if draft.table.options.planner else None
    queue(draft, user, order, plan, version)


def cancel_queue(draft: Draft, user: int) -> None:
    draft.queues.pop(draft.playing_seat(user), None)


def set_queue(draft: Draft, seat: int, queue: Queue) -> None:
    """Store a seat's queue, and tell its person if that stops it."""
    user = draft.table.seats[seat].user_id
    # If the stop leaves them the move, their turn notice says why.
    their_move = seat in draft.game.public.waiting_on and queue.stop is not Stop.SURCHARGE
    if queue.stop and draft.queues[seat].orders and user is not None and not their_move:
        draft.dm(user, Notice(Call(user, Occasion.QUEUE_STOPPED), silent=True))
    draft.queues[seat] = queue


def _subject(order: Order) -> str | None:
    return order.route if isinstance(order, ClaimRoute) else None
