"""Queueing moves through Discord: few taps, nothing public, and a stop that is noticed."""

from engine.cards import Card
from tests.support.positions import Seat, cards
from tests.support.waiting import draw, long_game

PLANNER = Seat("2 red", tickets=["Dallas/New Orleans/3", "Los Angeles/El Paso/6"])


def key(table_view, a, b):
    return table_view.view.board.between(a, b)[0].key


async def owned(player):
    return [route.name for route in (await player.table_view()).view.me.routes]


async def test_one_tap_collects_for_the_plan_for_three_turns(open_club):
    async with open_club() as club:
        wants_black = Seat(tickets=["Los Angeles/El Paso/6"])
        alice, bob, phones = await long_game(club, Seat(), wants_black, row="black, black, red, red, red")
        panel = await bob.tap(await bob.panel(), "Collect for my plan")
        assert "collect for your plan, for up to 3 turns" in panel.text
        await draw(alice)
        assert (await bob.table_view()).view.hand == cards("2 black")
        await draw(alice, alice)
        assert phones.sounded() == [(alice, "dm")] * 3
        await draw(alice)
        assert phones.sounded() == [(bob, "dm")]


async def test_one_tap_follows_the_plan_and_then_hands_the_turn_back(open_club):
    async with open_club() as club:
        planner = Seat("5 black", tickets=["Los Angeles/El Paso/6"])
        alice, bob, phones = await long_game(club, Seat(), planner, row="black, red, red, red, red")
        await bob.tap(await bob.panel(), "Follow my plan")
        await draw(alice, alice)
        assert await owned(bob) == ["El Paso–Los Angeles"]
        phones.sent()
        dms = len(bob.dms)
        await draw(alice)
        assert phones.sounded() == [(bob, "dm")]
        assert len(bob.dms) == dms + 1
        assert "Your queue stopped: your plan has no routes left" in bob.dms[-1].text


async def test_a_route_is_queued_in_two_taps_at_live_pace_and_survives_a_restart(open_club):
    async with open_club() as club:
        alice, bob, _ = await long_game(club, Seat(), PLANNER, pace="live")
        menu = await bob.tap(await bob.panel(), "Queue a move")
        await bob.choose(menu, "Houston–New Orleans")
        await club.restart()
        await draw(alice)
        assert await owned(bob) == ["Houston–New Orleans"]
        assert await club.to_move() is alice


async def test_colours_are_queued_in_three_taps(open_club):
    async with open_club() as club:
        alice, bob, _ = await long_game(club, row="pink, red, blue, blue, blue", top="2 white, 2 blue, green")
        menu = await bob.tap(await bob.panel(), "Queue a move")
        chosen = [str(Card.RED.value), str(Card.BLACK.value)]
        panel = await bob.tap(await bob.choose(menu, *chosen), "1 turn")
        assert "else draw blind, for up to 1 turn" in panel.text
        await draw(alice)
        assert (await bob.table_view()).view.hand == cards("red, blue")
        await draw(alice)
        assert await club.to_move() is bob


async def test_a_tunnel_takes_a_third_tap_for_its_limit_and_keeps_to_it(open_club):
    async with open_club() as club:
        miner = Seat("5 red", tickets=["Barcelona/Pamplona/2"])
        alice, bob, phones = await long_game(club, Seat(), miner, board="europe", top="2 blue, 2 red, blue")
        limits = await bob.choose(await bob.tap(await bob.panel(), "Queue a move"), "Barcelona–Pamplona")
        assert (await bob.table_view()).queue.orders == ()
        await bob.tap(limits, "Up to 1")
        await draw(alice)
        assert (await bob.table_view()).view.hand == cards("5 red")
        assert "cost more than your limit" in bob.dms[-1].text
        assert "took the cards back" in club.board.text
        assert phones.sounded() == [(alice, "dm")]


async def test_a_cut_plan_stops_the_queue_and_only_its_owner_learns_why(open_club):
    async with open_club() as club:
        alice, bob, carol, phones = await long_game(club, Seat("2 blue"), Seat(), PLANNER)
        await carol.command("queue", take="follow")
        assert phones.sent() == []
        await alice.command("claim", route="houston new orleans", pay="2 blue")
        assert "Houston–New Orleans was on the way for your tickets" in carol.dms[-1].text
        await draw(bob)
        assert phones.sounded() == [(bob, "dm"), (carol, "dm")]
        assert (await carol.table_view()).view.hand == cards("2 red")
        others = [*club.messages(), *alice.dms, *bob.dms, await alice.panel(), await bob.command("history")]
        assert not any("queue" in message.text.lower() for message in others)


async def test_a_stop_is_not_told_in_the_channel_when_dms_are_closed(open_club):
    async with open_club() as club:
        alice, _, carol, _ = await long_game(club, Seat("2 blue"), Seat(), Seat("2 red"))
        carol.close_dms()
        await carol.command("queue", route="houston new orleans")
        await alice.command("claim", route="houston new orleans", pay="2 blue")
        assert not any("queue" in message.text.lower() for message in club.messages())
        assert "you can no longer claim Houston–New Orleans" in (await carol.panel()).text


async def test_the_last_round_stops_a_queue_and_takes_no_new_one(open_club):
    async with open_club() as club:
        alice, bob, _ = await long_game(club, Seat(), PLANNER)
        await bob.command("queue", take="blind")
        await club.rig(Seat(), PLANNER, turns_left=2)
        await draw(alice)
        assert "Your queue stopped: the last round has started" in bob.dms[-1].text
        assert "yours to make by hand" in (await bob.command("queue", take="blind")).text
        assert await club.to_move() is bob


async def test_a_queue_can_be_cancelled_and_waits_out_a_pause(open_club):
    async with open_club() as club:
        alice, bob, _ = await long_game(club, Seat(), PLANNER)
        await bob.tap(await bob.command("queue", take="red"), "Cancel queue")
        await draw(alice)
        await alice.command("table pause")
        await bob.command("queue", take="blind", turns=1)
        assert (await club.table_view()).public.turns_played == 1
        await alice.command("table resume")
        assert (await club.table_view()).public.turns_played == 2


async def test_a_queue_button_outlives_others_moves_but_not_ones_own(open_club):
    async with open_club() as club:
        alice, bob, _ = await long_game(club)
        turns = await bob.tap(await bob.command("queue"), "Just draw blind")
        await draw(alice)
        await bob.tap(turns, "1 turn")
        assert (await club.table_view()).public.turns_played == 2
        assert "out of date" in (await bob.tap(turns, "1 turn")).text
        assert (await bob.table_view()).queue.orders == ()


async def test_every_typed_option_is_kept_or_answered_for(open_club):
    async with open_club() as club:
        alice, bob, _ = await long_game(club, board="europe")
        assert (
            "`limit` is only for a tunnel"
            in (await bob.command("queue", route="berlin essen", turns=1, limit=2)).text
        )
        await bob.tap(await bob.command("queue", route="sarajevo sofia", turns=2), "Up to 1")
        await bob.command("queue", take="blnd", turns=4)
        assert [order.turns for order in (await bob.table_view()).queue.orders] == [1, 2, 4]
        assert "Nothing is queued now" in (await bob.command("queue", take="stop")).text
        assert "Nothing is queued yet" in (await bob.command("queue", turns=2)).text
        asked = await alice.command("queue", take="blind", turns=1)
        assert ("plays at once" in asked.text, (await club.table_view()).public.turns_played) == (True, 0)
        await alice.tap(asked, "Queue it and play now")
        assert (await club.table_view()).public.turns_played == 1
