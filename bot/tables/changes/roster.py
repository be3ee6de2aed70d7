"""Tables that a tournament opens: seated from its roster, and brought to an end whatever their players do."""

from collections.abc import Sequence
from random import Random
from statistics import mean

from bot.tables.changes import absence, lobby
from bot.tables.draft import Draft
from bot.tables.fair import seats
from bot.tables.mail import BoardUpdate, Call, News, Notice, Occasion, Topic
from bot.tables.model import Exit, Fixture, Occupant, Pace, Status
from engine.game import new_game


def seat(draft: Draft, people: Sequence[tuple[int, str]], fixture: Fixture, chance: Random) -> None:
    """Deal to these users, by these names, in this order."""
    table = draft.table
    for user, name in people:
        lobby.join(draft, user, name)
    table.fixture, table.locked, table.listed = fixture, True, False
    lobby.start_from(draft, new_game(table.options.setup, len(people), chance.getrandbits(lobby.SEED_BITS)))
    draft.post(News(Topic.FIXTURE))
    if table.homeless:
        for user in table.people:
            draft.dm(user, Notice(Call(user, Occasion.HOMELESS), silent=table.options.pace is Pace.ASYNC))
    elif table.options.pace is Pace.LIVE:
        # A live game calls nobody to its deal, as they have just tapped Start. These have not.
        draft.post(BoardUpdate(new=True, calls=tuple(Call(user, Occasion.TURN) for user in table.people)))


def put_out_no_shows(draft: Draft) -> None:
    """Whoever is put on autopilot before making a single move forfeits, so nobody plays on for nothing."""
    if draft.table.fixture is not None:
        for number, occupant in enumerate(draft.table.seats):
            if occupant.abandoned and occupant.own_turns == 0 and not draft.table.is_over:
                # That would say that they can come back.
                draft.owed = [each for each in draft.owed if each[1] != News(Topic.OUT_OF_TIME, number)]
                remove(draft, number, Exit.ABSENT)


def remove(draft: Draft, number: int, how: Exit = Exit.REMOVED) -> None:
    user = draft.table.seats[number].user_id
    if user is not None and not draft.table.is_over:
        absence.forfeit(draft, user, how)


def call_time(draft: Draft, allowed: float) -> None:
    """Score it as it stands. Whoever used half of the time `allowed`, and twice the others', forfeits."""
    if draft.table.is_over:
        return
    taken = [_time_taken(draft, occupant) for occupant in draft.table.seats]
    slowest = taken.index(max(taken))
    others = [each for number, each in enumerate(taken) if number != slowest]
    if taken[slowest] > max(allowed / 2, 2 * mean(others)):
        seats.lose_place(draft, slowest, Exit.REMOVED)
    # With no forfeit too, or whoever is behind could save their rating by playing slowly.
    draft.table.status, draft.table.untold = Status.FINISHED, True


def call_off(draft: Draft) -> None:
    if not draft.table.is_over:
        draft.table.status, draft.table.untold = Status.ENDED, True


def _time_taken(draft: Draft, occupant: Occupant) -> float:
    present = draft.uptime - occupant.wait.since if occupant.wait else 0
    missed = 0 if occupant.autopilot else occupant.missed_turns * (draft.table.options.turn_limit or 0)
    return sum(occupant.turn_seconds) + missed + present
