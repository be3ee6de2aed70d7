"""The planner for people: private, on by default, and wholly absent from a table that turns it off."""

import pytest

from tests.support.positions import Seat
from tests.support.stages import STAGES, TUNNEL, stage


async def test_the_plan_names_its_routes_trains_and_missing_cards(open_club):
    async with open_club() as club:
        first, _ = await club.game_at(Seat("1 blue", tickets=["Berlin/Essen/2"]), board="europe")
        plan = await first.tap(await first.panel(), "Plan")
        missing = next(line for line in plan.text.splitlines() if "missing" in line)
        assert ("2 trains" in plan.text, "Essen" in plan.text, "1 blue" in missing) == (True, True, True)
        assert (plan.private, len(plan.files)) == (True, 1)


async def test_a_station_that_would_save_a_ticket_is_named_and_one_tap_away(open_club):
    async with open_club() as club:
        first, _ = await club.game_at(
            Seat("red", routes=["Madrid/Pamplona/black"], tickets=["Lisboa/Pamplona/6"]),
            Seat(routes=["Lisboa/Madrid", "Lisboa/Cádiz"]),
            board="europe",
        )
        assert "would save Lisboa–Pamplona" in (await first.command("hand", show="plan")).text
        stations = await first.tap(await first.tap(await first.panel(), "Build"), "Station")
        await first.tap(await first.tap(stations, stations.labels[0]), "Pay 1 red")
        assert (await club.table_view()).public.players[0].stations[0] in ("Lisboa", "Madrid")


async def test_the_first_payment_spares_the_colour_that_the_plan_needs(open_club):
    async with open_club() as club:
        first, _ = await club.game_at(board="europe")
        for ticket, spent in (("Berlin/Essen/2", "green"), ("Essen/Frankfurt/2", "blue")):
            await club.rig(Seat("2 blue, 2 green", tickets=[ticket]))
            assert (await first.command("claim", route="Danzig Warszawa")).labels[0] == f"Pay 2 {spent}"


@pytest.mark.parametrize("name", STAGES)
async def test_a_hint_gives_a_reason_and_a_button_that_makes_the_move(open_club, name):
    async with open_club() as club:
        first, _ = await stage(club, name)
        before, hint = await club.state(), await first.command("hand", show="hint")
        assert hint.text.endswith(".")
        await first.tap(hint, hint.labels[0])
        assert await club.state() != before


async def test_an_offer_sums_up_the_selection(open_club):
    async with open_club() as club:
        deck = ["Berlin/Essen/5", "Berlin/København/7", "Lisboa/Cádiz/3"]
        first, _ = await club.game_at(board="europe", ticket_deck=deck)
        offer = await first.tap(await first.tap(await first.command("tickets", draw=True), "A · "), "B · ")
        for fact in ("A + B: 12 points, about 5 trains", "saving 2", "45 trains can do it"):
            assert fact in offer.text


async def test_a_tunnel_shows_odds_from_what_the_player_could_know(open_club):
    async with open_club() as club:
        first, _ = await club.game_at(Seat("12 red, 14 locomotive"), board="europe")
        assert "none 100%" in (await first.command("claim", route=TUNNEL)).text
        await club.rig(Seat("2 red"))
        odds = (await first.command("claim", route=TUNNEL)).text
        assert ("+3" in odds, "100%" in odds) == (True, False)


async def test_a_table_without_the_planner_gets_none_of_it(open_club):
    async with open_club() as club:
        host, _ = await club.lobby(2, board="europe")
        await host.tap(await host.tap(club.board, "Options"), "Planner")
        await host.tap(club.board, "Start")
        offer = await host.tap(await host.panel(), "A · ")
        assert ("points" in offer.text, "about" in offer.text, "Hint" in offer.labels) == (True, False, False)
        await club.rig(Seat("2 red", tickets=["Berlin/Essen/2"]))
        first = await club.to_move()
        panel = await first.panel()
        assert "Berlin–Essen (2): **2**" in panel.text
        assert "%" not in (await first.command("claim", route=TUNNEL)).text
        for player in club.people:
            assert not [
                label for label in (await player.panel()).labels if label.lower().endswith(("plan", "hint"))
            ]
            for show in ("plan", "hint"):
                assert "without the planner" in (await player.command("hand", show=show)).text


async def test_a_plan_is_pinned_avoided_and_aimed_from_its_screen(open_club):
    async with open_club() as club:
        first, _ = await club.game_at(Seat(tickets=["Los Angeles/Dallas/10"]))
        plan = await first.choose(await first.command("hand", show="plan"), "Dallas–El Paso")
        assert "It now takes 11 trains instead of 10" in plan.text
        plan = await first.choose(plan, "Allow Dallas–El Paso")
        by_city = await first.choose(await first.tap(plan, "Pin a route"), "Houston")
        plan = await first.choose(by_city, "El Paso–Houston")
        assert "**13 trains**" in plan.text
        assert "For points" in (await first.tap(plan, "Most points")).text
        assert "El Paso–Houston" in [route.name for route in (await first.table_view()).plan.routes]


async def test_a_hints_change_is_taken_or_left_and_only_as_it_was_shown(open_club):
    async with open_club() as club:
        first, _ = await club.game_at(Seat("5 green"), ticket_deck=[])
        kept = await first.tap(await first.command("hand", show="hint"), "Keep my plan")
        assert ("change" in kept.text, (await first.table_view()).plan.routes) == (False, ())
        one, other = [await first.command("hand", show="hint") for _ in range(2)]
        await first.tap(one, "Only change plan")
        assert (await first.table_view()).plan.extras
        before = await club.state()
        assert "nothing was done" in (await first.tap(other, other.labels[0])).text
        assert await club.state() == before


async def test_a_first_typed_tunnel_has_its_tip_before_the_surcharge_is_paid(open_club):
    async with open_club() as club:
        first, _ = await club.game_at(Seat("5 red"), board="europe", top="red, green, white")
        answer = await first.command("claim", route="Sarajevo Sofia", pay="2 red")
        assert "Each locomotive" in answer.text
        assert "Take my cards back" in answer.labels
        assert "💡" not in (await first.command("tunnel", pay="red")).text.replace("💡 Tap", "")
