"""People who are slow, away or gone, and the people who stand in for them."""

from enum import StrEnum

from bot.tables import lobby
from bot.tables.denials import Denied, Why
from bot.tables.draft import Alarm, Draft
from bot.tables.mail import BoardCheck, Call, News, Notice, Occasion, Panel, Topic
from bot.tables.model import DAY, HOUR, MINUTE, Pace, Status
from bot.tables.schedule import FIRST_REMINDER, end_wait, start_deadline

LONGEST_AWAY = 28 * DAY
NUDGE_AFTER = {Pace.LIVE: 2 * MINUTE, Pace.ASYNC: HOUR}
NUDGE_COOLDOWN = {Pace.LIVE: 5 * MINUTE, Pace.ASYNC: 12 * HOUR}


class Remedy(StrEnum):
    """What the others can do once a turn is past its deadline."""

    WAIT = "wait"
    ONE_TURN = "one_turn"
    AUTOPILOT = "autopilot"
    SUBSTITUTE = "substitute"


def nudge(draft: Draft, user: int) -> list[int]:
    """Notify the people the table is waiting for. Gives their seats."""
    mine, pace = draft.playing_seat(user), draft.table.options.pace
    nudged = []
    refusal = Denied(Why.NOBODY_TO_NUDGE)
    for place, seat in enumerate(draft.table.seats):
        if place == mine or seat.wait is None or seat.user_id is None:
            continue
        wait, person = seat.wait, draft.person(seat.user_id)
        fair = person.after_waking(wait.since + draft.downtime, NUDGE_AFTER[pace])
        allowed = max(fair, wait.nudged_at + NUDGE_COOLDOWN[pace], wait.snoozed_until)
        if person.is_quiet(draft.now):
            refusal = Denied(Why.NUDGE_IN_QUIET_HOURS)
        elif allowed > draft.now:
            refusal = Denied(Why.NUDGE_TOO_SOON, allowed)
        else:
            wait.nudged_at = draft.now
            # It does a reminder's work, so none follows on its heels.
            reminder = draft.timers[Alarm.REMIND.of(place)].due
            draft.set(Alarm.REMIND, max(reminder, person.after_waking(draft.now, FIRST_REMINDER)), place)
            draft.post(BoardCheck())
            draft.notify(Call(seat.user_id, Occasion.NUDGE, wait.id))
            nudged.append(place)
    if not nudged:
        raise refusal
    return nudged


def snooze(draft: Draft, user: int, seconds: float) -> float:
    """Hold reminders and nudges, but not the deadline. Gives the time of the next reminder."""
    place = draft.playing_seat(user)
    wait = draft.table.seats[place].wait
    if wait is None:
        raise Denied(Why.NOT_WAITED_ON)
    wait.snoozed_until = draft.person(user).awake_from(draft.now + seconds)
    draft.clear(Alarm.CALL, seat=place)
    draft.set(Alarm.REMIND, wait.snoozed_until, place)
    return wait.snoozed_until


def go_away(draft: Draft, user: int, until: float | None, *, autopilot: bool) -> None:
    """Be away, with the computer playing or with the game waiting. Only autopilot can be open-ended."""
    place = draft.playing_seat(user)
    allowed = autopilot if until is None else draft.now < until <= draft.now + LONGEST_AWAY + DAY
    if not allowed:
        raise Denied(Why.AWAY_TOO_LONG, LONGEST_AWAY // DAY)
    seat = draft.table.seats[place]
    seat.away_until, seat.vacant = until, False
    draft.clear(Alarm.RETURN, seat=place)
    if until is not None:
        draft.set(Alarm.RETURN, until, place, elastic=False)
    if autopilot:
        _engage_autopilot(draft, place, imposed=False)
    else:
        seat.autopilot_from = None
    draft.announce(Topic.AUTOPILOT if autopilot else Topic.AWAY, place, place)


def come_back(draft: Draft, user: int) -> int | None:
    """Take one's own seat back. Gives the turn on which autopilot took over, if it had."""
    place = draft.playing_seat(user)
    seat = draft.table.seats[place]
    if not (seat.autopilot or seat.away_until or seat.vacant):
        raise Denied(Why.ALREADY_SEATED)
    since, draft.present = seat.autopilot_from, place
    welcome_back(draft, place)
    return since


def welcome_back(draft: Draft, place: int) -> None:
    seat = draft.table.seats[place]
    seat.autopilot_from = seat.away_until = None
    seat.vacant = seat.covered = False
    draft.clear(Alarm.RETURN, seat=place)
    draft.announce(Topic.BACK, place)


def remedy(draft: Draft, user: int, place: int, choice: Remedy) -> None:
    mine, seats = draft.playing_seat(user), draft.table.seats
    seat = seats[place] if 0 <= place < len(seats) else None
    if seat is None or seat.user_id is None:
        raise Denied(Why.NOT_OVERDUE)
    if not ((choice is Remedy.SUBSTITUTE and seat.abandoned) or (seat.wait and seat.wait.overdue)):
        raise Denied(Why.NOT_OVERDUE)
    if choice is Remedy.SUBSTITUTE and draft.table.homeless:
        raise Denied(Why.HOMELESS)
    if place == mine and choice is Remedy.WAIT:
        raise Denied(Why.OWN_DEADLINE)
    match choice:
        case Remedy.WAIT:
            start_deadline(draft, place)
            draft.post(News(Topic.WAITING_LONGER, place, mine))
        case Remedy.ONE_TURN:
            seat.covered = True
            draft.post(News(Topic.COVERED, place, mine))
        case Remedy.AUTOPILOT:
            _engage_autopilot(draft, place, imposed=place != mine)
            if place != mine:
                draft.dm(seat.user_id, Notice(Call(seat.user_id, Occasion.AUTOPILOT), silent=True))
            draft.announce(Topic.AUTOPILOT, place, mine)
        case Remedy.SUBSTITUTE if not seat.vacant:
            seat.vacant = True
            draft.post(News(Topic.VACANCY, place, mine))
            if place != mine:
                draft.notify(Call(seat.user_id, Occasion.VACANCY))


def substitute(draft: Draft, user: int, name: str, place: int | None = None) -> None:
    """Sit down in a vacant seat, or in any that will do if `place` is None."""
    table = draft.table
    if table.is_over:
        raise Denied(Why.OVER)
    if table.seat_of(user) is not None:
        raise Denied(Why.ALREADY_SEATED)
    vacant = [p for p, seat in enumerate(table.seats) if seat.vacant and place in (None, p)]
    held = [p for p, seat in enumerate(table.seats) if user in seat.holders]
    allowed = [p for p in vacant if held in ([], [p])]
    if not allowed:
        raise Denied(Why.HELD_ANOTHER_SEAT if vacant else Why.NO_VACANCY)
    place, seat = allowed[0], table.seats[allowed[0]]
    if seat.user_id is not None:
        draft.dm(seat.user_id, Notice(Call(seat.user_id, Occasion.REPLACED), silent=True))
    _vacate(draft, place)
    seat.user_id, seat.name, seat.vacant = user, name, False
    seat.seen = draft.game.public.turns_played
    seat.holders = [*(holder for holder in seat.holders if holder != user), user]
    seat.substituted |= not held
    draft.present = place
    draft.dm(user, Panel(new=True))
    draft.announce(Topic.SUBSTITUTE, place)


def leave(draft: Draft, user: int) -> None:
    """Give a seat up: in a game, to the computer. The table closes behind its last person."""
    table, place = draft.table, draft.seat_of(user)
    if table.status is Status.LOBBY:
        del table.seats[place]
        if not table.people:
            lobby.close(draft)
        return
    _vacate(draft, place)
    if table.people:
        draft.announce(Topic.LEFT, place)
    else:
        table.status, table.untold = Status.ENDED, True


def _vacate(draft: Draft, place: int) -> None:
    table, seat = draft.table, draft.table.seats[place]
    seat.user_id = seat.autopilot_from = seat.away_until = None
    seat.vacant, seat.covered, seat.turn_seconds = True, False, []
    end_wait(draft, place)
    draft.clear(Alarm.RETURN, seat=place)
    draft.queues.pop(place, None)
    table.end_votes = [voter for voter in table.end_votes if voter != place]
    if table.undo_seat == place:
        draft.undo = table.undo_seat = None


def _engage_autopilot(draft: Draft, place: int, *, imposed: bool) -> None:
    seat = draft.table.seats[place]
    seat.imposed = imposed
    if not seat.autopilot:
        seat.autopilot_from = draft.game.public.turns_played
    draft.queues.pop(place, None)
