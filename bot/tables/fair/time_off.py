"""The one allowance on which pausing and going away both draw."""

from bot.tables.denials import Denial, Denied
from bot.tables.draft import Alarm, Draft
from bot.tables.fair.rules import time_off_left
from bot.tables.model import Matter, Pace


def check_not_overdue(draft: Draft, seat: int) -> None:
    if draft.table.has_rivals and draft.table.seats[seat].overdue:
        raise Denied(Denial.MOVE_FIRST)


def charge_absence(draft: Draft, seat: int, until: float) -> None:
    """In advance. `refund_absence` gives back what is not used."""
    table = draft.table
    if not table.has_rivals:
        return
    check_not_overdue(draft, seat)
    if table.options.pace is Pace.LIVE:
        raise Denied(Denial.NO_WAITING_AT_LIVE_PACE)
    left = time_off_left(table, seat, draft.now)
    if until - draft.now > left:
        raise Denied(Denial.TIME_OFF_TOO_SHORT, draft.now + left) if left else Denied(Denial.NO_TIME_OFF)
    table.seats[seat].time_off += until - draft.now


def refund_absence(draft: Draft, seat: int) -> None:
    occupant = draft.table.seats[seat]
    if occupant.away_until is not None and not occupant.autopilot:
        occupant.time_off = max(0, occupant.time_off - max(0, occupant.away_until - draft.now))


def start_charging_pause(draft: Draft, seat: int) -> None:
    table = draft.table
    table.pause_ends = draft.now + time_off_left(table, seat, draft.now)
    table.paused_by, table.paused_at = seat, draft.now
    draft.set(Alarm.RESUME, table.pause_ends, elastic=False)


def stop_charging_pause(draft: Draft, *, free: bool = False) -> None:
    table = draft.table
    if table.paused_by is not None and not free:
        table.seats[table.paused_by].time_off += max(0, min(draft.now, table.pause_ends) - table.paused_at)
    table.paused_by = None
    table.proposals = [each for each in table.proposals if each.matter is not Matter.PAUSE]
    draft.clear(Alarm.RESUME)
