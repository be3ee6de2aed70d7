"""Tournaments made up for a test, quick ways through their games, and a second way to rank them."""

from collections import Counter, defaultdict

from msgspec.structs import replace

from bot.tables.model import DAY, Options, Status
from bot.tournaments.model import Entrant, Format, Match, Placing, Stage, Terms, Tournament
from bot.tournaments.standings import standings
from engine.actions import DrawCard
from engine.ai import choose
from engine.boards.board import Ticket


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


async def end_with(tables, table_id, scores):
    """Finish a game with no route claimed. Each user's score is what they lose on one made-up ticket."""
    async with tables.editing(table_id) as draft:
        secrets = tuple(
            replace(own, tickets=(Ticket("Miami", ("Seattle",), (-scores.get(seat.holders[0], 0),)),))
            for own, seat in zip(draft.game.secrets, draft.table.seats, strict=True)
        )
        draft.state = replace(draft.game, secrets=secrets)
        draft.table.status, draft.table.untold = Status.FINISHED, True


async def take_turns(tables, table_id, absent):
    """Everyone but `absent` plays until the game waits for nobody else."""
    while not (table := (await tables.look(table_id)).table).is_over:
        waiting = [user for user in table.awaited if user not in absent]
        if not waiting:
            return
        view = (await tables.look(table_id, waiting[0])).view
        actions = [DrawCard(None)] * 2 if view.tickets else [choose("random", view, (), 1)]
        await tables.act(table_id, waiting[0], *actions)


def reckon(games, walkovers=(), dropped=()):
    """The standings from the rules alone, as (user, points, opponents' points, margin), best first.

    A game is a list of (user, score) from first place down, then those who forfeited with a third item.
    """
    steps = {1: [12], 2: [12, 0], 3: [12, 6, 0], 4: [12, 8, 4, 0]}
    points, margin, met = Counter(walkovers * 12), Counter(), defaultdict(list)
    for game in games:
        for place, (user, score, *forfeited) in enumerate(game):
            points[user] += 0 if forfeited else steps[len(game)][place]
            met[user] += [other[0] for other in game if other[0] != user]
            rivals = [other[1] for other in game if other[0] != user and len(other) == 2]
            if rivals and not (forfeited and score > max(rivals)):
                margin[user] += score - max(rivals)
    strength = {u: round(sum(points[o] for o in met[u]) / max(1, len(met[u])), 2) for u in points}
    rows = [(u, points[u], strength[u], margin[u]) for u in points]
    return sorted(rows, key=lambda row: (row[0] not in dropped, *row[1:]), reverse=True)


def as_reckoned(tournament):
    return [
        (tournament.entrants[row.entrant].user_id, row.points, round(float(row.opponents), 2), row.margin)
        for row in standings(tournament)
    ]
