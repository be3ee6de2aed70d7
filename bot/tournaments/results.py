"""Takes a table's game, however it ended, as a match's result."""

from bot.tables.fair.placings import placings
from bot.tables.model import Exit, Occupant
from bot.tables.view import TableView
from bot.tournaments.model import Match, Placing, Presence, Subject, Tournament

_MISSED_BY_A_NO_SHOW = 2


def record(tournament: Tournament, match: Match, table_view: TableView | None) -> None:
    """A table that has been deleted or cannot be read is None, and its players share first place."""
    if table_view is None or table_view.result is None:
        found = {entrant: Placing(1) for entrant in match.seated if entrant in tournament.playing}
    else:
        seats, result = table_view.table.seats, table_view.result
        # The last no-show's game ends with the others' removal, a turn before their own.
        nobody_came = all(each.own_turns == 0 and _is_absent(each) for each in seats) and any(
            each.forfeit for each in seats
        )
        found = {}
        for seat, (rank, forfeited) in enumerate(placings(table_view.table, result)):
            entrant, occupant = match.seated[seat], seats[seat]
            # Turns missed early on do not cost a game that everyone else has walked out of.
            conceded = all(bool(each.forfeit) == (each is not occupant) for each in seats)
            lost = nobody_came or (forfeited and (_is_absent(occupant) or not conceded))
            found[entrant] = Placing(None if lost else rank, result.players[seat].total)
            if lost and _is_absent(occupant):
                _sit_out(tournament, entrant)
    match.placings = tuple(found.get(entrant, Placing(None)) for entrant in match.entrants)
    match.leaving = ()


def _is_absent(occupant: Occupant) -> bool:
    if occupant.forfeit:
        return occupant.forfeit.how is Exit.ABSENT
    return occupant.abandoned or (occupant.own_turns == 0 and occupant.missed_turns >= _MISSED_BY_A_NO_SHOW)


def _sit_out(tournament: Tournament, entrant: int) -> None:
    """So that they do not spoil a table in every round."""
    if entrant in tournament.playing:
        tournament.entrants[entrant].presence = Presence.ABSENT
        tournament.owe(Subject.ABSENT, entrant)
