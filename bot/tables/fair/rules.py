"""What fair play allows at a table as it stands. Pure, so that a screen can say it before anyone taps."""

import math
from collections.abc import Collection

from bot.tables.limits import TIME_OFF
from bot.tables.model import DAY, MINUTE, Holder, Matter, Options, Pace, Proposal, Status, Table


def time_off_left(table: Table, seat: int, now: float) -> float:
    """The seconds for which this seat may still make the others wait, by pausing or by going away."""
    spent = table.seats[seat].time_off
    if table.paused_by == seat:
        spent += max(0, now - table.paused_at)
    left = TIME_OFF[table.options.pace] - spent
    return left if left >= MINUTE else 0


def pause_costs_time(table: Table) -> bool:
    """Where turns have no limit a pause gains nothing, as anyone can end it."""
    return table.has_rivals and table.options.turn_limit is not None


def has_a_place_to_lose(table: Table, seat: int) -> bool:
    occupant = table.seats[seat]
    return table.contested and occupant.user_id is not None and not (occupant.forfeit or occupant.substituted)


def ends_without(table: Table, seat: int) -> bool:
    """Whether a resignation from this seat would leave no person, or nobody for the last one to play."""
    others = [each.holder for other, each in enumerate(table.seats) if other != seat]
    return Holder.PERSON not in others or others.count(Holder.PERSON) + others.count(Holder.COMPUTER) < 2


def loses_by_ending(table: Table, moderator: int) -> bool:
    """Whether a moderator who ends this game places last, since its result is theirs too."""
    if table.status is Status.LOBBY or not table.options.rated:
        return False
    if any(each.forfeit and each.forfeit.user_id == moderator for each in table.seats):
        return True
    seat = table.seat_of(moderator)
    return seat is not None and len(table.people) > 1 and has_a_place_to_lose(table, seat)


def may_end_alone(table: Table, seat: int, waiting_on: Collection[int]) -> bool:
    """A shelved game, unless this player may have left it idle to be rid of a loss."""
    if table.status is not Status.SHELVED:
        return False
    held_up = seat in waiting_on or table.seats[seat].autopilot or table.held
    return not (held_up and table.options.rated and len(table.people) > 1)


def needs_agreement(table: Table, wanted: Options) -> bool:
    """Whether the others must agree to this pace and deadline."""
    if len(table.people) < 2:
        return False
    if wanted.pace is Pace.LIVE and table.options.pace is Pace.ASYNC:
        return True
    if table.options.turn_limit is None:
        # Or someone who stops playing could never be late.
        return limit_of(wanted) < DAY
    return table.options.rated or limit_of(wanted) < limit_of(table.options)


def limit_of(options: Options) -> float:
    return options.turn_limit or math.inf


def yet_to_agree(table: Table, proposal: Proposal) -> list[int]:
    return [seat for seat in table.voters if seat not in proposal.agreed]


def proposal_of(table: Table, matter: Matter, by: int | None) -> Proposal | None:
    return next((each for each in table.proposals if each.matter is matter and each.by == by), None)


def left_out_of_vote(table: Table, votes: list[int]) -> list[int]:
    """The absent people without whom these votes would end the game. Empty if they would not."""
    absent = [seat for seat, each in enumerate(table.seats) if each.absent and seat not in votes]
    there = len(table.people) - len(absent)
    return absent if votes and len(votes) >= table.votes_needed_of(there) else []
