"""Why one move beat another: the plainest difference between them that the player could have seen."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine import actions as act
from engine import legal
from engine.ai.review.model import Reason, Why
from engine.boards.board import Route
from engine.cards import LOCOMOTIVE, Card
from engine.phases import LAST_ROUND_TRAINS, Tunnel
from engine.scoring.connections import groups, longest_path
from engine.scoring.progress import Progress, ticket_progress
from engine.views import SeatView, players_holding

_FEW_TURNS = 6
_LONG_ROUTE = 4


def reason_for(view: SeatView, played: act.Action, better: act.Action, turns_left: int) -> Reason:
    """`turns_left` is how many more turns the player could expect after this one."""
    found = next(_reasons(view, played, better, turns_left), Reason(Why.PLAYS_OUT_BETTER))
    return replace(found, trains=view.me.trains)


def with_built(view: SeatView, seat: int, route: Route | None = None, station: str = "") -> SeatView:
    """The view if `seat` had a route or a station more. Cards are left as they are."""
    routes = [list(player.routes) for player in view.public.players]
    stations = [list(player.stations) for player in view.public.players]
    routes[seat] += [route] if route else []
    stations[seat] += [station] if station else []
    return replace(view, public=replace(view.public, players=players_holding(view.board, routes, stations)))


def _reasons(view: SeatView, played: act.Action, better: act.Action, turns_left: int) -> Iterator[Reason]:
    """The most telling first."""
    if isinstance(played, act.KeepTickets) and isinstance(better, act.KeepTickets):
        yield from _of_keeping(view, played, better)
        return
    taken, missed = _route_of(view, played), _route_of(view, better)
    if taken and missed and taken.name == missed.name:
        yield Reason(Why.PAYMENT)
    if isinstance(played, act.DrawTickets):
        yield from _against_tickets(view, turns_left)
    if taken:
        yield from _harm_of_claim(view, taken)
    if missed:
        yield from _urgency_of_claim(view, missed, taken, turns_left)
    if isinstance(better, act.BuildStation):
        yield from _for_station(view, better.city)
    if isinstance(played, act.BuildStation):
        yield Reason(Why.STATION_WASTED)
    if isinstance(better, act.Withdraw):
        yield Reason(Why.TUNNEL_TOO_DEAR)
    if isinstance(better, act.DrawTickets) and all(p.status != "open" for p in ticket_progress(view)):
        yield Reason(Why.ROOM_FOR_TICKETS)
    if isinstance(played, act.Claim):
        yield from _waste_of_claim(view, played, better)
    if missed:
        yield from _worth_of_claim(view, missed, taken, turns_left)
    if isinstance(better, act.DrawCard):
        yield from _for_drawing(view, better, played)
    if taken and taken.length < _LONG_ROUTE and not _is_wanted(view, taken):
        yield Reason(Why.SPENT_TRAINS, route=taken.key, n=taken.points)


def _route_of(view: SeatView, action: act.Action) -> Route | None:
    if isinstance(action, act.PaySurcharge) and isinstance(view.public.phase, Tunnel):
        return view.public.phase.route
    return action.route if isinstance(action, act.Claim) else None


def _within_reach(view: SeatView) -> list[Progress]:
    """The unfinished tickets that the trains could still finish, dearest first."""
    reachable = [p for p in ticket_progress(view) if p.status == "open" and p.trains <= view.me.trains]
    return sorted(reachable, key=lambda progress: -progress.ticket.points)


def _changes(view: SeatView, changed: SeatView) -> list[tuple[Progress, Progress]]:
    """Each ticket within reach, before and after."""
    after = {progress.ticket: progress for progress in ticket_progress(changed)}
    return [(progress, after[progress.ticket]) for progress in _within_reach(view)]


def _is_wanted(view: SeatView, route: Route) -> bool:
    changes = _changes(view, with_built(view, view.seat, route))
    return any(after.trains < before.trains for before, after in changes)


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


def _against_tickets(view: SeatView, turns_left: int) -> Iterator[Reason]:
    owed = {route for progress in _within_reach(view) for route in progress.routes}
    if turns_left <= _FEW_TURNS:
        yield Reason(Why.TICKETS_TOO_LATE, n=turns_left)
    if owed:
        yield Reason(Why.TICKETS_TOO_SOON, n=sum(route.length for route in owed))
    yield Reason(Why.TICKETS_COST_TURN, n=turns_left)


def _harm_of_claim(view: SeatView, route: Route) -> Iterator[Reason]:
    if view.public.turns_left is not None:
        return
    trains = view.me.trains - route.length
    for _, after in _changes(view, with_built(view, view.seat, route)):
        if after.trains > trains:
            why = Why.ENDED_TOO_SOON if trains <= LAST_ROUND_TRAINS else Why.STRANDED
            yield Reason(why, after.ticket, route.key)


def _urgency_of_claim(
    view: SeatView, route: Route, instead: Route | None, turns_left: int
) -> Iterator[Reason]:
    done_anyway = {p.ticket for p in ticket_progress(with_built(view, view.seat, instead)) if not p.trains}
    for _, after in _changes(view, with_built(view, view.seat, route)):
        if after.status == "done" and after.ticket not in done_anyway:
            yield Reason(Why.FINISHES, after.ticket, route.key, after.points)
    if not turns_left:
        return
    rival = (view.seat + 1) % len(view.public.players)
    changes = _changes(view, with_built(view, rival, route))
    for _, after in changes:
        if after.status == "cut off" or after.trains > view.me.trains:
            yield Reason(Why.ONLY_WAY, after.ticket, route.key)
    for before, after in changes:
        if after.trains > before.trains:
            yield Reason(Why.SECURES, after.ticket, route.key, after.trains - before.trains)
    if instead is None or not _is_wanted(view, instead):
        for before, after in _changes(view, with_built(view, view.seat, route)):
            if after.trains < before.trains:
                yield Reason(Why.ADVANCES, after.ticket, route.key, before.trains)
    trains = view.me.trains - LAST_ROUND_TRAINS
    if route.length >= trains > (instead.length if instead else 0):
        yield Reason(Why.ENDS_GAME, route=route.key)


def _waste_of_claim(view: SeatView, claim: act.Claim, better: act.Action) -> Iterator[Reason]:
    route = claim.route
    if view.public.turns_left is not None:
        return
    other = better if isinstance(better, act.Claim) else None
    if _within_reach(view) and not _is_wanted(view, route) and not other and route.length <= _LONG_ROUTE:
        yield Reason(Why.OFF_THE_WAY, route=route.key)
    spare = claim.payment[LOCOMOTIVE] - route.locomotives
    if spare > (other.payment[LOCOMOTIVE] if other else 0):
        yield Reason(Why.SPENT_LOCOMOTIVES, route=route.key, n=spare)
    for progress in _within_reach(view):
        for needed in progress.routes:
            if needed.name != route.name and needed.color is not None and claim.payment[needed.color]:
                yield Reason(Why.SPENT_CARDS, progress.ticket, needed.key)


def _worth_of_claim(view: SeatView, route: Route, instead: Route | None, turns_left: int) -> Iterator[Reason]:
    players = view.public.players
    rivals = [seat for seat in range(len(players)) if seat != view.seat]
    for seat in rivals if turns_left else ():
        theirs = groups(players[seat].routes)
        if route.a in theirs and route.b in theirs and theirs[route.a] != theirs[route.b]:
            yield Reason(Why.CUTS, route=route.key, rival=seat)
    gain = route.points - (instead.points if instead else 0)
    path = _path(*view.me.routes, route)
    lengthens = view.public.setup.deck.longest_path and path > _path(
        *view.me.routes, *filter(None, [instead])
    )
    leads = path >= max(_path(*players[seat].routes) for seat in rivals)
    if lengthens and leads and (turns_left <= _FEW_TURNS or gain <= 0):
        yield Reason(Why.LONGEST_PATH, route=route.key, n=path)
    if gain > 0:
        why = Why.LAST_POINTS if turns_left <= _FEW_TURNS else Why.POINTS
        yield Reason(why, route=route.key, n=route.points)
    if lengthens:
        yield Reason(Why.LONGER_PATH, route=route.key, n=path)
    for seat in rivals if turns_left else ():
        if not groups(players[seat].routes).keys().isdisjoint((route.a, route.b)):
            yield Reason(Why.CROWDS, route=route.key, rival=seat)


def _path(*routes: Route) -> int:
    return sum(route.length for route in longest_path(routes))


def _for_station(view: SeatView, city: str) -> Iterator[Reason]:
    changed = ticket_progress(with_built(view, view.seat, station=city))
    pairs = sorted(zip(ticket_progress(view), changed, strict=True), key=lambda pair: -pair[0].ticket.points)
    for before, after in pairs:
        if after.status != "cut off" and (before.status == "cut off" or after.trains < before.trains):
            yield Reason(Why.STATION_HELPS, after.ticket)


def _for_drawing(view: SeatView, draw: act.DrawCard, played: act.Action) -> Iterator[Reason]:
    card: Card | None = None if draw.slot is None else view.public.row[draw.slot]
    for progress in _within_reach(view):
        for route in progress.routes:
            if card is not None and route.color is card and view.hand[card] < route.length:
                yield Reason(Why.COLOR_NEEDED, progress.ticket, route.key)
    if not isinstance(played, act.Claim):
        return
    affordable = legal.claimable(view)
    for progress in _within_reach(view):
        for route in progress.routes:
            if not affordable & (route.bit | route.twin_bit):
                yield Reason(Why.CARDS_SHORT, progress.ticket, route.key)
    if played.route.length < _LONG_ROUTE:
        yield Reason(Why.CARDS_FIRST, route=played.route.key, n=played.route.points)
