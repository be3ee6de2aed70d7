"""Taps that come twice, together or late, and Discord's three seconds."""

import pytest

from bot.chat.open_panels import OpenPanels
from bot.chat.outgoing.composer import Composer
from bot.tables.manager import Tables
from bot.tables.model import Status
from engine.phases import SecondCard, TurnStart
from tests.support.positions import Seat, cards
from tests.support.stages import stage

STALE = "out of date"


async def test_every_interaction_is_acknowledged_before_any_lock_or_drawing(open_club, monkeypatch):
    async with open_club() as club:
        early, slow_steps = [], []

        def watch(owner, name):
            step = getattr(owner, name)

            def watched(*args, **kwargs):
                slow_steps.append(name)
                early.extend(name for each in club.env.backend.interactions.values() if not each.responded)
                return step(*args, **kwargs)

            monkeypatch.setattr(owner, name, watched)

        for owner, name in (
            (Tables, "editing"),
            (Tables, "create"),
            (OpenPanels, "lock"),
            (Composer, "_compose"),
        ):
            watch(owner, name)
        first, second = await stage(club, "turn")
        await first.tap(await first.tap(await first.panel(), "Plan"), "Back")
        await first.tap(first.dms[-1], "1 blind")
        await first.command("draw", card="blind", dm=True)
        await first.send(club.board, "not a button")
        for command in ("board", "history", "rules", "games", "doctor", "claim", "new", "privacy", "end"):
            await second.command(command)
        await second.command("new", thread=True)
        assert set(slow_steps) == {"editing", "create", "lock", "_compose"}
        assert early == []


@pytest.mark.parametrize("together", [True, False])
async def test_a_doubled_tap_draws_one_card(open_club, together):
    async with open_club() as club:
        first, _ = await club.game_at(top="red, green")
        panel = await first.panel()
        if together:
            await club.at_once(first.press(panel, "1 blind"), first.press(panel, "1 blind"))
        else:
            await first.tap(panel, "1 blind")
            await first.tap(panel, "1 blind")
        view = (await first.table_view()).view
        assert (view.hand, view.public.phase) == (cards("red"), SecondCard())
        assert STALE in panel.now().text
        assert "second card" in panel.now().text


async def test_two_moves_at_once_from_the_dm_and_the_channel_make_one(open_club):
    async with open_club() as club:
        first, _ = await club.game_at()
        panel, dm = await first.panel(), first.dms[-1]
        await club.at_once(first.press(panel, "Draw 2 blind"), first.press(dm, "Draw 2 blind"))
        public = (await club.table_view()).public
        assert (public.turns_played, public.players[0].cards) == (1, 2)


async def test_a_doubled_payment_pays_once_even_when_the_turn_has_come_round(open_club):
    async with open_club() as club:
        first, second = await club.game_at(Seat("4 red"))
        price = await first.command("claim", route="Boston Montreal")
        await first.tap(price, "Pay 2 red")
        await second.command("draw", card="2 blind")
        again = await first.tap(price, "Pay 2 red")
        assert (await first.table_view()).view.hand == cards("2 red")
        assert STALE in again.text
        assert "Draw 2 blind" in again.labels


async def test_a_button_for_a_card_since_replaced_takes_nothing(open_club):
    async with open_club() as club:
        first, _ = await club.game_at(top="black")
        panel = await first.panel()
        await first.command("draw", card="pink")
        assert STALE in (await first.tap(panel, "Pink")).text
        assert (await first.table_view()).view.hand == cards("pink")


async def test_opening_choices_do_not_make_each_others_buttons_stale(open_club):
    async with open_club() as club:
        players = await club.game(3)
        ready = [await p.tap(await p.tap(await p.panel(), "A · "), "C · ") for p in players]
        await players[1].tap(ready[1], "Keep")
        await club.at_once(players[0].press(ready[0], "Keep"), players[2].press(ready[2], "Keep"))
        public = (await club.table_view()).public
        assert (public.phase, [player.tickets for player in public.players]) == (TurnStart(), [2, 2, 2])


async def test_a_doubled_keep_in_the_opening_names_who_is_awaited(open_club):
    async with open_club() as club:
        first, second = await club.game(2)
        ready = await first.tap(await first.tap(await first.panel(), "A · "), "B · ")
        await first.tap(ready, "Keep")
        assert f"waits for **{second.name}**" in (await first.tap(ready, "Keep")).text


async def test_the_last_seat_goes_to_one_of_those_who_tap_together(open_club):
    async with open_club() as club:
        await club.lobby(2, board="switzerland")
        answers = await club.at_once(*(club.person().press(club.board, "Join") for _ in range(3)))
        assert len((await club.table_view()).table.seats) == 3
        assert ["is full" in answer.text for answer in answers if answer] == [True, True]


async def test_two_starts_at_once_deal_once(open_club):
    async with open_club() as club:
        players = await club.lobby(2)
        answers = await club.at_once(*(player.press(club.board, "Start") for player in players))
        assert ["already started" in answer.text for answer in answers if answer] == [True]
        assert [len(player.dms) for player in players] == [1, 1]


async def test_a_doubled_tap_adds_one_computer(open_club):
    async with open_club() as club:
        (alice,) = await club.lobby(1)
        await club.at_once(*(alice.press(club.board, "Add computer") for _ in range(2)))
        assert len((await club.table_view()).table.seats) == 2


async def test_everyone_tapping_rematch_at_once_sits_at_one_table(open_club):
    async with open_club() as club:
        players = await club.game_at(players=3, turns_left=1)
        await players[0].command("draw", card="2 blind")
        await club.at_once(*(player.press(club.board, "Rematch") for player in players))
        await club.follow()
        table = (await club.table_view()).table
        assert (table.status, set(table.people)) == (Status.LOBBY, {player.id for player in players})
