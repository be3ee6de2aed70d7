"""A Swiss round: near equals together, and repeat meetings avoided."""

import math

from bot.tournaments.model import Tournament
from bot.tournaments.pairing.groups import grouped
from bot.tournaments.pairing.history import History, Seating
from bot.tournaments.pairing.pairs import paired
from bot.tournaments.standings import standings

_FEWEST_ROUNDS = 3


def usual_rounds(entrants: int, table_size: int) -> int:
    """Enough to leave one player unbeaten, and at least three."""
    rounds = _FEWEST_ROUNDS
    while table_size**rounds < entrants:
        rounds += 1
    return rounds


def table_sizes(entrants: int, table_size: int) -> list[int]:
    """As few tables as will do, as even as they can be."""
    tables = math.ceil(entrants / table_size)
    size, larger = divmod(entrants, tables)
    return [size + 1 if table < larger else size for table in range(tables)]


def next_round(tournament: Tournament) -> list[Seating]:
    """Everyone still playing, once. The leaders' table is first, and a bye is last."""
    playing, terms = set(tournament.playing), tournament.terms
    points = {row.entrant: row.points for row in standings(tournament) if row.entrant in playing}
    order, history = list(points), History(tournament.matches)
    if tournament.is_final(tournament.round + 1):
        # Going first is the leader's reward.
        return [tuple(order[: terms.table_size])]
    if terms.table_size > 2:
        tables = grouped(points, table_sizes(len(order), terms.table_size), history)
    elif len(order) % 2 and all(history.byes[each] for each in order) and _seats_three(tournament):
        tables = grouped(points, [*table_sizes(len(order) - 1, 2)[1:], 3], history)
    else:
        tables = paired(points, history, terms.rounds or 1)
    tables.sort(key=lambda table: (len(table) == 1, min(map(order.index, table))))
    return [history.in_turn_order(table) for table in tables]


def _seats_three(tournament: Tournament) -> bool:
    return tournament.terms.options.setup.board.rules.max_players >= 3
