"""Points, tie-breaks, the final, corrections, and the export."""

import csv
import io

import pytest

from bot.tournaments import changes, export
from bot.tournaments.declines import Decline, Declined
from bot.tournaments.model import Format, Presence
from bot.tournaments.standings import points_for, standings, winners
from tests.support.tournaments import add_result, as_reckoned, made_up, reckon


def ranks(tournament):
    return [(row.rank, row.entrant) for row in standings(tournament)]


def test_every_table_size_pays_the_same_for_first_and_for_last():
    paid = [[points_for(rank, size) for rank in range(1, size + 1)] for size in range(1, 6)]
    assert paid == [[12], [12, 0], [12, 6, 0], [12, 8, 4, 0], [12, 9, 6, 3, 0]]


def test_opponents_points_come_before_margin_and_a_full_tie_shares_its_rank():
    tournament = made_up(8, rounds=2)
    add_result(tournament, {0: (1, 150), 1: (2, 50)})
    add_result(tournament, {2: (1, 51), 3: (2, 50)})
    add_result(tournament, {3: (1, 60), 4: (2, 50)})
    add_result(tournament, {5: (1, 150), 6: (2, 50)})
    assert ranks(tournament)[:4] == [(1, 2), (2, 3), (3, 0), (3, 5)]


def test_leaving_while_ahead_earns_no_margin_and_costs_the_other_none():
    tournament = made_up(4, rounds=1)
    add_result(tournament, {0: (None, 90), 1: (1, 10)})
    assert [(row.entrant, row.points, row.margin) for row in standings(tournament)[:2]] == [
        (1, 12, 0),
        (0, 0, 0),
    ]


def test_the_final_orders_its_players_above_the_rest_and_adds_no_points():
    tournament = made_up(4, rounds=1, final=True)
    add_result(tournament, {0: (1, 90), 1: (2, 10)})
    add_result(tournament, {2: (1, 50), 3: (2, 40)})
    add_result(tournament, {0: (None, 90), 2: (1, 10)}, round_number=2)
    assert [(row.entrant, row.points) for row in standings(tournament)] == [(2, 12), (0, 12), (3, 0), (1, 0)]


def test_a_league_gives_walkovers_only_for_games_that_a_leaver_did_not_play():
    league = made_up(4, kind=Format.LEAGUE)
    add_result(league, {0: (1, 90), 1: (2, 10)})
    league.entrants[0].presence = Presence.WITHDRAWN
    assert {row.entrant: row.points for row in standings(league)} == {0: 12, 1: 0, 2: 12, 3: 12}


@pytest.mark.parametrize(
    ("leave", "dropped", "winner"), [(changes.drop, [100], 1), (changes.withdraw, [], 0)]
)
def test_a_dropped_leader_ranks_last_even_once_forgotten_and_one_who_withdrew_stays(leave, dropped, winner):
    tournament = made_up(4, 4, rounds=1)
    add_result(tournament, {entrant: (entrant + 1, 90 - entrant) for entrant in range(4)})
    leave(tournament, 100)
    assert as_reckoned(tournament) == reckon([[(100 + n, 90 - n) for n in range(4)]], dropped=dropped)
    changes.forget(tournament, 100)
    assert winners(tournament) == [winner]


def test_winning_the_final_or_outlasting_nobody_does_not_crown_someone_dropped():
    tournament = made_up(4, rounds=1, final=True)
    add_result(tournament, {0: (1, 90), 1: (2, 10)})
    add_result(tournament, {2: (1, 50), 3: (2, 40)})
    add_result(tournament, {0: (1, 90), 2: (2, 10)}, round_number=2)
    changes.drop(tournament, 100)
    assert winners(tournament) == [2]
    for user in (101, 102, 103):
        changes.drop(tournament, user)
    assert winners(tournament) == []


def test_nobody_wins_when_everyone_forfeits():
    tournament = made_up(4, 4, rounds=1)
    add_result(tournament, dict.fromkeys(range(4), (None, 0)))
    assert winners(tournament) == []


@pytest.mark.parametrize(
    ("before", "seat", "rank", "after"),
    [
        ((1, 2, 3, 4), 3, 1, (2, 3, 4, 1)),
        ((1, 2, 3, 4), 0, 3, (3, 1, 2, 4)),
        ((1, 2, 3, 4), 0, None, (None, 1, 2, 3)),
        ((1, 2, 3, None), 3, 2, (1, 3, 4, 2)),
        ((1, 1, 3, 4), 1, 1, (2, 1, 3, 4)),
        ((1, 2, 2, 4), 3, 1, (2, 3, 3, 1)),
        ((1, 2, 3, 4), 1, 2, Decline.NOTHING_TO_CORRECT),
        ((1, 2, None, None), 0, 3, Decline.NO_SUCH_PLACE),
    ],
)
def test_a_correction_moves_one_player_and_keeps_the_others_in_order(before, seat, rank, after):
    tournament = made_up(4, 4, rounds=1)
    add_result(tournament, {entrant: (each, 50) for entrant, each in enumerate(before)})
    try:
        changes.correct(tournament, 1, 1, 100 + seat, rank)
        outcome = tuple(placing.rank for placing in tournament.matches[0].placings)
    except Declined as declined:
        outcome = declined.why
    assert outcome == after


@pytest.mark.parametrize("write", [export.standings_csv, export.games_csv])
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_no_cell_of_an_export_is_a_formula_however_a_spreadsheet_splits_it(write, delimiter):
    names = [
        "=1+1",
        "+1+1",
        "-2+3",
        "@SUM(A1)",
        " =1",
        "\t=1",
        "＝1+1",
        "a;=1+1",
        'a";"=1',
        "a,=1",
        "a\r\n=1",
        "Zoë",
    ]
    tournament = made_up(names, rounds=1)
    for entrant in range(0, len(names), 2):
        add_result(tournament, {entrant: (1, 20), entrant + 1: (2, -5)})
    data = write(tournament)
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=delimiter))
    assert len(rows) == 1 + len(names)
    cells = [cell.strip(' "') for row in rows for cell in row]
    assert {cell for cell in cells if cell.startswith(tuple("=+-@＝"))} <= {"-5", "-25"}
    if delimiter == ",":
        assert {"'=1+1", "Zoë"} <= set(cells)
