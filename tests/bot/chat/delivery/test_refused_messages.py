"""A game that waits for a person has told them, or is still trying."""

import asyncio

import discord
import pytest

from bot.chat.screens.table import board
from bot.tables.model import HOUR, MINUTE
from tests.support.waiting import draw, long_game, slow_retries

PASSING = [(403, 40333), (403, 0)]
REFUSED_UPLOADS = [(400, 400001), (400, 20009), (403, 20009), (413, 40005)]


@pytest.fixture(autouse=True)
def _slowly(monkeypatch):
    slow_retries(monkeypatch)


def posts_to(channel_id, refusal, *, only_files=False):
    def refuse(method, path, _body, files):
        posting = method == "POST" and path == f"/channels/{channel_id}/messages"
        return refusal if posting and (files or not only_files) else None

    return refuse


def clear(*_request):
    return None


@pytest.mark.parametrize("refusal", PASSING)
async def test_a_passing_403_in_the_channel_is_tried_again_and_the_home_is_kept(open_club, refusal):
    async with open_club() as club:
        alice, bob, phones = await long_game(club)
        await bob.command("settings", notify="mention")
        club.requests.refuse = posts_to(club.channel.id, refusal)
        await draw(alice)
        await club.wait(HOUR)
        club.requests.refuse = clear
        await club.wait(16 * MINUTE)
        assert phones.sounded() == [(bob, "mention")]
        assert f"**{bob.name}** to play" in club.board.text
        assert not (await club.table_view()).table.homeless


async def test_the_tries_back_off(open_club):
    tries = []
    async with open_club() as club:
        alice, *_ = await long_game(club)
        refuse = posts_to(club.channel.id, PASSING[0])
        club.requests.refuse = lambda *request: refuse(*request) and (tries.append(1) or PASSING[0])
        await draw(alice)
        await club.wait(HOUR)
    assert 5 < len(tries) < 30


@pytest.mark.parametrize("refusal", PASSING)
@pytest.mark.parametrize(("lasts", "heard_by"), [(1, "dm"), (10 * MINUTE, "mention")])
async def test_a_passing_403_never_closes_a_persons_dms(open_club, refusal, lasts, heard_by):
    async with open_club() as club:
        alice, bob, phones = await long_game(club)
        club.requests.refuse = posts_to(bob.user.dm_channel.id, refusal)
        await draw(alice)
        await club.wait(lasts)
        club.requests.refuse = clear
        await club.wait(10 * MINUTE)
        assert phones.sounded() == [(bob, heard_by)]
        await draw(bob, alice)
        assert phones.sounded() == [(alice, "dm"), (bob, "dm")]


@pytest.mark.parametrize("code", [50001, 50013, 160005, 10003, 10004])
async def test_a_known_code_shuts_the_channel_out(open_club, code):
    async with open_club() as club:
        alice, *_ = await long_game(club)
        club.requests.refuse = posts_to(club.channel.id, (404 if code < 30000 else 403, code))
        await draw(alice)
        assert (await club.table_view()).table.homeless


@pytest.mark.parametrize("refusal", REFUSED_UPLOADS)
async def test_a_refused_picture_is_left_out_of_the_answer_the_board_and_the_dm(open_club, refusal):
    async with open_club() as club:
        alice, bob, phones = await long_game(club)
        club.requests.refuse = lambda _method, _path, _body, files: refusal if files else None
        answer = await alice.command("hand")
        await draw(alice)
        await club.wait(10 * MINUTE)
        assert phones.sounded() == [(bob, "dm")]
        for message, says in (
            (answer, "Your turn"),
            (club.messages()[-1], "to play"),
            (bob.dms[-1], "Your turn"),
        ):
            assert (says in message.text, message.files, bool(message.buttons)) == (True, [], True)
            assert "would not take" in message.text


async def test_a_dm_that_is_refused_outright_falls_back_to_the_mention(open_club):
    async with open_club() as club:
        alice, bob, phones = await long_game(club)
        club.requests.refuse = posts_to(bob.user.dm_channel.id, (400, 200000))
        await draw(alice)
        assert phones.sounded() == [(bob, "mention")]
        assert (await bob.table_view()).person.reachable_by_dm


async def test_a_board_that_automod_blocks_gives_way_to_a_bare_mention(open_club):
    async with open_club() as club:
        alice, bob, phones = await long_game(club)
        await bob.command("settings", notify="mention")
        channel = f"/channels/{club.channel.id}/"
        club.requests.refuse = lambda _method, path, body, _files: (
            (400, 200000) if path.startswith(channel) and alice.name in (body.get("content") or "") else None
        )
        await draw(alice)
        await club.wait(10 * MINUTE)
        assert phones.sounded() == [(bob, "mention")]
        assert "Play" in club.messages()[-1].labels


async def test_a_board_that_cannot_be_written_gives_way_to_a_bare_mention(open_club, monkeypatch, caplog):
    async with open_club() as club:
        alice, bob, phones = await long_game(club)
        await bob.command("settings", notify="mention")
        monkeypatch.setattr(board, "board", lambda *_: 1 / 0)
        await draw(alice)
        await club.wait(10 * MINUTE)
        assert phones.sounded() == [(bob, "mention")]
        assert "ZeroDivisionError" in caplog.text
        caplog.clear()


async def test_the_last_way_to_tell_someone_is_never_given_up(open_club):
    async with open_club() as club:
        alice, bob, phones = await long_game(club)
        club.requests.refuse = lambda method, path, *_: (
            (400, 200000) if method == "POST" and path.startswith("/channels/") else None
        )
        await draw(alice)
        await club.wait(3 * HOUR)
        club.requests.refuse = clear
        await club.wait(16 * MINUTE)
        assert phones.sounded() == [(bob, "mention")]


async def test_a_request_that_never_ends_is_given_up_and_made_again(open_club, monkeypatch):
    async with open_club() as club:
        alice, bob, phones = await long_game(club)
        with monkeypatch.context() as patch:
            patch.setattr("bot.chat.delivery.sending.PATIENCE", 2 * MINUTE)
            patch.setattr(discord.PartialMessageable, "send", lambda *_, **__: asyncio.sleep(1000 * HOUR))
            await draw(alice)
        assert phones.sounded() == []
        await club.wait(10 * MINUTE)
        assert phones.sounded() == [(bob, "dm")]
