"""Properties of pairing, from 4 to 128 players, with results drawn by lot."""

import copy
from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.tournaments.model import Format, Match, Presence
from bot.tournaments.pairing import round_robin, swiss
from bot.tournaments.standings import standings
from tests.support.tournaments import add_result, by_lot, made_up, play_round

seeded = settings(max_examples=15, derandomize=True, deadline=None, database=None)


def meetings(tournament):
    return Counter(pair for match in tournament.matches for pair in combinations(sorted(match.entrants), 2))


def starts(tournament):
    return Counter(match.entrants[0] for match in tournament.matches if not match.is_bye)


def byes(tournament):
    return Counter(match.entrants[0] for match in tournament.matches if match.is_bye)


@seeded
@given(st.integers(4, 128), st.integers(2, 5), st.integers(0, 99), st.booleans())
@example(128, 2, 0, False)
@example(127, 2, 0, True)
@example(128, 5, 0, False)
@example(4, 3, 0, True)
@example(5, 4, 0, False)
def test_each_round_seats_everyone_once_and_shares_out_byes_and_starts(people, size, seed, dropouts):
    chance, rounds = Random(seed), swiss.usual_rounds(people, size)
    tournament = made_up(people, size, rounds=rounds)
    for _ in range(rounds):
        seatings, started = swiss.next_round(tournament), starts(tournament)
        assert sorted(each for table in seatings for each in table) == tournament.playing
        sizes = sorted(map(len, seatings))
        assert sizes.count(1) == (len(tournament.playing) % 2 if size == 2 else 0)
        assert sizes[-1] <= size
        assert sizes[-1] - sizes[0] <= 1
        for table in seatings:
            assert started[table[0]] == min(started[each] for each in table)
        play_round(tournament, seatings, chance)
        if dropouts and len(tournament.playing) > 4:
            tournament.entrants[chance.choice(tournament.playing)].presence = Presence.WITHDRAWN
    assert set(byes(tournament).values()) <= {1}
    if size == 2 and not dropouts:
        assert set(meetings(tournament).values()) == {1}


@pytest.mark.parametrize("people", range(4, 15))
def test_at_tables_of_two_nobody_meets_twice_for_as_many_rounds_as_there_are_opponents(people):
    for rounds in range(1, people):
        tournament, chance = made_up(people, rounds=rounds), Random(rounds)
        for _ in range(rounds):
            play_round(tournament, swiss.next_round(tournament), chance)
        assert set(meetings(tournament).values()) == {1}
        assert set(byes(tournament).values()) <= {1}


def fewest_repeats(entrants, met):
    if not entrants:
        return 0
    first, *rest = entrants
    return min(met[first, other] + fewest_repeats([e for e in rest if e != other], met) for other in rest)


@pytest.mark.parametrize("seed", range(20))
def test_after_any_history_a_round_has_as_few_repeats_as_a_search_of_every_pairing(seed):
    tournament, chance = made_up(8, rounds=7), Random(seed)
    for _ in range(chance.randint(4, 12)):
        order = chance.sample(range(8), 8)
        play_round(tournament, list(zip(order[::2], order[1::2], strict=True)), chance)
    met = meetings(tournament)
    repeats = sum(met[tuple(sorted(table))] for table in swiss.next_round(tournament))
    assert repeats == fewest_repeats(list(range(8)), met)


def test_a_far_opponent_is_found_when_no_near_one_avoids_a_repeat():
    tournament = made_up(30, rounds=3)
    for other in range(1, 29):
        add_result(tournament, {29: (2, 0), other: (1, 0)})
    add_result(tournament, {0: (1, 0)})
    add_result(tournament, {0: (1, 0)})
    assert {0, 29} in map(set, swiss.next_round(tournament))


def test_when_everyone_left_has_had_a_bye_three_share_a_table():
    tournament = made_up(5, rounds=4)
    for entrant in range(5):
        add_result(tournament, {entrant: (1, None)})
    assert sorted(map(len, swiss.next_round(tournament))) == [2, 3]


@pytest.mark.parametrize(("people", "size"), [(16, 4), (64, 4), (32, 2), (27, 3)])
def test_the_second_round_puts_winners_with_winners_and_repeats_no_meeting(people, size):
    tournament = made_up(people, size, rounds=3)
    play_round(tournament, swiss.next_round(tournament), Random(0))
    points, before = {row.entrant: row.points for row in standings(tournament)}, copy.deepcopy(tournament)
    seatings = swiss.next_round(tournament)
    assert (tournament, seatings) == (before, swiss.next_round(before))
    assert all(len({points[each] for each in table}) == 1 for table in seatings)
    play_round(tournament, seatings, Random(0))
    assert set(meetings(tournament).values()) == {1}


@settings(seeded, max_examples=12)
@given(st.integers(4, 24), st.integers(1, 5))
@example(128, 5)
def test_a_league_has_everyone_meet_once_a_few_games_at_a_time_and_start_half_of_them(people, at_once):
    league, chance = made_up(people, kind=Format.LEAGUE, games_at_once=at_once), Random(people)
    while True:
        league.matches += [Match(1, 0, game) for game in round_robin.next_games(league)]
        if not (under_way := league.unfinished):
            break
        assert max(Counter(each for match in under_way for each in match.entrants).values()) <= at_once
        for match in chance.sample(under_way, len(under_way) * 4 // 5 or 1):
            match.placings = by_lot(match.entrants, chance)
    assert meetings(league) == Counter(combinations(range(people), 2))
    assert {starts(league)[each] for each in range(people)} <= {(people - 1) // 2, people // 2}
