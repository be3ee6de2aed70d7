"""A turn that runs out of time at a table that has the computer play it."""

from bot.tables.draft import Alarm, Draft
from bot.tables.fair import seats
from bot.tables.limits import BANK, TIMEOUTS_TO_AUTOPILOT
from bot.tables.mail import News, Occasion, Topic


def time_out(draft: Draft, seat: int) -> None:
    occupant = draft.table.seats[seat]
    occupant.covered = True
    occupant.timeouts += 1
    if draft.table.options.live_clock:
        occupant.bank_spent = BANK
    if occupant.timeouts < TIMEOUTS_TO_AUTOPILOT:
        draft.post(News(Topic.TIMED_OUT, seat))
    else:
        seats.engage_autopilot(draft, seat, imposed=True, at_fault=True)
        seats.warn(draft, seat, Occasion.AUTOPILOT)
        draft.announce(Topic.OUT_OF_TIME, seat)


def draw_on_bank(draft: Draft, seat: int) -> None:
    """As a turn ends. Its timer was set for the turn's own time and the bank together."""
    occupant, timer = draft.table.seats[seat], draft.timers.get(Alarm.DEADLINE.of(seat))
    if timer and draft.table.options.live_clock:
        occupant.bank_spent = min(BANK, max(occupant.bank_spent, BANK - (timer.due - draft.now)))
