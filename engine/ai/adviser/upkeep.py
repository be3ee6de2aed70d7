"""Keeps a saved plan: it stays put until it is cut, the tickets change or the player changes it."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.ai.adviser.plan import Plan, layout_of, open_halves
from engine.ai.adviser.routing import lay_out
from engine.ai.adviser.saved import Aim, Cause, Change, Layout, SavedPlan, Wishes
from engine.boards.board import Route
from engine.views import SeatView


def is_current(view: SeatView, saved: SavedPlan) -> bool:
    """Whether `updated` would leave it alone. It searches nothing, so it is quick."""
    return _cause(view, saved) is None


def updated(view: SeatView, saved: SavedPlan) -> SavedPlan:
    cause = _cause(view, saved)
    if cause is None:
        return saved
    old, wishes = saved.layout, saved.wishes
    lost, lost_cities = _lost(view, old)
    if cause is Cause.CUT and not lost_cities and set(lost) <= set(old.extras) and _as_made(view, saved):
        layout = replace(old, extras=tuple(key for key in old.extras if key not in lost))
    else:
        layout = lay_out(view, wishes, Layout() if saved.afresh else old, new_extras=saved.afresh)
    change = replace(change_between(view, cause, old, layout), lost=lost, lost_cities=lost_cities)
    return made_for(view, layout, wishes, _news(saved, change))


def made_for(view: SeatView, layout: Layout, wishes: Wishes, change: Change | None) -> SavedPlan:
    return SavedPlan(layout, wishes, _ticket_names(view), _built(view), change)


def save(view: SeatView, plan: Plan) -> SavedPlan:
    """`plan`, which was read against `view`, as it is to be kept."""
    return made_for(view, layout_of(plan), plan.wishes, plan.change)


def with_aim(saved: SavedPlan, aim: Aim) -> SavedPlan:
    """Starts afresh from all of the tickets, keeping only the pinned and avoided routes."""
    return replace(saved, wishes=replace(saved.wishes, aim=aim, given_up=()), asked=True, afresh=True)


def with_pin(view: SeatView, saved: SavedPlan, route: Route) -> SavedPlan:
    saved = without_wish(view, saved, route)
    return replace(saved, wishes=replace(saved.wishes, pinned=(*saved.wishes.pinned, route.key)))


def with_avoided(view: SeatView, saved: SavedPlan, route: Route) -> SavedPlan:
    saved = without_wish(view, saved, route)
    return replace(saved, wishes=replace(saved.wishes, avoided=(*saved.wishes.avoided, route.key)))


def without_wish(view: SeatView, saved: SavedPlan, route: Route) -> SavedPlan:
    """With neither half of `route` pinned or avoided."""
    keys, wishes = {half.key for half in (route, view.board.twin(route)) if half}, saved.wishes
    pinned = tuple(key for key in wishes.pinned if key not in keys)
    avoided = tuple(key for key in wishes.avoided if key not in keys)
    return replace(saved, wishes=replace(wishes, pinned=pinned, avoided=avoided), asked=True)


def change_between(view: SeatView, cause: Cause, old: Layout, new: Layout) -> Change:
    public = view.public
    before, after = _to_claim(view, old), _to_claim(view, new)
    return Change(
        cause,
        until=public.turns_played + (view.seat - public.turn) % len(public.players) + 1,
        added=_not_among(after, before),
        dropped=_not_among(before, after),
        trains_before=sum(route.trains for route in before),
    )


def _cause(view: SeatView, saved: SavedPlan) -> Cause | None:
    if saved.tickets != _ticket_names(view):
        return Cause.TICKETS
    if saved.asked:
        return Cause.ASKED
    if any(_lost(view, saved.layout)):
        return Cause.CUT
    if _taken_back(view, saved):
        return Cause.TAKEN_BACK
    return None if _as_made(view, saved) else Cause.OWN_MOVE


def _lost(view: SeatView, layout: Layout) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The routes and the cities for stations that rivals have taken."""
    routes = tuple(route.key for route in _to_claim(view, layout) if is_cut(view, route))
    return routes, tuple(city for city, _ in layout.stations if _closed(view, city))


def _closed(view: SeatView, city: str) -> bool:
    public = view.public
    return public.station_owner(city) not in (None, view.seat) or public.depot_owner(city) is not None


def is_cut(view: SeatView, route: Route) -> bool:
    """Whether rivals have closed the way. The other half of a double route, if no longer, keeps it open."""
    twin = view.board.twin(route)
    halves = (route, twin) if twin and twin.trains <= route.trains else (route,)
    if route in view.me.routes or twin in view.me.routes:
        return False
    return all(half.bit & view.me.barred for half in halves)


def _taken_back(view: SeatView, saved: SavedPlan) -> bool:
    by_key, public, change = view.board.route_by_key, view.public, saved.change
    if not set(saved.built) <= set(_built(view)):
        return True
    if any(public.owner(by_key[key]) is None for key in saved.layout.borrowed):
        return True
    if change is None:
        return False
    reopened = any(not is_cut(view, by_key[key]) for key in change.lost)
    return reopened or any(not _closed(view, city) for city in change.lost_cities)


def _as_made(view: SeatView, saved: SavedPlan) -> bool:
    """Whether the seat has built nothing since but what the plan holds, and has the trains for each route."""
    layout, board = saved.layout, view.board
    planned = {*saved.built, *(city for city, _ in layout.stations)}
    for key in (*layout.routes, *layout.extras):
        route = board.route_by_key[key]
        planned.update(
            half.key for half in (route, board.twin(route)) if half and half.trains <= route.trains
        )
    too_long = any(not is_cut(view, r) and not open_halves(view, r) for r in _to_claim(view, layout))
    return planned.issuperset(_built(view)) and not too_long


def _to_claim(view: SeatView, layout: Layout) -> list[Route]:
    own = sum(route.bit | route.twin_bit for route in view.me.routes)
    routes = (view.board.route_by_key[key] for key in (*layout.routes, *layout.extras))
    return [route for route in routes if not route.bit & own]


def _not_among(routes: Iterable[Route], others: Iterable[Route]) -> tuple[str, ...]:
    among = sum({route.bit | route.twin_bit for route in others})
    return tuple(route.key for route in routes if not route.bit & among)


def _news(saved: SavedPlan, change: Change) -> Change | None:
    earlier = saved.change
    if change.cause is Cause.TICKETS and not saved.tickets:
        return None
    if change.cause is Cause.OWN_MOVE and not change.added and not change.dropped:
        return earlier
    if earlier and earlier.cause is change.cause is Cause.CUT and earlier.until == change.until:
        return _merged(earlier, change)
    return change


def _merged(first: Change, second: Change) -> Change:
    """Two cuts between the player's turns are one piece of news."""
    return replace(
        first,
        lost=first.lost + second.lost,
        lost_cities=first.lost_cities + second.lost_cities,
        added=_except(first.added, second.dropped) + _except(second.added, first.dropped),
        dropped=_except(first.dropped, second.added) + _except(second.dropped, first.added),
    )


def _except(keys: tuple[str, ...], others: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(key for key in keys if key not in others)


def _ticket_names(view: SeatView) -> tuple[str, ...]:
    return tuple(ticket.name for ticket in view.tickets)


def _built(view: SeatView) -> tuple[str, ...]:
    return (*(route.key for route in view.me.routes), *view.me.stations)
