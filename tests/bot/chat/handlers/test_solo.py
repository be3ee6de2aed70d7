import pytest

from bot.chat.taps import Tap, Verb
from bot.chat.wording.reasons import troubles
from bot.tables.model import HOUR


async def only_game(player):
    (table_view,) = await player.club.bot.tables.games_of(player.id)
    return table_view


async def test_from_the_command_to_a_rematch_with_no_word_of_a_channel(open_club):
    async with open_club() as club:
        club.unthrottle()
        alice = club.person()
        setup = await alice.command("new", dm=True, board="usa", deck="1910", computers=2)
        dealt = await alice.tap(await alice.choose(setup, "easy"), "Start")
        table = (await only_game(alice)).table
        assert (table.options.board, table.options.deck) == ("usa", "1910")
        assert [each.level for each in table.seats if each.user_id is None] == ["easy", "easy"]

        assert "Choose your tickets" in alice.dms[-1].text
        await alice.command("tickets", dm=True, keep="A B")
        await alice.tap(alice.dms[-1], "2 blind")
        assert "Your turn" in alice.dms[-1].text
        games = await alice.command("games")
        assert "USA against the computer" in games.text
        await club.wait(9 * HOUR)
        assert "Reminder" in alice.dms[-1].text

        menu = await alice.command("table menu", dm=True)
        await alice.tap(await alice.tap(menu, "End the game"), "End the game")
        result = next(each for each in alice.dms if "Rematch" in each.labels)
        await alice.tap(result, "Rematch")
        again = (await only_game(alice)).table
        assert (again.options, len(again.seats)) == (table.options, 3)
        assert "Choose your tickets" in alice.dms[-1].text
        assert "Rematch" in result.now().labels

        said = " ".join(each.text for each in (dealt, games, menu, *alice.dms))
        assert [words for words in ("<#", "discord.com/channels", "post there") if words in said] == []
        assert club.messages() == []


async def test_another_board_takes_its_own_deck_and_no_more_computers_than_fit(open_club):
    async with open_club() as club:
        alice = club.person()
        setup = await alice.command("new", dm=True, deck="mega", computers=4)
        await alice.tap(await alice.choose(setup, "switzerland"), "Start")
        table = (await only_game(alice)).table
        assert (table.options.board, len(table.seats)) == ("switzerland", 3)
        assert "room for 2" in (await alice.command("new", dm=True, board="nordic", computers=3)).text
        club.unthrottle()
        for choices in (
            ("mars", "base", "1", "easy"),
            ("usa", "base", "9", "easy"),
            ("usa", "base", "1", ""),
        ):
            assert troubles.UNKNOWN in (await alice.send(setup, Tap(Verb.SOLO_START, choices).custom_id)).text


@pytest.mark.parametrize("dms", ["off", "closed"])
async def test_without_dms_it_is_played_in_the_answer(open_club, dms):
    async with open_club() as club:
        club.unthrottle()
        alice = club.person()
        if dms == "off":
            await alice.command("settings", dms="off")
        else:
            alice.close_dms()
        panel = await alice.tap(await alice.command("new", dm=True), "Start")
        if dms == "closed":
            panel = await alice.tap(panel, "Play")
        for label in ("A ·", "B ·", "Keep", "2 blind"):
            panel = await alice.tap(panel, label)
        assert "Your turn" in panel.text
        assert alice.dms == []
        assert await club.bot.tables.database.rows("SELECT * FROM outbox") == []
