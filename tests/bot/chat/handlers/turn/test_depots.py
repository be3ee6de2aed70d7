"""Warehouses & Depots in a turn: the first depots, the standing warehouse, later depots and collecting."""

import pytest
from discord import ButtonStyle

from bot.tables.model import DAY
from engine.phases import OpeningDepot, Tunnel, TurnStart
from tests.support.habits import play_until
from tests.support.positions import Seat, cards

GREEN = ButtonStyle.success.value
MINE = Seat("4 red, 3 blue", tickets=["Paris/Wien/8"], depots=["Paris"], warehouse="2 green")
THEIRS = Seat("3 black", tickets=["Berlin/Roma/9"], depots=["Dieppe"], warehouse="3 white, 1 locomotive")
BOTH_ENDS = {"route": "Paris Dieppe", "pay": "1 pink"}
WITH_PINK = Seat("2 pink", tickets=["Paris/Wien/8"], depots=["Paris"], warehouse="2 green")


async def game_at(club, mine=MINE, theirs=THEIRS, **options):
    club.unthrottle()
    return await club.game_at(mine, theirs, board="europe", depots=True, **options)


async def at_first_depots(club, players=2, **options):
    seated = await club.game(players, board="europe", depots=True, **options)
    await play_until(club, lambda table_view: table_view.public.phase == OpeningDepot())
    return seated


async def sizes(club):
    return [player.warehouse for player in (await club.state()).public.players]


async def test_first_depots_go_backwards_with_one_notice_each(open_club):
    async with open_club() as club:
        first, second, third = await at_first_depots(club, 3, pace="async")
        assert "to place a depot" in club.board.text
        assert "last player back to the first" in (await first.command("table depot", city="Wien")).text
        assert "first depot" in (await third.command("draw", card="blind")).text
        heard = [len(player.sounds) for player in (first, second, third)]
        await third.tap(await third.choose(await third.panel(), "Wien"), "Place it")
        assert "has a depot in Wien" in (await second.command("table depot", city="vienna")).text
        await second.command("table depot", city="roma")
        panel = await first.command("table depot", city="paris")
        assert "Your turn" in panel.text
        assert [len(player.sounds) for player in (first, second, third)] == [
            heard[0] + 1,
            heard[1] + 1,
            heard[2],
        ]
        (told,) = [line for line in club.board.text.splitlines() if "First depots" in line]
        assert "Wien" in told
        assert "Nobody has moved yet" in (await first.command("history")).text
        assert (await club.state()).public.phase == TurnStart()


async def test_the_computer_can_place_a_first_depot_for_someone_late_and_plays_no_more(open_club):
    async with open_club() as club:
        first, second = await at_first_depots(club, pace="async")
        await second.command("table depot", city="Roma")
        await club.wait(DAY + 1)
        (notice,) = [each for each in second.dms + club.messages() if "Autopilot" in each.labels][-1:]
        await second.tap(notice, "Computer plays one turn")
        table_view = await first.table_view()
        assert len(table_view.view.me.depots) == 1
        assert table_view.my_move
        assert table_view.public.turns_played == 0
        assert not table_view.table.seats[0].overdue


async def test_a_warehouse_is_chosen_once_and_holds_for_taps_queues_and_restarts(open_club):
    async with open_club() as club:
        first, second = await game_at(club, pace="async")
        panel = await first.panel()
        assert "your draws fill" in (await first.choose(panel, "1")).text
        await club.restart()
        assert "warehouse got a card" in (await first.tap(panel, "Draw 2 blind")).text
        assert await sizes(club) == [2, 5]
        await first.command("queue", take="blind", turns=1)
        await second.command("draw", card="2 blind")
        assert await sizes(club) == [2, 7]
        await second.command("draw", card="2 blind", warehouse=first.name)
        await first.command("draw", card="2 blind", warehouse="mine")
        await second.command("draw", card="2 blind")
        assert await sizes(club) == [5, 7]


async def test_autopilot_keeps_to_the_warehouse_that_was_chosen(open_club):
    async with open_club() as club:
        first, second = await game_at(club, Seat(tickets=["Paris/Wien/8"], depots=["Paris"]), pace="async")
        await first.command("draw", warehouse=second.name)
        await first.command("away", mode="autopilot", until="3 days")
        assert await sizes(club) == [0, 5]


@pytest.mark.parametrize(
    ("label", "hand", "left"),
    [
        ("Take mine", "1 pink, 2 green", 3),
        ("Take both", "1 pink, 2 green, 3 white, 1 locomotive", 2),
        ("Only claim", "1 pink", 4),
    ],
)
async def test_a_claim_into_a_depots_city_asks_before_anything_is_paid(open_club, label, hand, left):
    async with open_club() as club:
        first, _ = await game_at(club, WITH_PINK)
        before = await club.state()
        question = await first.command("claim", **BOTH_ENDS)
        assert await club.state() == before
        answer = await first.tap(question, label)
        view = (await first.table_view()).view
        assert (view.hand, view.me.depots_left) == (cards(hand), left)
        # Whoever has seen the cards cannot put them back.
        assert ("Undo" in answer.labels) == (left == 4)


@pytest.mark.parametrize(("stored", "advised"), [("1 green", "Only claim"), ("7 green, 7 red", "Take mine")])
async def test_taking_a_warehouse_is_green_only_when_it_is_worth_a_depot(open_club, stored, advised):
    async with open_club() as club:
        first, _ = await game_at(
            club, Seat("2 pink", depots=["Paris"], warehouse=stored), Seat(depots=["Roma"])
        )
        question = await first.command("claim", **BOTH_ENDS)
        green = [label for label in question.labels if question.button(label)["style"] == GREEN]
        assert [label.startswith(advised) for label in green] == [True]


async def test_a_typed_collection_that_cannot_be_made_pays_nothing(open_club):
    async with open_club() as club:
        mine = Seat("2 pink, 2 yellow", depots=["Paris"], depots_left=1, warehouse="2 green")
        first, second = await game_at(club, mine)
        before = await club.state()
        for options, why in (
            ({**BOTH_ENDS, "collect": "both"}, "only one left"),
            ({**BOTH_ENDS, "collect": "@everyone"}, "nobody at this table"),
            ({"route": "Paris Bruxelles", "pay": "2 yellow", "collect": second.name}, "out of reach"),
            ({"route": "Paris Dieppe", "collect": "mine"}, "needs `pay`"),
        ):
            assert why in (await first.command("claim", **options)).text
        assert await club.state() == before
        offered = await first.suggestions("claim", "collect", second.name, route="Paris Dieppe")
        (choice,) = offered
        await first.command("claim", **BOTH_ENDS, collect=choice["name"])
        assert await sizes(club) == [2, 0]


async def test_a_tunnel_collects_only_once_it_is_paid(open_club):
    async with open_club() as club:
        first, _ = await game_at(
            club, theirs=Seat(depots=["Barcelona"], warehouse="3 white"), top="red, green, green"
        )
        await first.command("claim", route="Barcelona Pamplona", pay="2 red", collect="all")
        assert isinstance((await club.state()).public.phase, Tunnel)
        assert await sizes(club) == [2, 3]
        assert "emptied" in (await first.command("tunnel", pay="1 red")).text
        assert await sizes(club) == [2, 0]


async def test_undoing_a_claim_leaves_the_depot_placed_before_it_in_the_history(open_club):
    async with open_club() as club:
        first, _ = await game_at(club)
        sites = await first.tap(await first.tap(await first.panel(), "Build"), "Depot")
        assert "Your turn" in (await first.tap(await first.choose(sites, "Roma"), "Place it")).text
        await first.tap(await first.command("claim", route="Wien Budapest red", pay="1 red"), "Undo")
        await first.command("draw", card="2 blind")
        history = (await first.command("history")).text
        assert "placed a depot in **Roma**" in history
        assert "Budapest" not in history


async def test_a_queue_leaves_a_claim_that_could_collect_to_its_player(open_club):
    async with open_club() as club:
        first, second = await game_at(club, WITH_PINK, pace="async")
        await first.command("draw", card="2 blind")
        await first.command("queue", route="Paris Dieppe")
        await second.command("draw", card="2 blind")
        assert "lets you take a warehouse" in first.dms[-1].text
        assert (await first.table_view()).view.me.routes == ()
        claims = [label for label in (await first.panel()).labels if label.startswith("Claim")]
        assert claims[0] == "Claim Dieppe–Paris"


async def test_the_card_that_a_draw_stores_is_not_there_to_draw(open_club):
    async with open_club() as club:
        first, _ = await game_at(club, pile="red, blue")
        assert "Draw 2 blind" not in (await first.panel()).labels
        assert "Only one card" in (await first.command("draw", card="2 blind")).text
        await club.rig(MINE, THEIRS, pile="red")
        assert "goes to a warehouse" in (await first.panel()).text
        assert "goes to a warehouse" in (await first.command("draw", card="blind")).text
        await club.rig(MINE, THEIRS, pile="")
        assert "place all your depots" in (await first.panel()).text
        for city in ("Roma", "Wien", "Riga", "Sofia"):
            answer = await first.command("table depot", city=city)
        assert "shuffled into a new deck" in answer.text
        assert "Draw 2 blind" in answer.labels


async def test_the_text_board_has_every_depot_and_warehouse(open_club):
    async with open_club() as club:
        first, _ = await game_at(club)
        table = (await first.command("board", text=True)).text
        assert "4 depots left · 4 cards stored" in table
        assert "Depots: Dieppe." in table
        assert "with a depot of" in (await first.command("board", text=True, city="Dieppe")).text


async def test_a_table_without_the_variant_shows_nothing_of_it(open_club):
    async with open_club() as club:
        club.unthrottle()
        first, _ = await club.game_at(WITH_PINK, board="europe")
        before, panel = await club.state(), await first.panel()
        for screen in (
            club.board,
            panel,
            await first.tap(panel, "Build"),
            await first.command("board", text=True),
        ):
            shown = f"{screen.text} {screen.stored.components}".lower()
            assert "depot" not in shown
            assert "warehouse" not in shown
        for name, options in (
            ("table depot", {"city": "Wien"}),
            ("draw", {"card": "blind", "warehouse": "mine"}),
            ("claim", {**BOTH_ENDS, "collect": "all"}),
        ):
            assert "plays without" in (await first.command(name, **options)).text
        assert await club.state() == before


async def test_a_name_never_outranks_a_word_and_a_doubtful_one_is_asked_about(open_club):
    async with open_club() as club:
        people = [club.person("Mine"), club.person("Minerva"), club.person("Minerva")]
        await club.game(people, depots=True)
        await people[1].command("draw", warehouse="mine")
        table_view = await people[1].table_view()
        assert table_view.warehouse == table_view.seat
        doubt = await people[0].command("draw", warehouse="minerva")
        assert len(doubt.labels) == 2
        await people[0].tap(doubt, table_view.table.seats[table_view.seat].color)
        assert (await people[0].table_view()).warehouse == table_view.seat


async def test_a_game_can_be_ended_while_first_depots_are_placed(open_club):
    async with open_club() as club:
        first, second = await at_first_depots(club)
        await second.command("table depot", city="Roma")
        await first.tap(await first.command("table resign"), "Resign")
        assert "Rematch" in club.board.labels
        assert b"Roma" in (await second.tap(club.board, "Export")).files[0]
