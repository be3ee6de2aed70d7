"""Nudging the people a table waits for, and snoozing one's own reminders."""

from bot.tables.denials import Denial, Denied
from bot.tables.draft import Alarm, Draft
from bot.tables.limits import MOST_NUDGES
from bot.tables.mail import BoardCheck, Call, Occasion
from bot.tables.model import HOUR, MINUTE, Pace
from bot.tables.timing.waits import FIRST_REMINDER

NUDGE_AFTER = {Pace.LIVE: 2 * MINUTE, Pace.ASYNC: HOUR}

NUDGE_COOLDOWN = {Pace.LIVE: 5 * MINUTE, Pace.ASYNC: 12 * HOUR}


def nudge(draft: Draft, user: int) -> list[int]:
    """Notify the people the table is waiting for. Gives their seats."""
    mine, pace = draft.playing_seat(user), draft.table.options.pace
    nudged = []
    refusal = Denied(Denial.NOBODY_TO_NUDGE)
    for seat, occupant in enumerate(draft.table.seats):
        if seat == mine or occupant.wait is None or occupant.user_id is None:
            continue
        wait, person = occupant.wait, draft.person(occupant.user_id)
        fair = person.after_waking(wait.since + draft.downtime, NUDGE_AFTER[pace])
        reminder = draft.timers[Alarm.REMIND.of(seat)].due
        # These two are dates, which a clock that has been set back leaves far in the future.
        rested = wait.nudged_at + NUDGE_COOLDOWN[pace] if wait.nudged_at <= draft.now else 0
        allowed = max(fair, rested, min(wait.snoozed_until, reminder))
        if wait.nudges >= MOST_NUDGES:
            refusal = Denied(Denial.NUDGED_ENOUGH, MOST_NUDGES)
        elif person.is_quiet(draft.now):
            refusal = Denied(Denial.NUDGE_IN_QUIET_HOURS)
        elif allowed > draft.now:
            refusal = Denied(Denial.NUDGE_TOO_SOON, allowed)
        else:
            wait.nudges += 1
            wait.nudged_at, wait.snoozed_until = draft.now, min(wait.snoozed_until, draft.now)
            # It does a reminder's work, so none follows on its heels.
            draft.set(Alarm.REMIND, max(reminder, person.after_waking(draft.now, FIRST_REMINDER)), seat)
            draft.post(BoardCheck())
            draft.notify(Call(occupant.user_id, Occasion.NUDGE, wait.id))
            nudged.append(seat)
    if not nudged:
        raise refusal
    return nudged


def snooze(draft: Draft, user: int, seconds: float) -> float:
    """Hold reminders and nudges, but not the deadline. Gives the time of the next reminder."""
    seat = draft.playing_seat(user)
    wait = draft.table.seats[seat].wait
    if wait is None:
        raise Denied(Denial.NOT_WAITED_ON)
    wait.snoozed_until = draft.person(user).awake_from(draft.now + seconds)
    draft.clear(Alarm.CALL, seat=seat)
    draft.set(Alarm.REMIND, wait.snoozed_until, seat)
    return wait.snoozed_until
