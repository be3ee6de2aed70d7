"""Choosing Warehouses & Depots: in the lobby, by command, for a rematch and against the computer."""

from tests.support.events import Event, seat_at_once

NAME = "Warehouses & Depots"


async def variants(club):
    await club.follow()
    return (await club.table_view()).table.options.variants


async def test_the_variant_shares_the_house_rules_menu(open_club):
    async with open_club() as club:
        (alice,) = await club.lobby(1, board="europe")
        assert NAME not in club.board.text
        await alice.choose(club.board, NAME, "mixed_station_cards")
        assert NAME in club.board.text
        await alice.choose(club.board, "usa")
        assert await variants(club) == ("depots",)
        await alice.choose(club.board, "blind_locomotive_ends_draw")
        assert await variants(club) == ()


async def test_a_city_board_turns_it_off_and_says_so(open_club):
    async with open_club() as club:
        alice = club.person()
        assert "needs a full-size board" in (await alice.command("new", board="london", depots=True)).text
        await club.lobby([alice], board="usa", depots=True)
        before = club.board
        answer = await alice.choose(before, "london")
        assert answer.private
        assert "London is not one" in answer.text
        assert club.board.option(NAME) is None
        await alice.choose(before, NAME)
        assert await variants(club) == ()


async def test_a_rematch_and_the_channel_remember_it(open_club):
    async with open_club() as club:
        club.unthrottle()
        alice = club.person()
        await club.game([alice], board="usa", depots=True, computers=1)
        await alice.tap(await alice.command("end"), "End the game")
        await alice.tap(club.board, "Rematch")
        assert await variants(club) == ("depots",)
        for options, expected in (({}, ("depots",)), ({"depots": False}, ()), ({"board": "london"}, ())):
            await alice.tap(club.board, "Leave")
            await alice.command("new", **options)
            assert await variants(club) == expected


async def test_the_thread_offered_in_a_busy_channel_keeps_it(open_club):
    async with open_club() as club:
        await club.lobby(1)
        bob = club.person()
        await bob.tap(await bob.command("new", depots=True), "Open a thread")
        (game,) = await club.bot.tables.games_of(bob.id)
        assert game.table.options.variants == ("depots",)


async def test_a_game_against_the_computer_can_have_it(open_club):
    async with open_club() as club:
        alice = club.person()
        screen = await alice.tap(await alice.command("new", dm=True), f"{NAME}: off")
        assert "London is not one" in (await alice.choose(screen, "london")).text
        await alice.tap(await alice.choose(screen, "india"), "Start")
        (game,) = await club.bot.tables.games_of(alice.id)
        assert (game.table.options.board, game.public.setup.has_depots) == ("india", True)


async def test_an_event_shows_it_and_deals_it(open_club, monkeypatch):
    seat_at_once(monkeypatch)
    async with open_club() as club:
        event = await Event.opened(club, 4, table_size=2, depots=True)
        assert NAME in event.card.text
        await event.start()
        table_id, _ = await event.games()
        assert (await club.bot.tables.look(table_id)).public.setup.has_depots
        assert "full-size" in (await event.command("new", name="Short", board="london", depots=True)).text
