"""The stand-in refuses what Discord refuses, as discord.py's own client meets it."""

import io

import discord
import pytest
from discord.http import Route

from scripts.standin.api import LOOPBACK, TOKEN, standing_in
from scripts.standin.buckets import Limit
from scripts.standin.payloads import APPLICATION_ID, Kind
from scripts.standin.weather import Fault

CHANNEL = 10


@pytest.fixture
async def stand_in(monkeypatch):
    async with standing_in() as stand_in:
        monkeypatch.setattr(Route, "BASE", f"http://{LOOPBACK}:{stand_in.port}/api")
        stand_in.world.channel(1, CHANNEL)
        yield stand_in


@pytest.fixture
async def client(stand_in):
    async with discord.Client(intents=discord.Intents.none(), max_ratelimit_timeout=30) as client:
        await client.login(TOKEN)
        yield client


async def refusal(request):
    with pytest.raises(discord.HTTPException) as refused:
        await request
    return refused.value.status, refused.value.code


def open_thread(client, kind=Kind.PUBLIC_THREAD):
    return client.http.start_thread_without_message(
        CHANNEL, name="a game", auto_archive_duration=60, type=kind
    )


async def test_the_bucket_for_threads_resets_minutes_away_which_trips_a_client_with_a_timeout(client):
    await open_thread(client)
    with pytest.raises(discord.RateLimited) as limited:
        await open_thread(client)
    assert limited.value.retry_after > 120


async def test_a_channel_has_a_bucket_of_its_own_and_an_empty_one_refuses(stand_in, client):
    route = "POST /channels/{channel}/messages"
    stand_in.buckets.limits[route] = Limit(2, 600)
    assert [stand_in.buckets.of(route, str(CHANNEL)).take() for _ in range(3)] == [True, True, False]
    with pytest.raises(discord.RateLimited):
        await client.get_partial_messageable(CHANNEL).send("one too many")
    await client.get_partial_messageable(CHANNEL + 1).send("elsewhere")
    assert [message["content"] for message in stand_in.world.messages.values()] == ["elsewhere"]


@pytest.mark.parametrize(("fault", "code"), [(Fault.BLOCKED, 40333), (Fault.BLOCKED_PAGE, 0)])
async def test_cloudflares_403_passes(stand_in, client, fault, code):
    stand_in.weather.forecast[CHANNEL].append(fault)
    channel = client.get_partial_messageable(CHANNEL)
    assert await refusal(channel.send("hello")) == (403, code)
    assert (await channel.send("hello")).content == "hello"


@pytest.mark.parametrize("code", [400001, 20009])
async def test_a_channel_that_refuses_uploads_still_takes_text(stand_in, client, code):
    stand_in.world.refused_uploads[CHANNEL] = code
    channel = client.get_partial_messageable(CHANNEL)
    assert (await refusal(channel.send(file=discord.File(io.BytesIO(b"x"), "board.png"))))[1] == code
    assert (await channel.send("the board in words")).attachments == []


async def test_a_picture_that_an_edit_keeps_is_not_counted_again(stand_in, client):
    sent = await client.get_partial_messageable(CHANNEL).send(
        file=discord.File(io.BytesIO(b"x"), "board.png")
    )
    edited = await sent.edit(content="a caption", attachments=sent.attachments)
    assert (len(edited.attachments), stand_in.pictures) == (1, 1)


async def test_a_repeated_nonce_gives_the_first_message(client):
    channel = client.get_partial_messageable(CHANNEL)
    first, again, other = [await channel.send("hello", nonce=nonce) for nonce in ("a", "a", "b")]
    assert first.id == again.id != other.id
    assert await refusal(channel.send("hello", nonce="n" * 26)) == (400, 50035)


async def test_a_private_thread_is_shut_until_the_bot_is_added(stand_in, client):
    thread = stand_in.world.open_thread(stand_in.world.channels[CHANNEL], Kind.PRIVATE_THREAD)
    channel = client.get_partial_messageable(thread.id)
    assert await refusal(channel.send("hello")) == (403, 50001)
    assert await refusal(client.http.join_thread(thread.id)) == (403, 50001)
    await stand_in.world.add_to_thread(thread, APPLICATION_ID)
    await channel.send("hello")
    assert await refusal(client.http.get_thread_member(thread.id, 7)) == (404, 10007)
    await client.http.add_user_to_thread(thread.id, 7)
    assert thread.members == {APPLICATION_ID, 7}


async def test_an_announcement_channel_takes_only_its_own_kind_of_thread(stand_in, client):
    stand_in.world.channels[CHANNEL].kind = Kind.ANNOUNCEMENT
    stand_in.buckets.limits.clear()
    assert await refusal(open_thread(client)) == (400, 50035)
    assert (await open_thread(client, Kind.ANNOUNCEMENT_THREAD))["type"] == Kind.ANNOUNCEMENT_THREAD


async def test_the_messages_after_one_are_those_of_its_channel(client):
    channel = client.get_partial_messageable(CHANNEL)
    board, chat = await channel.send("board"), await channel.send("chat")
    await client.get_partial_messageable(CHANNEL + 1).send("elsewhere")
    assert [each.id async for each in channel.history(limit=8, after=board)] == [chat.id]
