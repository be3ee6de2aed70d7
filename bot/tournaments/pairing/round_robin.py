"""Everyone against everyone: the order of a league's games."""

from collections import Counter
from collections.abc import Sequence

from bot.tournaments.model import Tournament
from bot.tournaments.pairing.history import Seating


def rounds_of(entrants: Sequence[int]) -> list[list[Seating]]:
    """The circle method. With an odd number, each has one bye."""
    circle, hub = (entrants, ()) if len(entrants) % 2 else (entrants[:-1], (entrants[-1],))
    size = len(circle)
    return [
        [
            (circle[turn], *hub),
            *((circle[(turn + step) % size], circle[turn - step]) for step in range(1, size // 2 + 1)),
        ]
        for turn in range(size)
    ]


def next_games(tournament: Tournament) -> list[Seating]:
    """The games not yet paired whose players both have room for another."""
    load = Counter(entrant for match in tournament.unfinished for entrant in match.entrants)
    most = tournament.terms.games_at_once
    free = {entrant for entrant in tournament.playing if load[entrant] < most}
    paired = {match.entrants for match in tournament.matches}
    games = []
    for pairs in rounds_of(range(len(tournament.entrants))):
        for pair in pairs:
            if len(pair) == 2 and free.issuperset(pair) and (game := _in_turn_order(*pair)) not in paired:
                games.append(game)
                load.update(game)
                free -= {entrant for entrant in game if load[entrant] >= most}
    return games


def _in_turn_order(one: int, other: int) -> Seating:
    """By the parity of their lots, so that each starts half of their games, to within one."""
    low, high = sorted((one, other))
    return (low, high) if (low + high) % 2 else (high, low)
