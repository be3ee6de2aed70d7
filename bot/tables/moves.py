"""Making, queueing and taking back moves at a table."""

from collections.abc import Sequence

from bot.tables import orders
from bot.tables.denials import Denied, Why
from bot.tables.draft import Alarm, Draft
from bot.tables.mail import Board, Call, Notice, Occasion, Panel, Topic
from bot.tables.model import Status
from bot.tables.orders import MAX_ORDERS, ClaimRoute, CollectForPlan, FollowPlan, Order, Queue, Stop
from bot.tables.schedule import LIVE_IDLE, end_wait
from engine import legal
from engine.actions import Action
from engine.ai.advice import Plan
from engine.events import Claimed, Event, LastRound, StationBuilt, seen_by
from engine.game import apply
from engine.phases import Opening, Tunnel
from engine.refusals import Refused
from engine.snapshot import dump_state, load_state


def act(draft: Draft, user: int, actions: Sequence[Action], version: int | None) -> tuple[Event, ...]:
    """A person's move, checked against the `version` they saw. Gives the events as they saw them."""
    table, place = draft.table, draft.playing_seat(user)
    seat, before = table.seats[place], draft.game
    if table.paused:
        raise Denied(Why.PAUSED)
    if seat.autopilot:
        raise Denied(Why.ON_AUTOPILOT)
    if version is not None and version != table.version:
        raise Denied(Why.STALE)
    wait = seat.wait
    events = play(draft, place, actions, by_computer=False)
    seat.seen = draft.game.public.turns_played
    seat.vacant = seat.covered = False
    if wait and seat.wait is None:
        seat.turn_seconds.append(round(max(0, draft.uptime - wait.since)))
    if not isinstance(before.public.phase, Opening) and seat.seen == before.public.turns_played:
        # Half-way through a turn, which is no time to be told that it has come.
        draft.present = place
        if Alarm.CALL.of(place) in draft.timers:
            draft.set(Alarm.CALL, draft.now + LIVE_IDLE, place)
    if place in draft.queues and not draft.queues[place].orders:
        del draft.queues[place]
    if all(isinstance(event, Claimed | StationBuilt | LastRound) for event in events) and (
        table.status is Status.PLAYING and not isinstance(before.public.phase, Tunnel)
    ):
        draft.undo, table.undo_seat = dump_state(before), place
    return seen_by(events, place)


def play(draft: Draft, place: int, actions: Sequence[Action], *, by_computer: bool) -> list[Event]:
    """Apply `actions` for a seat, leaving out any that come after its turn has ended."""
    table, seat, state = draft.table, draft.table.seats[place], draft.game
    opening = isinstance(state.public.phase, Opening)
    played = state.public.turns_played
    events: list[Event] = []
    turn_over = False
    for action in actions:
        state, happened = apply(state, place, action)
        events += happened
        if turn_over := opening or state.public.turns_played > played:
            break
    draft.state, draft.undo, table.undo_seat = state, None, None
    draft.events.append((0 if opening else played + 1, events))
    if isinstance(state.public.phase, Opening):
        draft.post(Board())
    else:
        table.version += 1
        table.untold |= turn_over
    if isinstance(state.public.phase, Tunnel) and not by_computer:
        draft.post(Board())
    if turn_over:
        end_wait(draft, place)
        seat.covered, seat.moved_at = False, table.version
        seat.computer_turns += by_computer
        seat.own_turns += not by_computer
        for other, queue in list(draft.queues.items()):
            set_queue(draft, other, orders.checked(state.view(other), queue))
    if turn_over and seat.user_id is not None:
        draft.dm(seat.user_id, Panel())
    if state.public.finished:
        table.status = Status.FINISHED
    return events


def undo(draft: Draft, user: int, version: int | None) -> None:
    table, place = draft.table, draft.playing_seat(user)
    if draft.undo is None or table.undo_seat != place or version not in (None, table.version):
        raise Denied(Why.NOTHING_TO_UNDO)
    if table.seats[place].autopilot:
        raise Denied(Why.ON_AUTOPILOT)
    draft.present = place
    draft.undone_turn = draft.game.public.turns_played
    draft.state, draft.undo, table.undo_seat = load_state(draft.undo), None, None
    public = draft.state.public
    table.version += 1
    table.untold = True
    table.last_round_told &= public.turns_left is not None
    table.seats[place].own_turns -= 1
    # Or the player's own queue would take the turn that they wanted back.
    draft.queues.pop(place, None)
    for other, queue in draft.queues.items():
        draft.queues[other] = orders.after_undo(draft.state.view(other), queue)
    for seat in table.seats:
        seat.seen = min(seat.seen, public.turns_played)
        if seat.wait and seat.user_id is not None:
            draft.dm(seat.user_id, Panel())
    draft.announce(Topic.UNDO, place)


def queue(draft: Draft, user: int, order: Order, plan: Plan, version: int | None) -> None:
    """Add an order. A new way of drawing cards replaces the old, as does a new order for the same route."""
    place = draft.playing_seat(user)
    view = draft.game.view(place)
    # Only the player's own move outdates these buttons, so that a doubled tap cannot play two turns.
    if version is not None and version < draft.table.seats[place].moved_at:
        raise Denied(Why.STALE)
    if draft.table.seats[place].autopilot:
        raise Denied(Why.ON_AUTOPILOT)
    if view.offer:
        raise Denied(Why.QUEUE_BEFORE_TICKETS)
    if view.public.turns_left is not None:
        raise Denied(Why.QUEUE_IN_LAST_ROUND)
    if isinstance(order, CollectForPlan | FollowPlan) and not draft.table.options.planner:
        raise Denied(Why.PLANNER_OFF)
    if isinstance(order, CollectForPlan) and not any(plan.missing):
        raise Denied(Why.NOTHING_TO_COLLECT)
    if isinstance(order, FollowPlan) and not orders.can_follow(view, plan):
        raise Denied(Why.NOTHING_TO_COLLECT)
    if isinstance(order, ClaimRoute):
        route = view.board.route_by_key[order.route]
        if not orders.still_open(view, route) and (reason := legal.route_refusal(view.public, place, route)):
            raise Refused(reason)
        if route.tunnel and order.surcharge_limit is None:
            raise Denied(Why.TUNNEL_NEEDS_LIMIT)
    kept = [old for old in draft.queues.get(place, Queue()).orders if _subject(old) != _subject(order)]
    if len(kept) >= MAX_ORDERS:
        raise Denied(Why.QUEUE_FULL, MAX_ORDERS)
    draft.table.seats[place].vacant = False
    draft.queues[place] = Queue((*kept, order), tuple(route.key for route in plan.routes))


def cancel_queue(draft: Draft, user: int) -> None:
    draft.queues.pop(draft.playing_seat(user), None)


def set_queue(draft: Draft, place: int, queue: Queue) -> None:
    """Store a seat's queue, and tell its person if that stops it."""
    user = draft.table.seats[place].user_id
    # If the stop leaves them the move, their turn notice says why.
    their_move = place in draft.game.public.waiting_on and queue.stop is not Stop.SURCHARGE
    if queue.stop and draft.queues[place].orders and user is not None and not their_move:
        draft.dm(user, Notice(Call(user, Occasion.QUEUE_STOPPED), silent=True))
    draft.queues[place] = queue


def _subject(order: Order) -> str | None:
    return order.route if isinstance(order, ClaimRoute) else None
