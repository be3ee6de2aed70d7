"""How a seat passes from its person: the warning, autopilot, and the loss of their place."""

from bot.tables.draft import Alarm, Draft
from bot.tables.fair.rules import has_a_place_to_lose
from bot.tables.fair.time_off import refund_absence
from bot.tables.limits import GRACE
from bot.tables.mail import Call, News, Notice, Occasion, Topic
from bot.tables.model import Exit, Forfeit, Matter, Status
from bot.tables.timing.waits import hold_wait


def warn(draft: Draft, seat: int, occasion: Occasion) -> None:
    """Tell someone absent what is at stake. The first warning sounds, and starts their time to answer."""
    occupant = draft.table.seats[seat]
    if occupant.user_id is None:
        return
    call = Call(occupant.user_id, occasion)
    if occupant.answer_by is not None:
        draft.dm(call.user, Notice(call, silent=True))
        return
    _start_grace(draft, seat)
    draft.notify(call)


def give_up_on(draft: Draft, seat: int) -> None:
    """A warning has gone unanswered for its whole time."""
    occupant = draft.table.seats[seat]
    if draft.table.paused and draft.table.paused_by != seat:
        # Nobody can move in a paused game, so whoever paused it could run their time out.
        _start_grace(draft, seat)
        return
    occupant.missing = True
    occupant.at_fault |= occupant.abandoned
    if occupant.sought_by is not None:
        offer_seat(draft, seat, occupant.sought_by)


def offer_seat(draft: Draft, seat: int, by: int) -> None:
    occupant = draft.table.seats[seat]
    occupant.vacant, occupant.sought_by = True, None
    draft.post(News(Topic.VACANCY, seat, by))


def show_up(draft: Draft, seat: int) -> None:
    """The seat's person has answered for themselves, so whatever was under way against them stops."""
    occupant = draft.table.seats[seat]
    occupant.answer_by = occupant.sought_by = None
    occupant.missing = occupant.vacant = occupant.told_of_vote = False
    occupant.timeouts = 0
    draft.clear(Alarm.GRACE, seat=seat)


def engage_autopilot(draft: Draft, seat: int, *, imposed: bool, at_fault: bool) -> None:
    occupant = draft.table.seats[seat]
    occupant.imposed, occupant.at_fault = imposed, at_fault
    occupant.excused, occupant.unreported = False, None
    if not occupant.autopilot:
        occupant.autopilot_from = draft.game.public.turns_played
    draft.queues.pop(seat, None)


def end_absence(draft: Draft, seat: int) -> None:
    table, occupant = draft.table, draft.table.seats[seat]
    refund_absence(draft, seat)
    occupant.away_until = None
    draft.clear(Alarm.RETURN, seat=seat)
    table.proposals = [each for each in table.proposals if (each.matter, each.by) != (Matter.AUTOPILOT, seat)]


def vacate(draft: Draft, seat: int) -> None:
    table, occupant = draft.table, draft.table.seats[seat]
    end_absence(draft, seat)
    show_up(draft, seat)
    hold_wait(draft, seat)
    occupant.user_id = occupant.autopilot_from = occupant.unreported = None
    occupant.vacant, occupant.covered, occupant.turn_seconds = True, False, []
    draft.queues.pop(seat, None)
    draft.plans.pop(seat, None)
    draft.warehouses.pop(seat, None)
    # Whatever was voted for or agreed to was for a table with this person at it.
    table.end_votes, table.proposals = [], []
    if table.undo_seat == seat:
        draft.undo = table.undo_seat = None


def lose_place(draft: Draft, seat: int, how: Exit) -> None:
    """Record that the seat's person forfeits, if they started in it and had a person to lose to."""
    table, occupant = draft.table, draft.table.seats[seat]
    if has_a_place_to_lose(table, seat):
        order = sum(each.forfeit is not None for each in table.seats)
        occupant.forfeit = Forfeit(how, occupant.user_id, occupant.name, order)


def stop_early(draft: Draft) -> None:
    """End a game where it stands. It counts if anyone has forfeited it."""
    table = draft.table
    table.status = Status.FINISHED if any(each.forfeit for each in table.seats) else Status.ENDED
    table.untold = True


def _start_grace(draft: Draft, seat: int) -> None:
    occupant = draft.table.seats[seat]
    person = draft.person(occupant.user_id or 0)
    occupant.answer_by = person.after_waking(draft.now, GRACE[draft.table.options.pace])
    draft.set(Alarm.GRACE, occupant.answer_by, seat)
