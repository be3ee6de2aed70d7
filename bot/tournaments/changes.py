"""What entrants and organisers can do to a tournament. Each is a plain function, run under its lock."""

from random import Random

from msgspec.structs import replace

from bot.tables.model import FORGOTTEN_NAME
from bot.tournaments import progress
from bot.tournaments.declines import Decline, Declined
from bot.tournaments.model import (
    MAX_ENTRANTS,
    MIN_ENTRANTS,
    Entrant,
    Match,
    Placing,
    Presence,
    Stage,
    Subject,
    Tournament,
    new_nonce,
)
from bot.tournaments.terms import settled


def sign_up(tournament: Tournament, user: int, name: str) -> None:
    """Once it has started, this is only for coming back."""
    check_open(tournament)
    entrant = tournament.entrant_of(user)
    if entrant is None and tournament.stage is Stage.RUNNING:
        raise Declined(Decline.SIGN_UP_CLOSED)
    if entrant is not None and tournament.entrants[entrant].presence is Presence.DROPPED:
        raise Declined(Decline.DROPPED)
    if entrant in tournament.playing:
        raise Declined(Decline.ALREADY_ENTERED)
    _enter(tournament, user, name)


def add(tournament: Tournament, user: int, name: str, by: int | None = None) -> None:
    check_open(tournament)
    if tournament.entrant_of(user) in tournament.playing:
        raise Declined(Decline.ANOTHER_ALREADY_ENTERED)
    tournament.owe(Subject.ADDED, _enter(tournament, user, name), by=by)


def withdraw(tournament: Tournament, user: int) -> None:
    _leave(tournament, playing_entrant(tournament, user), Presence.WITHDRAWN)


def drop(tournament: Tournament, user: int, by: int | None = None) -> None:
    entrant = droppable_entrant(tournament, user)
    _leave(tournament, entrant, Presence.DROPPED)
    tournament.owe(Subject.DROPPED, entrant, by=by)


def forget(tournament: Tournament, user: int) -> None:
    """Their results stay, so that nobody else's standing moves."""
    tournament.bulletins = [
        replace(each, by=None) if each.by == user else each for each in tournament.bulletins
    ]
    if (number := tournament.entrant_of(user)) is None:
        return
    entrant = tournament.entrants[number]
    if tournament.is_open and entrant.presence is not Presence.DROPPED:
        _leave(tournament, number, Presence.WITHDRAWN)
    entrant.user_id, entrant.name = None, FORGOTTEN_NAME


def start(tournament: Tournament, chance: Random, uptime: float, rounds: int | None = None) -> None:
    check_open(tournament)
    if tournament.stage is not Stage.SIGN_UP:
        raise Declined(Decline.ALREADY_STARTED)
    entrants = [tournament.entrants[number] for number in tournament.playing]
    if len(entrants) < MIN_ENTRANTS:
        raise Declined(Decline.TOO_FEW_ENTRANTS, MIN_ENTRANTS)
    tournament.terms = settled(tournament.terms, len(entrants), rounds)
    chance.shuffle(entrants)
    # What is still owed names entrants by numbers that they no longer have.
    tournament.entrants, tournament.bulletins, tournament.stage = entrants, [], Stage.RUNNING
    tournament.closes = uptime + (tournament.terms.league_length or 0)
    progress.begin_round(tournament)


def start_round(tournament: Tournament, round_number: int) -> None:
    """The round is named, so that a doubled or an old tap starts no other."""
    check_open(tournament)
    if round_number != tournament.round + 1:
        raise Declined(Decline.ALREADY_STARTED)
    if not tournament.between_rounds:
        raise Declined(Decline.ROUND_NOT_OVER)
    progress.begin_round(tournament)


def cancel(tournament: Tournament, by: int | None = None) -> None:
    check_open(tournament)
    tournament.stage, tournament.bulletins = Stage.CANCELLED, []
    tournament.owe(Subject.CANCELLED, by=by)


def move(tournament: Tournament, channel_id: int) -> None:
    """Post the card anew in a channel, where later tables will open too."""
    tournament.channel_id, tournament.card_nonce, tournament.repost = channel_id, new_nonce(), True
    tournament.stuck_since = None


def after_restore(tournament: Tournament) -> None:
    """Threads may have been opened since the backup, and what it still owed may have been sent."""
    for match in tournament.unfinished:
        match.thread_asked = True
    move(tournament, tournament.channel_id)
    tournament.revision += 1
    if all(each.subject is not Subject.RESTORED for each in tournament.bulletins):
        tournament.owe(Subject.RESTORED)


def correct(
    tournament: Tournament, round_number: int, number: int, user: int, rank: int | None, by: int | None = None
) -> None:
    """Give one player another place, or with None a forfeit. The others keep their order around them."""
    match, entrant = tournament.match(round_number, number), tournament.entrant_of(user)
    if match is None or match.placings is None or match.is_bye or entrant not in match.entrants:
        raise Declined(Decline.NO_RESULT)
    placings = _with_rank(match.placings, match.entrants.index(entrant), rank)
    if placings == match.placings:
        raise Declined(Decline.NOTHING_TO_CORRECT)
    match.placings, match.corrected = placings, True
    tournament.owe(Subject.CORRECTED, about=match, by=by)


def results_of(tournament: Tournament, user: int) -> list[Match]:
    """The games of theirs that could be corrected, oldest first."""
    if (entrant := tournament.entrant_of(user)) is None:
        raise Declined(Decline.ANOTHER_NOT_ENTERED)
    return [match for match in tournament.matches_of(entrant) if match.placings and not match.is_bye]


def check_open(tournament: Tournament) -> None:
    if not tournament.is_open:
        raise Declined(Decline.OVER)


def playing_entrant(tournament: Tournament, user: int) -> int:
    check_open(tournament)
    entrant = tournament.entrant_of(user)
    if entrant is None or entrant not in tournament.playing:
        raise Declined(Decline.NOT_ENTERED)
    return entrant


def droppable_entrant(tournament: Tournament, user: int) -> int:
    """Someone who has withdrawn can be dropped too, so that they cannot come back."""
    check_open(tournament)
    entrant = tournament.entrant_of(user)
    if entrant is None or tournament.entrants[entrant].presence is Presence.DROPPED:
        raise Declined(Decline.ANOTHER_NOT_ENTERED)
    return entrant


def _enter(tournament: Tournament, user: int, name: str) -> int:
    number = tournament.entrant_of(user)
    if len(tournament.playing) >= MAX_ENTRANTS:
        raise Declined(Decline.FULL, MAX_ENTRANTS)
    if not tournament.takes_latecomers:
        raise Declined(Decline.TOO_LATE_TO_JOIN)
    if number is None:
        tournament.entrants.append(Entrant(name, user))
        return len(tournament.entrants) - 1
    tournament.entrants[number] = Entrant(name, user)
    return number


def _leave(tournament: Tournament, entrant: int, presence: Presence) -> None:
    tournament.entrants[entrant].presence = presence
    for match in tournament.matches_of(entrant):
        if match.is_under_way and entrant in match.seated:
            match.leaving = (*match.leaving, entrant)


def _with_rank(placings: tuple[Placing, ...], seat: int, rank: int | None) -> tuple[Placing, ...]:
    others = [each.rank for other, each in enumerate(placings) if other != seat and each.rank is not None]
    if rank is not None and rank > len(others) + 1:
        raise Declined(Decline.NO_SUCH_PLACE, len(others) + 1)

    def among_others(old: int) -> int:
        return 1 + sum(other < old for other in others)

    # They go before whoever now has that place, and so after all of a tie that spans it.
    keys = [None if each.rank is None else 2 * among_others(each.rank) for each in placings]
    keys[seat] = None if rank is None else 2 * rank - 1
    ranked = [key for key in keys if key is not None]
    return tuple(
        Placing(None if key is None else 1 + sum(other < key for other in ranked), each.score)
        for key, each in zip(keys, placings, strict=True)
    )
