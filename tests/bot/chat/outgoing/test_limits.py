"""Every screen fits Discord in the worst case, and loses nothing to fit.

The simulator refuses any message over a limit, which fails the test that sent it.
"""

from random import Random

import pytest
from msgspec.structs import replace

from bot.chat.screens.table.lookups import HISTORY_PAGE
from bot.chat.taps import MAX_ID, Tap, Verb
from bot.chat.user_text import escaped
from bot.chat.wording.reasons.troubles import BROKEN, UNKNOWN
from engine.boards.catalog import board_names, load_board
from engine.cards import KINDS
from engine.words import catalogs
from engine.words.language import ENGLISH, Language
from engine.words.terms import amount
from tests.support.positions import Seat

NAMES = [f"{'*_|~`@' * 5}א{number}" for number in range(5)]
# Each of these ends the crawler's game, or its part in it.
FINAL = {Verb.LEAVE, Verb.RESIGN, Verb.VOTE, Verb.END, Verb.FORGET}


def whole(message):
    assert not message.text.endswith("\n…"), message.text
    assert BROKEN not in message.text
    assert UNKNOWN not in message.text
    return message.text


async def crowded_game(club, name, *, turns_left=None):
    """The most players, with names of markup. The first has half the cards, and all have wordy tickets."""
    board = load_board(name)
    deck = max(board.decks, key=lambda each: len(board.tickets[each]))
    tickets = sorted(board.tickets[deck], key=lambda each: -len(each.name))[:20]
    people = [club.person(each) for each in NAMES[: board.rules.max_players]]
    players = await club.game(people, board=name, deck=deck, pace="async")
    club.unthrottle()
    chance, seats = Random(name), []
    free = [route for route in board.routes if not route.twin_bit and route.length < 4]
    chance.shuffle(free)
    hand = ", ".join(f"{board.train_cards[card] // 2 + 1} {card.word}" for card in board.card_kinds)
    for place in range(len(people)):
        owned = [f"{route.a}/{route.b}" for route in free[place :: len(people)][: board.rules.trains // 8]]
        seats.append(Seat("" if place else hand, routes=owned, tickets=tickets))
    await club.rig(*seats, top="blue, pink, locomotive", turns_left=turns_left, ticket_deck=tickets)
    return players, tickets


@pytest.mark.parametrize("name", board_names())
async def test_the_panel_an_offer_and_the_result_tell_everything(open_club, name):
    async with open_club() as club:
        players, tickets = await crowded_game(club, name, turns_left=1)
        first = players[0]
        hand, board = (await first.table_view()).view.hand, load_board(name)
        facts = [
            *(amount(ENGLISH, card, hand[card]) for card in board.card_kinds),
            *(each.origin for each in tickets),
            board.rules.piece,
        ]
        assert "<:ttr_pink:" in club.board.text
        assert [each for each in NAMES[: len(players)] if escaped(each) not in whole(club.board)] == []
        panels = [await first.panel(), first.dms[-1]]
        offer = await first.tap(await first.command("tickets", draw=True), "Draw")
        for screen in (*panels, offer):
            assert [fact for fact in facts if fact not in whole(screen)] == []
        await first.command("tickets", keep="all")
        result, scores = whole(club.board), (await club.table_view()).result.players
        for score in scores:
            assert f"**{score.total} point" in result
        for each in tickets:
            assert result.count(f"{each.origin}–") >= len(players)
        whole(first.dms[-1])


@pytest.mark.parametrize("name", ["europe", "switzerland", "nordic", "london"])
async def test_every_kind_of_control_gets_an_answer(open_club, name):
    """A crawl from the board. Each control is tapped in the position that its screen was drawn for."""
    async with open_club() as club:
        (first, second, *_), _ = await crowded_game(club, name)
        chance, start, seen = Random(name), await club.state(), set()
        screens = [(first, club.board, start), (second, await second.panel(), start)]
        while screens:
            player, screen, state = screens.pop(0)
            for control in chance.sample(found := screen.buttons + screen.menus, len(found)):
                tap = Tap.parse(control["custom_id"])
                kind = (tap.verb, len(tap.args), "options" in control)
                if kind in seen or tap.verb in FINAL or (player is second and "queue" not in tap.verb):
                    continue
                seen.add(kind)
                tap = tap._replace(version=await put_back(club, first, state))
                values = [chance.choice(control["options"])["value"]] if "options" in control else None
                answer = await player.send(screen, tap.custom_id, values)
                assert answer.private
                assert "out of date" not in whole(answer)
                screens.append((player, answer, await club.state()))
        tried = {verb for verb, _, _ in seen}
        assert tried >= {Verb.PAY, Verb.CITY, Verb.KEEP, Verb.BOARD_TEXT, Verb.QUEUE_TAKE, Verb.SET}


async def put_back(club, first, state):
    """Undo whatever the last tap did, and give the version that buttons must now carry."""
    table = (await club.table_view()).table
    if not table.seats[0].attended or table.seats[0].away_until:
        await first.command("join")
    if table.paused:
        await first.command("table resume")
    if await club.state() != state:
        await club.put(state)
    return (await club.table_view()).table.version


async def test_a_page_of_the_wordiest_history_is_whole(open_club):
    async with open_club() as club:
        players, _ = await crowded_game(club, "europe")
        start = await club.state()
        tunnel = next(r for r in start.public.board.routes if r.tunnel and start.public.owner(r) is None)
        for played in range(HISTORY_PAGE):
            await club.put(replace(start, public=replace(start.public, turns_played=played)))
            await players[0].command("claim", route=tunnel.name, pay="loco")
            await players[0].command("tunnel", pay="loco")
        assert whole(await players[1].command("history")).count("tunnel") == HISTORY_PAGE
        whole(await players[1].panel())


@pytest.mark.parametrize("name", board_names())
def test_the_longest_route_fits_an_id_at_any_table_and_version(name):
    key = max(load_board(name).route_by_key, key=len)
    for verb, last in ((Verb.PICK, "0" * len(KINDS)), (Verb.QUEUE_ROUTE, "3")):
        assert len(f"{Tap(verb, (key, last), 2**48 - 1, 99_999).custom_id}#2") <= MAX_ID
    assert not [key for key in load_board(name).route_by_key if {":", "#"} & set(key)]


@pytest.mark.parametrize("code", catalogs.codes())
async def test_the_fullest_screens_are_whole_in_every_language(open_club, code):
    async with open_club() as club:
        (first, *_), _ = await crowded_game(club, "europe", turns_left=1)
        await first.command("table language", language=code)
        await first.command("settings", language=code)
        screens = [club.board, await first.command("hand")]
        asked = await first.command("tickets", draw=True)
        screens.append(await first.tap(asked, asked.labels[0]))
        await first.command("tickets", keep="all")
        assert (await club.table_view()).result
        for screen in (*screens, club.board, first.dms[-1]):
            assert Language(code).say(BROKEN) not in whole(screen)
