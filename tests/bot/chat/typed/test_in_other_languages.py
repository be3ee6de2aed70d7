"""Typed input understands every installed language at once, and the typist's own first."""

import re
from datetime import date
from zoneinfo import ZoneInfo

import pytest

from bot.chat.typed import keywords, places
from bot.chat.typed.cards import card_names, find_cards, find_draw, find_letters, means_withdraw
from bot.chat.typed.dates import find_return
from bot.chat.typed.months import find_month, month_name
from bot.chat.typed.orders import find_order
from bot.chat.typed.place_names import PlaceNames
from bot.chat.typed.spelling import without_aside
from bot.chat.typed.times import find_quiet_hours
from bot.chat.typed.unclear import Guess, Unclear
from bot.chat.typed.warehouses import ALL, MINE, NONE, find_owners
from bot.chat.typed.zones import find_zone, zone_choices
from bot.chat.wording.routes import distinct, route_typed
from engine.boards.catalog import board_names, load_board
from engine.boards.names import fold
from engine.cards import KINDS, Card
from engine.words import catalogs, terms
from engine.words.language import ENGLISH, Language, languages
from tests.support.positions import Seat, cards
from tests.support.waiting import at

FRENCH, GERMAN, SPANISH = map(Language, ("fr", "de", "es"))
NOW = at("2026-12-26T12:00Z")
"""A Saturday."""

everyone = pytest.mark.parametrize("language", languages(), ids=lambda language: language.code)
translated = pytest.mark.parametrize("language", languages()[1:], ids=lambda language: language.code)


def back(text, language):
    return find_return(text, NOW, ZoneInfo("UTC"), language)


def offers(read, *arguments):
    with pytest.raises(Guess) as raised:
        read(*arguments)
    return [offer.text for offer in raised.value.offers]


def misread(read, expected):
    """For every language that the typist might have."""
    found = {(text, language.code): read(text, language) for text in expected for language in languages()}
    return {key: reading for key, reading in found.items() if reading != expected[key[0]]}


def test_cards():
    texts = [
        "3 rouges + 1 locomotive",
        "trois cartes rouges et un joker",
        "mit drei roten Karten und eine Lok",
        "3 ROJAS y 1 comodin",
        "3 rot, 1 taxi",
    ]
    expected = dict.fromkeys(texts, "3 red, locomotive") | {
        "2 weiss 1 gruen": "2 white, green",
        "2 Weiße 1 grun": "2 white, green",
    }
    expected = {text: (cards(held), True) for text, held in expected.items()}
    assert not misread(lambda text, language: find_cards(text, KINDS, language), expected)


def test_draws_orders_tunnels_and_tickets():
    two = dict.fromkeys(["2 verdeckt", "deux", "2 a ciegas", "2 à l'aveugle"], (None, None))
    assert not misread(find_draw, two | {"la jaune": (Card.YELLOW,), "eine schwarze": (Card.BLACK,)})
    assert not misread(find_order, {"rien": "nothing", "folgen": "follow", "amarillo": None})
    assert not misread(means_withdraw, {"annuler": True, "nein": True, "noir": False, "1 negra": False})
    kept = {"A et C": (0, 2), "a y c": (0, 2), "A und B": (0, 1), "alle": (0, 1, 2), "todos": (0, 1, 2)}
    assert not misread(lambda text, language: find_letters(text, 3, language), kept)


@pytest.mark.parametrize(
    ("board", "text", "named"),
    [
        ("europe", "de Londres à Amsterdam", "london amsterdam"),
        ("europe", "von Warschau nach Wien", "warszawa wien"),
        ("europe", "Venecia a Múnich", "venezia munchen"),
        ("europe", "Vienne Budapest blanche", "wien budapest white"),
        ("europe", "Viena-Budapest weiß", "wien budapest white"),
        ("switzerland", "Bâle Alemania", "basel deutschland"),
        ("legendary_asia", "de Moscou à Astrakhan", "moscow astrakhan"),
        ("legendary_asia", "Pékin Séoul", "peking seoul"),
        ("usa", "de El Paso a Santa Fe", "el paso santa fe"),
        ("usa", "el pso santa fe", "el paso santa fe"),
    ],
)
def test_routes(board, text, named):
    board = load_board(board)
    routes = places.find_routes(board, named)
    assert not misread(lambda text, language: places.find_routes(board, text, language), {text: routes})
    assert not misread(
        lambda text, language: routes[0] in places.search(board, board.routes, text, language), {text: True}
    )


def test_a_joining_word_does_not_narrow_the_suggestions():
    board = load_board("europe")
    assert set(places.search(board, board.routes, "de Londres", FRENCH)) == set(board.routes_at["London"])


def test_spans_and_dates():
    spans = ["3 jours", "dans trois jours", "in 3 Tagen", "dentro de 3 días", "72 Stunden", "3j"]
    weeks = ["une semaine", "nächste Woche", "la semana que viene", "sept jours"]
    mondays = ["lundi", "bis Montag", "hasta el lunes", "après-demain", "uebermorgen", "pasado mañana"]
    dates = [
        "5 janv.",
        "jusqu'au 5 janvier 2027",
        "am 5. Januar",
        "el 5 de enero",
        "mardi 5 janvier",
        "mardi 5",
    ]
    expected = {
        **dict.fromkeys(spans, at("2026-12-29T12:00Z")),
        **dict.fromkeys(weeks, at("2027-01-02T12:00Z")),
        **dict.fromkeys(mondays, at("2026-12-28T09:00Z")),
        **dict.fromkeys(dates, at("2027-01-05T09:00Z")),
        "1,5 Tage": at("2026-12-28T00:00Z"),
        "1er février": at("2027-02-01T09:00Z"),
        "5 Maerz": at("2027-03-05T09:00Z"),
        "5 mar": at("2027-03-05T09:00Z"),
        "5 sept": at("2027-09-05T09:00Z"),
        "mar": at("2026-12-29T09:00Z"),
        "25.1.": at("2027-01-25T09:00Z"),
        "1/25/27": at("2027-01-25T09:00Z"),
    }
    assert not misread(back, expected)


@pytest.mark.parametrize("text", ["5.1.2027", "5/1", "5. 1. 27", "05-01-2027"])
def test_figures_are_in_the_order_of_the_typist_s_language_and_english_asks(text):
    assert {back(text, language) for language in (FRENCH, GERMAN, SPANISH)} == {at("2027-01-05T09:00Z")}
    assert offers(back, text, ENGLISH) == ["2027-01-05", "2027-05-01"]


def test_a_date_that_is_past_is_not_turned_round_to_make_one_to_come():
    assert back("12.1.2026", GERMAN) == at("2026-01-12T09:00Z")


@pytest.mark.parametrize(
    "text",
    ["lundi 5 janvier", "jusqu'à 20h", "1 año", "3 mois", "1.000 Tage", "3-4 jours", "30.2.", "mar " * 25],
)
def test_a_date_that_would_be_misread_is_refused(text):
    for language in languages():
        with pytest.raises(Unclear):
            back(text, language)


def test_a_start_of_two_months_is_asked_about():
    assert offers(back, "5 jui", FRENCH) == ["2027-06-05", "2027-07-05"]
    assert offers(find_month, FRENCH, "jui", NOW) == ["2026-06", "2026-07"]
    months = dict.fromkeys(["mars", "März 2026", "marzo de 2026", "3/2026"], date(2026, 3, 1))
    assert not misread(lambda text, language: find_month(language, text, NOW), months)


def test_quiet_hours():
    nights = ["23h-8h", "de 23 h à 8 h", "von 23 bis 8 Uhr", "de 11 de la noche a 8 de la mañana"]
    expected = {
        **dict.fromkeys(nights, (23 * 60, 8 * 60)),
        "20h30–7h15": (20 * 60 + 30, 7 * 60 + 15),
        "20.30 Uhr bis 7 Uhr morgens": (20 * 60 + 30, 7 * 60),
        "22 Uhr abends bis 2 Uhr nachts": (22 * 60, 2 * 60),
        "minuit à midi": (0, 12 * 60),
        "12am-7am": (0, 7 * 60),
        **dict.fromkeys(["aus", "jamais", "nunca"]),
    }
    assert not misread(find_quiet_hours, expected)
    assert offers(find_quiet_hours, "11h-7h", FRENCH) == ["2300-0700", "1100-1900"]


def test_zones():
    expected = {
        "Allemagne": "Europe/Berlin",
        "Oesterreich": "Europe/Vienna",
        "Londres": "Europe/London",
        "Warschau": "Europe/Warsaw",
        "Venecia": "Europe/Rome",
        "Genf": "Europe/Zurich",
        "Nueva York": "America/New_York",
        "Köln": "Europe/Berlin",
        "MEZ": "Europe/Berlin",
        "UTC+5,5": "UTC+05:30",
    }
    assert not misread(find_zone, expected)
    assert zone_choices("Varso", FRENCH)[0] == ("Europe/Warsaw", "Varsovie")
    assert offers(find_zone, "España", SPANISH) == ["Europe/Madrid", "Atlantic/Canary"]


@pytest.fixture
def italian(monkeypatch):
    """A language that is only a catalog, with words that mean something else in another."""
    words = {
        keywords.CARDS[Card.RED]: "rosso, rossi, vert",
        keywords.CARDS[Card.BLACK]: "nero, azul",
        keywords.CARDS[Card.WHITE]: "bianco, gren",
        keywords.DAYS: "giorno, giorni",
    }
    forms = {("typed", str(english), False): (listed,) for english, listed in words.items()}
    forms[terms.PLACE, "Paris", False] = ("Lutezia, Pékin",)
    forms[terms.PLACE, "Roma", False] = ("Urbe, Wien",)
    forms[terms.PLACE, "Omsk", False] = ("Pékin",)
    codes, load = (*catalogs.codes(), "it"), catalogs.load
    monkeypatch.setattr(catalogs, "codes", lambda: codes)
    monkeypatch.setattr(
        catalogs, "load", lambda code: catalogs.Catalog(forms) if code == "it" else load(code)
    )
    return Language("it")


def test_a_new_language_needs_only_its_catalog(italian):
    assert find_cards("2 rossi", KINDS, GERMAN) == (cards("2 red"), True)
    assert back("3 giorni", ENGLISH) == back("3 days", italian)
    assert back("5 gennaio", ENGLISH) == back("5.1.", italian) == back("5 jan", ENGLISH)
    assert places.find_city(load_board("europe"), "lutezia") == "Paris"


def test_a_word_with_two_meanings_is_the_typist_s_own_or_is_asked_about(italian):
    assert (find_draw("vert", italian), find_draw("vert", FRENCH)) == ((Card.RED,), (Card.GREEN,))
    assert offers(find_draw, "vert", GERMAN) == ["green", "red"]
    assert offers(find_cards, "2 azul + 1 loco", KINDS, GERMAN) == ["2 blue + 1 loco", "2 black + 1 loco"]
    assert offers(find_draw, "gren", ENGLISH) == ["white", "green"]
    asia = load_board("legendary_asia")
    assert [places.find_city(asia, "pekin", each) for each in (italian, FRENCH)] == ["Omsk", "Peking"]
    assert offers(places.find_city, asia, "pekin", GERMAN) == ["Omsk", "Peking"]
    assert places.find_city(load_board("europe"), "wien", italian) == "Wien"


def test_another_language_s_word_that_is_a_slip_in_the_typist_s_own_is_asked_about():
    assert offers(find_draw, "rote", FRENCH) == ["red", "pink"]
    assert offers(find_order, "verde", GERMAN) == ["green", "blind"]
    assert find_draw("rote", GERMAN) == find_draw("rote", ENGLISH) == (Card.RED,)


@everyone
def test_no_word_for_a_card_hides_another_or_the_english_that_suggestions_send(language):
    for listed, card in [*card_names(language), *card_names(ENGLISH)]:
        for word in listed.split(","):
            assert find_draw(word, language) == (card,), word
    assert [find_order(word, language) for word in ("follow", "plan", "blind", "nothing")] == [
        "follow",
        "plan",
        "blind",
        "nothing",
    ]
    assert (find_draw("2 blind", language), means_withdraw("withdraw", language)) == ((None, None), True)


@translated
def test_a_suggestion_s_label_is_read_as_its_value(language):
    def label(english):
        return without_aside(language.say(english))

    assert [find_draw(label(each), language) for each in ("1 blind", "2 blind")] == [(None,), (None, None)]
    assert means_withdraw(label("Take my cards back"), language)
    for order in (
        "follow · draw for my plan and claim its routes",
        "plan · what my plan needs",
        "blind · from the deck",
        "nothing · cancel my queue",
    ):
        assert language.say(order) != order
        assert find_order(label(order), language) == without_aside(order)
    for card in KINDS:
        paid = cards(f"2 {card.word}, locomotive")
        assert find_cards(terms.payment(language, paid), KINDS, language) == (paid, True)
    for month in range(1, 13):
        day = date(2027, month, 1)
        assert back(language.date(day, "MMMMd"), language) == at(f"{day}T09:00Z")
        assert find_month(language, month_name(language, day.replace(2026)), NOW) == day.replace(2026)


@translated
def test_every_place_deck_and_half_of_a_double_is_read_by_its_translated_name(language):
    for board in map(load_board, board_names()):
        names = PlaceNames(board, language)
        for city in board.cities.values():
            for name in () if city.country else terms.place_name(language, city.name).split(","):
                assert names.cities(fold(name)) == {city.name: 0}
        for name, deck in board.decks.items():
            assert places.find_deck(board, language.say(deck.title), language) == name
        halves = {(route.color, route.mountains): route for route in board.routes if route.twin_bit}
        for route in halves.values():
            found = places.find_routes(board, route_typed(language, board, route), language)
            assert (route in found, len(distinct(found))) == (True, 1)


EXAMPLES = {
    "like `23-8`": find_quiet_hours,
    "`3 days`": back,
    "`3 blue + 1 locomotive`": lambda text, language: find_cards(text, KINDS, language),
    "like `A B`": lambda text, language: find_letters(text, 3, language),
    "`2 blind`": find_draw,
    "`UTC+2`": find_zone,
}
"""By what the English sentences have in them."""


def examples(language, clue):
    """The code spans of each sentence that has `clue`, in English and as translated."""
    sentences = [english for _, english, _ in language.catalog.forms if clue in english]
    assert sentences
    return [
        [re.findall("`(.*?)`", each) for each in (english, language.say(english))] for english in sentences
    ]


@translated
@pytest.mark.parametrize("clue", EXAMPLES)
def test_every_example_on_a_screen_can_be_typed(language, clue):
    for english, shown in examples(language, clue):
        assert ("until" in english) == ("until" in shown)
        read = [EXAMPLES[clue](each, language) for each in shown if each != "until"]
        assert len(read) == len(set(english) - {"until"})
        assert () not in read


async def test_the_words_for_warehouses_are_those_suggested_and_shown(open_club):
    async with open_club() as club:
        first, _ = await club.game_at(Seat("2 red", depots=["Boston"], warehouse="1 blue"), depots=True)
        for language in languages():
            await first.command("settings", language=language.code)
            context = club.bot.services.context(await first.table_view(), language)
            meanings = {MINE: (context.view.seat,), ALL: (0, 1), NONE: ()}
            suggested = await first.suggestions("claim", "collect", route="Boston Montreal")
            read = [find_owners(context, each["value"], (0, 1)) for each in suggested]
            assert read == [meanings[MINE], meanings[NONE]]
            for english, shown in examples(language, "`mine`") if language != ENGLISH else ():
                assert [find_owners(context, each, (0, 1)) for each in shown] == [
                    meanings[e] for e in english
                ]


async def test_a_french_player_is_suggested_and_claims_in_french(open_club):
    async with open_club() as club:
        first, _ = await club.game_at(Seat("1 red, 1 white"), board="europe")
        first.speaks("fr")
        [city] = await first.suggestions("board", "city", "Warschau")
        assert (city["name"], city["value"]) == ("Warszawa · Varsovie", "Warszawa")
        [route] = await first.suggestions("claim", "route", "vienne buda blan")
        [pay] = await first.suggestions("claim", "pay", route=route["value"])
        assert "blanc" in pay["name"]
        await first.command("claim", route=route["name"], pay=pay["name"])
        assert (await first.table_view()).view.hand == cards("red")
