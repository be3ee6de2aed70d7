"""Words fit their places in every language, and in one that is longer than any."""

import pytest
from msgspec.structs import replace
from PIL import Image

import render
from engine import events as ev
from engine.cards import Card
from engine.words.language import languages
from render import Nameplate, StandingsRow
from render.drawing import lettering
from render.drawing.lettering import LEGIBLE, Face, text_width, wrapped
from render.pictures.board import draw_board
from tests.support.positions import Seat, cards, dealt, position
from tests.support.stretched import STRETCHED

NAMES = "Traveller", "Rocket (bot)", "Mallard (bot)", "Jupiter (bot)", "Adler (bot)"
PLATES = list(map(Nameplate, NAMES, ("blue", "red", "green", "yellow", "black")))
ROW = "locomotive, orange, yellow, black, green"


def no_map(board, size, *language, **named):
    return Image.new("RGB", size)


def draw_the_tightest(language):
    """Full tables, long place names, and every special rule."""
    for board, players, variants in (
        ("legendary_asia", 5, ["depots"]),
        ("europe", 5, ["depots"]),
        ("london", 4, []),
        ("new_york", 4, []),
    ):
        plates = PLATES[:players]
        opening = dealt(board, players=players, variants=variants)
        longest = max(opening.board.routes, key=lambda route: len(route.name))
        dearest = max(opening.board.routes, key=lambda route: (route.locomotives, route.mountains))
        ticket = max(opening.public.setup.tickets, key=lambda ticket: len(ticket.name))
        seat = Seat(routes=[f"{longest.a}/{longest.b}"], tickets=[ticket], depots=[longest.a] * len(variants))
        game = position(seat, board=board, players=players, variants=variants, row=ROW)
        moves = [ev.Claimed(2, longest, cards("")), *[ev.UnseenCollect(2, 12, 0)] * len(variants)]
        draw_board(opening.public, plates, moves, language=language)
        draw_board(game.public, plates, language=language, result=game.score())
        tied = replace(game.score(), tie_break="longest_path")
        render.results_picture(game.public, plates, tied, language=language)
        for focus in (longest, dearest, longest.a):
            render.zoom_picture(game.public, plates, focus, language=language)
    tried = ev.TunnelTried(0, longest, cards("2 yellow, 2 locomotive"), (Card.YELLOW, Card.LOCOMOTIVE), 2)
    render.tunnel_picture(tried, PLATES[2], language=language)
    render.score_chart(plates, [], game.score(), language=language)
    render.chance_chart(PLATES, [[20] * 5] * 2, 0, language=language)
    render.standings_picture("", "", [StandingsRow(1, "", 1, 3, 1.5, 0)], language=language)


@pytest.mark.parametrize(
    "language", [*languages()[1:], STRETCHED], ids=lambda each: f"{type(each).__name__}-{each.code}"
)
def test_no_words_are_cut_or_squeezed_past_reading(language, monkeypatch):
    shares, inked = {}, lettering._inked

    def record(text, size, face, room, color):
        share = room / text_width(text, size, face) if room else 1
        shares[text] = min(share, shares.get(text, 1))
        return inked(text, size, face, room, color)

    monkeypatch.setattr(lettering, "_inked", record)
    monkeypatch.setattr("render.encoding.encode", lambda image, lean: b"")
    for module in ("board", "results", "zoom"):
        monkeypatch.setattr(f"render.pictures.{module}.blank_sheet", no_map)
    draw_the_tightest(language)
    assert set(NAMES) <= shares.keys()
    assert {text: round(share, 2) for text, share in shares.items() if share < LEGIBLE or "…" in text} == {}


def test_a_line_does_not_break_inside_brackets():
    assert wrapped("Longest path (24 trains)", 27, 260, 2) == ["Longest path", "(24 trains)"]


@pytest.mark.parametrize("face", [Face.BOLD, Face.ITALIC])
def test_the_typefaces_have_the_letters_of_french_german_and_spanish(face):
    letters = "àâæçéèêëîïôœùûüÿäößáíñóú"
    assert [
        each for each in letters + letters.upper() + "«»„“’¿¡ºª–−" if not lettering._has_glyph(face, each)
    ] == []
