"""The plan as it stands now: a saved one, read against the board and the hand."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine import legal
from engine.ai.adviser.needs import Job, Need, Shortfall, allot, by_color, shortfall_of, turns_to_build
from engine.ai.adviser.saved import Aim, Change, Layout, SavedPlan, Wishes
from engine.ai.planning.graph import FAR, Search, graph_of
from engine.ai.planning.network import Network
from engine.ai.planning.seat_graph import by_trains, seat_graph_of
from engine.boards.board import Route, Ticket
from engine.cards import Cards, plus
from engine.phases import Tunnel
from engine.scoring import progress
from engine.views import SeatView


class StationTip(Struct, frozen=True):
    """A station in `city`, borrowing `route`, would save `ticket` or shorten its way."""

    city: str
    route: Route
    ticket: Ticket


class Plan(Struct, frozen=True):
    routes: tuple[Route, ...]
    """Those still to claim. Of a double route, the half that suits the hand."""
    trains: int
    """Can be more than the player has, when their tickets are each in reach but not all together."""
    missing: Cards
    """The colours to draw for. To tell a person what they lack, use `shortfall`."""
    stations: tuple[StationTip, ...]
    unreachable: tuple[Ticket, ...]
    """Those that the trains, stations and turns left cannot complete. The routes ignore them."""
    given_up: tuple[Ticket, ...] = ()
    """Those in reach that it leaves out, by an accepted hint or for an avoided route."""
    extras: tuple[Route, ...] = ()
    """Those of `routes` that are there for their own points."""
    track: tuple[Route, ...] = ()
    """For the map: `routes` with every half that would do, so the same whatever the hand."""
    borrowed: tuple[Route, ...] = ()
    needs: tuple[Need, ...] = ()
    shortfall: Shortfall = Shortfall()
    turns: int = 0
    """About how many it takes, drawing included."""
    wishes: Wishes = Wishes()
    change: Change | None = None
    """Set from a change until the end of the player's next turn."""

    @property
    def aim(self) -> Aim:
        return self.wishes.aim or Aim.FEWEST_TRAINS

    @property
    def jobs(self) -> list[Job]:
        return [need.job for need in self.needs]

    @property
    def ticket_jobs(self) -> list[Job]:
        return [need.job for need in self.needs if need.route not in self.extras]


def read(view: SeatView, saved: SavedPlan) -> Plan:
    """`saved` must be up to date."""
    layout, by_key = saved.layout, view.board.route_by_key
    hand = view.hand
    if isinstance(view.public.phase, Tunnel) and view.to_move:
        hand = plus(hand, view.public.phase.laid)
    claims = {
        key: Job(halves)
        for key in (*layout.routes, *layout.extras)
        if (halves := open_halves(view, by_key[key], exactly=key in saved.wishes.pinned))
    }
    sites = [(city, by_key[key]) for city, key in layout.stations if city not in view.me.stations]
    jobs = [*claims.values(), *station_jobs(view, sites)]
    needs, spare = allot(hand, jobs)
    half_for = {need.job: need.route for need in needs}
    routes = _in_order(half_for[job] for job in claims.values())
    borrowed = tuple(by_key[key] for key in layout.borrowed)
    ways = ticket_ways(view, [*routes, *borrowed])
    left_out = [ticket for ticket in view.tickets if ticket not in ways]
    given_up = tuple(ticket for ticket in left_out if _in_reach(view, ticket))
    news = saved.change is not None and view.public.turns_played < saved.change.until
    return Plan(
        routes=routes,
        trains=sum(route.trains for route in routes),
        missing=by_color(view.board, needs),
        stations=tuple(
            StationTip(city, lent, ticket_for(lent, ways) or view.tickets[0]) for city, lent in sites
        ),
        unreachable=tuple(ticket for ticket in left_out if ticket not in given_up),
        given_up=given_up,
        extras=tuple(half_for[claims[key]] for key in layout.extras if key in claims),
        track=_in_order(half for job in claims.values() for half in job.halves),
        borrowed=borrowed,
        needs=needs,
        shortfall=shortfall_of(needs, spare),
        turns=turns_to_build(view.board, hand, jobs),
        wishes=saved.wishes,
        change=saved.change if news else None,
    )


def layout_of(plan: Plan) -> Layout:
    return Layout(
        routes=tuple(route.key for route in plan.routes if route not in plan.extras),
        extras=tuple(route.key for route in plan.extras),
        borrowed=tuple(route.key for route in plan.borrowed),
        stations=tuple((tip.city, tip.route.key) for tip in plan.stations),
    )


def open_halves(view: SeatView, route: Route, *, exactly: bool = False) -> tuple[Route, ...]:
    """The halves that the seat could claim in place of `route`. `exactly` keeps to its colour if it can."""
    twin = view.board.twin(route)
    halves = (route, twin) if twin and twin.trains <= route.trains else (route,)
    free = tuple(half for half in halves if not half.bit & view.me.barred and half.trains <= view.me.trains)
    if exactly and route in free:
        return tuple(half for half in free if half.cost == route.cost)
    return free


def station_jobs(view: SeatView, sites: Sequence[tuple[str, Route]]) -> list[Job]:
    fee = legal.station_cost(view)
    return [Job((lent,), city, replace(fee, size=fee.size + more)) for more, (city, lent) in enumerate(sites)]


def ticket_ways(view: SeatView, planned: Sequence[Route]) -> dict[Ticket, tuple[Route, ...]]:
    """For each ticket that own and `planned` track join, the planned routes on its way."""
    graph = graph_of(view.board)
    on_link = {graph.link_of[route]: route for route in planned}
    costs = [FAR] * len(graph.routes)
    for link, route in on_link.items():
        costs[link] = route.trains
    for route in view.me.routes:
        costs[graph.link_of[route]] = 0.0
    ways = {}
    for ticket in view.tickets:
        goal = graph.goal(ticket)
        search = Search(graph, costs, goal.origins)
        reached = [(-value, search.distance[city], city) for city, value in goal.targets]
        if reached := [each for each in reached if each[1] < FAR]:
            ways[ticket] = tuple(on_link[link] for link in search.way_to(min(reached)[2]) if link in on_link)
    return ways


def ticket_for(route: Route, ways: dict[Ticket, tuple[Route, ...]]) -> Ticket | None:
    """The biggest ticket whose way takes `route`."""
    return max((ticket for ticket, way in ways.items() if route in way), key=lambda t: t.points, default=None)


def ticket_progress(view: SeatView, plan: Plan | None) -> tuple[progress.Progress, ...]:
    """Each ticket's trains to go along the plan. One that the plan leaves out keeps its own shortest way."""
    alone = progress.ticket_progress(view)
    if plan is None:
        return alone
    ways = ticket_ways(view, [*plan.routes, *plan.borrowed])
    along = []
    for each in alone:
        if each.status == "done" or each.ticket not in ways:
            along.append(each)
        else:
            routes = tuple(route for route in ways[each.ticket] if route not in plan.borrowed)
            along.append(replace(each, status="open", trains=sum(r.trains for r in routes), routes=routes))
    return tuple(along)


def _in_reach(view: SeatView, ticket: Ticket) -> bool:
    seat_graph = seat_graph_of(view.public, view.seat)
    return Network(seat_graph).join(seat_graph.graph.goal(ticket), seat_graph.costs(by_trains, 0.5))


def _in_order(routes: Iterable[Route]) -> tuple[Route, ...]:
    return tuple(sorted(routes, key=lambda route: route.index))
