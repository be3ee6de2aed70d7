"""Adding to a seat's queue, cancelling it, and storing what is left of it."""

from bot.tables import orders
from bot.tables.denials import Denial, Denied
from bot.tables.draft import Draft
from bot.tables.mail import Call, Notice, Occasion
from bot.tables.orders import MAX_ORDERS, ClaimRoute, CollectForPlan, FollowPlan, Order, Queue, Stop
from engine import legal
from engine.ai.advice import Plan
from engine.refusals import Refused


def queue(draft: Draft, user: int, order: Order, plan: Plan, version: int | None) -> None:
    """Add an order. A new way of drawing cards replaces the old, as does a new order for the same route."""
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
    if isinstance(order, CollectForPlan | FollowPlan) and not draft.table.options.planner:
        raise Denied(Denial.PLANNER_OFF)
    if isinstance(order, CollectForPlan) and not any(plan.missing):
        raise Denied(Denial.NOTHING_TO_COLLECT)
    if isinstance(order, FollowPlan) and not orders.can_follow(view, plan):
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
    draft.queues[seat] = Queue((*kept, order), tuple(route.key for route in plan.routes))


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
