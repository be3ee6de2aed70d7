"""The boards that ship: their totals, and that they are only data."""

import re
from collections import Counter
from pathlib import Path

import pytest

from engine.boards.catalog import board_names, load_board
from engine.boards.names import fold
from engine.scoring.connections import groups
from engine.scoring.progress import shortest_way
from tests.support.positions import position

ROOT = Path(__file__).parents[3]

# Cities, routes, double routes, tunnels, ferries, spaces.
TOTALS = {
    "usa": (36, 100, 22, 0, 0, 309),
    "europe": (47, 101, 11, 18, 13, 300),
    "switzerland": (34 + 17, 88, 12, 42, 0, 205),
    "nordic": (39, 81, 14, 10, 24, 207),
    "india": (39, 108, 28, 0, 8, 238),
    "new_york": (15, 41, 11, 0, 0, 84),
    "london": (17, 44, 9, 0, 0, 95),
    "legendary_asia": (39, 100, 30, 0, 15, 268),
}


@pytest.mark.parametrize("name", TOTALS)
def test_each_board_has_its_printed_totals(name):
    board = load_board(name)
    routes = board.routes
    assert TOTALS[name] == (
        len(board.cities),
        len(routes),
        sum(board.twin(route) is not None for route in routes) / 2,
        sum(route.tunnel for route in routes),
        sum(route.locomotives > 0 for route in routes),
        sum(route.length for route in routes),
    )


@pytest.mark.parametrize("name", board_names())
def test_each_board_is_one_network_with_a_key_for_every_route(name):
    board = load_board(name)
    joined = groups(board.routes)
    assert (set(joined), len(set(joined.values()))) == (set(board.cities), 1)
    assert len(board.route_by_key) == len(board.routes)
    assert all(board.twin(twin) is route for route in board.routes if (twin := board.twin(route)))


@pytest.mark.parametrize(
    ("board", "deck", "exceptions"),
    [
        ("usa", "mega", {"Chicago–Los Angeles", "Las Vegas–Miami"}),
        ("europe", "base", {"London–Wien", "Athína–Edinburgh"}),
        ("nordic", "base", set()),
        ("india", "base", set()),
        ("new_york", "base", set()),
        ("london", "base", set()),
        ("legendary_asia", "base", set()),
    ],
)
def test_a_ticket_is_worth_its_shortest_path_but_for_the_printed_exceptions(board, deck, exceptions):
    public = position(board=board, deck=deck).public
    shortest = {t: sum(r.trains for r in shortest_way(public, 0, t, ())) for t in public.setup.tickets}
    assert {ticket.name for ticket, trains in shortest.items() if trains != ticket.points} == exceptions


@pytest.mark.parametrize(
    ("board", "cities"),
    [
        ("usa", {"Chicago", "Dallas", "Houston", "Los Angeles", "Miami", "New York", "Seattle"}),
        ("europe", {"Angora", "Athína", "Berlin", "London", "Madrid", "Moskva", "Paris", "Roma", "Wien"}),
    ],
)
def test_every_big_cities_ticket_touches_a_big_city(board, cities):
    tickets = load_board(board).tickets["big_cities"]
    assert Counter(bool(cities & {t.origin, *t.targets}) for t in tickets) == {True: len(tickets)}


@pytest.mark.parametrize(
    ("typed", "printed"),
    [("KOBENHAVN", "København"), (" st-petersburg ", "Petrograd"), ("Mu\u0308nchen", "München")],
)
def test_a_city_is_found_whatever_its_case_accents_or_alias(typed, printed):
    assert load_board("europe").spellings[fold(typed)] == printed


@pytest.mark.parametrize(
    ("board", "typed", "printed"),
    [
        ("switzerland", "Soleure", "Solothurn"),
        ("switzerland", "Ginevra", "Genève"),
        ("switzerland", "Allemagne", "Deutschland"),
        ("switzerland", "Germany", "Deutschland"),
        ("switzerland", "Germany (Basel)", "Deutschland (Basel)"),
        ("switzerland", "autriche vaduz", "Österreich (Vaduz)"),
        ("nordic", "Åbo", "Turku"),
        ("nordic", "Tukholma", "Stockholm"),
        ("europe", "МОСКВА", "Moskva"),
        ("europe", "Londres", "London"),
        ("india", "दिल्ली", "Delhi"),
        ("usa", "Nueva York", "New York"),
    ],
)
def test_a_place_answers_to_its_name_in_the_boards_own_languages(board, typed, printed):
    assert load_board(board).spellings[fold(typed)] == printed


def test_a_board_is_loaded_once():
    assert load_board(" USA ") is load_board("usa")


def test_no_boards_name_appears_in_the_source():
    names = re.compile(rf"(?<![a-z])({'|'.join(board_names())})(?![a-z])", re.IGNORECASE)
    sources = [path for package in ("engine", "render", "bot") for path in (ROOT / package).rglob("*.py")]
    assert len(sources) > 20
    # Its names are those of time zones.
    sources.remove(ROOT / "bot/chat/typed/zones.py")
    assert [str(path.relative_to(ROOT)) for path in sources if names.search(path.read_text("utf-8"))] == []
