"""Reading positions as people type and save them, and refusing the rest in one line."""

import json
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.gamefile.reader import MAX_BYTES, GameFileError, read_game_file
from engine.gamefile.writer import record, result_json, write_game_file
from engine.replay import frames
from tests.support.playouts import whole_game
from tests.support.positions import ticket

FIXTURES = Path(__file__).parents[2] / "fixtures"
SAMPLE = (FIXTURES / "europe-stations.json").read_text("utf-8")


def file(*players, board="europe", seats=2, **fields):
    return json.dumps(
        {"board": board, "players": [*players, *[{}] * (seats - len(players))], **fields}
    ).encode()


def read(*players, **fields):
    return read_game_file(file(*players, **fields))


def keys(game):
    return [[route.key for route in player.routes] for player in game.public.players]


def fault(data):
    with pytest.raises(GameFileError) as caught:
        read_game_file(data)
    return str(caught.value)


@pytest.mark.parametrize("name", ["europe-stations.json", "usa-dense.json"])
def test_the_samples_score_as_their_result_says(name):
    data = (FIXTURES / name).read_bytes()
    assert result_json(read_game_file(data).result()) == json.loads(data)["result"]


VARIANTS = {
    **{
        encoding: SAMPLE.encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be", "cp1252")
    },
    **{
        name: text.encode()
        for name, text in {
            "crlf": SAMPLE.replace("\n", "\r\n"),
            "upper case": SAMPLE.upper().replace("TRUE", "true").replace("FALSE", "false"),
            "lower case": SAMPLE.lower(),
            "no accents": SAMPLE.replace("ü", "u"),
            "combining accents": SAMPLE.replace("ü", "u\u0308"),
            "stray spaces": SAMPLE.replace('["', '[" ').replace('",', '\t ",').replace('":', ' ":'),
            "no-break spaces": SAMPLE.replace(" ", "\xa0"),
            "aliases": SAMPLE.replace("München", "Munich").replace("Wien", "Vienna"),
            "other city order": SAMPLE.replace('"Berlin", "Roma"', '"Roma", "Berlin"'),
            "numbers as text": SAMPLE.replace(", 5]", ', "5"]').replace('"format": 1', '"format": 1.0'),
            "nulls": SAMPLE.replace('"stations": []', '"stations": null').replace('"base"', "null"),
            "unknown fields": SAMPLE.replace('"name"', f'"age": {"9" * 5000}, "name"'),
            "code block": f"```json\n{SAMPLE}```\n",
        }.items()
    },
}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_file_scores_the_same_however_it_was_saved_or_typed(name):
    assert result_json(read_game_file(VARIANTS[name]).result()) == json.loads(SAMPLE)["result"]


def test_a_reader_needs_only_the_board_and_the_players():
    game = read({}, {"name": " Ann\nLee "})
    assert (game.names, game.public.setup.deck_name, game.events) == (("Player 1", "Ann Lee"), "base", ())


def test_a_name_is_cut_short_and_can_be_saved_again():
    game = read({"name": "x" * 500}, {"name": "half \ud800 a pair"})
    assert read_game_file(write_game_file(game)).names == ("x" * 100, "half ? a pair")


def test_grey_is_gray_and_purple_is_pink():
    game = read({"routes": [["Wien", "Zagreb", "Grey"], ["Paris", "Dieppe", "purple"]]})
    assert keys(game)[0] == ["Wien/Zágráb/gray", "Dieppe/Paris/pink"]


def test_a_colourless_half_takes_what_the_coloured_one_leaves():
    game = read({"routes": [["Wien", "Budapest"]]}, {"routes": [["Wien", "Budapest", "red"]]}, seats=4)
    assert keys(game)[:2] == [["Budapest/Wien/white"], ["Budapest/Wien/red"]]


def test_a_route_to_a_border_end_can_name_its_country():
    routes = [["Basel", "Deutschland"], ["Deutschland", "Kreuzlingen", "orange"]]
    assert keys(read({"routes": routes}, board="switzerland"))[0] == [
        "Basel/Deutschland (Basel)/blue",
        "Deutschland (Kreuzlingen west)/Kreuzlingen/orange",
    ]


@pytest.mark.parametrize(("deck", "points"), [("base", 22), ("mega", 20)])
def test_a_ticket_without_points_takes_the_decks(deck, points):
    game = read({"tickets": [["Seattle", "NYC"]]}, board="usa", deck=deck)
    assert game.tickets[0] == (ticket(f"New York/Seattle/{points}"),)


def test_a_deck_named_by_a_number_needs_no_quotes():
    assert read(board="usa", deck=1910).public.setup.deck_name == "1910"


def test_a_ticket_with_points_may_join_any_two_cities():
    game = read({"tickets": [["Lisboa", "Sochi", 30], ["Paris", "Wien", 3]]})
    assert game.tickets[0] == (ticket("Lisboa/Sochi/30"), ticket("Paris/Wien/3"))
    assert game.public.players[0].tickets == 2


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (["Bern", ["France", "Italia"], [5, 8]], "Bern/France|Italia/5|8"),
        (["Bern", "osterreich", 11], "Bern/Österreich/11"),
        (["France", ["Italia", "Österreich", "Deutschland"]], "France/Deutschland|Österreich|Italia/5|14|11"),
        ([["France", "Italia"], "Bern", [5, 8]], "Bern/France|Italia/5|8"),
    ],
)
def test_tickets_to_countries(written, meant):
    assert read({"tickets": [written]}, board="switzerland").tickets[0] == (ticket(meant),)


WIEN = ["Wien", "Budapest"]
LONG = [["Petrograd", "Stockholm"], ["Palermo", "Smyrna"], ["Budapest", "Kiev"], ["Berlin", "Danzig"]]
LONG += [["Kiev", city] for city in ("Kharkov", "Warszawa", "Bucuresti")]
FORTY_FIVE = [*LONG, ["Riga", "Wilno"], ["Riga", "Petrograd"], ["Paris", "Dieppe"]]


def test_a_player_may_use_every_train():
    assert read({"routes": FORTY_FIVE}).public.players[0].trains == 0


REFUSALS = [
    (b"", "the file is empty"),
    (b" " * (MAX_BYTES + 1), "the file is larger than the limit of 4 MB"),
    (b"\x81\x8d\x90 no text", "the file is not text; save it as JSON in UTF-8"),
    (b"[" * 33 + b"]" * 33, "the file is nested more than 32 levels deep"),
    (b'{"a":' * 100_000, "the file is nested more than 32 levels deep"),
    (b"[" * 32 + b"]" * 32, "expected an object in { }, found a list of 1"),
    (b'{"board": "usa"', "line 1, column 16: not valid JSON: the file ends too soon"),
    (b"{\n'board': 1}", 'line 2, column 1: not valid JSON: use straight double quotes (")'),
    (b'{"board": "usa",}', "not valid JSON: remove the comma after the last entry"),
    (b"// mine\n{}", "line 1, column 1: not valid JSON: remove the comment"),
    (b'{"board" "usa"}', "line 1, column 10: not valid JSON: expecting ':' delimiter"),
    (b"{}", "board: expected a board's name, found nothing"),
    (b'{"board": "usa"}', "players: expected a list of players, found nothing"),
    (b'{"board": "usa", "Board": "india"}', "board: given twice, with different values"),
    (file(format=2), "format: this version reads format 1, not 2"),
    (file(board="mars"), "board: unknown board 'mars'; the boards are usa, europe"),
    (file(deck="1910"), "deck: unknown europe deck '1910'; choose from base, expanded"),
    (file(house_rules=["x"]), "house_rules: unknown house rule 'x'"),
    (file(seats=1), "players: europe takes 2 to 5 players, not 1"),
    (file(board="nordic", seats=4), "players: nordic takes 2 to 3 players, not 4"),
    (file("Ann"), "players[0]: expected an object in { }, found 'Ann'"),
    (file({"routes": WIEN}), "players[0].routes[0]: expected a route such as [city, city] or"),
    (
        file({}, {"routes": [["Paris", "Frankfort"]]}),
        "players[1].routes[0][1]: unknown city 'Frankfort' on the europe board; did you mean Frankfurt?",
    ),
    (file({"routes": [["Paris", "Wien"]]}), "routes[0]: unknown route: none joins Paris and Wien"),
    (file({"routes": [[*WIEN, "blue"]]}), "unknown route: Wien–Budapest is red or white, not 'blue'"),
    (
        file({"routes": [["Kristiansand", "Stavanger"]]}, board="nordic"),
        "the halves of Kristiansand–Stavanger differ in length; add the colour, green or orange",
    ),
    (
        file({"routes": [[*WIEN, "red"]]}, {"routes": [[*WIEN, "red"]]}, seats=4),
        "players[1].routes[0]: Budapest–Wien is owned twice: it is also at players[0].routes[0]",
    ),
    (file(*[{"routes": [WIEN]}] * 3, seats=4), "players[2].routes[0]: Budapest–Wien is owned twice"),
    (
        file({"routes": [WIEN, WIEN]}, seats=4),
        "routes[1]: one player cannot own both halves of Budapest–Wien",
    ),
    (file(*[{"routes": [WIEN]}] * 2, seats=3), "with 3 players only one half of Budapest–Wien can be owned"),
    (file({"routes": [*FORTY_FIVE, WIEN]}), "players[0].routes: too many trains: 46, and a player has 45"),
    (file({"stations": ["Roma", "Riga", "Wien", "Sofia"]}), "too many stations: 4, and a player has 3"),
    (file({"stations": ["Denver"]}, board="usa"), "players[0].stations: the usa board has no stations"),
    (
        file({"stations": ["Wien"]}, {"stations": ["vienna"]}),
        "players[1].stations[0]: two stations in Wien: the other is at players[0].stations[0]",
    ),
    (file({"tickets": [["Lisboa", "Sochi"]]}), "the base deck has no ticket Lisboa–Sochi; add its points"),
    (file({"tickets": [["Wien", "Vienna", 1]]}), "tickets[0]: a ticket must join different places"),
    *(
        (file({"tickets": [[*WIEN, points]]}), "tickets[0][2]: expected a whole number from 1 to 999")
        for points in (-1, 1.5, True, "many", float("nan"), 10**400)
    ),
    (
        file({"tickets": [["Bern", ["France", "Italia"], 5]]}, board="switzerland"),
        "Bern–France/Italia needs one value for each of its 2 targets, not 1",
    ),
    (file({"tickets": [[*WIEN, 1]] * 201}), "players[0].tickets: 201 entries, and the limit is 200"),
]


@pytest.mark.parametrize(("data", "message"), REFUSALS, ids=[message for _, message in REFUSALS])
def test_a_refusal_names_the_place_and_the_cause(data, message):
    assert message in fault(data)


def scores_or_is_refused(data):
    try:
        game = read_game_file(data)
    except GameFileError as refusal:
        message = str(refusal)
    else:
        message = game.events_fault or "read"
        assert read_game_file(write_game_file(game)).tickets == game.tickets
        assert frames(game.public.setup, len(game.names), game.events)
    assert message.isprintable()
    assert 0 < len(message) < 1200


@cache
def sample_with_events():
    """The sample, followed by one event of each type that a real game had."""
    states, events = whole_game("europe", seed=3)
    document = json.loads(write_game_file(record(states[-1], "AB", events)))
    by_type = {event["type"]: event for event in reversed(document["events"])}
    return json.dumps({**json.loads(SAMPLE), "result": {}, "events": [by_type["deal"], *by_type.values()]})


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])


seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
words = st.sampled_from(
    ["Wien", "Paris", "red", "usa", "switzerland", "France", "claim", "row", "\x1b[2J", ""]
)
anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=2),
    max_leaves=5,
)


@seeded
@given(st.lists(st.tuples(st.integers(0, 10_000), anything), min_size=1, max_size=2))
def test_any_value_in_any_place_is_read_or_refused(changes):
    document = json.loads(sample_with_events())
    for place, value in changes:
        places = list(slots(document))
        parent, key = places[place % len(places)]
        parent[key] = json.loads(json.dumps(value))
    scores_or_is_refused(json.dumps(document).encode())


@pytest.mark.parametrize("value", [None, -1, "\x1b\n.", [[], None], {}], ids=repr)
def test_each_wrong_kind_of_value_in_every_place_is_read_or_refused(value):
    document = json.loads(sample_with_events())
    for parent, key in list(slots(document)):
        parent[key], kept = value, parent[key]
        scores_or_is_refused(json.dumps(document).encode())
        parent[key] = kept


@seeded
@given(st.sampled_from(sorted(VARIANTS)), st.integers(0, 700), st.integers(0, 3000), st.binary(max_size=6))
def test_damaged_bytes_are_read_or_refused(variant, start, cut, junk):
    data = VARIANTS[variant]
    scores_or_is_refused(data[:start] + junk + data[start + cut :])


def test_places_are_read_in_the_boards_own_languages():
    mine = {"routes": [["Soleure", "Berna"], ["Bâle", "Allemagne"]], "tickets": [["Basilea", "Germany", 3]]}
    game = read_game_file(json.dumps({"board": "switzerland", "players": [mine, {}]}).encode())
    ends = [{route.a, route.b} for route in game.public.players[0].routes]
    assert ends == [{"Solothurn", "Bern"}, {"Basel", "Deutschland (Basel)"}]
    assert game.result().players[0].tickets[0].reached == "Deutschland"
