"""What a moderator does to a table, which is told who did it. The caller has checked their right."""

from bot.tables.changes import absence, administration, opener
from bot.tables.denials import Denial, Denied
from bot.tables.draft import Draft
from bot.tables.fair import rules, seats, time_off
from bot.tables.mail import Act, BoardUpdate, Call, News, Notice, Occasion, Ruling, Topic
from bot.tables.model import Exit, Home, Status


def pause(draft: Draft, moderator: int) -> None:
    table = draft.table
    _check_not_over(draft)
    table.check_not_in_event()
    if table.status is not Status.PLAYING:
        raise Denied(Denial.SHELVED if table.status is Status.SHELVED else Denial.NOT_STARTED)
    if table.held:
        raise Denied(Denial.HELD)
    time_off.stop_charging_pause(draft)
    table.paused = table.held = True
    _announce(draft, Act.PAUSE, moderator)
    draft.post(BoardUpdate())


def resume(draft: Draft, moderator: int) -> None:
    table = draft.table
    _check_not_over(draft)
    if not table.paused and table.status is not Status.SHELVED:
        raise Denied(Denial.NOT_PAUSED)
    time_off.stop_charging_pause(draft)
    table.status, table.paused, table.held = Status.PLAYING, False, False
    _announce(draft, Act.RESUME, moderator)
    draft.post(BoardUpdate())


def end(draft: Draft, moderator: int) -> None:
    _announce(draft, Act.END, moderator)
    if not rules.loses_by_ending(draft.table, moderator):
        administration.end(draft, moderator)
        return
    _check_not_over(draft)
    if (seat := draft.table.seat_of(moderator)) is not None:
        seats.lose_place(draft, seat, Exit.RESIGNED)
    seats.stop_early(draft)


def move(draft: Draft, moderator: int, home: Home) -> None:
    _check_not_over(draft)
    administration.relocate(draft, moderator, home)
    _announce(draft, Act.MOVE, moderator)
    draft.post(BoardUpdate(new=True))


def replace(draft: Draft, moderator: int, person: int) -> None:
    """Free a person's seat. The moderator cannot take it, for that would show them its hand."""
    table = draft.table
    _check_not_over(draft)
    table.check_not_in_event()
    seat = table.seat_of(person)
    if seat is None:
        raise Denied(Denial.STALE)
    if table.status is Status.LOBBY:
        _announce(draft, Act.REPLACE, moderator)
        opener.show_out(draft, person)
        return
    _announce(draft, Act.REPLACE, moderator, seat)
    seats.lose_place(draft, seat, Exit.REMOVED)
    absence.leave(draft, person)
    # The ruling says why the seat is free.
    draft.owed = [(to, mail) for to, mail in draft.owed if mail != News(Topic.LEFT, seat)]
    table.seating.shut_out += [person, moderator]
    draft.dm(person, Notice(Call(person, Occasion.UNSEATED), silent=True))


def announce_void(draft: Draft, moderator: int) -> None:
    _announce(draft, Act.VOID, moderator)


def _announce(draft: Draft, act: Act, moderator: int, seat: int | None = None) -> None:
    draft.post(News(Topic.RULING, seat, ruling=Ruling(act, moderator)))


def _check_not_over(draft: Draft) -> None:
    if draft.table.is_over:
        raise Denied(Denial.OVER)
