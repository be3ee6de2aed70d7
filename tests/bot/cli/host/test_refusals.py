"""Refusals that only real HTTP can show, since the simulator skips discord.py's rate limiter and parsing."""

import asyncio
from contextlib import asynccontextmanager
from random import Random

import pytest
import yarl
from discord.gateway import DiscordWebSocket

from bot.app import create_bot
from bot.chat.taps import Verb
from scripts.standin import stock
from scripts.standin.api import TOKEN
from scripts.standin.controls import Controls
from scripts.standin.payloads import APPLICATION_ID, Kind, dm_channel_of, text_of
from scripts.standin.players import Manners, Party
from scripts.standin.process import eventually
from scripts.standin.weather import Fault

GUILD, CHANNEL, ALICE = 1, 10, 7
PATIENCE = 60


@pytest.fixture
def running(discord, data_dir, monkeypatch):
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(discord.gateway.url))

    @asynccontextmanager
    async def run():
        async with create_bot(data_dir) as bot:
            await bot.login(TOKEN)
            connection = asyncio.create_task(bot.connect())
            assert await eventually(lambda: bot.get_guild(GUILD) and bot.get_guild(GUILD).me, PATIENCE)
            yield bot
        await connection

    return run


@pytest.fixture
async def party(discord, data_dir):
    """A game that owes its board and its notice."""
    party = Party(discord.world, stock.seating(0, people=2), Manners(), Random(1))
    await stock.set_up(data_dir, discord.world, [(party.seating, stock.after_turns(4))], Random(1))
    return party


async def answer_to(sending):
    interaction = await sending
    await asyncio.wait_for(interaction.settled.wait(), PATIENCE)
    return interaction.answer.message


def told(party):
    return [person for person in party.people if person.notices]


async def test_threads_open_one_after_another_though_their_bucket_resets_minutes_away(discord, running):
    world = discord.world
    world.channel(GUILD, CHANNEL + 1).kind = Kind.ANNOUNCEMENT
    async with running():
        answers = [
            await answer_to(world.command(ALICE, GUILD, channel, "new", thread=True))
            for channel in (CHANNEL, CHANNEL, CHANNEL + 1)
        ]
        threads = [channel for channel in world.channels.values() if channel.parent_id]
        assert [each.kind for each in threads] == [*[Kind.PUBLIC_THREAD] * 2, Kind.ANNOUNCEMENT_THREAD]
        for thread, answer in zip(threads, answers, strict=True):
            assert f"<#{thread.id}>" in text_of(answer)
        assert await eventually(lambda: all(ALICE in thread.members for thread in threads), PATIENCE)


async def test_a_private_thread_gets_no_table_until_the_bot_is_mentioned(discord, running):
    world = discord.world
    thread = world.open_thread(world.channel(GUILD, CHANNEL), Kind.PRIVATE_THREAD)
    async with running() as bot:
        refusal = await answer_to(world.command(ALICE, GUILD, thread.id, "new"))
        assert "mention" in text_of(refusal).lower()
        assert await bot.tables.store.at_channel(thread.id) is None
        await world.add_to_thread(thread, APPLICATION_ID)
        lobby = await answer_to(world.command(ALICE, GUILD, thread.id, "new"))
        assert Controls(lobby).first(Verb.JOIN)


@pytest.mark.parametrize("fault", [Fault.BLOCKED, Fault.BLOCKED_PAGE])
async def test_cloudflares_403_costs_neither_the_channel_nor_the_dm(discord, party, running, fault):
    for channel in (party.seating.channel_id, *map(dm_channel_of, party.seating.users)):
        discord.weather.forecast[channel].append(fault)
    async with running():
        assert await eventually(lambda: party.boards and told(party), PATIENCE)
    (mover,) = told(party)
    assert int(mover.notice["channel_id"]) == dm_channel_of(mover.user)
    assert discord.weather.faults[fault] == 2


@pytest.mark.parametrize("code", [400001, 20009])
async def test_a_game_goes_on_in_words_where_pictures_are_refused(discord, party, running, code):
    channels = (party.seating.channel_id, *map(dm_channel_of, party.seating.users))
    discord.world.refused_uploads = dict.fromkeys(channels, code)
    async with running():
        assert await eventually(lambda: party.version > 0 and told(party), PATIENCE)
        panel = await answer_to(party.command(told(party)[0].user, "hand"))
    assert Controls(panel).first(Verb.DRAW)
    assert (party.boards, panel["attachments"]) == ([], [])
