"""Forgetting a person, purging a server, and data that cannot be read or written."""

import sqlite3
from contextlib import closing

from bot.tables.limits import BACKUP_DAYS
from bot.tables.model import DAY, HOUR, Status
from bot.tables.storage.backups.backup import DATABASE_FILE
from bot.tables.storage.database import DiskFull
from tests.support.positions import Seat
from tests.support.waiting import draw, long_game, skip_housekeeping


def traces(club, *values):
    """Those of `values` that are in the bytes of the database or its log, as text or as SQLite integers."""
    raw = b"".join(path.read_bytes() for path in club.data_dir.glob(f"{DATABASE_FILE}*"))
    return [v for v in values if str(v).encode() in raw or (isinstance(v, int) and v.to_bytes(8) in raw)]


async def forget(player):
    return await player.tap(await player.command("forget"), "Delete my data")


async def test_forget_leaves_no_trace_and_breaks_nobody_s_game(open_club):
    async with open_club() as club:
        zed, bob, carol = club.person("Zebedee"), club.person(), club.person()
        await zed.command("settings", zone="Kathmandu")
        await club.game([zed, bob], pace="async")
        await club.rig(turns_left=1)
        await draw(await club.to_move())
        await club.game([zed, bob, carol], pace="async")
        await club.rig()
        playing = club.table_id
        await zed.command("queue", take="blind", turns=1)
        club.channel = club.add_channel("left")
        await club.game([zed, bob])
        await zed.tap(await zed.command("leave"), "Leave the game")
        club.channel = club.add_channel("lobby")
        await club.lobby([zed, bob])
        about = (zed.id, zed.name, zed.user.dm_channel.id, "Kathmandu")
        assert traces(club, *about) == list(about)

        assert (await forget(zed)).text.startswith("Done.")

        assert traces(club, *about) == []
        assert (await club.table_view()).table.people == [bob.id]
        assert "1 game" in (await bob.command("leaderboard")).text
        assert "Head to head" not in (await bob.command("stats")).text
        club.table_id = playing
        assert await club.to_move() in (bob, carol)
        assert "Former player" in [seat.name for seat in (await club.table_view()).table.seats]


async def test_forget_reaches_notices_that_are_still_owed(open_club):
    async with open_club() as club:
        alice, bob, carol, phones = await long_game(club, players=3)
        await bob.command("settings", notify="mention")
        club.bot.tables.outbox.listeners.clear()
        await draw(alice)
        await forget(bob)
        await forget(carol)
        assert traces(club, bob.id, bob.name, carol.id, carol.name) == []
        await club.restart()
        assert phones.sounded() == [(alice, "dm")]


async def test_a_server_s_data_goes_thirty_days_after_the_bot_is_removed(open_club, monkeypatch):
    skip_housekeeping(monkeypatch)
    async with open_club() as club:
        alice, bob, _ = await long_game(club, turns_left=1)
        await draw(alice)
        await club.game([alice, bob], pace="async")
        await alice.command("table pause")
        gone = (club.guild.id, club.channel.id, "#games", bob.id, bob.name)
        club.guild = club.env.create_guild("Elsewhere")
        club.channel, alice.member = club.add_channel("trains"), club.guild.add_member(alice.user)
        await alice.command("settings", zone="Lima")
        await club.game([alice], computers=1)
        await alice.command("table pause")
        club.env.backend.remove_guild(gone[0])
        await club.env.settle()
        await club.restart(down_for=30 * DAY - HOUR)
        assert traces(club, *gone) == list(gone)
        await club.wait(HOUR)
        assert traces(club, *gone) == []
        table_view = await alice.table_view()
        assert (table_view.table.status, table_view.person.zone) == (Status.PLAYING, "America/Lima")


async def test_a_server_that_takes_the_bot_back_keeps_its_games(open_club, monkeypatch):
    skip_housekeeping(monkeypatch)
    async with open_club() as club:
        alice, _, _ = await long_game(club)
        await alice.command("table pause")
        with club.env.time_context():
            await club.bot.on_guild_remove(club.guild)
        await club.restart(down_for=DAY)
        await club.wait(31 * DAY)
        assert (await club.table_view()).table.status is Status.PLAYING


async def test_privacy_says_who_can_read_hands_and_how_long_backups_last(open_club):
    async with open_club() as club:
        told = (await club.person().command("privacy", dm=True)).text
        assert "The host can read it, hands and tickets included" in told
        assert f"up to {BACKUP_DAYS} days" in told


async def test_an_unreadable_game_stops_no_other(open_club):
    async with open_club() as club:
        alice, bob, _ = await long_game(club)
        spoilt, its_channel = club.table_id, club.channel
        club.channel = club.add_channel("second")
        await club.game([alice, bob], pace="async")
        await club.rig()
        with closing(sqlite3.connect(club.data_dir / DATABASE_FILE)) as database, database:
            database.execute("UPDATE tables SET snapshot = substr(snapshot, 1, 99) WHERE id = ?", (spoilt,))
        await club.restart()
        mover = await club.to_move()
        await club.wait(8 * HOUR)
        assert "Reminder" in mover.dms[-1].text
        await draw(mover)
        assert len((await alice.command("games")).text.splitlines()) == 2
        assert "can't be read" in (await alice.command("hand", channel=its_channel)).text
        club.channel = its_channel
        await club.lobby([bob])
        assert (await club.table_view()).table.status is Status.LOBBY
        await forget(alice)
        assert traces(club, alice.id, alice.name) == []


async def test_a_full_disk_refuses_the_move_and_says_so(open_club, monkeypatch):
    async def no_room(_statements):
        raise DiskFull("database or disk is full")

    async with open_club() as club:
        alice, bob, phones = await long_game(club, Seat(), Seat("red"))
        await draw(alice)
        before = await bob.table_view()
        phones.sent()
        with monkeypatch.context() as disk:
            disk.setattr(club.bot.tables.database, "commit", no_room)
            panel = await bob.panel()
            assert "disk is full, so nothing changed" in (await bob.tap(panel, "Draw 2 blind")).text
            assert (await bob.table_view()).view == before.view
            assert phones.sent() == []
        await bob.tap(panel, "Draw 2 blind")
        assert phones.sounded() == [(alice, "dm")]
