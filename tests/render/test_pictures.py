"""What each picture shows, read back from its pixels and its alt text."""

import math
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from engine import events as ev
from engine import replay
from engine.boards.catalog import board_names, load_board
from engine.cards import Card
from engine.scoring.final import final_score, score
from render import (
    Nameplate,
    board_picture,
    preview_picture,
    replay_picture,
    results_picture,
    score_chart,
    seat_picture,
    tunnel_picture,
    zoom_picture,
)
from render.drawing.palette import (
    CUT_OFF,
    DONE,
    LAST_MOVE,
    OFFERS,
    PAPER,
    PLAN,
    PLAYERS,
    RAISED_CLOTH,
    SPACES,
)
from render.map import trains
from render.map.layout import layout_of
from render.pictures.captions import last_move
from scripts.baking.sample_game import PLATES
from tests.support.positions import Seat, cards, chain, position, route, ticket

EUROPE = load_board("europe")
TWO = PLATES[:2]


def opened(picture):
    return Image.open(BytesIO(picture.data))


def shows(image, point, color):
    """Whether a pixel is the colour, allowing for JPEG."""
    return math.dist(image.getpixel((round(point[0]), round(point[1]))), color) < 42


def area(image, color):
    gaps = ImageChops.difference(image.convert("RGB"), Image.new("RGB", image.size, color)).split()
    return sum(ImageChops.lighter(ImageChops.lighter(*gaps[:2]), gaps[2]).histogram()[:24])


def on_track(board, which, offset=0):
    """A point in a route's first space, clear of its symbol."""
    track = layout_of(board).tracks[which.key]
    return track.curve.at(track.start + 8, offset)


def on_pin(city):
    x, y = layout_of(EUROPE).cities[city]
    return x, y + 13


@pytest.mark.parametrize("name", board_names())
def test_every_claimed_route_shows_its_owner_and_the_picture_stays_small(name, game_on):
    board = load_board(name)
    state, events = game_on(board)[-1]
    plates = PLATES[: board.rules.max_players]
    image = opened(picture := board_picture(state.public, plates))
    assert max(image.size) == 1920
    assert (image.height > image.width) == board.upright
    for player, plate in zip(state.public.players, plates, strict=True):
        for owned in player.routes:
            track = layout_of(board).tracks[owned.key]
            beside_marker = track.curve.at(sum(track.spaces[owned.length // 2]) / 2 + 12)
            if not any(math.dist(beside_marker, city) < 40 for city in track.cities):
                assert shows(image, beside_marker, PLAYERS[plate.color].body), owned
    assert len(picture.data) <= 650_000
    middle = game_on(board)[60].state
    assert len(seat_picture(middle.view(0), plates, events).data) <= 650_000


def test_free_track_shows_its_colour():
    image = opened(preview_picture(EUROPE))
    by_land = [each for each in EUROPE.routes if not each.locomotives]
    assert [r for r in by_land if not shows(image, on_track(EUROPE, r), SPACES[r.color].body)] == []


@pytest.mark.parametrize(("players", "closed"), [(3, True), (4, False)])
def test_the_other_half_of_a_double_route_is_papered_over_only_when_closed(players, closed):
    game = position(Seat(routes=["Berlin/Warszawa/pink"]), board="europe", players=players)
    image = opened(board_picture(game.public, PLATES[:players]))
    twin = route(EUROPE, "Berlin/Warszawa/yellow")
    assert shows(image, on_track(EUROPE, twin), SPACES[Card.YELLOW].body) != closed


def test_the_last_claim_is_ringed_and_told():
    game = position(Seat("4 red"), board="europe")
    events = game.claim("Kyïv/Warszawa", "4 red")
    picture = board_picture(game.public, TWO, events)
    track = layout_of(EUROPE).tracks[game.route("Kyïv/Warszawa").key]
    assert shows(opened(picture), track.curve.at(track.curve.length / 2, -50), LAST_MOVE)
    assert area(opened(board_picture(game.public, TWO)), LAST_MOVE) == 0
    assert picture.alt == (
        "Map of Europe. Ada claimed Kyïv–Warszawa. Brunel to play. "
        "Face up: pink, white, blue, yellow, orange. "
        "Ada (blue): 7 points, 1 route, 41 trains left, 0 cards, 0 tickets. "
        "Brunel (red): 0 points, 0 routes, 45 trains left, 0 cards, 0 tickets."
    )


def test_only_the_plate_of_the_player_to_move_is_lit():
    game = position(board="europe")
    game.draw_two()
    image = opened(board_picture(game.public, TWO))
    assert shows(image, (40, 1400), RAISED_CLOTH)
    assert shows(image, (706, 1400), PAPER)


def test_a_station_stands_on_its_city():
    game = position(Seat(), Seat(stations=["Riga"]), board="europe")
    x, y = layout_of(EUROPE).cities["Riga"]
    assert shows(opened(board_picture(game.public, TWO)), (x - 13, y + 2), PLAYERS["red"].body)


@pytest.mark.parametrize(
    ("events", "words"),
    [
        (
            [ev.TookFromRow(1, Card.RED), ev.RowChanged(()), ev.UnseenDraw(1, 1)],
            "took red and 1 from the deck",
        ),
        ([ev.UnseenDraw(0, 1), ev.TookFromRow(1, Card.LOCOMOTIVE)], "took locomotive"),
        ([ev.DrewBlind(1, Card.RED), ev.DrewBlind(1, Card.BLUE)], "took 2 from the deck"),
        ([ev.UnseenOffer(1, 3), ev.UnseenKeep(1, 1)], "kept 1 ticket"),
        ([ev.StationBuilt(1, "Wien", cards("red")), ev.LastRound(1)], "built a station in Wien"),
        ([ev.Withdrew(1)], "turned back from a tunnel"),
        ([ev.Passed(1)], "passed"),
    ],
)
def test_captions_tell_only_what_an_onlooker_saw(events, words):
    assert last_move(events) == (1, words)


def test_tickets_are_marked_done_open_or_cut_off():
    mine = Seat(
        "3 red, locomotive", ["Danzig/Riga"], tickets=["Danzig/Riga/3", "Roma/Wien/6", "Edinburgh/Paris/7"]
    )
    game = position(mine, Seat(routes=["Edinburgh/London"]), board="europe")
    picture = seat_picture(game.view(0), TWO)
    image = opened(picture)
    assert shows(image, on_pin("Riga"), DONE)
    assert shows(image, on_pin("Edinburgh"), CUT_OFF)
    x, y = layout_of(EUROPE).cities["Roma"]
    assert shows(image, (x - 14, y), PLAN)
    assert picture.alt == (
        "Your map of Europe. Tickets: Danzig–Riga, 3 points, done; "
        "Roma–Wien, 6 points, 6 trains to go; Edinburgh–Paris, 7 points, cut off."
    )


def test_the_private_map_stresses_own_trains_and_frames_the_plan():
    game = position(Seat(routes=["Kyïv/Warszawa"]), Seat(routes=["Moskva/Petrograd"]), board="europe")
    own, rival, planned = map(game.route, ("Kyïv/Warszawa", "Moskva/Petrograd", "Riga/Wilno"))
    image = opened(seat_picture(game.view(0), TWO, plan=[planned], plan_stations=["Sochi"]))
    assert shows(image, on_track(EUROPE, own, 8), PLAYERS["blue"].body)
    assert not shows(image, on_track(EUROPE, rival, 8), PLAYERS["red"].body)
    assert shows(image, on_track(EUROPE, rival), PLAYERS["red"].body)
    assert shows(image, on_track(EUROPE, planned, 15), PLAN)


@pytest.mark.parametrize("name", board_names())
def test_the_fullest_private_picture_shows_every_offer(name):
    game = position(board=name)
    deck = game.public.setup.tickets
    view = replace(game.view(0), hand=(7, 7, 7, 7, 6, 6, 6, 0, 14), tickets=deck[:20], offer=deck[-7:])
    picture = seat_picture(view, TWO)
    image = opened(picture)
    assert all(area(image, color) > 100 for color in OFFERS)
    assert max(image.size) < 2500
    assert len(picture.alt) == 1024
    assert f"G, {deck[-1].name}, " in picture.alt


def test_a_zoom_holds_the_whole_of_the_longest_route():
    game = position(board="nordic")
    picture = zoom_picture(game.public, TWO, game.route("Lieksa/Murmansk"))
    cities = layout_of(game.public.board).cities
    assert opened(picture).height > cities["Lieksa"][1] - cities["Murmansk"][1] + 150
    assert area(opened(picture), PLAN) > 2000
    assert picture.alt == "Close view of Lieksa–Murmansk: 9 gray, 27 points, free."


def test_a_zoom_on_a_city_lists_its_routes():
    game = position(Seat(routes=["Edinburgh/London/black"]), board="europe")
    assert zoom_picture(game.public, TWO, "Edinburgh").alt == (
        "Close view of Edinburgh. Routes: Edinburgh–London, 4 black, 7 points, claimed by Ada; "
        "Edinburgh–London, 4 orange, 7 points, closed."
    )
    with pytest.raises(ValueError, match="Europe has no city 'Atlantis'"):
        zoom_picture(game.public, TWO, "Atlantis")


@pytest.mark.parametrize(
    ("laid", "surcharge", "flagged"),
    [
        ("2 green", 2, [True, True, False]),
        ("2 green", 1, [True, False, False]),
        ("2 locomotives", 1, [False, True, False]),
    ],
)
def test_a_tunnel_flags_the_cards_that_cost_more(laid, surcharge, flagged):
    revealed = Card.GREEN, Card.LOCOMOTIVE, Card.WHITE
    event = ev.TunnelTried(0, route(EUROPE, "Venezia/Zürich"), cards(laid.rstrip("s")), revealed, surcharge)
    picture = tunnel_picture(event, PLATES[0])
    assert [shows(opened(picture), (x, 244), CUT_OFF) for x in (364, 540, 716)] == flagged
    assert f"laid {laid} for the tunnel Venezia–Zürich and turned up green, locomotive, white." in picture.alt


def test_a_tunnel_with_no_cards_left_to_turn_up():
    event = ev.TunnelTried(0, route(EUROPE, "Venezia/Zürich"), cards("2 green"), (), 0)
    assert tunnel_picture(event, PLATES[0]).alt.endswith("turned up no cards. Nothing more to pay.")


def test_results_trace_the_longest_path_and_frame_what_a_station_borrows():
    game = position(
        Seat(routes=["Danzig/Riga"], stations=["Riga"], tickets=["Danzig/Wilno/7"]),
        Seat(routes=chain("Riga", "Wilno", "Petrograd", "Moskva"), tickets=["Roma/Wien/6"]),
        board="europe",
    )
    picture = results_picture(game.public, TWO, game.score())
    image, tracks = opened(picture), layout_of(EUROPE).tracks
    traced, plain = (tracks[game.route(text).key].curve for text in ("Moskva/Petrograd", "Danzig/Riga"))
    assert shows(image, traced.at(traced.length / 2, 25), LAST_MOVE)
    assert not shows(image, plain.at(plain.length / 2, 25), LAST_MOVE)
    assert shows(image, on_track(EUROPE, game.route("Riga/Wilno"), 15), PLAYERS["blue"].body)
    assert picture.alt.endswith(
        "1st, Brunel (red): 37 points, 0 of 1 ticket, longest path 12. "
        "2nd, Ada (blue): 19 points, 1 of 1 ticket, longest path 3."
    )


@pytest.mark.parametrize("name", ["usa", "india"])
def test_results_make_room_for_twenty_tickets_each(name):
    game = position(board=name, players=4)
    few, many = (
        opened(
            results_picture(game.public, PLATES[:4], score(game.public, [game.public.setup.tickets[:n]] * 4))
        )
        for n in (2, 20)
    )
    assert area(many, CUT_OFF) > 3 * area(few, CUT_OFF) > 0
    assert many.width * many.height > few.width * few.height


@pytest.mark.parametrize("scores", [[], [[0, 0]], [[0, 0], [7, 0], [7, 15]]])
def test_the_chart_copes_with_short_games_and_negative_totals(scores):
    game = position(Seat(tickets=[ticket("Seattle/Miami/30")]), Seat(routes=["Calgary/Winnipeg"]))
    picture = score_chart(TWO, scores, game.score())
    assert min(area(opened(picture), PLAYERS[plate.color].body) for plate in TWO) > 1000
    assert picture.alt.endswith("from routes, -30 in all.")


def test_a_replay_has_a_frame_for_every_claim_and_ends_on_the_final_board(game_on):
    board = load_board("nordic")
    turns = game_on(board)
    events, end = [event for turn in turns for event in turn.events], turns[-1].state
    frames = replay.frames(end.public.setup, 3, events)
    picture = replay_picture(frames, PLATES[:3], final_score(end))
    image = opened(picture)
    assert (picture.filename, image.n_frames) == (
        "replay.gif",
        sum(isinstance(e, ev.Claimed) for e in events) + 2,
    )
    assert len(picture.data) < 8_000_000
    x, y = on_track(board, max(end.public.players[1].routes, key=lambda owned: owned.length))
    assert not shows(image.convert("RGB"), (x / 2, y / 2), PLAYERS["red"].body)
    image.seek(image.n_frames - 1)
    assert shows(image.convert("RGB"), (x / 2, y / 2), PLAYERS["red"].body)
    assert area(image, LAST_MOVE) == 0

    short = replay_picture([frames[0], frames[-1]], PLATES[:3], final_score(end), "webp")
    assert (short.filename, opened(short).format, opened(short).is_animated) == ("replay.webp", "WEBP", True)
    with pytest.raises(ValueError, match="not 'avi'"):
        replay_picture(frames, PLATES[:3], final_score(end), "avi")


def test_pictures_are_the_same_from_any_thread_whatever_was_drawn_before(game_on):
    def both(turn):
        return board_picture(turn.state.public, PLATES, turn.events), seat_picture(turn.state.view(2), PLATES)

    turns = game_on(EUROPE)[::40]
    in_order = list(map(both, turns))
    board_picture(turns[-1].state.public, [Nameplate("Other", plate.color) for plate in reversed(PLATES)])
    trains.train.cache_clear()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(both, reversed(turns))) == in_order[::-1]
