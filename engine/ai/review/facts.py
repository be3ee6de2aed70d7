"""What can be said of a finished game with no estimate: lost tickets, what was left over, and the bonuses."""

from collections.abc import Iterator, Sequence

from engine import legal
from engine.ai.review.course import Course
from engine.ai.review.model import Cause, Facts, LostTicket, Race
from engine.ai.review.what_if import with_built
from engine.boards.board import Route, Ticket
from engine.depots import MOST_DEPOTS_POINTS
from engine.phases import TurnStart
from engine.scoring.cities import district_progress
from engine.scoring.final import UNBUILT_STATION_POINTS, final_score, score_tickets
from engine.scoring.progress import ticket_progress
from engine.views import SeatView


def facts_of(course: Course, seat: int) -> Facts:
    end = course.after[-1]
    setup = end.public.setup
    scores, deck, view = final_score(end).players, setup.deck, end.view(seat)
    failed = [index for index, scored in enumerate(scores[seat].tickets) if not scored.completed]
    lost = sorted((_lost(course, seat, index) for index in failed), key=lambda each: -each.ticket.penalty)
    return Facts(
        tuple(lost),
        len(view.tickets),
        sum(view.hand),
        view.me.trains,
        _race([score.longest_path for score in scores], seat, deck.longest_path),
        _race([score.completed for score in scores], seat, deck.most_tickets),
        scores[seat].mandala_bonus if deck.mandala else None,
        _race([score.network_cities for score in scores], seat, deck.most_cities),
        _race([score.depots_left for score in scores], seat, MOST_DEPOTS_POINTS if setup.has_depots else 0),
        scores[seat].attraction_points if setup.board.attractions else None,
        sum(scores[seat].districts) if setup.board.districts else None,
        tuple(_near_districts(view)),
    )


def _near_districts(view: SeatView) -> Iterator[tuple[int, str]]:
    for number, joined in district_progress(view.board, view.me.routes).items():
        missing = [city for city in view.board.districts[number] if city not in joined]
        if len(missing) == 1:
            yield number, missing[0]


def _race(figures: Sequence[int], seat: int, points: int) -> Race | None:
    best_other = max(figure for other, figure in enumerate(figures) if other != seat)
    return Race(figures[seat], best_other, points) if points else None


def _lost(course: Course, seat: int, index: int) -> LostTicket:
    """It is lost on the turn after which its shortest way never again fits the trains and turns left."""
    end = course.after[-1].view(seat)
    ticket = end.tickets[index]
    station = _saving_station(end, index)
    turn = course.turns
    while turn and index < len(course.after[turn - 1].secrets[seat].tickets):
        if way := _way_in_time(course, seat, index, turn - 1):
            return _explained(course, seat, index, turn, way, station)
        turn -= 1
    return LostTicket(ticket, turn, Cause.HOPELESS, station=station)


def _way_in_time(course: Course, seat: int, index: int, turn: int) -> tuple[Route, ...]:
    view = course.after[turn].view(seat)
    progress = ticket_progress(view)[index]
    turns = sum(state.public.turn == seat for state in course.after[turn:-1])
    return progress.routes if progress.trains <= view.me.trains and len(progress.routes) <= turns else ()


def _explained(
    course: Course, seat: int, index: int, turn: int, way: Sequence[Route], station: str
) -> LostTicket:
    before, view = course.after[turn - 1].public, course.after[turn].view(seat)
    ticket: Ticket = view.tickets[index]
    keys, mover = tuple(route.key for route in way), before.turn
    claimed = view.public.players[mover].routes[len(before.players[mover].routes) :]
    if claimed and mover != seat:
        chance = _last_chance(course, seat, claimed[0], turn)
        return LostTicket(ticket, turn, Cause.BLOCKED, keys, claimed[0].key, mover, chance, station)
    if claimed and ticket_progress(view)[index].trains > view.me.trains:
        return LostTicket(
            ticket, turn, Cause.TRAINS, keys, claimed[0].key, station=station, trains=view.me.trains
        )
    return LostTicket(ticket, turn, Cause.TIME, keys, station=station)


def _last_chance(course: Course, seat: int, route: Route, before: int) -> int:
    turns = (
        step.turn
        for step in course.steps
        if step.seat == seat
        and step.turn < before
        and isinstance(step.before.public.phase, TurnStart)
        and legal.claimable(step.view) & (route.bit | route.twin_bit)
    )
    return max(turns, default=0)


def _saving_station(view: SeatView, index: int) -> str:
    def points(view: SeatView) -> tuple[int, bool]:
        scored, _ = score_tickets(view.public, view.seat, view.tickets)
        return sum(each.points for each in scored), scored[index].completed

    as_it_was, _ = points(view)
    for city in view.board.cities:
        if legal.station_refusal(view.public, view.seat, city) is None:
            total, completed = points(with_built(view, view.seat, station=city))
            if completed and total - UNBUILT_STATION_POINTS > as_it_was:
                return city
    return ""
