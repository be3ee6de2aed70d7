"""What only a lobby's opener decides: how many seats it has, who sits in them, and who may change it."""

from collections.abc import Sequence

from bot.tables.changes import lobby
from bot.tables.denials import Denial, Denied
from bot.tables.draft import Draft
from bot.tables.mail import Call, News, Notice, Occasion, Topic
from bot.tables.model import Table

_MOST_INVITATIONS_POSTED = 5


def check_opener(table: Table, user: int) -> None:
    lobby.check_seated(table, user)
    if table.locked:
        raise Denied(Denial.OPTIONS_LOCKED)
    if user != table.opener:
        raise Denied(Denial.NOT_OPENER)


def set_size(draft: Draft, user: int, size: int) -> None:
    table = draft.table
    check_opener(table, user)
    rules = table.options.setup.board.rules
    if not max(rules.min_players, len(table.seats)) <= size <= rules.max_players:
        raise Denied(Denial.STALE)
    table.seating.size = None if size == rules.max_players else size


def lock(draft: Draft, user: int, *, on: bool) -> None:
    check_opener(draft.table, user)
    draft.table.seating.opener_only = on


def start_when_full(draft: Draft, user: int, *, on: bool) -> None:
    check_opener(draft.table, user)
    draft.table.seating.auto_start = on


def invite(draft: Draft, user: int, people: Sequence[int]) -> None:
    """Keep the free seats for `people`. With nobody, the table is open to all again."""
    table, seating = draft.table, draft.table.seating
    check_opener(table, user)
    newly = set(people) - {*seating.invited, *table.people}
    seating.invited, seating.by_invitation = list(dict.fromkeys(people)), bool(people)
    seating.shut_out = [each for each in seating.shut_out if each not in people]
    if newly and seating.invitations_posted < _MOST_INVITATIONS_POSTED:
        seating.invitations_posted += 1
        draft.post(News(Topic.INVITED))


def remove(draft: Draft, user: int, person: int) -> None:
    check_opener(draft.table, user)
    if person == user or draft.table.seat_of(person) is None:
        raise Denied(Denial.STALE)
    show_out(draft, person)


def show_out(draft: Draft, person: int) -> None:
    """Take someone's seat in a lobby. They can come back only if they are invited."""
    table, seating = draft.table, draft.table.seating
    del table.seats[lobby.check_seated(table, person)]
    seating.invited = [each for each in seating.invited if each != person]
    seating.shut_out.append(person)
    draft.dm(person, Notice(Call(person, Occasion.REMOVED), silent=True))
    if not table.people:
        lobby.close(draft)
