"""Whether to build part of the plan now or to wait, and why."""

from dataclasses import dataclass

from engine import legal
from engine.actions import BuildStation, Claim
from engine.ai.adviser.needs import Need, allot, difficulty, turns_to_build
from engine.ai.adviser.plan import Plan, ticket_for, ticket_ways
from engine.ai.adviser.ranking import suggested_payments
from engine.ai.adviser.timing import turns_left
from engine.ai.decision import Decision, Delay, Wait, Why
from engine.ai.planning.graph import FAR, Search
from engine.ai.planning.odds import tunnel_chance, unseen_cards
from engine.ai.planning.scale import pile_shortage, scaled_hand, scaled_length
from engine.ai.planning.seat_graph import by_trains, seat_graph_of
from engine.ai.planning.warehouses import Haul, best_haul, cards_in_reach, too_soon
from engine.ai.players.fallback import tunnels_may_stall
from engine.boards.board import Route, Ticket
from engine.cards import LOCOMOTIVE, Cards, minus
from engine.payments import can_pay
from engine.phases import LAST_ROUND_TRAINS
from engine.scoring.cities import attractions_reached, districts_joined, largest_network
from engine.views import SeatView

FULL_HAND = 24
"""From this many cards, it builds what it can even if waiting would be thriftier."""
_MODEST_HAND = 12
"""With few cards left to draw, any more than this counts as full."""
_DETOURS_FOR_TWO = (5, 9)
"""A route can wait if losing it would cost fewer trains than the first, and is urgent from the second."""
_DETOURS_FOR_MORE = (2, 6)
_SPARE_TURNS = 3
_SAFE_TUNNEL = 0.8
_WORTH_TRYING = 0.5
_PAYMENTS_TRIED = 4
_GOOD_HAUL = 2.0
"""The points from a warehouse for which a route stops waiting."""


@dataclass(frozen=True)
class Choice:
    """What the hand allows: the best thing to build, or else the best reason for not building."""

    build: Decision | None
    wait: Wait | None


def choose_build(view: SeatView, plan: Plan, *, unattended: bool = False) -> Choice:
    """`unattended` leaves out what is a person's to decide: tunnels, stations and paying with stand-ins."""
    weighing = _Weighing(view, plan, unattended)
    builds, waits = [], []
    for need in plan.needs:
        if unattended and (need.job.station or need.route.tunnel):
            continue
        match weighing.weigh(need):
            case Wait() as wait:
                waits.append(wait)
            case Decision() as decision:
                builds.append(decision)
    return Choice(max(builds, key=weighing.urgency, default=None), waits[0] if waits else None)


def _beyond_points(view: SeatView, route: Route) -> Why:
    """The best that can be said for a route that no ticket needs."""
    board, before, after = view.board, view.me.routes, (*view.me.routes, route)
    if districts_joined(board, after) != districts_joined(board, before):
        return Why.DISTRICT
    if attractions_reached(board, after) != attractions_reached(board, before):
        return Why.ATTRACTION
    if view.public.setup.deck.most_cities and largest_network(after) > largest_network(before) > 0:
        return Why.MOST_CITIES
    return Why.POINTS


class _Weighing:
    def __init__(self, view: SeatView, plan: Plan, unattended: bool) -> None:
        self.view, self.plan, self.unattended = view, plan, unattended
        self.ways = ticket_ways(view, [*plan.routes, *plan.borrowed])
        self.unseen = unseen_cards(view)
        self.hurried = turns_to_build(view.board, view.hand, plan.ticket_jobs) + _SPARE_TURNS > turns_left(
            view
        )
        self.no_cards = not legal.drawable_slots(view.public)
        public = view.public
        full = _MODEST_HAND if pile_shortage(public) else FULL_HAND
        self.full_hand = cards_in_reach(view.me) >= scaled_hand(view.board, full)
        detours = _DETOURS_FOR_TWO if len(public.players) == 2 else _DETOURS_FOR_MORE
        self.short_detour, self.long_detour = (scaled_length(view.board, trains) for trains in detours)
        self.detours: dict[Route, float] = {}
        self.hauls: dict[Route, float] = {}

    def weigh(self, need: Need) -> Decision | Wait | None:
        """None if the hand cannot pay."""
        view, plan, route, station = self.view, self.plan, need.route, need.job.station
        cost = legal.station_cost(view) if station else need.cost
        if not can_pay(cost, view.hand):
            return None
        tunnel = route.tunnel and not station
        ways = suggested_payments(view, cost, plan, _PAYMENTS_TRIED, None if station else route)
        payment, chance = ways[0], 1.0
        if tunnel:
            chances = {way: tunnel_chance(view, self.unseen, way) for way in ways}
            payment = next((way for way in ways if chances[way] >= _SAFE_TUNNEL), ways[0])
            chance = chances[payment]
        if self.unattended and sum(payment) > cost.size:
            return None
        ticket = ticket_for(route, self.ways)
        why = self._why(need, ticket)
        delay = None if self.no_cards else self._delay(need, payment, chance, why)
        haul = Haul()
        if not station and not self.unattended:
            haul = best_haul(view, Claim(route, payment), [tip.city for tip in plan.stations])
        if haul.gain >= _GOOD_HAUL and delay in (Delay.NO_HURRY, Delay.LOCOMOTIVES):
            delay, why = None, Why.WAREHOUSE
        urgent = self.no_cards or self.unattended or why in (Why.TIME_SHORT, Why.CHOKE_POINT, Why.PINNED)
        if not (delay or urgent or station or haul.collect) and self._saves_for_depot(route):
            delay = Delay.WAREHOUSE_FILLING
        self.hauls[route] = haul.gain
        if tunnel and chance < 1 and tunnels_may_stall(view):
            delay = Delay.RISKY_TUNNEL
        if delay:
            return Wait(delay, route, station, round(100 * chance))
        action = BuildStation(station, payment) if station else haul.move(Claim(route, payment))
        return Decision(action, why, route, ticket)

    def urgency(self, decision: Decision) -> tuple[bool, float, int]:
        """Tickets' routes come first, and of those the hardest to get round."""
        assert decision.route is not None
        for_ticket = decision.ticket is not None
        stake = self.detours.get(decision.route, 0.0) + self.hauls[decision.route]
        return for_ticket, stake, decision.route.points

    def _saves_for_depot(self, route: Route) -> bool:
        return bool(self.plan.shortfall.cards) and too_soon(self.view, route, self.plan.routes)

    def _why(self, need: Need, ticket: Ticket | None) -> Why:
        pinned = any(half.key in self.plan.wishes.pinned for half in need.job.halves)
        if ticket is None:
            return Why.PINNED if pinned else _beyond_points(self.view, need.route)
        if not need.job.station:
            self.detours[need.route] = self._detour(need.route, ticket)
        if self.hurried:
            return Why.TIME_SHORT
        spare_half = self.view.public.doubles_open and len(need.job.halves) > 1
        if self.detours.get(need.route, 0.0) >= self.long_detour and not spare_half:
            return Why.CHOKE_POINT
        return Why.PINNED if pinned else Why.FOR_TICKET

    def _delay(self, need: Need, payment: Cards, chance: float, why: Why) -> Delay | None:
        view, plan = self.view, self.plan
        extra = need.route in plan.extras
        if self._ends_game_early(need):
            return Delay.ENDS_GAME
        if extra and self.hurried and plan.ticket_jobs:
            return Delay.TICKETS_FIRST
        pressing = why is Why.TIME_SHORT or self.full_hand
        if chance < (_WORTH_TRYING if why is Why.TIME_SHORT else _SAFE_TUNNEL):
            return Delay.RISKY_TUNNEL
        if not plan.shortfall.cards and sum(payment) == need.cost.size:
            return None
        others = [job for job in plan.jobs if job is not need.job]
        robs = difficulty(allot(minus(view.hand, payment), others)[0]) > difficulty(plan.needs) + 0.01
        may_rob = why is Why.CHOKE_POINT or (
            pressing and not self.hurried and not (extra and plan.ticket_jobs)
        )
        if robs and not (may_rob and sum(payment) == need.cost.size):
            return Delay.NEEDED_ELSEWHERE
        if pressing or why is Why.CHOKE_POINT:
            return None
        if sum(payment) > need.cost.size:
            return Delay.STAND_INS
        wild = payment[LOCOMOTIVE] - need.cost.locomotives
        if wild > 0:
            return Delay.LOCOMOTIVES
        if self.unattended or need.job.station or why is Why.PINNED:
            return None
        return Delay.NO_HURRY if self.detours.get(need.route, 0.0) < self.short_detour else None

    def _ends_game_early(self, need: Need) -> bool:
        """Whether it would start the last round with more left for the tickets than one turn can build."""
        me, plan = self.view.me, self.plan

        def ends_game(other: Need) -> bool:
            return not other.job.station and me.trains - other.route.trains <= LAST_ROUND_TRAINS

        rest = [job for job in plan.ticket_jobs if job is not need.job]
        if not rest or not ends_game(need):
            return False
        if plan.shortfall.cards:
            return True
        return len(rest) > 1 and not all(map(ends_game, plan.needs))

    def _detour(self, route: Route, ticket: Ticket) -> float:
        """The trains that `ticket` would need on top of the plan's if `route` were lost."""
        seat_graph = seat_graph_of(self.view.public, self.view.seat)
        graph, costs = seat_graph.graph, seat_graph.costs(by_trains)
        for planned in (*self.plan.routes, *self.plan.borrowed):
            costs[graph.link_of[planned]] = 0.0
        costs[graph.link_of[route]] = FAR
        goal = graph.goal(ticket)
        search = Search(graph, costs, goal.origins, goal.target_mask)
        return FAR if search.found < 0 else search.distance[search.found] - route.trains
