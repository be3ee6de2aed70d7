"""Typed routes, cities, cards and ticket letters forgive what people get wrong, and never guess."""

import pytest

from bot.chat.typed import places
from bot.chat.typed.cards import find_cards, find_letters
from bot.chat.typed.unclear import Unclear
from bot.chat.wording.routes import distinct, route_typed
from engine.boards.catalog import board_names, load_board
from engine.words.language import ENGLISH, Language
from tests.support.positions import Seat, cards


def routes(board, text):
    return {(frozenset((r.a, r.b)), r.color_word) for r in places.find_routes(load_board(board), text)}


@pytest.mark.parametrize(
    ("board", "text", "a", "b"),
    [
        ("europe", "vienna budapest", "Wien", "Budapest"),
        ("europe", "Zurich-Munich", "Zürich", "München"),
        ("europe", "  MÜNCHEN → zu\u0308rich ", "Zürich", "München"),
        ("europe", "zurich.munich", "Zürich", "München"),
        ("europe", "from paris to marsielle", "Paris", "Marseille"),
        ("europe", "st petersburg/moscow", "Petrograd", "Moskva"),
        ("europe", "const sofia", "Constantinople", "Sofia"),
        ("europe", "kobenhavn & essen", "København", "Essen"),
        ("usa", "st louis to kc", "Saint Louis", "Kansas City"),
        ("usa", "salt lake city las vegas", "Salt Lake City", "Las Vegas"),
        ("usa", "LA,SF", "Los Angeles", "San Francisco"),
        ("usa", "pittsburg newyork", "Pittsburgh", "New York"),
        ("usa", "Sault Ste. Marie - Montreal", "Sault St. Marie", "Montréal"),
        ("switzerland", "geneva france", "Genève", "France (Genève)"),
        ("switzerland", "basel germany", "Basel", "Deutschland (Basel)"),
        ("switzerland", "la chaux-de-fonds - neuchatel", "La Chaux-de-Fonds", "Neuchâtel"),
        ("nordic", "mo i rana trondheim", "Mo I Rana", "Trondheim"),
        ("india", "mumbai pune", "Bombay", "Poona"),
    ],
)
def test_a_route_is_found_however_it_is_typed(board, text, a, b):
    assert {ends for ends, _ in routes(board, text)} == {frozenset((a, b))}


@pytest.mark.parametrize("name", board_names())
def test_every_route_is_named_exactly_by_its_suggestion_and_found_while_typing_it(name):
    board = load_board(name)
    for route in board.routes:
        text = route_typed(ENGLISH, board, route)
        found = places.find_routes(board, text)
        assert route in found
        assert len(distinct(found)) == 1, text
        assert route in places.find_routes(board, f"{route.b} to {route.a}".lower())
        assert route in places.search(board, board.routes, f"{route.b} {route.a[:2]}")


@pytest.mark.parametrize("name", board_names())
def test_every_city_is_found_by_its_name_and_each_alias(name):
    board = load_board(name)
    for city in board.cities.values():
        assert {places.find_city(board, text.upper()) for text in (city.name, *city.aliases)} == {city.name}


def test_a_colour_picks_one_half_of_a_double():
    assert {color for _, color in routes("europe", "wien budapest")} == {"red", "white"}
    assert {color for _, color in routes("europe", "wien budapest white")} == {"white"}
    assert {color for _, color in routes("usa", "boston montreal grey")} == {"gray"}


@pytest.mark.parametrize(
    ("board", "text", "answer"),
    [
        ("europe", "br paris", "could be Brest–Paris or Bruxelles–Paris"),
        ("switzerland", "kreuzlingen germany", r"east\)–Kreuzlingen or Deutschland \(Kreuzlingen west"),
        ("europe", "riga roma", "No route joins Riga and Roma. From Riga, routes lead to Danzig, Petrograd"),
        ("usa", "hello there", "can't find two cities in “hello there”. Name both ends, like `"),
        ("usa", "@everyone **x**", r"“@\u200beveryone \\\*\\\*x"),
    ],
)
def test_an_unclear_route_lists_what_it_could_be(board, text, answer):
    with pytest.raises(Unclear, match=answer):
        routes(board, text)


@pytest.mark.parametrize(
    "text",
    [
        "3 red + 1 locomotive",
        "3red 1loco",
        "three reds and a wild",
        "red 3 loco 1",
        "red x3, joker",
        "3× RED + locomotvie",
    ],
)
def test_cards_are_read_however_they_are_counted(text):
    assert find_cards(text) == (cards("3 red, locomotive"), True)


@pytest.mark.parametrize(
    "text", ["", "3", "0 red", "2 3 red", "1 red 2", "red 3 2 blue", "3, red", "gray", "٣ red"]
)
def test_cards_that_could_be_misread_are_refused(text):
    with pytest.raises(Unclear):
        find_cards(text)


@pytest.mark.parametrize("text", ["A + C", "ca", "1 3", "keep a and c", "a,c,a"])
def test_ticket_letters(text):
    assert find_letters(text, 3) == (0, 2)


@pytest.mark.parametrize(
    ("hand", "route", "pay", "left"),
    [
        ("2 red, 2 locomotive", "Boston Montreal", "red", "2 locomotive"),
        ("1 red, 2 locomotive", "Boston Montreal", "red", "1 locomotive"),
        ("2 red, 2 locomotive", "Boston Montreal", "red, loco", "1 red, 1 locomotive"),
        ("2 red, 2 locomotive", "Boston Montreal", "locos", "2 red"),
        ("2 red, 2 yellow", "Boston New York", "yellow", "2 red"),
        ("2 red, 2 locomotive", "Boston Montreal", "blue", None),
        ("2 blue, 2 locomotive", "Boston New York", "blue", None),
    ],
)
async def test_colours_without_numbers_spend_those_colours_or_nothing(open_club, hand, route, pay, left):
    async with open_club() as club:
        first, _ = await club.game_at(Seat(hand))
        answer = await first.command("claim", route=route, pay=pay)
        assert (await first.table_view()).view.hand == cards(left or hand)
        assert ("won't make" in answer.text) == (left is None)


async def test_a_double_that_can_be_paid_both_ways_asks_which_half(open_club):
    async with open_club() as club:
        first, _ = await club.game_at(Seat("1 red, 1 white"), board="europe")
        question = await first.command("claim", route="vienna budapest")
        white = next(o["value"] for o in question.menus[0]["options"] if "white" in o["description"])
        await first.tap(await first.choose(question, white), "Pay 1 white")
        assert (await first.table_view()).view.hand == cards("red")


@pytest.mark.parametrize(
    ("code", "shown"), [("en", "“xyzzy”"), ("de", "„xyzzy“"), ("fr", "«\u00a0xyzzy\u00a0»")]
)
def test_what_was_typed_is_quoted_as_the_reader_would(code, shown):
    with pytest.raises(Unclear) as raised:
        routes("usa", "xyzzy")
    assert shown in raised.value.in_words(Language(code))
