"""Commands in a DM: with one game they just work, and with several the bot asks which."""

from tests.support.positions import Seat, cards


async def two_games(club):
    """Someone whose move it is in two channels. Gives them, and each table's id."""
    players = await club.game(2, board="usa", pace="async")
    await club.rig(Seat("2 red"))
    first_table = club.table_id
    await club.follow(club.add_channel("second"))
    order = await club.game(players, board="europe", pace="async")
    await club.rig(Seat("2 blue"), Seat("2 blue"))
    if order[0] is not players[0]:
        await order[0].command("draw", card="2 blind")
    return players[0], first_table, club.table_id


def game_called(question, title):
    return next(option["label"] for option in question.menus[0]["options"] if title in option["label"])


async def hand(club, player, table_id):
    return (await club.bot.tables.look(table_id, player.id)).view.hand


async def test_with_one_game_a_command_in_a_dm_plays_it(open_club):
    async with open_club() as club:
        first, _ = await club.game_at(Seat("2 red"))
        await first.command("claim", dm=True, route="boston montreal", pay="2 red")
        assert "Boston" in club.board.text


async def test_with_several_the_command_waits_for_the_choice_even_across_a_restart(open_club):
    async with open_club() as club:
        player, usa, europe = await two_games(club)
        question = await player.command("claim", dm=True, route="#berlin: essen", pay="2 blue")
        assert "Which one?" in question.text
        assert "Your move" in game_called(question, "#second")
        assert await hand(club, player, europe) == cards("2 blue")
        await club.restart()
        await player.choose(question, game_called(question, "Europe"))
        assert (await hand(club, player, usa), await hand(club, player, europe)) == (
            cards("2 red"),
            cards(""),
        )


async def test_a_choice_made_after_that_game_has_moved_on_changes_nothing(open_club):
    async with open_club() as club:
        player, _, europe = await two_games(club)
        question = await player.command("draw", dm=True, card="blind")
        await player.choose(question, game_called(question, "Europe"))
        again = await player.choose(question, game_called(question, "Europe"))
        assert "out of date" in again.text
        assert sum(await hand(club, player, europe)) == 3


async def test_the_longest_text_still_fits_the_question(open_club):
    async with open_club() as club:
        player, _, europe = await two_games(club)
        question = await player.command("claim", dm=True, route="berlin essen", pay="2 blue".ljust(99) + ".")
        await player.tap(await player.choose(question, game_called(question, "Europe")), "Pay 2 blue")
        assert await hand(club, player, europe) == cards("")


async def test_in_a_channel_there_is_no_question_and_each_dm_panel_plays_its_own_game(open_club):
    async with open_club() as club:
        player, usa, europe = await two_games(club)
        assert "2 blue" in (await player.command("hand")).text
        await player.tap([dm for dm in player.dms if "USA" in dm.text][-1], "Draw 2 blind")
        assert [sum(await hand(club, player, table)) for table in (usa, europe)] == [4, 2]


async def test_games_lists_them_and_opens_a_panel(open_club):
    async with open_club() as club:
        player, _, _ = await two_games(club)
        games = await player.command("games", dm=True)
        assert "2 red" in (await player.choose(games, game_called(games, "USA"))).text


async def test_what_needs_a_channel_says_so_in_a_dm(open_club):
    async with open_club() as club:
        alice = club.person()
        for name in ("leaderboard", "doctor"):
            assert "needs a server channel" in (await alice.command(name, dm=True)).text
        assert "How to play" in (await alice.command("rules", dm=True)).text
