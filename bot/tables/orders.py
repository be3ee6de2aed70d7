"""Queued moves: what they are, and when they stop. Private to their seat."""

from enum import StrEnum

from msgspec import Struct

from engine import legal
from engine.ai import advice
from engine.boards.board import Route
from engine.cards import Card
from engine.views import SeatView

MAX_ORDERS = 5
MAX_TURNS = 5
"""No order plays for longer than this without its player looking in."""


class ClaimRoute(Struct, frozen=True, tag="claim"):
    """Claim a route once the hand holds its price, drawing for it until then. Claiming takes a turn too."""

    route: str
    surcharge_limit: int | None = None
    turns: int = MAX_TURNS


class TakeColors(Struct, frozen=True, tag="take"):
    """Take these from the row, else draw blind."""

    colors: tuple[Card, ...]
    turns: int


class CollectForPlan(Struct, frozen=True, tag="collect"):
    turns: int = 3


class FollowPlan(Struct, frozen=True, tag="follow"):
    """Collect for the plan and claim its routes, except tunnels, which need a stated limit."""

    turns: int = MAX_TURNS


Order = ClaimRoute | TakeColors | CollectForPlan | FollowPlan


class Stop(StrEnum):
    PLAN_CUT = "plan_cut"
    PLAN_CHANGED = "plan_changed"
    """A rival took a route that was pinned or planned for its points, or the city for a station."""
    LAST_ROUND = "last_round"
    ROUTE_GONE = "route_gone"
    NO_CARDS = "no_cards"
    COLLECTED = "collected"
    PLAN_DONE = "plan_done"
    ONLY_TUNNELS = "only_tunnels"
    SURCHARGE = "surcharge"
    STILL_SHORT = "still_short"
    OUT_OF_TURNS = "out_of_turns"
    """A route's turns are used up, and the hand can now pay for it, perhaps only with stand-ins."""
    TAKEN_BACK = "taken_back"
    WAREHOUSE = "warehouse"
    """The claim that is due could take a warehouse, and only the player may give up a depot for it."""
    FAULT = "fault"
    """The bot could not work out the turn."""


class Queue(Struct, frozen=True):
    orders: tuple[Order, ...] = ()
    watched: tuple[str, ...] = ()
    """The routes that the plan needs for its tickets."""
    stop: Stop | None = None
    """Why it stopped, kept until the player next moves or queues."""
    stop_route: str | None = None


def still_open(view: SeatView, route: Route) -> Route | None:
    """`route`, or its identical twin, if the seat can yet claim it."""
    twin = view.board.twin(route)
    same = (route, twin) if twin and twin.is_like(route) else (route,)
    return next((each for each in same if legal.route_refusal(view.public, view.seat, each) is None), None)


def checked(view: SeatView, queue: Queue) -> Queue:
    """`queue`, or a stopped one if what it relied on has changed."""
    if not queue.orders:
        return queue
    if view.public.turns_left is not None:
        return Queue(stop=Stop.LAST_ROUND)
    routes = view.board.route_by_key
    for order in queue.orders:
        if isinstance(order, ClaimRoute) and not still_open(view, routes[order.route]):
            return Queue(stop=Stop.ROUTE_GONE, stop_route=order.route)
    for route in (routes[key] for key in queue.watched):
        if advice.is_cut(view, route):
            return Queue(stop=Stop.PLAN_CUT, stop_route=route.key)
    return queue


def after_undo(view: SeatView, queue: Queue) -> Queue:
    """A stopped queue stays stopped, since its player has been told so, but must not give a false reason."""
    if queue.stop is Stop.LAST_ROUND and view.public.turns_left is None:
        return Queue(stop=Stop.TAKEN_BACK)
    lost = queue.stop in (Stop.PLAN_CUT, Stop.PLAN_CHANGED, Stop.ROUTE_GONE) and queue.stop_route
    return Queue(stop=Stop.TAKEN_BACK) if lost and still_open(view, view.board.route_by_key[lost]) else queue


def ticket_routes(plan: advice.Plan) -> tuple[str, ...]:
    """What a queue watches. The loss of anything else in the plan stops it when the plan is mended."""
    routes = (route for route in plan.routes if route not in plan.extras)
    return tuple(route.key for route in routes if route.key not in plan.wishes.pinned)


def can_follow(view: SeatView, plan: advice.Plan) -> bool:
    """Whether `FollowPlan` would have anything to do."""
    return plan.shortfall.cards > 0 or any(not r.tunnel and still_open(view, r) for r in plan.routes)
