"""Works out, after any change to a tournament, what comes next: more games, another round, or the end."""

from collections.abc import Sequence

from bot.tournaments.model import Match, Placing, Stage, Subject, Tournament
from bot.tournaments.pairing import round_robin, swiss
from bot.tournaments.pairing.history import Seating

_MENTIONS = 64
"""In one message. Discord allows 100, but its 2,000 characters hold fewer."""
_LEAST_OF_A_GAME = 0.15
"""A league starts no game that would have less than this share of its time."""


def advance(tournament: Tournament, uptime: float) -> None:
    """Pairing a large round is work for a thread."""
    if not tournament.is_open or (tournament.is_league and uptime >= tournament.closes):
        tournament.matches = [match for match in tournament.matches if not match.is_waiting]
    if tournament.stage is not Stage.RUNNING:
        return
    _settle_walkovers(tournament)
    if tournament.is_league:
        terms = tournament.terms
        time_needed = _LEAST_OF_A_GAME * min(terms.game_length, terms.league_length or 0)
        if uptime + time_needed < tournament.closes:
            _add_matches(tournament, round_robin.next_games(tournament))
    if tournament.unfinished:
        return
    if tournament.is_league or tournament.round >= tournament.last_round or len(tournament.playing) < 2:
        tournament.stage = Stage.FINISHED
        tournament.owe(Subject.WINNER)
    elif tournament.terms.automatic:
        begin_round(tournament)
    elif tournament.ready_told < tournament.round:
        tournament.ready_told = tournament.round
        tournament.owe(Subject.READY)


def begin_round(tournament: Tournament) -> None:
    seatings = round_robin.next_games(tournament) if tournament.is_league else swiss.next_round(tournament)
    tournament.round += 1
    _add_matches(tournament, seatings)
    told = tournament.playing if tournament.is_league else [each for table in seatings for each in table]
    for start in range(0, len(told), _MENTIONS):
        tournament.owe(Subject.ROUND, *told[start : start + _MENTIONS])


def _add_matches(tournament: Tournament, seatings: Sequence[Seating]) -> None:
    last = max((match.number for match in tournament.matches if match.round == tournament.round), default=0)
    for number, seating in enumerate(seatings, last + 1):
        bye = (Placing(1),) if len(seating) == 1 else None
        tournament.matches.append(Match(tournament.round, number, seating, bye))


def _settle_walkovers(tournament: Tournament) -> None:
    """A table that has lost all but one of its players before it opened is not opened."""
    playing = set(tournament.playing)
    for match in tournament.unfinished:
        if match.is_waiting and len(playing.intersection(match.entrants)) < 2:
            match.placings = tuple(Placing(1 if each in playing else None) for each in match.entrants)
