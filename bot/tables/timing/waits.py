"""A table's wait for one person: its timers, and holding it so that no interruption restarts them."""

from msgspec.structs import replace

from bot.tables.draft import Alarm, Draft
from bot.tables.limits import BANK, MOST_TURN_NOTICES, OPENING_TIME
from bot.tables.model import HOUR, HeldWait, Wait
from engine.phases import Opening, OpeningDepot

LIVE_IDLE = 90
FIRST_REMINDER = 8 * HOUR
"""Of waking time."""

_OPENING, _OPENING_DEPOT = -1, -2


def begin_wait(draft: Draft, seat: int, user: int) -> Wait:
    """Take up the wait that was held for this turn, or else start one."""
    occupant = draft.table.seats[seat]
    held, occupant.held = occupant.held, None
    if held is None or held.wait.turn != _turn(draft):
        wait = Wait(draft.table.revision, draft.uptime, turn=_turn(draft))
    else:
        wait = replace(held.wait, id=draft.table.revision, since=held.wait.since + draft.uptime - held.at)
        if held.left is not None:
            draft.set(Alarm.DEADLINE, draft.now + held.left, seat)
        if wait.snoozed_until <= draft.now:
            wait.snoozed_until = 0
    occupant.wait = wait
    reminder = wait.snoozed_until or draft.person(user).after_waking(draft.now, FIRST_REMINDER)
    draft.set(Alarm.REMIND, reminder, seat)
    return wait


def end_wait(draft: Draft, seat: int) -> None:
    occupant = draft.table.seats[seat]
    occupant.wait = occupant.held = None
    draft.clear(Alarm.CALL, Alarm.REMIND, Alarm.DEADLINE, seat=seat)


def hold_wait(draft: Draft, seat: int) -> None:
    """Stop waiting for a turn that has not been played."""
    if held := as_held(draft, seat):
        end_wait(draft, seat)
        draft.table.seats[seat].held = held


def as_held(draft: Draft, seat: int) -> HeldWait | None:
    wait, timer = draft.table.seats[seat].wait, draft.timers.get(Alarm.DEADLINE.of(seat))
    if wait is None:
        return None
    wait = replace(wait, turn=_turn(draft) if wait.turn is None else wait.turn)
    if wait.notice_at > draft.now:
        # It was kept for the end of quiet hours, and now never sounds.
        wait.notices, wait.notice_at = wait.notices - 1, 0
    if wait.turn != _turn(draft):
        # The move before it has been taken back, so it will be another position with time of its own.
        wait.overdue, timer = False, None
    return HeldWait(wait, draft.uptime, max(0, timer.due - draft.now) if timer else None)


def take_notice(draft: Draft, wait: Wait, user: int) -> bool:
    """Whether to tell someone that it is their turn, once more. It is counted if so."""
    if wait.snoozed_until or wait.notices >= MOST_TURN_NOTICES:
        return False
    wait.notices += 1
    wait.notice_at = draft.person(user).awake_from(draft.now)
    return True


def start_deadline(draft: Draft, seat: int) -> None:
    table, occupant = draft.table, draft.table.seats[seat]
    draft.clear(Alarm.DEADLINE, seat=seat)
    if occupant.wait is None:
        return
    occupant.wait.overdue = occupant.wait.untimed = False
    limit: float | None = table.options.turn_limit
    if limit and (len(table.people) > 1 or table.covers_turns):
        if table.options.live_clock:
            limit += BANK - occupant.bank_spent + (OPENING_TIME if _turn(draft) == _OPENING else 0)
        draft.set(Alarm.DEADLINE, draft.now + limit, seat)


def set_live_call(draft: Draft, seat: int) -> None:
    """A live turn sounds only once it has been left a while, but in time to beat the clock."""
    delay: float = LIVE_IDLE
    if draft.table.options.live_clock and (timer := draft.timers.get(Alarm.DEADLINE.of(seat))):
        delay = min(delay, (timer.due - draft.now) / 2)
    draft.set(Alarm.CALL, draft.now + delay, seat)


def _turn(draft: Draft) -> int:
    public = draft.game.public
    if isinstance(public.phase, OpeningDepot):
        return _OPENING_DEPOT
    return _OPENING if isinstance(public.phase, Opening) else public.turns_played
