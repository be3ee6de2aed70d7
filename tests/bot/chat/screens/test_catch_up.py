"""The panel opens with what the player missed, and what it costs them."""

import pytest

from bot.tables.changes import lobby
from tests.support.positions import Seat
from tests.support.waiting import draw, long_game


@pytest.mark.parametrize(
    ("planner", "warning"),
    [
        (False, "⚠️ Houston–New Orleans is gone; **Houston–New Orleans** now needs 4 more trains."),
        (
            True,
            "⚠️ Houston–New Orleans is gone, so your plan has changed. It now takes 7 trains instead of 3.",
        ),
    ],
)
async def test_a_lost_route_says_how_many_more_trains_it_takes(open_club, planner, warning):
    async with open_club() as club:
        people = await club.lobby(2, pace="async")
        await club.bot.tables.change(club.table_id, people[0].id, lobby.choose, planner=planner)
        await people[0].command("start")
        await club.rig(Seat("2 red"), Seat(tickets=["Houston/New Orleans/2", "Seattle/Portland/1"]))
        alice = await club.to_move()
        (bob,) = set(people) - {alice}
        await alice.command("claim", route="houston new orleans", pay="2 red")
        for panel in (bob.dms[-1], await bob.panel()):
            move, told = panel.text.splitlines()[2:4]
            assert f"**{alice.name}** claimed **Houston–New Orleans**" in move
            assert told == warning
            assert panel.text.count("⚠️") == 1
        assert "claimed" not in (await bob.panel()).text


async def test_after_queued_turns_an_older_move_is_not_confirmed_and_each_turn_is_told_once(open_club):
    async with open_club() as club:
        alice, bob, _ = await long_game(club, Seat("red"), pile="2 green, 2 black, 2 orange, 20 white")
        await alice.command("claim", route="dallas houston", pay="red")
        await alice.command("queue", take="blind", turns=1)
        await draw(bob, bob)
        text = alice.dms[-1].text
        assert "You claimed" not in text
        assert [text.count(told) for told in ("drew two cards blind", "You drew")] == [2, 1]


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
