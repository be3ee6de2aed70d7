"""What one more route would do for a seat's tickets and score."""

import math

from msgspec.structs import replace

from engine.ai.planning.scale import scaled_length
from engine.boards.board import Route
from engine.scoring.cities import attractions_reached, districts_joined
from engine.scoring.progress import Progress, ticket_progress
from engine.views import SeatView, players_holding

_FEW_TURNS = 6
_LONG_ROUTE = 4


def with_built(view: SeatView, seat: int, route: Route | None = None, station: str = "") -> SeatView:
    """The view if `seat` had a route or a station more. Cards are left as they are."""
    routes = [list(player.routes) for player in view.public.players]
    stations = [list(player.stations) for player in view.public.players]
    routes[seat] += [route] if route else []
    stations[seat] += [station] if station else []
    return replace(view, public=replace(view.public, players=players_holding(view.board, routes, stations)))


def within_reach(view: SeatView) -> list[Progress]:
    """The unfinished tickets that the trains could still finish, dearest first."""
    reachable = [p for p in ticket_progress(view) if p.status == "open" and p.trains <= view.me.trains]
    return sorted(reachable, key=lambda progress: -progress.ticket.points)


def ticket_changes(view: SeatView, changed: SeatView) -> list[tuple[Progress, Progress]]:
    """Each ticket within reach, before and after."""
    after = {progress.ticket: progress for progress in ticket_progress(changed)}
    return [(progress, after[progress.ticket]) for progress in within_reach(view)]


def is_wanted(view: SeatView, route: Route) -> bool:
    changes = ticket_changes(view, with_built(view, view.seat, route))
    return any(after.trains < before.trains for before, after in changes)


def is_late(view: SeatView, turns_left: int) -> bool:
    return turns_left <= scaled_length(view.board, _FEW_TURNS)


def long_route(view: SeatView) -> int:
    return math.ceil(scaled_length(view.board, _LONG_ROUTE))


def own_with(view: SeatView, route: Route | None) -> tuple[Route, ...]:
    return (*view.me.routes, route) if route else view.me.routes


def district_points(view: SeatView, route: Route | None) -> int:
    return sum(districts_joined(view.board, own_with(view, route)))


def route_worth(view: SeatView, route: Route | None) -> int:
    """What a route scores by itself, with the attractions and districts that it adds."""

    def landmarks(route: Route | None) -> int:
        reached = attractions_reached(view.board, own_with(view, route))
        return sum(view.board.attractions[city] for city in reached) + district_points(view, route)

    return route.points + landmarks(route) - landmarks(None) if route else 0
