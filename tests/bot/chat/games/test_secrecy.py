"""Change only one player's secrets, and nothing that anyone else receives changes."""

import logging
import re

import pytest
from msgspec.structs import replace

from bot.chat.screens.turn import planner
from engine.boards.catalog import load_board
from engine.state import Secrets
from tests.support import simulator
from tests.support.positions import Seat, cards, sequence, ticket
from tests.support.stages import STAGES, TUNNEL, stage

RIVAL = Seat("3 green, 2 black", routes=["Berlin/Essen"], tickets=["Berlin/Roma/9"])
DRAWN = (("hand", {}), ("board", {"city": "Pamplona"}))
LOOKUPS = (
    *DRAWN,
    ("hand", {"show": "plan"}),
    ("hand", {"show": "hint"}),
    ("history", {}),
    ("board", {"text": True}),
    ("table export", {}),
    ("games", {}),
)


def received(club, *onlookers):
    """Every byte of the messages that these people can see, in the channel and by DM."""
    seen = []
    for person in onlookers:
        for channel in (club.channel.id, person.user.dm_channel.id):
            for stored in simulator.messages(club.env, channel, person.id):
                files = [
                    (each["filename"], each.get("description"), club.env.backend.cdn.get(each["url"]))
                    for each in stored.attachments
                ]
                seen.append((stored.content, stored.embeds, stored.components, stored.flags, files))
    # Discord's own ids count every message, private ones too, and that much anyone may know.
    return re.sub(r"/attachments/\d+/\d+/", "/", repr(seen))


async def look_around(club, *onlookers, lookups=LOOKUPS):
    suggested = []
    for person in onlookers:
        for name, options in lookups:
            await person.command(name, **options)
        suggested += [await person.suggestions(*pair) for pair in (("claim", "route"), ("tickets", "keep"))]
    return received(club, *onlookers), suggested


async def watch_a_game(open_club, data_dir, pace, secret):
    """What the rival and a spectator receive, step by step, while the first player holds `secret`."""
    hand, tickets, blind, offer = secret
    async with open_club(data_dir=data_dir) as club:
        first, rival = await club.game(2, board="europe", pace=pace)
        onlookers = [rival, club.person()] if pace == "live" else [rival]
        club.unthrottle()
        await first.command("settings", dms="off")
        await club.rig(
            Seat(hand, routes=["Paris/Dieppe"], tickets=tickets),
            RIVAL,
            pile=f"red, green, white, pink, pink, {blind}, 20 yellow",
            ticket_deck=offer,
        )
        steps = []
        for player, name, options in (
            (first, "claim", {"route": TUNNEL, "pay": "2 red"}),
            (first, "tunnel", {"pay": "withdraw"}),
            (rival, "draw", {"card": "2 blind"}),
            (first, "draw", {"card": "blind"}),
            (first, "draw", {"card": "blind"}),
            (rival, "claim", {"route": "Essen Frankfurt", "pay": "2 green"}),
            (first, "tickets", {"draw": True}),
            (first, "tickets", {"keep": "A"}),
        ):
            version = (await club.table_view()).table.version
            await player.command(name, **options)
            assert (await club.table_view()).table.version == version + 1
            steps.append(received(club, *onlookers))
        return [*steps, await look_around(club, *onlookers, lookups=LOOKUPS if pace == "live" else DRAWN)]


# One can pay the tunnel's surcharge and has finished a ticket. The other can do neither.
ABLE = ("3 red, 1 locomotive", ["Paris/Dieppe/4"], "locomotive, blue", ["Riga/Sofia/9"] * 3)
UNABLE = ("2 red, 1 blue, 1 pink", ["Essen/Frankfurt/5"], "orange, black", ["Brest/Roma/11"] * 3)


@pytest.mark.parametrize("pace", ["live", pytest.param("async", marks=pytest.mark.pictures)])
async def test_a_hand_tickets_blind_draws_and_offers_change_nothing_that_others_see(
    open_club, tmp_path, pace
):
    one = await watch_a_game(open_club, tmp_path / "one", pace, ABLE)
    other = await watch_a_game(open_club, tmp_path / "other", pace, UNABLE)
    assert "took the cards back" in one[1]
    assert [a == b for a, b in zip(one, other, strict=True)] == [True] * len(one)


async def watch_a_warehouse(open_club, data_dir, held, top):
    """What everyone receives until the first player takes a warehouse, then what they and the others do."""
    async with open_club(data_dir=data_dir) as club:
        first, rival = await club.game(2, board="europe", pace="async", depots=True)
        others = [rival, club.person()]
        club.unthrottle()
        await club.rig(
            Seat("1 pink", tickets=["Paris/Wien/8"], depots=["Roma"]),
            Seat(tickets=["Berlin/Roma/9"], depots=["Dieppe"], warehouse=held),
            pile=f"{top}, red, red, {top}, 20 yellow",
        )
        await first.command("draw", card="2 blind", warehouse=rival.name)
        await rival.command("draw", card="2 blind")
        await first.command("claim", route="Paris Dieppe", pay="1 pink", collect=first.name)
        question = await first.command("claim", route="Paris Dieppe", pay="1 pink")
        stored = await look_around(club, first, rival, lookups=LOOKUPS[2:-1])
        panel = await first.tap(question, "Take")
        await first.command("table undo")
        return stored, await look_around(club, *others, lookups=LOOKUPS[2:]), panel.text


async def test_a_warehouse_is_secret_from_everyone_and_then_from_all_but_its_taker(open_club, tmp_path):
    one = await watch_a_warehouse(open_club, tmp_path / "one", "2 green, 1 locomotive", "white")
    other = await watch_a_warehouse(open_club, tmp_path / "other", "3 black", "orange")
    assert "warehouse: 5 cards" in one[1][0]
    assert [a == b for a, b in zip(one, other, strict=True)] == [True, True, False]


async def test_the_comparison_notices_a_difference_that_is_public(open_club, tmp_path):
    seen = []
    for hand in ("2 red", "2 blue", "3 red"):
        async with open_club(data_dir=tmp_path / hand) as club:
            _, rival = await club.game_at(Seat(hand))
            seen.append(received(club, rival))
    assert seen[0] == seen[1] != seen[2]


async def test_the_opening_deal_changes_nothing_that_others_see(open_club, tmp_path):
    seen = []
    for number, (hand, offer) in enumerate([("4 red", "Miami/Boston/12"), ("4 pink", "Denver/Dallas/4")]):
        async with open_club(data_dir=tmp_path / str(number)) as club:
            first, rival = await club.game(2, pace="async")
            state = await club.state()
            secrets = (Secrets(cards(hand), (), (ticket(offer),) * 3), state.secrets[1])
            await club.put(replace(state, secrets=secrets, deck=sequence(hand) + state.deck[4:]))
            await first.command("tickets", keep="AB" if number else "BC")
            seen.append(await look_around(club, rival, club.person()))
    assert seen[0] == seen[1]


@pytest.mark.parametrize("board", ["new_york", "london", "legendary_asia"])
async def test_progress_on_a_boards_bonuses_tells_nothing_of_tickets(open_club, tmp_path, board):
    seen, built = [], load_board(board).routes[0]
    for hand, held in (
        ("2 blue", f"{built.a}/{built.b}/4"),
        ("2 pink", load_board(board).tickets["base"][-1]),
    ):
        async with open_club(data_dir=tmp_path / hand) as club:
            first = Seat(hand, routes=[f"{built.a}/{built.b}"], tickets=[held])
            _, rival = await club.game_at(first, board=board)
            seen.append(await look_around(club, rival, lookups=(("hand", {}), ("board", {"text": True}))))
    assert seen[0] == seen[1]


@pytest.mark.parametrize("name", STAGES)
async def test_another_players_buttons_give_only_ones_own_panel(open_club, name):
    async with open_club() as club:
        first, rival = await stage(club, name)
        spectator = club.person()
        club.unthrottle()
        panel, before = await first.panel(), await club.state()
        mine, theirs = before.secrets
        private = {t.name for t in (*mine.tickets, *mine.offer)} - {t.name for t in theirs.offer}
        hand = next(line for line in panel.text.splitlines() if line.startswith("**Hand**"))
        assert private
        assert mine.hand != theirs.hand
        for person in (rival, spectator):
            for button in panel.buttons:
                answer = await person.send(club.board, button["custom_id"])
                assert answer.private
                assert not [each for each in private if each in answer.text]
                assert hand not in answer.text
        assert await club.state() == before


async def test_a_tap_in_the_channel_never_rewrites_the_public_message(open_club):
    async with open_club() as club:
        first, _ = await stage(club, "turn")
        board = club.board
        for label in board.labels:
            assert (await first.tap(board, label)).private
        assert [message.text for message in club.messages()][-1] == board.text


@pytest.mark.parametrize("command", ["table export", "table replay"])
async def test_the_game_file_and_replay_wait_for_the_end(open_club, command):
    async with open_club() as club:
        first, _ = await stage(club, "turn")
        answer = await first.command(command)
        assert "until the game is over" in answer.text
        assert answer.files == []


async def test_no_secret_reaches_the_log_even_when_a_screen_fails(open_club, caplog, monkeypatch):
    def fail(context):
        raise RuntimeError("a bug")

    for package in ("bot", "engine", "render"):
        caplog.set_level(logging.DEBUG, package)
    async with open_club() as club:
        first, _ = await stage(club, "ticket choice")
        await first.command("tickets", keep="Z")
        await first.command("tickets", keep="all")
        monkeypatch.setattr(planner, "plan", fail)
        answer = await first.command("hand", show="plan")
        state, logged = await club.state(), caplog.text
        caplog.clear()
    assert "went wrong" in answer.text
    assert "RuntimeError" in logged
    assert "RuntimeError" not in answer.text
    own = state.secrets[0]
    for secret in (str(own.hand), "4 red", *(each.origin for each in own.tickets)):
        assert secret not in logged
