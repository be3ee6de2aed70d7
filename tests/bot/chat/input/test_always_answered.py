"""Every interaction gets an answer, whatever fails after it was acknowledged."""

import asyncio

import discord
import pytest

from bot.chat.outgoing import composer
from bot.chat.screens.table import lobby
from bot.chat.wording.reasons import troubles
from bot.tables.manager import Tables
from bot.tables.model import HOUR, MINUTE
from tests.support import simulator
from tests.support.waiting import slow_retries


@pytest.mark.parametrize("fault", [discord.RateLimited(300), TimeoutError(), ConnectionResetError()])
async def test_a_fault_of_discords_after_the_acknowledgement(open_club, monkeypatch, fault):
    async def fail(*_):
        raise fault

    async with open_club() as club:
        monkeypatch.setattr(Tables, "games_of", fail)
        assert (await club.person().command("games")).text == troubles.DISCORD_FAILED


async def test_an_answer_that_cannot_be_laid_out(open_club, monkeypatch, caplog):
    controls = composer.controls
    async with open_club() as club:
        monkeypatch.setattr(
            composer, "controls", lambda rows, symbols: 1 / 0 if rows else controls(rows, symbols)
        )
        assert (await club.person().command("rules")).text == troubles.BROKEN
        assert "ZeroDivisionError" in caplog.text
        caplog.clear()


@pytest.mark.parametrize(
    ("status", "code", "told"), [(403, 40333, "How to play"), (400, 200000, troubles.BROKEN)]
)
async def test_an_answer_that_discord_refuses_once(open_club, status, code, told):
    async with open_club() as club:
        club.env.inject_error("PATCH", "/webhooks/*", status=status, code=code)
        assert told in (await club.person().command("rules")).text


async def test_slow_work_is_owned_up_to_and_then_answered(open_club, monkeypatch):
    async def slowly(*_):
        await asyncio.sleep(5 * MINUTE)
        return []

    async with open_club() as club:
        monkeypatch.setattr(Tables, "games_of", slowly)
        monkeypatch.setattr("bot.chat.input.router.SLOW_AFTER", 2 * MINUTE)
        result = await club.person().member.slash(club.channel, "ttr games")
        await club.wait(3 * MINUTE)
        assert club.answer(result).text == troubles.SLOW
        await club.wait(5 * MINUTE)
        assert "in no games" in club.answer(result).text


async def test_a_lobby_that_cannot_be_the_answer_is_posted_and_its_opener_told(open_club):
    async with open_club() as club:
        club.env.inject_error("PATCH", "/webhooks/*", status=500)
        answer = await club.person().command("new")
        assert (answer.private, answer.text) == (True, troubles.LOBBY_DELAYED)
        assert [message.labels[0] for message in club.messages()] == ["Join"]


async def test_a_lobby_that_cannot_be_written(open_club, monkeypatch, caplog):
    async with open_club() as club:
        slow_retries(monkeypatch)
        monkeypatch.setattr(lobby, "lobby", lambda _: 1 / 0)
        assert (await club.person().command("new")).text == troubles.LOBBY_DELAYED
        caplog.clear()


async def test_a_thread_that_discord_holds_back(open_club, monkeypatch):
    async with open_club() as club:
        monkeypatch.setattr(discord.TextChannel, "create_thread", lambda *_, **__: asyncio.sleep(HOUR))
        monkeypatch.setattr("bot.chat.outgoing.threads._PATIENCE", 2 * MINUTE)
        monkeypatch.setattr("bot.chat.input.router.SLOW_AFTER", HOUR)
        result = await club.person().member.slash(club.channel, "ttr new", thread=True)
        await club.wait(3 * MINUTE)
        assert "in a few minutes" in club.answer(result).text
        assert await club.bot.tables.games_of(club.people[0].id) == []


@pytest.mark.parametrize("announcements", [False, True])
async def test_a_thread_is_of_the_right_type_and_has_its_opener(open_club, announcements):
    async with open_club() as club:
        alice = club.person()
        parent = club.guild.create_news_channel("news") if announcements else club.channel
        assert "Your table is in" in (await alice.command("new", thread=True, channel=parent)).text
        (thread,) = parent.threads
        assert alice.id in club.env.backend.get_channel(thread.id).thread_members


async def test_a_private_thread_asks_for_a_mention_first(open_club):
    async with open_club() as club:
        alice, backend = club.person(), club.env.backend
        thread = backend.create_thread(club.channel.id, "secret", alice.id, type=simulator.PRIVATE_THREAD)
        await club.follow(simulator.channel_handle(club.env, club.guild, thread.id))
        for command in ("new", "doctor"):
            answer = await alice.command(command)
            assert (answer.private, answer.text.startswith("Mention me here first")) == (True, True)
        assert await club.bot.tables.games_of(alice.id) == []
        backend.add_thread_member(thread.id, backend.bot_user.id)
        await club.game([alice, club.person()])
        assert "Play" in club.board.labels


async def test_a_server_with_the_commands_but_not_the_bot_gets_the_invite(open_club, monkeypatch):
    async with open_club() as club:
        alice = club.person()
        monkeypatch.setattr(club.bot, "get_guild", lambda _: None)
        for command in ("new", "doctor"):
            assert "oauth2/authorize" in (await alice.command(command)).text
        assert await club.bot.tables.games_of(alice.id) == []
