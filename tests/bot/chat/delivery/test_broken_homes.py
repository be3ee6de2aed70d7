"""A deleted board, an archived or locked thread, a lost permission, a deleted channel."""

import discord
import pytest

from bot.tables.model import DAY, HOUR, MINUTE
from tests.support import simulator
from tests.support.waiting import Phones, draw, last_with, long_game, skip_housekeeping


async def game_in_thread(club, pace):
    alice, bob = club.person(), club.person()
    await alice.command("new", thread=True, pace=pace)
    (thread,) = club.channel.threads
    await club.follow(simulator.channel_handle(club.env, club.guild, thread.id))
    await bob.command("join")
    await bob.command("start")
    await club.rig()
    mover = await club.to_move()
    return mover, bob if mover is alice else alice


def set_thread(club, **flags):
    club.env.backend.edit_channel(club.channel.id, {}, thread_metadata=flags)


def allow_posting(club, allowed):
    backend = club.env.backend
    (overwrite,) = backend.get_channel(club.channel.id).overwrites
    bit = discord.Permissions(send_messages=True, send_messages_in_threads=True).value
    overwrite.allow = overwrite.allow | bit if allowed else overwrite.allow & ~bit
    overwrite.deny = overwrite.deny & ~bit if allowed else overwrite.deny | bit


async def break_home(club, how):
    if how == "locked thread":
        people = await game_in_thread(club, "async")
        set_thread(club, locked=True, archived=True)
    else:
        *people, _ = await long_game(club)
        if how == "lost permission":
            allow_posting(club, False)
        else:
            club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    return people


@pytest.mark.parametrize(("pace", "idle"), [("live", 2 * MINUTE), ("async", 8 * HOUR)])
async def test_a_deleted_board_is_reposted_with_or_without_a_move(open_club, pace, idle):
    async with open_club() as club:
        alice, bob, _ = await long_game(club, pace=pace)
        club.env.backend.delete_message(club.channel.id, club.board.id)
        await draw(alice)
        club.env.backend.delete_message(club.channel.id, club.board.id)
        await club.wait(idle)
        assert f"**{bob.name}** to play" in club.board.text


@pytest.mark.parametrize("pace", ["live", "async"])
async def test_an_archived_thread_is_woken(open_club, pace):
    async with open_club() as club:
        alice, bob = await game_in_thread(club, pace)
        set_thread(club, archived=True)
        await alice.command("draw", card="2 blind", dm=True)
        assert not club.env.backend.get_channel(club.channel.id).thread_metadata.archived
        assert f"**{bob.name}** to play" in club.board.text


@pytest.mark.parametrize("how", ["deleted channel", "locked thread", "lost permission"])
async def test_a_lost_home_is_told_by_dm_and_the_game_can_move(open_club, monkeypatch, how):
    skip_housekeeping(monkeypatch)
    async with open_club() as club:
        alice, bob = await break_home(club, how)
        await bob.command("settings", notify="mention", dm=True)
        phones = Phones(club)
        await alice.command("draw", card="2 blind", dm=True)
        assert phones.sounded().count((bob, "dm")) == 1
        for player in (alice, bob):
            assert sum("I can no longer post" in message.text for message in player.dms) == 1
        assert "I can't post there" in (await bob.command("games", dm=True)).text
        asked = len(club.env.http_requests)
        await club.wait(DAY)
        await alice.tap(last_with(alice.dms, "past the deadline"), "one turn")
        assert not any(f"/channels/{club.channel.id}" in r.path for r in club.env.http_requests[asked:])
        club.channel = club.add_channel("spare")
        await alice.command("table move")
        assert f"<#{club.channel.id}>" in last_with(bob.dms, "has moved").text
        await draw(alice)
        assert phones.sounded()[-1] == (bob, "mention")


async def test_a_restored_permission_is_noticed_at_the_next_tap(open_club):
    async with open_club() as club:
        alice, bob = await break_home(club, "lost permission")
        await draw(alice)
        allow_posting(club, True)
        await bob.panel()
        assert f"**{bob.name}** to play" in club.board.text


async def test_a_game_moves_only_to_a_free_usable_channel_of_its_server(open_club):
    async with open_club() as club:
        alice, _ = await break_home(club, "deleted channel")
        table = club.table_id
        mute = club.add_channel("mute", without=["attach_files"])
        assert "Attach Files" in (await alice.command("table move", channel=mute)).text
        club.channel = club.add_channel("busy")
        await club.lobby(1)
        assert "already has a game" in (await alice.command("table move")).text
        club.guild = club.env.create_guild("Elsewhere")
        club.channel, alice.member = club.add_channel("away"), club.guild.add_member(alice.user)
        assert "no game in this server" in (await alice.command("table move")).text
        assert (await club.bot.tables.look(table)).table.homeless


async def test_a_homeless_tables_news_comes_by_dm(open_club):
    async with open_club() as club:
        alice, bob = await break_home(club, "deleted channel")
        await alice.tap(await alice.command("end", dm=True), "Vote to end")
        assert bob.dms[-1].labels == ["Vote to end"]
        await alice.command("table pause", dm=True)
        assert "paused the game" in bob.dms[-1].text
        assert not any("paused the game" in message.text for message in alice.dms)


async def test_a_moved_game_is_its_new_channels_latest(open_club):
    async with open_club() as club:
        alice, bob, _ = await long_game(club)
        moved, club.channel = club.table_id, club.add_channel("spare")
        await club.wait(60)
        (carol,) = await club.lobby(1)
        await carol.command("leave")
        await club.wait(60)
        await alice.command("table move")
        for player in (alice, bob):
            await player.tap(await player.command("leave"), "Leave the game")
        assert await club.bot.tables.store.at_channel(club.channel.id) == (moved, False)
