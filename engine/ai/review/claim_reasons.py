"""What speaks against a claim that was made, and for one that was not."""

import math
from collections.abc import Iterator
from itertools import combinations

from engine import actions as act
from engine.ai.review.model import Reason, Why
from engine.ai.review.what_if import (
    district_points,
    is_late,
    is_wanted,
    long_route,
    own_with,
    route_worth,
    ticket_changes,
    with_built,
    within_reach,
)
from engine.boards.board import Route, Ticket
from engine.cards import LOCOMOTIVE, NO_CARDS, lacking, plus
from engine.phases import LAST_ROUND_TRAINS
from engine.scoring.cities import largest_network
from engine.scoring.connections import groups, longest_path
from engine.scoring.progress import shortest_way, ticket_progress
from engine.views import Player, PublicView, SeatView


def harm_of_claim(view: SeatView, route: Route) -> Iterator[Reason]:
    if view.public.turns_left is not None:
        return
    trains = view.me.trains - route.trains
    for _, after in ticket_changes(view, with_built(view, view.seat, route)):
        if after.trains > trains:
            why = Why.ENDED_TOO_SOON if trains <= LAST_ROUND_TRAINS else Why.STRANDED
            yield Reason(why, after.ticket, route.key, trains)


def urgency_of_claim(
    view: SeatView, route: Route, instead: Route | None, turns_left: int
) -> Iterator[Reason]:
    done_anyway = {p.ticket for p in ticket_progress(with_built(view, view.seat, instead)) if not p.trains}
    for _, after in ticket_changes(view, with_built(view, view.seat, route)):
        if after.status == "done" and after.ticket not in done_anyway:
            yield Reason(Why.FINISHES, after.ticket, route.key, after.points)
    if not turns_left:
        return
    rival = (view.seat + 1) % len(view.public.players)
    changes = ticket_changes(view, with_built(view, rival, route))
    for _, after in changes:
        if after.status == "cut off" or after.trains > view.me.trains:
            yield Reason(Why.ONLY_WAY, after.ticket, route.key)
    detours = {after.ticket: after.trains - before.trains for before, after in changes}
    for ticket, detour in detours.items():
        if detour > 1:
            yield Reason(Why.SECURES, ticket, route.key, detour)
    yield from _cuts(view, route)
    if instead is None or not is_wanted(view, instead) or 1 in detours.values():
        for before, after in ticket_changes(view, with_built(view, view.seat, route)):
            if after.trains < before.trains:
                yield Reason(Why.ADVANCES, after.ticket, route.key, before.trains)
    trains = view.me.trains - LAST_ROUND_TRAINS
    if view.public.turns_left is None and route.trains >= trains > (instead.trains if instead else 0):
        yield Reason(Why.ENDS_GAME, route=route.key)


def waste_of_claim(view: SeatView, claim: act.Claim, better: act.Action) -> Iterator[Reason]:
    route = claim.route
    if view.public.turns_left is not None:
        return
    other = better if isinstance(better, act.Claim) else None
    if within_reach(view) and not is_wanted(view, route) and not other and route.length <= long_route(view):
        yield Reason(Why.OFF_THE_WAY, route=route.key, n=route.trains)
    spare = claim.payment[LOCOMOTIVE] - route.locomotives
    if spare > (other.payment[LOCOMOTIVE] if other else 0):
        yield Reason(Why.SPENT_LOCOMOTIVES, route=route.key, n=spare)
    for progress in within_reach(view):
        for needed in progress.routes:
            if needed.name != route.name and needed.color is not None and claim.payment[needed.color]:
                yield Reason(Why.SPENT_CARDS, progress.ticket, needed.key)


def worth_of_claim(
    view: SeatView, route: Route, instead: Route | None, turns_left: int, cost: float
) -> Iterator[Reason]:
    """A few points come last, as they do not explain a large `cost`."""
    gain = route_worth(view, route) - route_worth(view, instead)
    path = _path(*own_with(view, route))
    lengthens = view.public.setup.deck.longest_path and path > _path(*own_with(view, instead))
    leads = path >= max(_path(*player.routes) for _, player in _rivals(view))
    if lengthens and leads and (is_late(view, turns_left) or gain <= 0):
        yield Reason(Why.LONGEST_PATH, route=route.key, n=path)
    if gain > 0 and 3 * route_worth(view, route) >= cost:
        yield _points(view, route, turns_left)
    for seat, player in _rivals(view) if turns_left else ():
        if not groups(player.routes).keys().isdisjoint((route.a, route.b)):
            yield Reason(Why.CROWDS, route=route.key, rival=seat)
    cities = largest_network(own_with(view, route))
    if view.public.setup.deck.most_cities and cities > largest_network(own_with(view, instead)):
        yield Reason(Why.MOST_CITIES, route=route.key, n=cities)
    if lengthens:
        yield Reason(Why.LONGER_PATH, route=route.key, n=path)
    if gain > 0:
        yield _points(view, route, turns_left)


def _points(view: SeatView, route: Route, turns_left: int) -> Reason:
    if districts := district_points(view, route) - district_points(view, None):
        return Reason(Why.DISTRICT, route=route.key, n=districts)
    if (worth := route_worth(view, route)) > route.points:
        return Reason(Why.ATTRACTION, route=route.key, n=worth)
    return Reason(Why.LAST_POINTS if is_late(view, turns_left) else Why.POINTS, route=route.key, n=worth)


def _cuts(view: SeatView, route: Route) -> Iterator[Reason]:
    """Rivals' tickets are secret, but the pieces of their track show what they mean to join."""
    after = with_built(view, view.seat, route).public
    for seat, player in _rivals(view):
        theirs = groups(player.routes)
        if route.a in theirs and route.b in theirs and theirs[route.a] != theirs[route.b]:
            yield Reason(Why.CUTS, route=route.key, rival=seat)
        for a, b in combinations(sorted(set(theirs.values())), 2):
            now, then = (_trains_to_join(public, seat, a, b) for public in (view.public, after))
            if now <= player.trains and then > min(player.trains, now + 1):
                yield Reason(Why.DIVERTS, route=route.key, rival=seat)


def _trains_to_join(public: PublicView, seat: int, a: str, b: str) -> float:
    way = shortest_way(public, seat, Ticket(a, (b,), (0,)), public.players[seat].routes)
    return math.inf if way is None else sum(route.trains for route in way)


def _rivals(view: SeatView) -> list[tuple[int, Player]]:
    return [(seat, player) for seat, player in enumerate(view.public.players) if seat != view.seat]


def timing_of_claim(view: SeatView, claim: act.Claim, better: act.Action) -> Iterator[Reason]:
    route, cards_left = claim.route, sum(view.hand) - sum(claim.payment)
    if view.public.turns_left is not None:
        return
    other = better if isinstance(better, act.Claim) else None
    to_last_round = view.me.trains - LAST_ROUND_TRAINS
    if cards_left and route.trains >= to_last_round > (other.route.trains if other else 0):
        yield Reason(Why.HASTENED_END, n=cards_left)
    if route.mountains and 2 * route.trains >= to_last_round and not (other and other.route.mountains):
        yield Reason(Why.MOUNTAINS, route=route.key, n=route.trains)
    if route.length < long_route(view) and not is_wanted(view, route):
        yield Reason(Why.SPENT_TRAINS, route=route.key, n=route_worth(view, route))
    if other and _can_do_both(view, other, claim):
        yield Reason(Why.WRONG_ORDER, route=other.route.key)
    if isinstance(better, act.DrawCard) and cards_left < view.me.trains - route.trains:
        yield Reason(Why.HAND_EMPTIED, route=route.key, n=cards_left)


def _can_do_both(view: SeatView, first: act.Claim, second: act.Claim) -> bool:
    fits = first.route.trains + second.route.trains <= view.me.trains
    return fits and lacking(view.hand, plus(first.payment, second.payment)) == NO_CARDS


def _path(*routes: Route) -> int:
    return sum(route.length for route in longest_path(routes))
