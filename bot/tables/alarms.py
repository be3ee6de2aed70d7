"""What happens when one of a table's timers comes due."""

from bot.tables import lobby
from bot.tables.absence import welcome_back
from bot.tables.draft import Alarm, Draft
from bot.tables.mail import BoardCheck, Call, News, Occasion, Topic
from bot.tables.model import DAY, Status
from bot.tables.schedule import SHELVE_AFTER_WARNING


def ring(draft: Draft) -> None:
    """Fire the timers that are due. Each goes in the same transaction as its effects, so fires once."""
    for name, timer in sorted(draft.timers.items(), key=lambda item: item[1].due):
        if timer.due <= draft.now + 0.001 and draft.timers.get(name) == timer:
            del draft.timers[name]
            kind, _, place = name.partition(":")
            if place:
                _ring_for_seat(draft, Alarm(kind), int(place))
            else:
                _ring_for_table(draft, Alarm(kind))


def _ring_for_table(draft: Draft, alarm: Alarm) -> None:
    match alarm:
        case Alarm.EXPIRE:
            lobby.close(draft)
        case Alarm.WARN:
            draft.set(Alarm.SHELVE, draft.now + SHELVE_AFTER_WARNING)
            draft.post(News(Topic.IDLE))
            for user in draft.table.people:
                draft.notify(Call(user, Occasion.IDLE))
        case Alarm.SHELVE:
            draft.table.status = Status.SHELVED
            draft.announce(Topic.SHELVED)


def _ring_for_seat(draft: Draft, alarm: Alarm, place: int) -> None:
    seat = draft.table.seats[place]
    if alarm is Alarm.RETURN and seat.away_until is not None:
        welcome_back(draft, place)
    if seat.wait is None or seat.user_id is None:
        return
    match alarm:
        case Alarm.CALL:
            draft.notify(Call(seat.user_id, Occasion.TURN, seat.wait.id))
        case Alarm.REMIND:
            awake = draft.person(seat.user_id).awake_from(draft.now)
            draft.set(Alarm.REMIND, awake if awake > draft.now else draft.now + DAY, place)
            if awake <= draft.now:
                draft.post(BoardCheck())
                draft.notify(Call(seat.user_id, Occasion.REMINDER, seat.wait.id))
        case Alarm.DEADLINE:
            seat.wait.overdue = True
            draft.post(News(Topic.OVERDUE, place))
