"""Choices that cannot work are refused with their cause, and those left open get defaults."""

import pytest

from bot.tables.model import DAY, Options, Pace
from bot.tournaments.declines import Decline, Declined
from bot.tournaments.model import Format
from bot.tournaments.terms import Choices, settled, terms_of

NORDIC = Options("nordic", "base")


@pytest.mark.parametrize(
    ("choices", "why"),
    [
        (Choices(table_size=4), Decline.TABLE_TOO_LARGE),
        (Choices(Format.LEAGUE, 3), Decline.LEAGUE_IS_FOR_TWO),
        (Choices(Format.LEAGUE, rounds=3), Decline.LEAGUE_HAS_NO_ROUNDS),
        (Choices(Format.LEAGUE, final=True), Decline.LEAGUE_HAS_NO_ROUNDS),
        (Choices(games_at_once=2), Decline.ONLY_FOR_LEAGUES),
        (Choices(pace=Pace.LIVE, days=2), Decline.LIVE_ROUND_IN_DAYS),
        (Choices(pace=Pace.LIVE, turn=DAY), Decline.TURN_FOR_OTHER_PACE),
        (Choices(rounds=6), Decline.TOO_MANY_ROUNDS),
    ],
)
def test_what_cannot_work_is_refused(choices, why):
    with pytest.raises(Declined) as raised:
        settled(terms_of(NORDIC, choices), 6)
    assert raised.value.why is why


def test_the_defaults_fit_the_board_and_the_field_and_always_cover_a_missed_turn():
    usual, quick = settled(terms_of(NORDIC, Choices()), 128), terms_of(NORDIC, Choices(turn=60))
    assert (usual.table_size, usual.rounds, usual.options.pace) == (3, 5, Pace.ASYNC)
    assert (quick.options.pace, quick.options.turn_limit) == (Pace.LIVE, 60)
    assert usual.options.covers_turns
    assert quick.options.covers_turns
    assert settled(terms_of(NORDIC, Choices(Format.LEAGUE)), 7).league_length == 63 * DAY


@pytest.mark.parametrize(("board", "days"), [("usa", 21), ("nordic", 21), ("new_york", 11), ("london", 11)])
def test_a_short_board_has_short_rounds(board, days):
    assert terms_of(Options(board, "base"), Choices()).game_length == days * DAY
