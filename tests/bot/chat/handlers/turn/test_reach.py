"""Every legal route and payment can be tapped out, and the usual moves take few taps."""

from random import Random

import pytest

from engine import actions as do
from engine import legal
from engine.boards.catalog import board_names
from engine.cards import KINDS
from engine.payments import payments
from engine.words import terms
from engine.words.language import ENGLISH
from tests.support.habits import by_buttons, move
from tests.support.positions import Seat, cards, route

RICH = ", ".join(f"9 {card.word}" for card in KINDS)


def offered(screen):
    return [option["value"] for menu in screen.menus for option in menu["options"]]


def payments_on(screen):
    labels = [*screen.labels, *(option["label"] for menu in screen.menus for option in menu["options"])]
    return {label.partition("Pay ")[2] for label in labels if "Pay " in label}


@pytest.mark.parametrize("name", board_names())
async def test_the_city_menus_reach_every_route(open_club, name):
    async with open_club() as club:
        first, _ = await club.game_at(Seat(RICH), board=name)
        club.unthrottle()
        board, panel = (await club.table_view()).public.board, await first.tap(await first.panel(), "Build")
        assert panel.menus[0]["placeholder"].count("25 of ") == 1
        cities = await first.tap(panel, "Routes by city")
        assert sorted(offered(cities)) == sorted(board.cities)
        missing = set(board.routes)
        while missing:
            city = max(board.cities, key=lambda each: len(missing.intersection(board.routes_at[each])))
            shown = {board.route_by_key[key] for key in offered(await first.choose(cities, city))}
            twins = {board.twin(r) for r in shown if r.twin_bit and board.twin(r).cost == r.cost}
            assert shown | twins == set(board.routes_at[city])
            missing -= shown | twins


async def test_a_gray_route_lists_every_payment_with_all_locomotives_last(open_club):
    async with open_club() as club:
        first, _ = await club.game_at(Seat(RICH))
        view = (await first.table_view()).view
        screen = await first.command("claim", route="boston montreal")
        ways = payments(route(view.board, "Boston/Montréal").cost, view.hand)
        assert payments_on(screen) == {terms.payment(ENGLISH, way) for way in ways}
        assert not [label for label in screen.labels if "locomotive" in label]
        assert screen.menus[0]["options"][-1]["label"] == "Pay 2 locomotives"


@pytest.mark.parametrize(
    ("board", "text", "hand"),
    [
        ("usa", "Miami/New Orleans", RICH),
        ("usa", "Seattle/Calgary", RICH),
        ("europe", "Palermo/Smyrna", RICH),
        ("nordic", "Lieksa/Murmansk", "6 red, 4 blue, 4 green, 3 pink, 3 black, 2 locomotive"),
        ("nordic", "Stockholm/Tallinn", "4 green, 3 blue, 3 red, 2 pink, 1 locomotive"),
    ],
)
async def test_any_payment_for_a_route_can_be_tapped_out(open_club, board, text, hand):
    async with open_club() as club:
        first, _ = await club.game_at(Seat(hand), board=board)
        club.unthrottle()
        start = await club.state()
        wanted = route(start.public.board, text)
        ways = list(payments(wanted.cost, cards(hand)))
        for way in (Random(text).choice(ways), ways[-1]):
            await club.put(start)
            await move(first, by_buttons, do.Claim(wanted, way))
            assert (await club.table_view()).public.discards == way


async def test_mixed_cards_for_a_station_are_picked_one_by_one(open_club):
    async with open_club() as club:
        host, _ = await club.lobby(2, board="europe")
        await host.choose(club.board, "mixed_station_cards")
        await host.tap(club.board, "Start")
        await club.rig(Seat(RICH, stations=["Roma", "Riga"]))
        first = await club.to_move()
        picker = await first.tap(await first.command("station", city="paris"), "Pick cards")
        for word in ("red", "locomotive", "green"):
            assert "Pay" not in picker.labels
            picker = await first.tap(picker, f"+ {word}")
        assert picker.labels == ["Pay", "Start again", "Back"]
        await first.tap(picker, "Pay")
        assert (await club.table_view()).public.discards == cards("red, green, locomotive")


async def test_every_free_city_is_offered_for_a_station(open_club):
    async with open_club() as club:
        first, _ = await club.game_at(Seat("red"), Seat(stations=["Roma"]), board="europe")
        sites = offered(await first.tap(await first.tap(await first.panel(), "Build"), "Station"))
        assert sorted(sites) == sorted(
            f"@{city}" for city in legal.station_sites((await first.table_view()).view)
        )
        assert len(sites) == 46


@pytest.mark.parametrize(
    ("taps", "hand"),
    [
        (["Draw 2 blind"], "3 blue, 2 red, green"),
        (["Locomotive"], "3 blue, red, locomotive"),
        (["Pink", "Red"], "3 blue, 2 red, pink"),
        (["Essen", "Pay 2 blue"], "blue, red"),
        (["Pamplona", "Pay 2 blue"], "blue, red"),
    ],
)
async def test_the_usual_turns_take_one_tap_or_two(open_club, taps, hand):
    async with open_club() as club:
        first, _ = await club.game_at(
            Seat("3 blue, red", tickets=["Berlin/Essen/2", "Barcelona/Pamplona/2"]),
            board="europe",
            row="locomotive, pink, white, white, black",
            top="red, green, white",
        )
        screen = first.dms[-1]
        for label in taps:
            screen = await first.tap(screen, label)
        view = (await first.table_view()).view
        assert (view.hand, view.public.turn) == (cards(hand), 1)
