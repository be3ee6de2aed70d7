"""Second thoughts: the change to the plan that a hint offers, when one is clearly worth it."""

from dataclasses import dataclass

from msgspec.structs import replace

from engine import legal
from engine.ai.adviser.building import FULL_HAND
from engine.ai.adviser.needs import allot, turns_to_build
from engine.ai.adviser.plan import Plan, layout_of, read
from engine.ai.adviser.ranking import ranked_routes
from engine.ai.adviser.routing import as_wished, joined_by, layout_from, planner_for
from engine.ai.adviser.saved import Aim, Cause, Layout, Wishes
from engine.ai.adviser.timing import turns_left, verdict_on
from engine.ai.adviser.upkeep import change_between, made_for, save
from engine.ai.planning.scale import scaled_hand, scaled_length
from engine.ai.planning.ticket_networks import network_along, networks
from engine.ai.planning.tickets import draw_appeal
from engine.ai.planning.train_plan import Candidate, TrainPlan
from engine.bits import mask_of
from engine.cards import LOCOMOTIVE
from engine.views import SeatView

_CLEAR_GAIN = 6.0
"""The points that a change must promise. Any less, and the plan would not stay put."""
_GAIN_WITH_FULL_HAND = 1.0
"""Extra routes that leave a full hand idle are swapped more readily."""
_IDLE_CARDS = 6
"""With this many cards that the tickets do not need, it is time to plan routes for them."""
_NEARLY_PAID = 3


@dataclass(frozen=True)
class Thoughts:
    plan: Plan | None = None
    """The changed plan to offer."""
    draw_tickets: bool = False


def think_again(view: SeatView, plan: Plan) -> Thoughts:
    """For the start of a turn before the last round. A change accepted on this turn stands."""
    if plan.change and plan.change.cause is Cause.HINT:
        return Thoughts()
    wished = as_wished(view, plan.wishes)
    planner = planner_for(wished)
    link_of = planner.seat_graph.graph.link_of
    search = planner.seat_graph, view.tickets, view.public.setup.deck, planner.weights
    planned = [route for route in (*plan.routes, *plan.borrowed) if route not in plan.extras]
    network = network_along(*search, mask_of(link_of[route] for route in planned))
    current = None
    if network is not None and plan.trains <= view.me.trains:
        bare = planner.candidate(network)
        tickets_alone = TrainPlan(network, [], bare.budget, bare.budget.turns())
        if view.public.ticket_deck_size and draw_appeal(planner, tickets_alone) > 0:
            return Thoughts(draw_tickets=True)
        current = planner.with_extras(bare, plan.extras)
    ways = networks(*search)
    in_trouble = not verdict_on(view, 0, turns_to_build(view.board, view.hand, plan.ticket_jobs)).possible
    if current is not None and not in_trouble:
        # A person who has kept a ticket that can still be made does not want to hear of giving it up.
        kept = set(joined_by(current.network, view.tickets))
        ways = [way for way in ways if kept <= set(joined_by(way, view.tickets))] or [current.network]
    best = planner.best_of([planner.candidate(each) for each in ways])
    if current is not None:
        clear_gain = scaled_length(view.board, _CLEAR_GAIN)
        extended = planner.extend(current)
        wants_fewest = plan.wishes.aim is Aim.FEWEST_TRAINS and not in_trouble
        staying = planner.extend(planner.candidate(current.network))
        if wants_fewest or best.value < max(current.value, extended.value) + clear_gain:
            best = staying
        bar = _GAIN_WITH_FULL_HAND if view.me.cards >= scaled_hand(view.board, FULL_HAND) else clear_gain
        if best.value < max(current.value, extended.value) + bar:
            if not _wants_extras(view, plan) or (plan.extras and extended.value <= current.value):
                return Thoughts()
            best = extended
    return Thoughts(_offer(view, plan, best))


def any_route(view: SeatView, plan: Plan) -> Plan | None:
    """For when no card can be drawn: the plan with the best route that the hand can pay for."""
    spare_trains = view.me.trains - sum(route.trains for route in plan.routes if route not in plan.extras)
    allowed = legal.open_routes(as_wished(view, plan.wishes).public, view.seat)
    routes = [route for route in ranked_routes(view, plan) if route.bit & allowed and route not in plan.track]
    if route := next((route for route in routes if route.trains <= spare_trains), None):
        return _changed(view, plan, replace(layout_of(plan), extras=(route.key,)), plan.wishes)
    return None


def _offer(view: SeatView, plan: Plan, best: Candidate) -> Plan | None:
    old = layout_of(plan)
    layout = layout_from(view, plan.wishes, best.network, [route for route, _ in best.extras])
    joined = joined_by(best.network, view.tickets)
    left_out = tuple(t.name for t in view.tickets if t not in joined and t not in plan.unreachable)
    wishes = replace(plan.wishes, given_up=left_out)
    bare = _changed(view, plan, replace(layout, extras=()), wishes)
    if wishes.aim is None and bare.change and bare.change.added:
        wishes = replace(wishes, aim=Aim.MOST_POINTS)
    extras = layout.extras if old.extras or _wants_extras(view, bare) else ()
    while True:
        offered = _changed(view, plan, replace(layout, extras=extras), wishes)
        if not extras or offered.turns <= turns_left(view):
            break
        extras = extras[:-1]
    assert offered.change is not None
    differs = offered.change.added or offered.change.dropped or offered.stations != plan.stations
    return offered if differs else None


def _changed(view: SeatView, plan: Plan, layout: Layout, wishes: Wishes) -> Plan:
    change = change_between(view, Cause.HINT, layout_of(plan), layout)
    offered = read(view, made_for(view, layout, wishes, change))
    # Saving settles which half of a double route is meant, so offer the plan as it will then be read.
    return read(view, save(view, offered))


def _wants_extras(view: SeatView, plan: Plan) -> bool:
    _, spare = allot(view.hand, plan.jobs)
    idle = sum(spare[:LOCOMOTIVE]) >= scaled_hand(view.board, _IDLE_CARDS)
    if plan.extras:
        return idle
    return idle or not plan.needs or 0 < plan.shortfall.cards <= _NEARLY_PAID
