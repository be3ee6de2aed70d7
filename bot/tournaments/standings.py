"""Who stands where: points by place, then opponents' points, then score margin."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from bot.tournaments.model import Match, Placing, Presence, Tournament

WIN = 12
"""It divides evenly among the places of every table from two to five."""


class Standing(NamedTuple):
    rank: int
    entrant: int
    points: int
    opponents: Fraction
    """The mean of the points of everyone met."""
    margin: int
    games: int
    wins: int


@dataclass
class _Tally:
    points: int = 0
    margin: int = 0
    games: int = 0
    wins: int = 0
    met: list[int] = field(default_factory=list)


def points_for(rank: int | None, table_size: int) -> int:
    """From `WIN` for first down to nothing for last, in equal steps. A bye is a win."""
    if rank is None:
        return 0
    return WIN if table_size == 1 else WIN * (table_size - rank) // (table_size - 1)


def standings(tournament: Tournament) -> list[Standing]:
    """Best first. Those level on everything share a rank, in the order of their lots.

    Whoever was dropped comes after all the rest. Leaving by choice costs only the games that are missed.
    """
    tallies = [_Tally() for _ in tournament.entrants]
    in_final: dict[int, int] = {}
    for match in tournament.matches:
        if match.placings is None:
            continue
        if tournament.is_final(match.round):
            last = len(match.entrants) + 1
            in_final = {e: p.rank or last for e, p in zip(match.entrants, match.placings, strict=True)}
        else:
            _count(tallies, match, match.placings)
    for entrant, owed in walkovers(tournament).items():
        tallies[entrant].points += WIN * owed
    opponents = [
        Fraction(sum(tallies[other].points for other in each.met), len(each.met) or 1) for each in tallies
    ]
    dropped = tournament.dropped
    keys = [
        (
            entrant in dropped,
            entrant not in in_final,
            in_final.get(entrant, 0),
            -each.points,
            -opponents[entrant],
            -each.margin,
        )
        for entrant, each in enumerate(tallies)
    ]
    rows: list[Standing] = []
    for position, entrant in enumerate(sorted(range(len(tallies)), key=keys.__getitem__), 1):
        level = bool(rows) and keys[rows[-1].entrant] == keys[entrant]
        each, rank = tallies[entrant], rows[-1].rank if level else position
        rows.append(
            Standing(rank, entrant, each.points, opponents[entrant], each.margin, each.games, each.wins)
        )
    return rows


def winners(tournament: Tournament) -> list[int]:
    """Nobody, if no game was won, or only those who were dropped earned anything."""
    rows, dropped = standings(tournament), tournament.dropped
    eligible = [row for row in rows if row.entrant not in dropped]
    if not any(row.wins for row in rows) or not any(row.points for row in eligible):
        return []
    return [row.entrant for row in eligible if row.rank == 1]


def walkovers(tournament: Tournament) -> Counter[int]:
    """In a league, whoever is still playing wins each game that someone who left did not play with them."""
    if not tournament.is_league:
        return Counter()
    gone = [n for n, each in enumerate(tournament.entrants) if each.presence is not Presence.PLAYING]
    paired = {frozenset(match.entrants) for match in tournament.matches} if gone else set()
    return Counter(
        entrant
        for entrant in tournament.playing
        for other in gone
        if frozenset((entrant, other)) not in paired
    )


def _count(tallies: list[_Tally], match: Match, placings: tuple[Placing, ...]) -> None:
    for seat, (entrant, placing) in enumerate(zip(match.entrants, placings, strict=True)):
        tally = tallies[entrant]
        tally.points += points_for(placing.rank, len(match.entrants))
        if match.is_bye:
            continue
        tally.games += 1
        tally.wins += placing.rank == 1
        tally.met += [other for other in match.entrants if other != entrant]
        tally.margin += _margin(placing, [*placings[:seat], *placings[seat + 1 :]])


def _margin(own: Placing, others: list[Placing]) -> int:
    """Over the best of the others who did not forfeit. A forfeit can cost margin, but never gain it."""
    scores = [other.score for other in others if other.rank is not None and other.score is not None]
    if own.score is None or not scores:
        return 0
    margin = own.score - max(scores)
    return min(0, margin) if own.rank is None else margin
