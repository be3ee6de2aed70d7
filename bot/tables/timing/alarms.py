"""What happens when one of a table's timers comes due."""

from bot.tables.changes import lobby
from bot.tables.changes.absence import end_absence_if_due
from bot.tables.draft import Alarm, Draft
from bot.tables.fair import seats, time_off, timeouts, votes
from bot.tables.limits import SHELVE_AFTER_WARNING
from bot.tables.mail import PARENT, BoardCheck, Call, News, Notice, Occasion, SeatCall, Topic
from bot.tables.model import DAY, HOUR, Status
from bot.tables.timing.waits import take_notice

DAILY_REMINDERS = 4
"""After these they come weekly."""


def any_due(draft: Draft) -> bool:
    """Whether a timer is due, other than the one for an automatic move."""
    return any(timer.due <= draft.now for name, timer in draft.timers.items() if name != Alarm.MOVE)


def is_to_be_deleted(draft: Draft) -> bool:
    timer = draft.timers.get(Alarm.DELETE.of())
    return timer is not None and timer.due <= draft.now + 0.001


def ring(draft: Draft) -> None:
    """Fire the timers that are due. Each goes in the same transaction as its effects, so fires once."""
    for name, timer in sorted(draft.timers.items(), key=lambda item: item[1].due):
        if draft.table.is_over:
            break
        # A deletion is the manager's to make, and its timer goes with the table.
        if name != Alarm.DELETE and timer.due <= draft.now + 0.001 and draft.timers.get(name) == timer:
            del draft.timers[name]
            kind, _, seat = name.partition(":")
            if seat:
                _ring_for_seat(draft, Alarm(kind), int(seat))
            else:
                _ring_for_table(draft, Alarm(kind))


def _ring_for_table(draft: Draft, alarm: Alarm) -> None:
    match alarm:
        case Alarm.EXPIRE:
            lobby.close(draft)
        case Alarm.PING if draft.table.status is Status.LOBBY:
            draft.owed.append((PARENT, SeatCall()))
        case Alarm.RESUME:
            by, draft.table.paused = draft.table.paused_by, False
            time_off.stop_charging_pause(draft)
            draft.announce(Topic.PAUSE_OVER, by=by)
        case Alarm.WARN:
            draft.set(Alarm.SHELVE, draft.now + SHELVE_AFTER_WARNING)
            # A mention would say the same thing in the channel a second time.
            if all(map(draft.hears_by_dm, draft.table.people)):
                draft.post(News(Topic.IDLE))
            for user in draft.table.people:
                draft.notify(Call(user, Occasion.IDLE))
        case Alarm.SHELVE:
            draft.table.status = Status.SHELVED
            draft.announce(Topic.SHELVED)


def _ring_for_seat(draft: Draft, alarm: Alarm, seat: int) -> None:
    occupant = draft.table.seats[seat]
    if alarm is Alarm.RETURN:
        end_absence_if_due(draft, seat)
    if alarm is Alarm.GRACE:
        seats.give_up_on(draft, seat)
        votes.count(draft)
    if occupant.wait is None or occupant.user_id is None:
        return
    if alarm is Alarm.REMIND:
        # A snooze lasts until the reminder that it set, whatever the wall clock has done since.
        occupant.wait.snoozed_until = min(occupant.wait.snoozed_until, draft.now)
    match alarm:
        case Alarm.CALL if take_notice(draft, occupant.wait, occupant.user_id):
            draft.post(BoardCheck())
            draft.notify(Call(occupant.user_id, Occasion.TURN, occupant.wait.id))
        case Alarm.REMIND if draft.person(occupant.user_id).is_quiet(draft.now + 1):
            # Not the moment that quiet hours end, when the turn's own notice may be sounding.
            draft.set(Alarm.REMIND, draft.person(occupant.user_id).after_waking(draft.now, HOUR), seat)
        case Alarm.REMIND:
            occupant.wait.reminders += 1
            # A lone player who has wandered off keeps nobody waiting.
            daily = occupant.wait.reminders < DAILY_REMINDERS and len(draft.table.people) > 1
            draft.set(Alarm.REMIND, draft.now + (DAY if daily else 7 * DAY), seat)
            draft.post(BoardCheck())
            draft.notify(Call(occupant.user_id, Occasion.REMINDER, occupant.wait.id))
        case Alarm.DEADLINE if draft.table.covers_turns:
            timeouts.time_out(draft, seat)
        case Alarm.DEADLINE:
            occupant.wait.overdue = True
            draft.post(News(Topic.OVERDUE, seat))
            # People who play by DM may never look at the channel, and it may be gone.
            for other in draft.table.seats:
                if other.user_id and other.attended and not other.wait and draft.hears_by_dm(other.user_id):
                    call = Call(other.user_id, Occasion.OVERDUE, about=seat)
                    draft.dm(other.user_id, Notice(call, silent=True))
            votes.count(draft)
