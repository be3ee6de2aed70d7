"""The plan in the last round, when one move is left and only what it scores counts."""

from msgspec.structs import replace

from engine.actions import BuildStation, Claim
from engine.ai.adviser.needs import Job, allot
from engine.ai.adviser.plan import Plan, StationTip
from engine.ai.adviser.saved import Cause, Change, Wishes
from engine.ai.adviser.timing import turns_left
from engine.ai.planning.odds import unseen_cards
from engine.ai.players.last_turn import last_moves
from engine.boards.board import Route
from engine.cards import NO_CARDS
from engine.legal import station_cost
from engine.phases import Tunnel
from engine.scoring.final import score_tickets
from engine.views import SeatView


def last_plan(view: SeatView, wishes: Wishes) -> Plan:
    """The one route or station in reach of the hand that adds the most to the score, if there is any."""
    routes: tuple[Route, ...] = ()
    me, site = view.me, None
    if isinstance(view.public.phase, Tunnel) and view.to_move:
        routes = (view.public.phase.route,)
    elif turns_left(view) and (moves := last_moves(view, unseen_cards(view), new_tickets=False)):
        match moves[0][1].action:
            case Claim(route):
                routes = (route,)
            case BuildStation(city):
                site = city
    after = replace(me, routes=me.routes + routes, stations=(*me.stations, site) if site else me.stations)
    players = tuple(after if seat == view.seat else each for seat, each in enumerate(view.public.players))
    scored, loans = score_tickets(replace(view.public, players=players), view.seat, view.tickets)
    jobs = [Job((route,)) for route in routes]
    stations: tuple[StationTip, ...] = ()
    if site and (lent := loans[-1].route):
        before, _ = score_tickets(view.public, view.seat, view.tickets)
        _, saved = max(zip(before, scored, strict=True), key=lambda pair: pair[1].points - pair[0].points)
        stations = (StationTip(site, lent, saved.ticket),)
        jobs = [Job((lent,), site, station_cost(view))]
    return Plan(
        routes=routes,
        trains=sum(route.trains for route in routes),
        missing=NO_CARDS,
        stations=stations,
        unreachable=tuple(each.ticket for each in scored if not each.completed),
        track=routes,
        borrowed=tuple(loan.route for loan in loans if loan.route),
        needs=allot(view.hand, jobs)[0],
        turns=len(jobs),
        wishes=wishes,
        change=Change(Cause.LAST_TURN),
    )
