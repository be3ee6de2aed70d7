"""How far a seat is from completing each of its tickets."""

from collections.abc import Iterable, Sequence
from heapq import heapify, heappop, heappush
from typing import Literal

from msgspec import Struct

from engine.boards.board import Route, Ticket
from engine.scoring.final import Loan, score_tickets
from engine.views import PublicView, SeatView


class Progress(Struct, frozen=True):
    ticket: Ticket
    status: Literal["done", "open", "cut off"]
    """Cut off: no chain of own, borrowed and open routes joins its ends."""
    trains: int = 0
    """The fewest still needed, which can be more than the player has."""
    routes: tuple[Route, ...] = ()
    """The routes to claim on that shortest way."""
    points: int = 0
    """What it would score now."""


def ticket_progress(view: SeatView, tickets: Sequence[Ticket] | None = None) -> tuple[Progress, ...]:
    """The progress of the seat's tickets, or of `tickets` (an offer, say) if it held them too."""
    held = (*view.tickets, *(tickets or ()))
    scored, loans = score_tickets(view.public, view.seat, held)
    lent = {loan.route for loan in loans}
    # A station that no ticket needs yet may come to lend any one of the routes at its city.
    idle = {loan.station for loan in loans if loan.route is None}
    rivals = [r for seat, p in enumerate(view.public.players) if seat != view.seat for r in p.routes]
    free = {*view.me.routes, *(r for r in rivals if r in lent or r.a in idle or r.b in idle)}
    progress = []
    for each in scored[0 if tickets is None else len(view.tickets) :]:
        way = () if each.completed else shortest_way(view.public, view.seat, each.ticket, free, loans)
        if each.completed:
            progress.append(Progress(each.ticket, "done", points=each.points))
        elif way is None:
            progress.append(Progress(each.ticket, "cut off", points=each.points))
        else:
            progress.append(Progress(each.ticket, "open", sum(r.trains for r in way), way, each.points))
    return tuple(progress)


def shortest_way(
    public: PublicView, seat: int, ticket: Ticket, free: Iterable[Route], loans: Iterable[Loan] = ()
) -> tuple[Route, ...] | None:
    """The open routes with the fewest trains that complete `ticket` along with the `free` ones.

    A free route of an opponent's needs a station to lend it, and one in `loans` lends no other.
    """
    committed = {loan.station: loan.route for loan in loans if loan.route}
    board, me = public.board, public.players[seat]
    free_mask = sum(route.bit for route in free)
    lent_mask = free_mask & ~sum(route.bit for route in me.routes)
    goals = {city for target in ticket.targets for city in board.places[target]}
    # Each entry: trains, a tie-breaker, city, the stations used, the routes to claim.
    frontier: list[tuple[int, int, str, frozenset[str], tuple[Route, ...]]] = [
        (0, -index, city, frozenset(), ()) for index, city in enumerate(board.places[ticket.origin])
    ]
    heapify(frontier)
    settled: set[tuple[str, bool]] = set()
    pushed = 0
    while frontier:
        trains, _, city, used, way = heappop(frontier)
        if city in goals:
            return way
        if (city, city in used) in settled:
            continue
        settled.add((city, city in used))
        for route in board.routes_at[city]:
            pushed += 1
            onward = route.other(city)
            if route.bit & lent_mask:
                # A station lends one route, so a way cannot both arrive and leave on its loan.
                spare = [c for c in (city, onward) if c in me.stations and c not in used]
                if lenders := [c for c in spare if committed.get(c, route) is route]:
                    heappush(frontier, (trains, pushed, onward, used | {lenders[0]}, way))
            elif route.bit & free_mask:
                heappush(frontier, (trains, pushed, onward, used, way))
            elif not route.bit & me.barred:
                heappush(frontier, (trains + route.trains, pushed, onward, used, (*way, route)))
    return None
