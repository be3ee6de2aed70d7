"""A seat's private plan: the changes that its person asks for, and keeping it up to date."""

import asyncio
import logging

from msgspec.structs import replace

from bot.tables.changes.queueing import set_queue
from bot.tables.denials import Denial, Denied
from bot.tables.draft import Draft
from bot.tables.orders import Queue, Stop, still_open
from engine import legal
from engine.ai import advice
from engine.ai.advice import Aim, Cause, Plan, SavedPlan
from engine.boards.board import Route
from engine.refusals import NotOnBoard, Refused
from engine.views import SeatView

log = logging.getLogger(__name__)


def set_aim(draft: Draft, user: int, aim: Aim) -> None:
    view, saved = _own_plan(draft, user)
    draft.plans[view.seat] = advice.with_aim(saved, aim)


def pin(draft: Draft, user: int, route: str) -> None:
    """Keep the route with this key in the plan."""
    view, saved = _own_plan(draft, user)
    draft.plans[view.seat] = advice.with_pin(view, saved, _open_route(view, route))


def avoid(draft: Draft, user: int, route: str) -> None:
    """Keep the route with this key, and its other half, out of the plan."""
    view, saved = _own_plan(draft, user)
    draft.plans[view.seat] = advice.with_avoided(view, saved, _open_route(view, route))


def release(draft: Draft, user: int, route: str) -> None:
    """Neither pin nor avoid the route with this key."""
    view, saved = _own_plan(draft, user)
    draft.plans[view.seat] = advice.without_wish(view, saved, _route(view, route))


def accept(draft: Draft, user: int, offered: Plan, version: int) -> None:
    """Take the plan that a hint offered when the table was at `version`."""
    view, saved = _own_plan(draft, user)
    wishes = offered.wishes
    if version != draft.table.version or (wishes.pinned, wishes.avoided) != (
        saved.wishes.pinned,
        saved.wishes.avoided,
    ):
        raise Denied(Denial.STALE)
    _store(draft, view, advice.save(view, offered))


async def bring_up_to_date(draft: Draft) -> None:
    """Before every commit. Only a plan that has to change is worked on, and that in a thread."""
    if not draft.table.options.planner or draft.state is None:
        return
    if draft.table.is_over:
        draft.plans.clear()
        return
    # The last turn's plan is one move, which is worked out when it is shown.
    if draft.state.public.turns_left is not None:
        return
    for seat, occupant in enumerate(draft.table.seats):
        if not occupant.attended:
            continue
        view, saved = draft.state.view(seat), draft.plans.get(seat, SavedPlan())
        try:
            if not advice.is_current(view, saved):
                _store(draft, view, await asyncio.to_thread(advice.updated, view, saved))
        except Exception as fault:
            # Advice must never cost anyone a move. The fault's own text could name a ticket.
            log.error("A plan at table %x was dropped (%s)", draft.table.id, type(fault).__name__)
            draft.plans.pop(seat, None)


def _store(draft: Draft, view: SeatView, saved: SavedPlan) -> None:
    """Queued moves follow the plan, unless it is rivals who changed it."""
    before = draft.plans.get(view.seat, SavedPlan())
    draft.plans[view.seat] = saved
    queue, change = draft.queues.get(view.seat), saved.change
    if queue is None or not queue.orders:
        return
    if change and change != before.change and change.cause is Cause.CUT:
        borrowed = (key for city, key in before.layout.stations if city in change.lost_cities)
        set_queue(draft, view.seat, Queue(stop=Stop.PLAN_CHANGED, stop_route=(*change.lost, *borrowed)[-1]))
    else:
        watched = tuple(key for key in saved.layout.routes if key not in saved.wishes.pinned)
        draft.queues[view.seat] = replace(queue, watched=watched)


def _own_plan(draft: Draft, user: int) -> tuple[SeatView, SavedPlan]:
    seat = draft.playing_seat(user)
    if not draft.table.options.planner:
        raise Denied(Denial.PLANNER_OFF)
    if draft.table.seats[seat].autopilot:
        raise Denied(Denial.ON_AUTOPILOT)
    return draft.game.view(seat), draft.plans.get(seat, SavedPlan())


def _route(view: SeatView, key: str) -> Route:
    if key not in view.board.route_by_key:
        raise Refused(NotOnBoard(key))
    return view.board.route_by_key[key]


def _open_route(view: SeatView, key: str) -> Route:
    route = _route(view, key)
    if not still_open(view, route) and (reason := legal.route_refusal(view.public, view.seat, route)):
        raise Refused(reason)
    return route
