"""Tournaments made up for a test, with results drawn by lot."""

from bot.tables.model import DAY, Options
from bot.tournaments.model import Entrant, Format, Match, Placing, Stage, Terms, Tournament


def made_up(people, table_size=2, kind=Format.SWISS, **terms):
    """Started, with nothing paired. `people` is a number, or their names."""
    names = [f"Player {n}" for n in range(people)] if isinstance(people, int) else people
    entrants = [Entrant(name, 100 + n) for n, name in enumerate(names)]
    chosen = Terms(kind, table_size, Options("usa", "base"), DAY, **terms)
    return Tournament(1, 1, 1, "Cup", chosen, 0, Stage.RUNNING, entrants)


def by_lot(seating, chance):
    scores = chance.sample(range(30, 160), len(seating))
    return tuple(Placing(1 + sum(other > score for other in scores), score) for score in scores)


def play_round(tournament, seatings, chance):
    tournament.round += 1
    for number, seating in enumerate(seatings, 1):
        tournament.matches.append(Match(tournament.round, number, seating, by_lot(seating, chance)))


def add_result(tournament, results, round_number=1):
    """`results` is each entrant's rank and score."""
    placings = tuple(Placing(*each) for each in results.values())
    tournament.matches.append(Match(round_number, len(tournament.matches) + 1, tuple(results), placings))
