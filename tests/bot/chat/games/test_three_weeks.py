"""Four friends in four time zones finish a game through restarts, an outage and a host who vanishes."""

import json
from collections import Counter
from datetime import datetime
from random import Random
from zoneinfo import ZoneInfo

from bot.tables.automatic import turns
from bot.tables.model import DAY, HOUR, Status
from engine.actions import DrawCard, DrawTickets
from engine.ai import choose
from engine.gamefile.reader import read_game_file
from engine.phases import TurnStart
from tests.support.habits import move
from tests.support.waiting import draw, last_with, now

ZONES = ("America/Los_Angeles", "America/New_York", "Europe/London", "Europe/Berlin", "Asia/Tokyo")
NOT_OF_A_TURN = ("Reminder:", "The last round has started")


def watch_queues(monkeypatch):
    """Checks each queued turn against the stop conditions. Gives the list that they are added to."""
    played, play_turn = [], turns.play_turn

    def watched(state, seat, queue, *plan, **options):
        actions, rest = play_turn(state, seat, queue, *plan, **options)
        if actions:
            public = state.public
            assert public.turns_left is None
            assert DrawTickets() not in actions
            for route in (public.board.route_by_key[key] for key in queue.watched):
                owners = [public.owner(half) for half in public.board.between(route.a, route.b)]
                assert None in owners or seat in owners
            played.append(actions)
        return actions, rest

    monkeypatch.setattr(turns, "play_turn", watched)
    return played


async def play_by_hand(player):
    played = (await player.table_view()).public.turns_played
    while (table_view := await player.table_view()).my_move and table_view.public.turns_played == played:
        opening = not table_view.view.tickets
        action = choose("easy", table_view.view, (), table_view.table.version)
        if action == DrawCard() and table_view.public.phase == TurnStart():
            return await draw(player)
        await move(player, action=action)
        if opening:
            return None
    return None


async def test_a_three_week_game(open_club, monkeypatch):
    queued, chance = watch_queues(monkeypatch), Random(5)
    async with open_club() as club:
        host, bob, carol, dave, erin = (club.person() for _ in ZONES)
        for player, zone in zip(club.people, ZONES, strict=True):
            await player.command("settings", zone=zone, quiet="23-8")
        await carol.command("settings", notify="mention")
        dave.close_dms()
        await club.game([host, bob, carol, dave], board="europe", pace="async")
        began, turns = now(club), Counter()
        upsets = [(2, 0), (5, 0), (9, 3 * DAY), (14, 0), (17, 0)]
        remedies = ["Wait longer", "Computer plays one turn", "Autopilot"]

        while player := await club.to_move():
            day = (now(club) - began) / DAY
            if upsets and day >= upsets[0][0]:
                await club.restart(down_for=upsets.pop(0)[1])
            if day >= 13 and not remedies and not (await erin.table_view()).view:
                await bob.tap(await bob.command("table menu"), "Find a substitute")
                await erin.tap(last_with(club.messages(), "someone to take over"), "Take this seat")

            table_view = await player.table_view()
            await club.wait(
                table_view.person.after_waking(now(club), chance.uniform(1, 5) * HOUR) - now(club)
            )
            turns[player] += 1
            notices = [s for s in player.sounds if not any(words in s.content for words in NOT_OF_A_TURN)]
            # The board that announces the last round mentions those who are not to move as well.
            heard = [s for s in notices if "Last round! " not in s.content or _is_their_turn(s, player)]
            assert len(heard) == turns[player]

            if player is host and day >= 3:
                while True:
                    await club.wait((await club.table_view()).deadlines[table_view.seat] - now(club) + HOUR)
                    choice = remedies.pop(0)
                    await bob.tap(last_with(club.messages(), "past the deadline"), choice)
                    if choice != "Wait longer":
                        break
            else:
                await play_by_hand(player)
                if player is dave and not (await dave.table_view()).my_move:
                    await dave.command("queue", take="follow", turns=2)

        table_view = await club.table_view()
        assert table_view.table.status is Status.FINISHED
        assert now(club) - began >= 21 * DAY
        assert (upsets, remedies) == ([], [])
        assert turns[erin] > 0
        assert len(queued) > 5
        await club.wait(DAY)
        for player, zone in zip(club.people, ZONES, strict=True):
            assert all(8 <= datetime.fromtimestamp(s.at, ZoneInfo(zone)).hour < 23 for s in player.sounds)
            assert sum("🏆" in s.content for s in player.sounds) == (player is not host)

        (exported,) = (await erin.tap(club.board, "Export")).files
        totals = [score.total for score in read_game_file(exported).result().players]
        assert totals == [each["total"] for each in json.loads(exported)["result"]["players"]]
        for seat, total in zip(table_view.table.seats, totals, strict=True):
            assert f"**{seat.name}** **{total} point" in club.board.text


def _is_their_turn(sent, player):
    return "Your final turn" in sent.content or f"**{player.name}** to play" in sent.content
