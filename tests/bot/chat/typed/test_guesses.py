"""A plain slip is understood. What could mean two things is offered, and each offer means just one."""

from zoneinfo import ZoneInfo

import pytest

from bot.chat.typed import places
from bot.chat.typed.cards import find_cards, find_draw, find_letters, means_withdraw
from bot.chat.typed.dates import find_return
from bot.chat.typed.orders import find_order
from bot.chat.typed.times import find_quiet_hours
from bot.chat.typed.unclear import Guess, Unclear
from bot.chat.typed.zones import find_zone, zone_choices
from engine.boards.catalog import load_board
from engine.cards import Card
from tests.support.positions import cards
from tests.support.waiting import at


def offered(read, text):
    """What each offer would be read as."""
    with pytest.raises(Guess) as raised:
        read(text)
    assert raised.value.typed == text
    return [read(offer.text) for offer in raised.value.offers]


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("poland", "Europe/Warsaw"),
        ("Germany", "Europe/Berlin"),
        ("south korea", "Asia/Seoul"),
        ("oakland", "America/Los_Angeles"),
        ("auckland", "Pacific/Auckland"),
        ("krakow", "Europe/Warsaw"),
        ("london", "Europe/London"),
        ("jamaica", "America/Jamaica"),
        ("NZST", "Pacific/Auckland"),
    ],
)
def test_countries_and_large_cities_are_zones(text, zone):
    assert find_zone(text) == zone == zone_choices(text)[0][0]


@pytest.mark.parametrize(
    ("text", "zones"),
    [
        ("spain", ["Europe/Madrid", "Atlantic/Canary"]),
        ("IST", ["Asia/Kolkata", "Asia/Jerusalem", "Europe/Dublin"]),
        ("hyderabad", ["Asia/Kolkata", "Asia/Karachi"]),
        ("georgia", ["America/New_York", "Asia/Tbilisi"]),
        ("berln", ["Europe/Berlin", "Europe/Zurich"]),
        ("cambridge", ["America/Cambridge_Bay"]),
    ],
)
def test_a_zone_that_is_only_likely_is_offered(text, zones):
    assert offered(find_zone, text) == zones == [zone for zone, _ in zone_choices(text)][: len(zones)]


def test_zones_that_change_their_clocks_on_different_days_are_different_times():
    assert {zone.split("/")[0] for zone in offered(find_zone, "EET")} >= {"Africa", "Europe"}


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("11-7", [(23, 7), (11, 19)]),
        ("12-8", [(0, 8), (12, 20)]),
        ("11-7am", [(23, 7)]),
        ("10-2", [(22, 2), (10, 14), (10, 2)]),
    ],
)
def test_quiet_hours_on_a_clock_of_twelve_are_offered(text, hours):
    assert offered(find_quiet_hours, text) == [(start * 60, end * 60) for start, end in hours]


def test_a_date_that_could_be_two_days_is_offered():
    def read(text):
        return find_return(text, at("2026-03-30T12:00Z"), ZoneInfo("UTC"))

    assert offered(read, "4/5") == [at("2026-04-05T09:00Z"), at("2026-05-04T09:00Z")]
    assert offered(read, "next friday") == [at("2026-04-03T09:00Z"), at("2026-04-10T09:00Z")]
    assert (read("15/4"), read("tomorow")) == (at("2026-04-15T09:00Z"), at("2026-03-31T09:00Z"))


@pytest.mark.parametrize(
    ("text", "sources"),
    [
        ("blnd", (None,)),
        ("one from the deck", (None,)),
        ("2 blinds", (None, None)),
        ("blind x2", (None, None)),
        ("blind, blind", (None, None)),
        ("pnk", (Card.PINK,)),
        ("a red card", (Card.RED,)),
        ("purple please", ()),
        ("7", ()),
    ],
)
def test_a_draw_is_understood(text, sources):
    assert find_draw(text) == sources


@pytest.mark.parametrize(
    ("text", "draws"),
    [
        ("2 red", [(Card.RED,)]),
        ("red blind", [(Card.RED,)]),
        ("3 blind", [(None, None)]),
        ("2", [(None, None)]),
    ],
)
def test_a_draw_that_is_not_what_was_asked_for_is_offered(text, draws):
    assert offered(find_draw, text) == draws


def test_cards():
    assert find_cards("2 pnk + 1 wld") == (cards("2 pink, locomotive"), True)
    assert (means_withdraw("withdrw"), means_withdraw("black"), means_withdraw("")) == (True, False, False)
    assert offered(means_withdraw, "blck") == [False, True]


def test_a_slip_between_a_colour_and_an_order_is_offered():
    assert offered(find_order, "yollow") == [None, "follow"]
    assert [find_order(text) for text in ("blnd", "2 blinds", "None", "red")] == [
        "blind",
        "blind",
        "nothing",
        None,
    ]


def test_tickets():
    def read(text):
        return find_letters(text, 3)

    assert offered(read, "a-c") == [(0, 2), (0, 1, 2)]
    assert offered(read, "2") == [(1,)]
    assert read("a-b") == (0, 1)


def test_routes_and_cities():
    board = load_board("europe")

    def ends(text):
        return {frozenset((route.a, route.b)) for route in places.find_routes(board, text)}

    assert offered(ends, "br paris") == [ends("brest paris"), ends("bruxelles paris")]
    assert offered(lambda text: places.find_city(board, text), "br") == ["Brest", "Brindisi", "Bruxelles"]
    assert [route.color for route in places.find_routes(board, "wien budapest rde")] == [Card.RED]
    with pytest.raises(Unclear, match="not blue"):
        places.find_routes(board, "wien budapest blu")


@pytest.mark.parametrize(
    ("text", "others"),
    [
        ("nashvile", {"Atlanta", "Little Rock", "Pittsburgh", "Raleigh", "Saint Louis"}),
        ("nasvil", {"Atlanta", "Little Rock", "Pittsburgh", "Raleigh", "Saint Louis"}),
        ("nashvile to a", {"Atlanta"}),
        ("st louis nashvile", {"Saint Louis"}),
    ],
)
def test_a_route_is_suggested_through_a_slip(text, others):
    board = load_board("usa")
    assert {route.other("Nashville") for route in places.search(board, board.routes, text)} == others
