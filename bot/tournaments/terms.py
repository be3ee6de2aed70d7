"""Turns an organiser's choices into terms that can work, or says why they cannot."""

import math
from typing import NamedTuple

from msgspec.structs import replace

from bot.tables.model import DAY, HOUR, MINUTE, Options, Pace
from bot.tournaments.declines import Decline, Declined
from bot.tournaments.model import Format, Terms
from bot.tournaments.pairing.swiss import usual_rounds
from engine.boards.length import typical_rounds

TURNS = {Pace.LIVE: (30, MINUTE, 90, 2 * MINUTE, 3 * MINUTE), Pace.ASYNC: (12 * HOUR, DAY, 2 * DAY, 3 * DAY)}
MOST_ROUNDS = 15
MOST_AT_ONCE = 5
MOST_DAYS = 365

_USUAL_TURN = {Pace.LIVE: 90, Pace.ASYNC: DAY}
_USUAL_TABLE = 4
_USUAL_AT_ONCE = {Pace.LIVE: 1, Pace.ASYNC: 3}
_TURNS_TO_A_GAME = {Pace.LIVE: 150, Pace.ASYNC: 21}
"""A game's length, in turns that each take all their time. Async turns take a small part of theirs."""
_SHORT_GAME = 20
"""In turns for each player. A board whose games take fewer is given half the time."""


class Choices(NamedTuple):
    """Whatever is None takes its default."""

    format: Format = Format.SWISS
    table_size: int | None = None
    pace: Pace | None = None
    turn: int | None = None
    rounds: int | None = None
    final: bool = False
    automatic: bool = True
    days: int | None = None
    games_at_once: int | None = None


def terms_of(options: Options, choices: Choices) -> Terms:
    """`options` gives the board and how it is played. The pace and the clock come from `choices`."""
    league, rules = choices.format is Format.LEAGUE, options.setup.board.rules
    pace = choices.pace or (Pace.LIVE if choices.turn in TURNS[Pace.LIVE] else Pace.ASYNC)
    turn = choices.turn or _USUAL_TURN[pace]
    size = choices.table_size or (2 if league else min(_USUAL_TABLE, rules.max_players))
    if rules.min_players > 2:
        raise Declined(Decline.BOARD_NOT_FOR_TWO)
    if size > rules.max_players:
        raise Declined(Decline.TABLE_TOO_LARGE, rules.max_players)
    if turn not in TURNS[pace]:
        raise Declined(Decline.TURN_FOR_OTHER_PACE)
    if pace is Pace.LIVE:
        options = replace(options, pace=pace, clock=turn, deadline=None, cover=False)
    else:
        options = replace(options, pace=pace, clock=None, deadline=turn, cover=True)
    turns = _TURNS_TO_A_GAME[pace]
    if typical_rounds(options.setup.board) < _SHORT_GAME:
        turns = math.ceil(turns / 2)
    game_length, days = turn * turns, choices.days and choices.days * DAY
    if league:
        if size != 2:
            raise Declined(Decline.LEAGUE_IS_FOR_TWO)
        if choices.rounds or choices.final or not choices.automatic:
            raise Declined(Decline.LEAGUE_HAS_NO_ROUNDS)
        at_once = choices.games_at_once or _USUAL_AT_ONCE[pace]
        return Terms(Format.LEAGUE, size, options, game_length, league_length=days, games_at_once=at_once)
    if choices.games_at_once:
        raise Declined(Decline.ONLY_FOR_LEAGUES)
    if days and pace is Pace.LIVE:
        raise Declined(Decline.LIVE_ROUND_IN_DAYS)
    return Terms(
        Format.SWISS, size, options, days or game_length, choices.rounds, choices.final, choices.automatic
    )


def settled(terms: Terms, entrants: int, rounds: int | None = None) -> Terms:
    """With what was left open filled in, for this many entrants. `rounds` overrides the earlier choice."""
    if terms.format is Format.LEAGUE:
        if rounds:
            raise Declined(Decline.LEAGUE_HAS_NO_ROUNDS)
        waves = math.ceil(entrants / terms.games_at_once)
        return replace(
            terms, league_length=terms.league_length or min(MOST_DAYS * DAY, waves * terms.game_length)
        )
    rounds = rounds or terms.rounds or usual_rounds(entrants, terms.table_size)
    if rounds >= entrants:
        raise Declined(Decline.TOO_MANY_ROUNDS, entrants - 1)
    return replace(terms, rounds=rounds)


def tables_needed(terms: Terms, entrants: int) -> int:
    """The most that are open at once."""
    return math.ceil(entrants * min(terms.games_at_once, entrants - 1) / terms.table_size)
