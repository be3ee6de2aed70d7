"""Votes, moderators, shelving and expiry: how a table that will not finish frees its channel."""

from bot.tables.model import DAY, HOUR, Status
from tests.support.waiting import Phones, agree, draw, last_with, long_game, skip_housekeeping


async def status(club):
    return (await club.table_view()).table.status


async def test_a_majority_ends_a_casual_game_and_a_vote_can_be_withdrawn(open_club):
    async with open_club() as club:
        alice, bob, carol = await club.lobby(3, pace="async")
        await alice.tap(await alice.tap(club.board, "Options"), "Rated")
        assert "Casual" in club.board.text
        await alice.tap(club.board, "Start")
        phones = Phones(club)
        await alice.tap(await alice.command("end"), "Vote to end")
        news = last_with(club.messages(), "voted to end the game (1 of 2 votes)")
        await alice.tap(await alice.command("end"), "Withdraw my vote")
        await bob.tap(await bob.tap(news, "Vote to end"), "Vote to end")
        assert await status(club) is Status.PLAYING
        await carol.tap(await carol.command("end"), "End the game")
        assert await status(club) is Status.ENDED
        assert "ended early" in club.board.text
        assert len(sounded := phones.sounded()) == len(set(sounded)) == 3
        assert "No finished games" in (await alice.command("stats")).text


async def test_someone_past_their_deadline_cannot_block_a_vote_and_forfeits(open_club):
    async with open_club() as club:
        alice, bob, phones = await long_game(club)
        await club.wait(DAY)
        phones.sent()
        confirm = await bob.command("end")
        assert f"It waits for **{alice.name}**" in confirm.text
        await bob.tap(confirm, "Vote to end")
        assert phones.sounded() == [(alice, "dm")]
        assert "you place last" in alice.dms[-1].text
        await club.wait(12 * HOUR - 1)
        assert await status(club) is Status.PLAYING
        await club.wait(1)
        assert club.board.text.startswith(f"## 🏆 **{bob.name}** wins\n")
        assert f"**{alice.name}** was absent, and forfeits." in club.board.text


async def test_a_moderator_ends_a_game_and_an_onlooker_cannot(open_club):
    async with open_club() as club:
        await long_game(club)
        moderator, onlooker = club.person(moderator=True), club.person()
        assert (await onlooker.command("end")).text.startswith("Only its players")
        confirm = await moderator.command("end")
        assert (await onlooker.tap(confirm, "as a moderator")).text.startswith("Only its players")
        await moderator.tap(confirm, "as a moderator")
        assert await status(club) is Status.ENDED


async def test_an_idle_table_is_warned_shelved_and_resumed_elsewhere(open_club, monkeypatch):
    skip_housekeeping(monkeypatch)
    async with open_club() as club:
        alice, bob, phones = await long_game(club)
        await bob.command("settings", notify="mention")
        await bob.command("table pause")
        await agree(alice)
        await club.wait(30 * DAY - HOUR)
        assert phones.sounded() == []
        await club.wait(HOUR)
        assert sorted(phones.sounded(), key=lambda s: s[1]) == [(alice, "dm"), (bob, "mention")]
        assert sum("will be shelved" in message.text for message in club.messages()) == 1
        await club.wait(3 * DAY)
        assert await status(club) is Status.SHELVED
        assert "shelved" in (await alice.command("draw", card="blind")).text
        shelved, news = club.table_id, last_with(club.messages(), "channel is free")
        await club.lobby([bob])
        assert "another game now" in (await alice.tap(news, "Resume")).text
        club.channel, club.table_id = club.add_channel("spare"), shelved
        which = await bob.command("table move")
        await bob.choose(which, f"{shelved:x}-{(await club.table_view()).table.version}")
        assert phones.sounded() == [(alice, "dm")]
        await draw(alice)
        assert f"**{bob.name}** to play" in club.board.text


async def test_reminders_end_at_shelving_and_a_tap_puts_it_off(open_club, monkeypatch):
    skip_housekeeping(monkeypatch)
    async with open_club() as club:
        alice, bob, phones = await long_game(club)
        await alice.command("table pause")
        await club.wait(31 * DAY)
        await bob.tap(bob.dms[-1], "Keep playing")
        await club.wait(29 * DAY)
        assert await status(club) is Status.PLAYING
        await alice.command("table resume")
        await club.wait(33 * DAY)
        phones.sent()
        await club.wait(10 * DAY)
        assert phones.sent() == []
        await alice.command("table resume", dm=True)
        await draw(alice)
        assert phones.sounded() == [(bob, "dm")]


async def test_a_lobby_expires_three_days_after_its_last_change(open_club, monkeypatch):
    skip_housekeeping(monkeypatch)
    async with open_club() as club:
        (alice,) = await club.lobby(1)
        await club.wait(2 * DAY)
        await club.person().command("join")
        await club.wait(3 * DAY - HOUR)
        assert await status(club) is Status.LOBBY
        lobby = club.board
        await club.wait(HOUR)
        assert "Start" not in lobby.now().labels
        await alice.tap(lobby, "Start")
        assert await status(club) is Status.ENDED
        await club.lobby([alice])
        assert await status(club) is Status.LOBBY


async def test_a_moderator_who_plays_is_told_that_ending_forfeits(open_club):
    async with open_club() as club:
        moderator, rival = await club.lobby([club.person(moderator=True), club.person()])
        await moderator.tap(club.board, "Start")
        confirm = await moderator.command("end")
        assert "**you forfeit**" in confirm.text
        await moderator.tap(confirm, "as a moderator")
        assert club.board.text.startswith(f"## 🏆 **{rival.name}** wins\n")


async def test_whoever_a_shelved_game_waited_for_is_offered_only_a_vote(open_club, monkeypatch):
    skip_housekeeping(monkeypatch)
    async with open_club() as club:
        alice, bob, _ = await long_game(club)
        await club.wait(34 * DAY)
        assert await status(club) is Status.SHELVED
        await alice.tap(await alice.command("end"), "Vote to end")
        assert await status(club) is Status.SHELVED
        await bob.tap(await bob.command("end"), "End the game")
        assert await status(club) is Status.ENDED
