"""Why one move beat another: the plainest difference between them that the player could have seen."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine import actions as act
from engine import legal
from engine.ai.review.claim_reasons import (
    harm_of_claim,
    timing_of_claim,
    urgency_of_claim,
    waste_of_claim,
    worth_of_claim,
)
from engine.ai.review.model import Reason, Why
from engine.ai.review.what_if import is_late, is_wanted, long_route, route_worth, with_built, within_reach
from engine.boards.board import Route
from engine.cards import Card
from engine.depots import MOST_DEPOTS_POINTS
from engine.phases import LAST_ROUND_TRAINS, OpeningDepot, Tunnel
from engine.scoring.progress import ticket_progress
from engine.views import SeatView


def reason_for(
    view: SeatView, played: act.Action, better: act.Action, turns_left: int, cost: float = 0
) -> Reason | None:
    """None if nothing visible tells the moves apart. The player expects `turns_left` more after this one."""
    found = next(_reasons(view, played, better, turns_left, cost), None)
    return replace(found, trains=view.me.trains) if found else None


def _reasons(
    view: SeatView, played: act.Action, better: act.Action, turns_left: int, cost: float
) -> Iterator[Reason]:
    """The most telling first."""
    if isinstance(played, act.KeepTickets) and isinstance(better, act.KeepTickets):
        yield from _of_keeping(view, played, better)
        return
    taken, missed = _route_of(view, played), _route_of(view, better)
    if isinstance(better, act.PlaceDepot):
        yield from _for_depot(view, better.city, played)
        return
    if taken and missed and taken.name == missed.name:
        yield from _of_collecting(view, played, better)
        yield Reason(Why.PAYMENT)
    if isinstance(played, act.DrawTickets):
        yield from _against_tickets(view, turns_left)
    if taken:
        yield from harm_of_claim(view, taken)
    if missed:
        yield from urgency_of_claim(view, missed, taken, turns_left)
    yield from _of_collecting(view, played, better)
    if isinstance(better, act.BuildStation):
        yield from _for_station(view, better.city)
    if isinstance(played, act.BuildStation):
        yield Reason(Why.STATION_WASTED)
    if isinstance(better, act.Withdraw):
        yield Reason(Why.TUNNEL_TOO_DEAR)
    if isinstance(better, act.DrawTickets):
        yield from _for_tickets(view)
    if isinstance(played, act.Claim):
        yield from waste_of_claim(view, played, better)
    if missed:
        yield from worth_of_claim(view, missed, taken, turns_left, cost)
    if isinstance(better, act.DrawCard):
        yield from _for_drawing(view, better, played)
    if isinstance(played, act.Claim):
        yield from timing_of_claim(view, played, better)


def _route_of(view: SeatView, action: act.Action) -> Route | None:
    if isinstance(action, act.PaySurcharge) and isinstance(view.public.phase, Tunnel):
        return view.public.phase.route
    return action.route if isinstance(action, act.Claim) else None


def _of_keeping(view: SeatView, played: act.KeepTickets, better: act.KeepTickets) -> Iterator[Reason]:
    offered = ticket_progress(view, view.offer)
    extra = [offered[index] for index in played.chosen if index not in better.chosen]
    given_up = [offered[index] for index in better.chosen if index not in played.chosen]
    for each in sorted(extra, key=lambda each: -each.ticket.penalty):
        if each.status == "cut off" or each.trains > view.me.trains:
            yield Reason(Why.OUT_OF_REACH, each.ticket, n=each.ticket.penalty)
    for each in given_up:
        if each.status == "done":
            yield Reason(Why.FREE_TICKET, each.ticket, n=each.points)
    if extra and given_up:
        yield Reason(Why.BETTER_FIT, given_up[0].ticket, n=given_up[0].ticket.points)
    if extra and (worst := max(extra, key=lambda each: each.trains)).trains:
        yield Reason(Why.TOO_AMBITIOUS, worst.ticket, n=worst.trains)
    for each in sorted(given_up, key=lambda each: each.trains - each.ticket.points):
        if each.status == "open":
            yield Reason(Why.CHEAP_TICKET, each.ticket, n=each.ticket.points)


def _trains_owed(view: SeatView) -> int:
    return sum(route.trains for route in {route for each in within_reach(view) for route in each.routes})


def _for_tickets(view: SeatView) -> Iterator[Reason]:
    if not (owed := _trains_owed(view)):
        yield Reason(Why.ROOM_FOR_TICKETS)
    elif owed < view.me.trains - LAST_ROUND_TRAINS:
        yield Reason(Why.SPARE_TRAINS, n=owed)


def _against_tickets(view: SeatView, turns_left: int) -> Iterator[Reason]:
    if is_late(view, turns_left):
        yield Reason(Why.TICKETS_TOO_LATE, n=turns_left)
    if 2 * (owed := _trains_owed(view)) >= view.me.trains:
        yield Reason(Why.TICKETS_TOO_SOON, n=owed)
    yield Reason(Why.TICKETS_COST_TURN, n=turns_left)


def _of_collecting(view: SeatView, played: act.Action, better: act.Action) -> Iterator[Reason]:
    taken, missed = (move.collect if isinstance(move, act.Claim) else () for move in (played, better))
    had, lost = (sum(view.public.players[owner].warehouse for owner in each) for each in (taken, missed))
    if isinstance(better, act.Claim) and lost > had:
        yield Reason(Why.COLLECTS, route=better.route.key, n=lost)
    placed = isinstance(played, act.PlaceDepot)
    if len(taken) + placed > len(missed):
        yield Reason(Why.DEPOT_SPENT, n=MOST_DEPOTS_POINTS)


def _for_depot(view: SeatView, city: str, played: act.Action) -> Iterator[Reason]:
    if isinstance(view.public.phase, OpeningDepot) and isinstance(played, act.PlaceDepot):
        ways = [(each.ticket, route) for each in within_reach(view) for route in each.routes]
        if not any(played.city in (route.a, route.b) for _, route in ways):
            for ticket, route in ways:
                if city in (route.a, route.b):
                    yield Reason(Why.DEPOT_ON_WAY, ticket, route.key)
    elif view.me.warehouse and view.me.depots_left > 1:
        doors = [route for route in view.board.routes_at[city] if route.bit & legal.claimable(view)]
        for route in sorted(doors, key=lambda route: (not is_wanted(view, route), -route.points)):
            yield Reason(Why.DEPOT_OPENS, route=route.key, n=view.me.warehouse)


def _for_station(view: SeatView, city: str) -> Iterator[Reason]:
    changed = ticket_progress(with_built(view, view.seat, station=city))
    pairs = sorted(zip(ticket_progress(view), changed, strict=True), key=lambda pair: -pair[0].ticket.points)
    for before, after in pairs:
        if after.status != "cut off" and (before.status == "cut off" or after.trains < before.trains):
            yield Reason(Why.STATION_HELPS, after.ticket)


def _for_drawing(view: SeatView, draw: act.DrawCard, played: act.Action) -> Iterator[Reason]:
    card: Card | None = None if draw.slot is None else view.public.row[draw.slot]
    for progress in within_reach(view):
        for route in progress.routes:
            if card is not None and route.color is card and view.hand[card] < route.length:
                yield Reason(Why.COLOR_NEEDED, progress.ticket, route.key)
    if not isinstance(played, act.Claim):
        return
    affordable = legal.claimable(view)
    for progress in within_reach(view):
        for route in progress.routes:
            if not affordable & (route.bit | route.twin_bit):
                yield Reason(Why.CARDS_SHORT, progress.ticket, route.key)
    if played.route.length < long_route(view):
        yield Reason(Why.CARDS_FIRST, route=played.route.key, n=route_worth(view, played.route))
