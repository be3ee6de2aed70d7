"""Who placed where, once forfeits are counted. Pure, and true of a game that stopped early too."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.tables.limits import MISSED_TO_FORFEIT, OWN_SHARE
from bot.tables.model import Holder, Occupant, Table
from engine.scoring.final import Result


class Placing(NamedTuple):
    rank: int
    """From 1. Seats that are level share one."""
    forfeited: bool
    """Whoever started in the seat left, resigned, was put out, or had the computer play too much of it."""


def placings(table: Table, result: Result) -> list[Placing]:
    """By seat, for whoever started in it."""
    forfeits = [has_forfeited(table, occupant) for occupant in table.seats]
    return list(map(Placing, _ranks(table, result, forfeits), forfeits))


def has_forfeited(table: Table, occupant: Occupant) -> bool:
    if occupant.forfeit is not None:
        return True
    if occupant.missed_turns < MISSED_TO_FORFEIT:
        return False
    turns = occupant.own_turns + occupant.computer_turns
    return table.contested and turns - occupant.missed_turns < OWN_SHARE * turns


def with_forfeits(table: Table, result: Result) -> Result:
    """`result`, with the ranks and winners that the table's forfeits make of it.

    A substitute is shown where their score puts them, though whoever they stood in for is recorded last.
    """
    stood_in = [each.substituted and each.holder is Holder.PERSON for each in table.seats]
    forfeits = [has_forfeited(table, each) and not stood_in[seat] for seat, each in enumerate(table.seats)]
    ranks = _ranks(table, result, forfeits)
    if ranks == tuple(map(result.rank, range(len(ranks)))):
        return result
    winners = tuple(seat for seat, rank in enumerate(ranks) if rank == 1)
    tie_break = result.tie_break if winners == result.winners else None
    return replace(result, winners=winners, tie_break=tie_break, ranks=ranks)


def _ranks(table: Table, result: Result, forfeits: list[bool]) -> tuple[int, ...]:
    """Those who played come first, then the mostly absent, then those who went, the first to go last."""
    merits = []
    for occupant, lost, score in zip(table.seats, forfeits, result.players, strict=True):
        went = occupant.forfeit.order if lost and occupant.forfeit else len(table.seats)
        merits.append((not lost, went, score.standing))
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)
