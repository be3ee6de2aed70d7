"""Rules, history, and the board as a zoom or as text."""

import pytest

from engine.boards.catalog import board_names, load_board
from engine.setup import HouseRule
from tests.support.positions import Seat

COMMON = ["basics", "cards", "routes", "tickets", "scoring", "long"]


async def read_rules(player, **options):
    """Each topic that the menu offers, and its text."""
    first = await player.command("rules", **options)
    topics = [option["value"] for option in first.menus[0]["options"]]
    return {topic: (await player.choose(first, topic)).text for topic in topics}


@pytest.mark.parametrize(
    ("board", "extra", "facts"),
    [
        (
            "usa",
            [],
            ["45 trains", "Below 4 players", "go under the deck.", "in trains, adds 10", "whole turn"],
        ),
        ("europe", ["tunnels", "ferries", "stations"], ["1 long and 3", "8 → 21", "fewest stations"]),
        (
            "switzerland",
            ["tunnels"],
            ["40 trains", "only on tunnels", "other countries", "like any other card"],
        ),
        ("nordic", ["tunnels", "ferries"], ["any 4 cards", "Any 3 cards", "9 → 27", "most tickets adds 10"]),
        ("india", ["ferries"], ["Mandala", "5, 10, 20, 30 or at most 40"]),
    ],
)
async def test_the_rules_are_those_of_the_tables_board(open_club, board, extra, facts):
    async with open_club() as club:
        (alice,) = await club.lobby(1, board=board)
        topics = await read_rules(alice)
        assert sorted(topics) == sorted(COMMON + extra)
        text = "\n".join(topics.values())
        assert [fact for fact in facts if fact not in text] == []
        assert ("station" in text) == ("stations" in extra)


async def test_the_rules_follow_the_deck_and_the_house_rules(open_club):
    async with open_club() as club:
        (alice,) = await club.lobby(1, board="europe", deck="mega")
        await alice.choose(club.board, HouseRule.TUNNELS_IGNORE_LOCOMOTIVES)
        topics = await read_rules(alice)
        assert "keep at least 3, no more than 1 of them long" in topics["tickets"]
        assert [topic for topic, text in topics.items() if "add nothing" in text] == ["tunnels", "house"]
        assert "This board has none" in (await alice.command("rules", topic="stations", board="usa")).text


async def test_a_tip_is_shown_once_to_each_person(open_club):
    asked = (
        ("claim", {"route": "London Amsterdam"}),
        ("claim", {"route": "Barcelona Pamplona"}),
        ("station", {"city": "Paris"}),
    )

    async def tips(player):
        return [(await player.command(name, **options)).text.partition("💡")[2] for name, options in asked]

    async with open_club() as club:
        first, second = await club.game_at(Seat("2 locomotive"), Seat("2 locomotive"), board="europe")
        assert "💡" not in (await first.command("claim", route="Berlin Essen")).text
        told = await tips(first)
        assert [word in tip for word, tip in zip(("ferry", "tunnel", "station"), told, strict=True)] == [
            True
        ] * 3
        await club.restart()
        assert await tips(first) == [""] * 3
        await first.command("draw", card="2 blind")
        assert await tips(second) == told


async def test_history_pages_through_every_turn_with_only_ones_own_blind_cards(open_club):
    async with open_club() as club:
        players = await club.game_at(pile="2 locomotive, 40 green")
        assert "Nobody has moved" in (await players[0].command("history")).text
        for turn in range(14):
            await players[turn % 2].command("draw", card="2 blind")
        latest = await club.person().tap(club.board, "History")
        assert ("` 14`" in latest.text, "`  2`" in latest.text, latest.labels) == (True, False, ["Earlier"])
        assert "green" not in latest.text
        own, rivals = [await player.tap(await player.command("history"), "Earlier") for player in players]
        assert ("locomotive" in own.text, "locomotive" in rivals.text) == (True, False)
        assert "` 14`" in (await players[0].tap(own, "Later")).text


@pytest.mark.parametrize("name", board_names())
async def test_the_board_as_text_has_every_route_from_both_ends(open_club, name):
    board = load_board(name)
    claimed = next(route for route in board.routes if route.twin_bit)
    async with open_club() as club:
        first, second = await club.game_at(Seat(), Seat(routes=[f"{claimed.a}/{claimed.b}"]), board=name)
        front = await first.command("board", text=True)
        assert all(fact in front.text for fact in ("to play", "pink", "in the deck", claimed.name, "trains"))
        pages = [await first.choose(front, option["value"]) for option in front.menus[0]["options"][1:]]
        text = "\n".join(page.text for page in pages)
        assert text.count("### ") == len(board.cities)
        assert text.count("\n- ") == 2 * len(board.routes)
        assert (text.count(f"owned by **{second.name}**"), text.count("closed")) == (2, 2)
        assert text.count("tunnel") == 2 * sum(route.tunnel for route in board.routes)
        assert text.count("ferry with") == 2 * sum(bool(route.locomotives) for route in board.routes)


async def test_a_zoom_is_private_and_tells_the_citys_routes(open_club):
    async with open_club() as club:
        first, _ = await club.game_at(Seat(stations=["Lisboa"]), board="europe")
        zoom = await club.person().command("board", city="lisbon")
        assert (zoom.private, len(zoom.files)) == (True, 1)
        for fact in (f"station of **{first.name}**", "Madrid: 3 pink, free", "Cádiz: 2 blue, free"):
            assert fact in zoom.text


async def test_a_player_brings_the_board_down_and_an_onlooker_gets_a_private_copy(open_club):
    async with open_club() as club:
        first, _ = await club.game_at()
        old = club.board
        copy = await club.person().command("board")
        assert (copy.private, len(copy.files), club.board.id) == (True, 1, old.id)
        await first.command("board")
        assert (old.now(), club.messages()[-1].text) == (None, old.text)
