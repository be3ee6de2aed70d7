"""Seeded noise as button ids and typed text: an answer every time, no traceback, no other seat's panel."""

import re
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat.handlers import HANDLERS
from bot.chat.taps import BadTap, Tap, Verb
from bot.chat.typed import places
from bot.chat.typed.cards import find_cards, find_letters
from bot.chat.user_text import escaped
from bot.chat.wording.reasons.troubles import BROKEN, UNKNOWN
from engine.boards.catalog import board_names, load_board
from tests.support.stages import stage

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)

NOISE = (
    *(
        "",
        "0",
        "1",
        "4",
        "5",
        "-1",
        "99",
        "9" * 12,
        "٣",
        "²",
        "1.5",
        "x",
        "@",
        "+",
        "@Nowhere",
        "@Paris",
        "\x00",
    ),
    *("Paris", "Paris/Nowhere/red", "Budapest/Wien/red", "000000100", "fffffffff", "00000010", "01", "77"),
    *(
        "blind",
        "red",
        "easy",
        "europe",
        "async",
        "quiet",
        "basics",
        "autopilot",
        "💥",
        "<@1>",
        "a-1",
        "é" * 40,
    ),
)
WORDS = (
    *NOISE,
    "to",
    "and",
    "wien",
    "budapest",
    "loco",
    "all",
    "–",
    "·",
    " · ",
    "\u202e",
    "ß",
    "İ",
    "`",
    "\\",
)
# These are legal at any time, and would leave the rest of the run with no game to try.
DISRUPTIVE = {Verb.LEAVE, Verb.FORGET, Verb.VOTE, Verb.PAUSE, Verb.SET_AWAY, Verb.TYPED_AWAY}


def test_every_verb_has_a_handler():
    assert set(Verb) - set(HANDLERS) == {Verb.WHICH}


@seeded
@given(
    st.text(max_size=100)
    | st.from_regex(r"ttr:[0-9a-g]{0,17}:-?[0-9]{0,11}:(pay|x|)[:#a1]{0,8}", fullmatch=True)
)
def test_an_id_is_refused_or_reads_back_the_same(custom_id):
    with suppress(BadTap):
        tap = Tap.parse(custom_id)
        assert Tap.parse(tap.custom_id) == tap
        assert tap.table < 2**63


@seeded
@given(
    st.sampled_from(board_names()),
    st.text(max_size=100) | st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join),
)
def test_typed_text_is_understood_or_refused_in_a_few_harmless_lines(name, text):
    board = load_board(name)
    for read in (
        lambda: places.find_routes(board, text),
        lambda: places.find_city(board, text),
        lambda: places.find_deck(board, text),
        lambda: find_cards(text),
        lambda: find_letters(text, 3),
    ):
        try:
            assert read()
        except places.Unclear as unclear:
            refusal = str(unclear)
        else:
            continue
        assert len(refusal) < 600
        assert "<@" not in refusal.replace("<@\u200b", "")
    assert set(places.search(board, board.routes, text)) <= set(board.routes)
    assert "\n" not in escaped(text)


async def test_an_id_that_the_bot_never_sent_gets_a_private_refusal(open_club):
    async with open_club() as club:
        first, _ = await stage(club, "turn")
        table, before = (await club.table_view()).table, await club.state()
        here = f"ttr:{table.id:x}:{table.version}"
        for custom_id in (
            *("", "play", "ttr:", "ttr:zz:1:play", f"{here}:fly", f"{here}:play:extra", f"{here}:pay"),
            *(f"{here}:draw:5", f"{here}:price:Nowhere", f"{here}:pay:@Paris:red", f"{here}:which:play"),
        ):
            answer = await first.send(club.board, custom_id)
            assert (answer.private, answer.text) == (True, UNKNOWN), custom_id
        assert "no longer exists" in (await first.send(club.board, "ttr:abc:1:play")).text
        assert await club.state() == before


@pytest.mark.parametrize("name", ["lobby", "turn", "tunnel", "ticket choice", "over"])
async def test_every_verb_survives_noise_from_anyone(open_club, name):
    chance = Random(name)
    async with open_club() as club:
        first, rival = await (club.lobby(2) if name == "lobby" else stage(club, name.replace("over", "turn")))
        if name == "over":
            await club.rig(turns_left=1)
            await first.command("draw", card="2 blind")
        senders, board = [first, first, rival, club.person()], club.board
        club.unthrottle()
        for verb in sorted(set(Verb) - DISRUPTIVE - {Verb.START, Verb.REPLAY}):
            sender, table = chance.choice(senders), (await club.table_view()).table
            size = len(HANDLERS[verb].signature.parameters) - 1 if verb in HANDLERS else 2
            tap = Tap(verb, tuple(chance.choices(NOISE, k=size)), table.id, table.version)
            answer = await sender.send(board, tap.custom_id)
            if answer is not None:
                assert answer.private
                assert answer.text != BROKEN
                assert sender is first or not re.search(r"Hand.*3 blue.*4 red|Paris–Wien \(8", answer.text)


async def test_every_typed_option_survives_noise(open_club):
    chance = Random(1)
    options = {
        "draw": ["card"],
        "claim": ["route", "pay"],
        "station": ["city", "pay"],
        "tickets": ["keep"],
        "queue": ["route"],
        "board": ["city"],
        "new": ["deck"],
    }
    async with open_club() as club:
        first, _ = await stage(club, "turn")
        club.unthrottle()
        for name, names in [*options.items()] * 6:
            filled = {each: " ".join(chance.choices(WORDS, k=3))[:100] for each in names}
            answer = await first.command(name, **filled)
            assert (answer.private, answer.text != BROKEN) == (True, True)
            await first.suggestions(name, names[-1], filled.pop(names[-1]), **filled)
        assert all(each.responded for each in club.env.backend.interactions.values())
