"""The panel opens with what the player missed, and what it costs them."""

from bot.chat.screens import pictures
from engine.events import Claimed
from tests.support.positions import Seat
from tests.support.waiting import draw, long_game


async def test_a_lost_route_says_how_many_more_trains_a_ticket_needs(open_club, monkeypatch):
    marked = []
    monkeypatch.setattr(pictures, "own_map", lambda _context, events=(): marked.append(events))
    async with open_club() as club:
        tickets = ["Houston/New Orleans/2", "Seattle/Portland/1"]
        alice, bob, _ = await long_game(club, Seat("2 red"), Seat(tickets=tickets))
        await alice.command("claim", route="houston new orleans", pay="2 red")
        for panel in (bob.dms[-1], await bob.panel()):
            since, move, warning = panel.text.splitlines()[2:5]
            assert since == "**Since you last looked**"
            assert f"**{alice.name}** claimed **Houston–New Orleans**" in move
            assert (
                warning == "⚠️ Houston–New Orleans is gone; **Houston–New Orleans** now needs 4 more trains."
            )
            assert panel.text.count("⚠️") == 1
        assert [e.route.name for e in marked[-1] if isinstance(e, Claimed)] == ["Houston–New Orleans"]
        assert "Since you last looked" not in (await bob.panel()).text
        assert marked[-1] == ()


async def test_a_ticket_with_no_way_left_is_cut_off(open_club):
    async with open_club() as club:
        rival = Seat("2 red", routes=["Las Vegas/Salt Lake City"])
        alice, bob, _ = await long_game(
            club, rival, Seat(tickets=["Las Vegas/Denver/7", "Las Vegas/El Paso/8"])
        )
        await alice.command("claim", route="las vegas los angeles", pay="2 red")
        assert "Las Vegas–Los Angeles is gone; **Las Vegas–Denver** is cut off." in bob.dms[-1].text


async def test_half_of_a_double_route_is_no_loss_and_blind_cards_stay_hidden(open_club):
    async with open_club() as club:
        needs = Seat(tickets=["Seattle/Portland/1"])
        alice, bob, carol, dave, _ = await long_game(club, Seat("red"), Seat(), Seat(), needs)
        await alice.command("claim", route="seattle portland", pay="red")
        await draw(bob, carol)
        assert dave.dms[-1].text.count("drew two cards blind") == 2
        assert "⚠️" not in dave.dms[-1].text
