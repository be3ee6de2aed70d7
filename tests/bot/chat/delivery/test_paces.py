"""What the channel and the DMs get at each pace, and switching between the two."""

from bot.tables.model import DAY, HOUR, MINUTE
from tests.support.habits import choose_tickets
from tests.support.waiting import Phones, agree, draw, long_game


def boards(club):
    return [message for message in club.messages() if message.stored.attachments]


async def test_an_async_turn_is_one_message_and_the_one_before_becomes_history(open_club):
    async with open_club() as club:
        alice, bob, _ = await long_game(club)
        await draw(alice)
        told, count = club.board, len(club.messages())
        await club.wait(2 * HOUR)
        await bob.command("draw", card="blind")
        assert len(club.messages()) == count
        await bob.command("draw", card="blind")
        assert len(club.messages()) == count + 1
        assert [each.id for each in boards(club)] == [club.messages()[-1].id]
        assert f"**{bob.name}** drew two cards blind" in club.board.text
        history = told.now()
        assert history.text.endswith(f"**{alice.name}** drew two cards blind.")
        assert (len(history.text.splitlines()), history.labels) == (1, [])


async def test_a_run_of_computer_and_queued_moves_is_one_message(open_club):
    async with open_club() as club:
        await club.lobby(2, pace="async", computers=2)
        phones = Phones(club)
        await club.people[0].tap(club.board, "Start")
        assert sum(each.channel_id == club.channel.id for each in phones.sent()) == 1
        await choose_tickets(club)
        mover = await club.to_move()
        (other,) = set(club.people) - {mover}
        await other.command("queue", take="blind", turns=1)
        phones.sent()
        await draw(mover)
        posted = phones.sent()
        assert [each.silent for each in posted if each.channel_id == club.channel.id] == [True]
        assert [each.channel_id for each in posted if not each.silent] == [mover.user.dm_channel.id]
        assert await club.to_move() is mover
        assert len(club.board.text.split("**Face up**")[0].splitlines()) == 2 + 4


async def test_a_live_table_edits_one_board_and_one_dm_each(open_club):
    async with open_club() as club:
        alice, bob = await club.game(2, pace="live")
        board, phones = club.board, Phones(club)
        await choose_tickets(club)
        await draw(alice, bob, alice)
        assert phones.sent() == []
        assert f"**{bob.name}** to play" in board.now().text
        assert [len(alice.dms), len(bob.dms), len(alice.sounds), len(bob.sounds)] == [1, 1, 0, 0]
        assert bob.dms[0].text.startswith("### Your turn")
        assert "8 cards" in board.now().text


async def test_a_live_board_is_reposted_before_it_is_an_hour_old(open_club):
    async with open_club() as club:
        alice, bob, _ = await long_game(club, pace="live")
        old = club.board
        await club.wait(49 * MINUTE)
        await draw(alice)
        assert club.board.id == old.id
        await club.wait(2 * MINUTE)
        await draw(bob)
        assert old.now() is None
        assert len(boards(club)) == 1


async def test_a_live_player_is_mentioned_once_and_only_when_idle(open_club):
    async with open_club() as club:
        alice, bob, phones = await long_game(club, pace="live")
        await club.wait(80)
        await alice.command("draw", card="blind")
        await club.wait(80)
        await alice.command("draw", card="blind")
        await club.wait(89)
        assert phones.sounded() == []
        await club.wait(30 * MINUTE)
        assert phones.sounded() == [(bob, "mention")]
        mention = club.messages()[-1]
        await draw(bob)
        assert mention.now() is None


async def test_a_live_panel_stays_fresh_while_its_token_lasts(open_club):
    async with open_club() as club:
        alice, bob, _ = await long_game(club, pace="live")
        panel = await bob.panel()
        await draw(alice)
        assert "Draw 2 blind" in panel.now().labels
        panel = await bob.tap(panel.now(), "Draw 2 blind")
        await club.wait(15 * MINUTE)
        await draw(alice)
        assert panel.now().text == panel.text
        assert (await bob.panel()).text.startswith("### Your turn")


async def test_switching_pace_changes_the_messages_and_repeats_no_notice(open_club):
    async with open_club() as club:
        alice, bob, phones = await long_game(club, pace="live")
        await bob.command("table pace", pace="async")
        assert (await club.table_view()).table.options.deadline == DAY
        await club.wait(5 * MINUTE)
        await draw(alice)
        assert phones.sounded() == [(alice, "dm"), (bob, "dm")]
        await alice.tap(await alice.command("table menu"), "Switch to live")
        await agree(bob)
        assert (await club.table_view()).deadlines == {}
        await club.wait(5 * MINUTE)
        assert phones.sounded() == []
        await draw(bob, alice)
        assert phones.sent() == []
