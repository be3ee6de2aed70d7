"""Rules, history, and the board as a zoom or as text."""

from engine.setup import HouseRule
from tests.support.positions import Seat


async def read_rules(player, **options):
    """Each topic that the menu offers, and its text."""
    first = await player.command("rules", **options)
    topics = [option["value"] for option in first.menus[0]["options"]]
    return {topic: (await player.choose(first, topic)).text for topic in topics}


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
