"""Attractions, districts, mountains, networks and depots, in every picture that shows them."""

from itertools import combinations

import pytest

from engine.boards.catalog import board_names, load_board
from engine.setup import make_setup
from engine.words import terms
from engine.words.language import ENGLISH, Language
from render import board_picture, results_picture, seat_picture, seat_picture_key, zoom_picture
from render.drawing.palette import ATTRACTION, DISTRICTS, LAST_MOVE, PLAYERS
from render.encoding import ALT_LIMIT
from render.map.cities import district_badge
from render.map.layout import layout_of
from render.map.mountains import peak_spots
from render.nameplate import Nameplate
from render.pictures.captions import describe_position, move_caption
from render.pictures.key import game_key
from tests.render.pixels import TWO, area, opened, shows
from tests.support.positions import Seat, chain, position

DEPOTS = {"board": "europe", "variants": ["depots"]}


def beside_emblem(game, city):
    x, y = layout_of(game.board).cities[city]
    return x - 19, y


def test_only_a_game_with_special_marks_has_a_key():
    keyed = {name for name in board_names() if game_key(make_setup(name), ENGLISH)}
    assert keyed == {"new_york", "london", "legendary_asia"}
    assert len(game_key(make_setup("usa", variants=["depots"]), ENGLISH)) == 2


def test_an_attraction_shows_through_taxis_and_pins_and_is_counted():
    game = position(Seat(routes=["Chelsea/Soho"], tickets=["Chelsea/Brooklyn/8"]), board="new_york")
    public, private = board_picture(game.public, TWO), seat_picture(game.view(), TWO)
    x, y = beside_emblem(game, "Chelsea")
    assert shows(opened(public), (x, y), ATTRACTION)
    assert not shows(opened(public), beside_emblem(game, "Soho"), ATTRACTION)
    padding = (opened(private).width - layout_of(game.board).box.width) // 2
    assert shows(opened(private), (x + padding, y), ATTRACTION)
    assert "11 taxis left, 0 cards, 1 ticket, 1 attraction." in public.alt
    assert "taxis to go" in private.alt
    assert zoom_picture(game.public, TWO, "Chelsea").alt.endswith("a route here scores 1 point.")


def test_districts_differ_in_shape():
    board = load_board("london")
    shapes = [district_badge(board, number, 60).getchannel("A").tobytes() for number in board.districts]
    for first, second in combinations(shapes, 2):
        assert sum(abs(a - b) > 128 for a, b in zip(first, second, strict=True)) > 150


def test_a_joined_district_lights_up_on_the_plate_and_is_itemised(lettered):
    game = position(Seat(routes=["British Museum/Covent Garden"]), board="london")
    picture = board_picture(game.public, TWO)
    image, top = opened(picture), layout_of(game.board).box.bottom
    ada, brunel = (image.crop((left, top, left + 500, top + 250)) for left in (20, 580))
    assert area(ada, DISTRICTS[0]) > 100 > area(brunel, DISTRICTS[0])
    assert "16 buses left, 0 cards, 0 tickets, district 1 joined." in picture.alt
    results_picture(game.public, TWO, game.score())
    assert lettered.count("District 1") == 1
    assert (
        "District 1: 1 point for joining its 2 places." in zoom_picture(game.public, TWO, "Covent Garden").alt
    )


def test_each_mountain_has_a_peak_on_its_own_half_of_the_track():
    layout = layout_of(load_board("legendary_asia"))
    for track in layout.tracks.values():
        spots = peak_spots(layout, track)
        assert len(set(spots)) == track.route.mountains
        for spot in spots:
            assert min(layout.tracks.values(), key=lambda other: gap(other, spot)) is track


def gap(track, point):
    return min((x - point[0]) ** 2 + (y - point[1]) ** 2 for x, y in track.middles)


def test_a_close_view_gives_the_cost_of_mountains(lettered):
    game = position(board="legendary_asia")
    alt = zoom_picture(game.public, TWO, game.route("Hanoi/Mandalay")).alt
    assert alt.endswith("2 red, 6 points, free. With its 2 mountains, it takes 4 trains.")
    assert "With its 2 mountains, it takes 4 trains." in lettered
    assert "Hanoi–Mandalay, 2 red, 6 points, 2 mountains, free" in zoom_picture(game.public, TWO, "Hanoi").alt


def test_only_the_largest_network_is_traced_in_the_results():
    ada = Seat(routes=[*chain("Omsk", "Dihua", "Xi'an"), "Bombay/Colombo"])
    game = position(ada, Seat(routes=["Khabarovsk/Peking"]), board="legendary_asia")
    picture, layout = results_picture(game.public, TWO, game.score()), layout_of(game.board)

    def traced(text):
        x, y = layout.tracks[game.route(text).key].middles[1]
        return area(opened(picture).crop((x - 40, y - 40, x + 40, y + 40)), LAST_MOVE) > 0

    assert [traced(each) for each in ("Omsk/Dihua", "Bombay/Colombo", "Khabarovsk/Peking")] == [
        True,
        False,
        False,
    ]
    assert "with the largest network traced" in picture.alt


def test_a_depot_stands_on_its_city_and_changes_the_private_map():
    game = position(**DEPOTS)
    before = seat_picture_key(game.view(1), TWO)
    picture = board_picture(*placed(game, "Riga"))
    x, y = layout_of(game.board).cities["Riga"]
    assert shows(opened(picture), (x - 17, y + 6), PLAYERS["blue"].body)
    assert "Ada placed a depot in Riga." in picture.alt
    assert picture.alt.endswith("5 unused depots, 0 cards in the warehouse. Depots of Ada: Riga.")
    assert seat_picture_key(game.view(1), TWO) != before


@pytest.mark.parametrize("code", ["en", "fr", "de", "es"])
def test_alt_text_at_the_fullest_table_leaves_nobody_out(code):
    cities = ["Agra", "Omsk", "Seoul", "Hanoi", "Mecca"]
    game = position(*(Seat(depots=[city]) for city in cities), board="legendary_asia", variants=["depots"])
    plates = [Nameplate(letter * 32, color) for letter, color in zip("ABCDE", PLAYERS, strict=True)]
    language = Language(code)
    alt = describe_position(game.public, plates, [], language)
    assert len(alt) <= ALT_LIMIT
    assert alt.endswith("Mecca.")
    assert alt.count(terms.trains(language, 45)) == 5


def placed(game, city):
    events = game.place(city)
    return game.public, TWO, events


def test_a_warehouse_shows_its_size_and_never_its_cards():
    def collected(warehouse):
        game = position(Seat("4 red"), Seat(depots=["Kyïv"], warehouse=warehouse), **DEPOTS)
        before = board_picture(game.public, TWO)
        events = game.claim("Kyïv/Warszawa", "4 red", collect=(1,))
        return before, board_picture(game.public, TWO, events)

    before, after = collected("2 green")
    assert collected("blue, locomotive") == (before, after)
    assert collected("3 green")[0].data != before.data
    assert "Ada claimed Kyïv–Warszawa and collected 2 cards." in after.alt


@pytest.mark.parametrize(
    ("slots", "words"), [([None], "1 from the deck"), ([0, None], "pink and 1 from the deck")]
)
def test_storing_a_card_is_not_told_as_a_draw(slots, words):
    game = position(**DEPOTS)
    events = [event for slot in slots for event in game.draw(slot)]
    assert move_caption(ENGLISH, events, ["Ada", "Brunel"]) == (0, f"Ada took {words}")
