"""Suggestions offer what is legal, and whatever they offer works."""

import pytest

from tests.support.positions import Seat
from tests.support.stages import stage


def values(suggestions):
    return [each["value"] for each in suggestions]


@pytest.mark.parametrize(
    ("name", "command", "option", "filled"),
    [
        ("turn", "draw", "card", {}),
        ("second card", "draw", "card", {}),
        ("turn", "claim", "route", {"pay": "loco"}),
        ("turn", "claim", "pay", {"route": "wien budapest"}),
        ("turn", "station", "pay", {"city": "rome"}),
        ("tunnel", "tunnel", "pay", {}),
        ("ticket choice", "tickets", "keep", {}),
    ],
)
async def test_each_suggestion_makes_the_same_move_by_its_value_and_by_its_label(
    open_club, name, command, option, filled
):
    async with open_club() as club:
        first, _ = await stage(club, name)
        start = await club.state()
        offered = await first.suggestions(command, option, "wien zag" * (option == "route"), **filled)
        assert offered
        for suggestion in offered[:1] + offered[1:][-1:]:
            outcomes = []
            for text in (suggestion["value"], suggestion["name"]):
                await club.put(start)
                await first.command(command, **filled, **{option: text})
                outcomes.append(await club.state())
            assert start != outcomes[0] == outcomes[1], suggestion


async def test_routes_that_can_be_paid_come_first_and_the_rest_say_so(open_club):
    async with open_club() as club:
        first, _ = await club.game_at(Seat("2 blue"), Seat(routes=["Berlin/Wien"]), board="europe")
        names = [each["name"] for each in await first.suggestions("claim", "route", "berl")]
        assert ["afford" not in name for name in names] == [True] + [False] * (len(names) - 1)
        assert "Essen" in names[0]
        assert not [name for name in names if "Wien" in name]
        assert not [each for each in await first.suggestions("claim", "route") if "afford" in each["name"]]
        assert len(await first.suggestions("claim", "route", "vienna munich")) == 1
        assert len(await first.suggestions("claim", "route", "a")) == 25


async def test_the_second_card_offers_no_face_up_locomotive(open_club):
    async with open_club() as club:
        first, _ = await club.game_at(row="locomotive, red, red, blue, blue", top="red")
        assert values(await first.suggestions("draw", "card")) == [
            "2 blind",
            "blind",
            "locomotive",
            "red",
            "blue",
        ]
        await first.command("draw", card="red")
        assert values(await first.suggestions("draw", "card")) == ["blind", "red", "blue"]


async def test_payments_put_fewest_locomotives_first_even_for_a_route_given_by_its_label(open_club):
    async with open_club() as club:
        first, _ = await club.game_at(Seat("2 blue, 2 locomotive"), board="europe")
        (route,) = await first.suggestions("claim", "route", "berlin essen")
        ways = values(await first.suggestions("claim", "pay", route=route["name"]))
        assert ways == ["2 blue", "1 blue + 1 locomotive", "2 locomotives"]


async def test_cities_are_suggested_by_alias_and_without_accents(open_club):
    async with open_club() as club:
        first, _ = await club.game_at(Seat("red"), Seat(stations=["Zágráb"]), board="europe")
        assert values(await first.suggestions("board", "city", "zagr")) == ["Zágráb"]
        assert values(await first.suggestions("station", "city", "zagr")) == []
        assert values(await first.suggestions("station", "city", "copen")) == ["København"]


async def test_decks_are_those_of_the_board_named_or_else_of_the_channels_last(open_club):
    async with open_club() as club:
        first, second = await club.game(2, board="europe")
        for player in (first, second):
            await player.tap(await player.command("end"), "nd")
        assert "1910" in values(await first.suggestions("new", "deck", board="usa"))
        (deck,) = await first.suggestions("new", "deck", "exp")
        await first.command("new", deck=deck["name"])
        await club.follow()
        assert (await club.table_view()).table.options.deck == deck["value"] == "expanded"


async def test_a_queue_takes_its_suggestions_by_label(open_club):
    async with open_club() as club:
        _, second = await stage(club, "turn")
        for typed, queued in (("plan", True), ("blind", True), ("red", True), ("nothing", False)):
            (suggestion,) = await second.suggestions("queue", "take", typed)
            await second.command("queue", take=suggestion["name"])
            assert bool((await second.table_view()).queue.orders) == queued


async def test_where_there_is_nothing_to_suggest_the_answer_is_an_empty_list(open_club):
    asked = [
        ("claim", "route"),
        ("claim", "pay"),
        ("station", "city"),
        ("tunnel", "pay"),
        ("tickets", "keep"),
    ]
    async with open_club() as club:
        carol = club.person("Carol")

        async def ask():
            return [await carol.suggestions(*pair, "a", dm=dm) for pair in asked for dm in (False, True)]

        without_a_game = await ask()
        host, _ = await club.lobby(2)
        in_a_lobby = await ask()
        await host.command("start")
        assert without_a_game == in_a_lobby == await ask() == [[]] * 10
        assert all(each.responded for each in club.env.backend.interactions.values())


async def test_in_a_dm_suggestions_come_from_the_game_that_has_them(open_club):
    async with open_club() as club:
        players = await club.game(2, board="usa")
        await club.rig(Seat("2 red"), Seat("2 red"))
        await club.follow(club.add_channel("other"))
        first, _ = await club.game(players, board="europe")
        await club.rig(Seat("2 red"))
        assert "Boston" in (await first.suggestions("claim", "route", "bost", dm=True))[0]["value"]
        assert "Wien" in (await first.suggestions("claim", "route", "wien", dm=True))[0]["value"]
