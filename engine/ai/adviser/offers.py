"""Does the sums for a choice of tickets: the trains and turns it takes, and those that are left."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.ai.adviser.needs import Job, turns_to_build
from engine.ai.adviser.plan import Plan, read, ticket_progress
from engine.ai.adviser.saved import SavedPlan
from engine.ai.adviser.timing import Verdict, turns_left, verdict_on
from engine.ai.adviser.upkeep import save, updated
from engine.ai.planning.cheapest import cheapest_network
from engine.ai.planning.graph import graph_of
from engine.ai.planning.seat_graph import points_within, seat_graph_of
from engine.bits import mask_of
from engine.boards.board import Ticket
from engine.views import SeatView


class OfferSums(Struct, frozen=True):
    points: int
    """A ticket with several targets counts the one that the plan would reach."""
    held_trains: int
    """What the plan needs for the tickets already held."""
    added_trains: int
    overlap: int
    """The trains saved because the chosen tickets share track with each other or with those held."""
    trains_left: int
    stations: int
    """The new stations that it all relies on."""
    turns_needed: int
    """For the held tickets and the chosen ones, drawing included."""
    turns_left: int
    """After this one. An estimate, until the last round."""
    cut_off: tuple[Ticket, ...]
    """The chosen ones that no route or station can join. The sums leave them out."""
    verdict: Verdict
    """`DONE` if the chosen tickets are complete already. Otherwise it is on all the tickets together."""


def offer_sums(view: SeatView, plan: Plan, chosen: Sequence[int]) -> OfferSums:
    """What keeping the tickets at these indexes of the offer would do to the plan."""
    tickets = tuple(view.offer[index] for index in sorted(set(chosen)))
    saved = save(view, plan)
    if view.public.turns_left is not None:
        saved = updated(view, SavedPlan(wishes=plan.wishes))
        plan = read(view, saved)
    kept = replace(view, tickets=view.tickets + tickets)
    after = read(kept, updated(kept, saved))
    progress = ticket_progress(kept, after)[len(view.tickets) :]
    # A ticket that is too far for the plan is still counted, to show by how much.
    beyond = {route for each in progress for route in each.routes if route not in after.track}
    jobs = [*after.ticket_jobs, *(Job((route,)) for route in sorted(beyond, key=lambda route: route.index))]
    trains, turns = _trains(jobs), turns_to_build(view.board, view.hand, jobs)
    held = min(_trains(plan.ticket_jobs), trains)
    cut_off = tuple(each.ticket for each in progress if each.status == "cut off")
    if cut_off:
        verdict = Verdict.CUT_OFF
    elif all(each.status == "done" for each in progress):
        verdict = Verdict.DONE
    elif set(tickets) & set(after.unreachable):
        verdict = Verdict.TOO_FEW_TRAINS
    else:
        verdict = verdict_on(view, trains, turns)
    graph, seat_graph = graph_of(view.board), seat_graph_of(view.public, view.seat)
    parts = graph.parts(seat_graph.own | mask_of(graph.link_of[r] for r in (*after.routes, *after.borrowed)))
    apart = sum(cheapest_network(seat_graph, (ticket,)).trains for ticket in tickets)
    return OfferSums(
        points=sum(abs(points_within(graph.goal(ticket), parts)) for ticket in tickets),
        held_trains=held,
        added_trains=trains - held,
        overlap=max(0, apart - (trains - held)),
        trains_left=view.me.trains,
        stations=len(after.stations),
        turns_needed=turns,
        turns_left=turns_left(view),
        cut_off=cut_off,
        verdict=verdict,
    )


def _trains(jobs: Sequence[Job]) -> int:
    return sum(job.halves[0].trains for job in jobs if job.station is None)
