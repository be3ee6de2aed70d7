"""Every word in a picture and its alt text comes through the language that was passed."""

import re

import pytest

import render
from engine import events as ev
from engine.boards.catalog import load_board
from engine.cards import Card
from engine.replay import frames, scores_by_turn
from engine.scoring.final import final_score
from engine.words.language import ENGLISH
from render import Nameplate
from render.pictures.board import draw_board
from scripts.baking.sample_game import PLATES
from tests.support.blots import BLOTTED
from tests.support.positions import Seat, cards, position


def every_picture(turns, language):
    (start, _), (middle, recent), (end, _) = turns[0], turns[60], turns[-1]
    board, result = end.public.board, final_score(end)
    # A name with no letters gives way to its colour.
    plates = [Nameplate("", "blue"), *PLATES[1 : len(result.players)]]
    replay = frames(end.public.setup, len(plates), [event for turn in turns for event in turn.events])
    ferry = next(route for route in board.routes if route.locomotives)
    tried = ev.TunnelTried(0, ferry, cards("2 green"), (Card.GREEN, Card.LOCOMOTIVE), 2)
    draw_board(end.public, plates, result=result, language=language)
    yield render.preview_picture(board, language=language)
    yield render.board_picture(start.public, plates, language=language)
    yield render.board_picture(middle.public, plates, recent, language=language)
    yield render.board_picture(turns[-2].state.public, plates, [tried], language=language)
    yield render.seat_picture(start.view(0), plates, language=language)
    yield render.seat_picture(end.view(0), plates, (), [ferry], language=language)
    yield render.zoom_picture(end.public, plates, ferry, language=language)
    yield render.zoom_picture(end.public, plates, ferry.a, language=language)
    yield render.tunnel_picture(tried, plates[0], language=language)
    yield render.results_picture(end.public, plates, result, language=language)
    yield render.score_chart(plates, scores_by_turn(replay), result, language=language)
    yield render.replay_picture([replay[0], replay[-1]], plates, result, language=language)


@pytest.mark.parametrize(
    ("name", "language", "english"),
    [("europe", BLOTTED, False), ("india", BLOTTED, False), ("india", ENGLISH, True)],
)
def test_only_names_are_left_in_another_language(name, language, english, game_on, lettered):
    board = load_board(name)
    alts = [picture.alt for picture in every_picture(game_on(board), language)]
    names = " ".join([*board.places, *(plate.name for plate in PLATES)])
    words = re.findall(r"[^\W\d]{2,}", " ".join([*alts, *lettered]))
    # A name may have been cut short.
    assert bool({word for word in words if not re.search(rf"\b{word}", names)}) is english


@pytest.mark.parametrize(
    ("name", "variants"), [("new_york", []), ("london", []), ("legendary_asia", ["depots"])]
)
def test_special_rules_are_worded_in_the_language_too(name, variants, lettered):
    board = load_board(name)
    first = max(board.routes, key=lambda route: (route.mountains, board.cities[route.a].district == 1))
    seat = Seat(routes=[f"{first.a}/{first.b}"], depots=[first.a] * len(variants))
    game, plates = position(seat, board=name, variants=variants), PLATES[:2]
    pictures = [
        render.board_picture(game.public, plates, language=BLOTTED),
        render.results_picture(game.public, plates, game.score(), language=BLOTTED),
        render.zoom_picture(game.public, plates, first, language=BLOTTED),
        render.zoom_picture(game.public, plates, first.a, language=BLOTTED),
    ]
    names = " ".join([*board.places, *(plate.name for plate in plates)])
    words = re.findall(r"[^\W\d]{2,}", " ".join([*(picture.alt for picture in pictures), *lettered]))
    assert {word for word in words if word not in names} == set()
