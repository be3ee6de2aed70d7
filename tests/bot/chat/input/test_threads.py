"""A command in a channel finds the player's game in one of its threads."""

from tests.support.positions import Seat


async def game_in_thread(club, player, parent, board):
    club.channel = parent
    await player.command("new", thread=True, computers=1, board=board)
    (table,) = [each.table for each in await club.bot.tables.games_of(player.id) if each.public is None]
    await player.command("start")
    club.table_id = table.id
    await club.rig(Seat("2 red"), Seat("2 red"))


async def test_commands_and_suggestions_find_the_game_in_a_thread(open_club):
    async with open_club() as club:
        club.unthrottle()
        alice, bob, parent = club.person(), club.person(), club.channel
        await game_in_thread(club, alice, parent, "usa")
        assert "2 red" in (await alice.command("hand")).text
        assert "Boston" in (await alice.suggestions("claim", "route", "bost"))[0]["value"]
        assert "no game in this channel" in (await bob.command("hand")).text
        assert "no game in this channel" in (await alice.command("hand", channel=club.add_channel("b"))).text

        await bob.command("new")
        assert "2 red" in (await alice.command("hand")).text
        await alice.command("join")
        await club.follow()
        assert (await club.table_view()).table.people == [bob.id, alice.id]


async def test_with_games_in_two_threads_it_asks_which(open_club):
    async with open_club() as club:
        alice = club.person()
        for _ in range(2):
            await alice.command("new", thread=True)
        question = await alice.command("hand")
        assert ("Which one?" in question.text, len(question.menus[0]["options"])) == (True, 2)
