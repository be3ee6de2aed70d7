"""`/ttr-event` in the simulated Discord: its card, its threads, its rights, and its troubles."""

import asyncio
import csv
import io
from random import Random

import pytest

from bot.chat.delivery.tournaments import usher
from bot.chat.taps import Verb, event_tap
from bot.tables.changes import roster
from bot.tables.model import DAY, MINUTE
from bot.tournaments.manager import Tournaments
from tests.support import simulator
from tests.support.events import Event, seat_at_once
from tests.support.tournaments import reckon, take_turns
from tests.support.waiting import last_with, skip_housekeeping


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    seat_at_once(monkeypatch)
    skip_housekeeping(monkeypatch)


async def test_a_swiss_of_sixteen_with_a_no_show_a_dropout_a_correction_and_restarts(open_club, monkeypatch):
    async with open_club() as club:
        event, chance, played = (
            await Event.opened(club, 16, format="swiss", table_size=4, board="usa"),
            Random(1),
            [],
        )
        players = {each.id: each for each in event.players}

        async def finish(forfeiter=None):
            for table_id, users in (await event.games()).items():
                scores = dict(zip(users, chance.sample(range(40, 140), len(users)), strict=True))
                await event.end(table_id, scores)
                game = sorted((each for each in scores.items() if each[0] != forfeiter), key=lambda e: -e[1])
                played.append(game + [(user, scores[user], "forfeit") for user in users if user == forfeiter])

        # The third thread exists, and nothing of it is on record but that it was asked for.
        seat = Tournaments.seat

        async def dying(self, tournament_id, round_number, number, home):
            if number == 3:
                raise asyncio.CancelledError
            await seat(self, tournament_id, round_number, number, home)

        with monkeypatch.context() as patch:
            patch.setattr(Tournaments, "seat", dying)
            await event.start()
        assert (len(event.threads), len(await event.games())) == (3, 2)
        assert "on its way" in (await event.tap(players[(await event.users_at(4))[0]], "My game")).text
        await club.restart(down_for=10 * MINUTE)
        assert [each.name for each in event.threads] == [f"Round 1, table {n} · Cup" for n in range(1, 5)]
        assert all(len(each.sounds) == 1 for each in event.players)
        await finish()

        table_id, (dropout, *_) = next(iter((await event.games()).items()))
        asked = await event.tap(players[dropout], "Withdraw")
        assert "You forfeit the game" in asked.text
        await players[dropout].tap(asked, "Withdraw")
        played[0].insert(0, played[0].pop(2))
        await event.command("correct", player=players[played[0][0][0]].member, place=1, round=1)
        assert "corrected a result" in club.messages()[-1].text
        await club.restart()
        await finish(dropout)

        games = await event.games()
        assert sorted(map(len, games.values())) == [3, 4, 4, 4]
        table_id, (no_show, *others) = next(iter(games.items()))
        for other_id in list(games)[1:]:
            scores = dict(zip(games[other_id], chance.sample(range(40, 140), 4), strict=False))
            await event.end(other_id, scores)
            played.append(sorted(scores.items(), key=lambda each: -each[1]))
        for _ in range(3):
            for _ in range(2):
                await event.as_the_bot(take_turns(club.bot.tables, table_id, [no_show]))
            await club.wait(DAY)
        assert (await club.bot.tables.look(table_id)).table.people == others
        await finish(no_show)

        exported = await event.command("export")
        rows = list(csv.DictReader(io.StringIO(exported.files[0].decode("utf-8-sig"))))
        expected = reckon(played)
        assert [
            (row["name"], int(row["points"]), float(row["opponents_points"]), int(row["margin"]))
            for row in rows
        ] == [(players[user].name, *figures) for user, *figures in expected]
        winner = players[expected[0][0]]
        assert f"**{winner.name}** wins" in event.card.now().text
        assert "wins **Cup**" in winner.sounds[-1].content
        assert len(event.threads) == 12
        assert [each.id for each in club.messages() if each.files] == [event.card.id]


async def test_only_an_organiser_of_this_server_can_use_its_commands_and_buttons(open_club):
    async with open_club() as club:
        event = await Event.opened(club, 4, table_size=2)
        player, before = event.players[0], await event.now()
        assert event.card.labels == ["Sign up", "Withdraw", "Start"]
        who = {"player": player.member}
        commands = {"new": {"name": "Mine"}, "add": who, "drop": who, "correct": who | {"place": 1}}
        commands |= {name: {} for name in ("start", "export", "move", "cancel")}
        assert set(commands) == {each.name for each in club.bot.tree.get_command("ttr-event").commands}
        event.show_command_to(player)
        answers = [await event.command(name, by=player, **options) for name, options in commands.items()]
        taps = {Verb.EVENT_START: (), Verb.EVENT_ROUND: (1,), Verb.EVENT_DROP: (player.id,)}
        for verb, args in (taps | {Verb.EVENT_CANCEL: ()}).items():
            answers.append(await player.send(event.card, event_tap(verb, before.id, *args).custom_id))
        assert all(each.private and "Manage Server" in each.text for each in answers)
        foreign = await event.as_the_bot(event.tournaments.create(7, 7, "Theirs", before.terms))
        tap = event_tap(Verb.EVENT_CANCEL, foreign.id).custom_id
        assert "can't find" in (await event.organiser.send(event.card, tap)).text
        assert "can't find" in (await event.command("cancel", event=f"{foreign.id:x}")).text
        assert await event.now() == before


async def test_what_cannot_work_is_refused_privately_before_anything_starts(open_club):
    async with open_club() as club:
        event = await Event.opened(club, 4, rounds=4)
        no_threads = club.add_channel("plain", without=["create_public_threads"])
        await event.tap(event.players[0], "Withdraw")
        for answer, cause in (
            (await event.command("new", name="B", board="nordic", table_size=4), "at most 3"),
            (await event.command("new", name="B", channel=no_threads), "Create Public Threads"),
            (await event.command("new", name="cup"), "another name"),
            (await event.command("new", name="\u200b"), "can be seen"),
            (await event.start(), "needs 4 players"),
            (await event.tap(event.players[1], "Sign up"), "already in"),
            (await event.command("add", player=event.players[0].member), "They're in"),
            (await event.start(), "more rounds than opponents"),
            (await event.command("start", rounds=3, channel=no_threads), "Start it in"),
        ):
            assert answer.private
            assert cause in answer.text
        assert event.threads == []
        await event.command("start", rounds=3)
        assert "already started" in (await event.start()).text
        assert len(event.threads) == 1


async def test_a_live_table_calls_its_players_and_its_thread_leads_back_to_the_event(open_club):
    async with open_club() as club:
        event = await Event.opened(club, 5, table_size=2, turn=180, name="@everyone **Cup**")
        await event.start()
        assert sorted(len(each.sounds) for each in event.players) == [0, 1, 1, 1, 1]
        assert "has a bye" in last_with(club.messages(), "on its way").text
        thread, users = event.threads[0], await event.users_at(1)
        player = next(each for each in event.players if each.id == users[0])
        assert f"<#{thread.id}>" in (await event.tap(player, "My game")).text
        assert (await player.tap(club.messages(thread.id)[0], "Standings")).files
        inside = simulator.channel_handle(club.env, club.guild, thread.id)
        menu = await player.tap(club.messages(thread.id)[-1], "Table")
        assert ("Resign…" in menu.labels, {"Pause", "End the game…"} & set(menu.labels)) == (True, set())
        assert "part of an event" in (await player.command("end", channel=inside)).text
        await event.end(next(iter(await event.games())), {player.id: 50})
        assert "Rematch" not in club.messages(thread.id)[-1].labels
        assert (
            "forfeits" in (await event.command("correct", channel=inside, player=player.member, place=0)).text
        )
        asked = await event.command("cancel")
        assert "game under way ends" in asked.text
        await event.organiser.tap(asked, "Cancel the event")
        assert event.card.now().labels == ["Standings"]
        assert not any("@everyone" in each.content for each in club.requests.sent)


async def test_without_threads_the_organiser_is_told_and_the_round_then_goes_ahead_by_dm(open_club):
    async with open_club() as club:
        event = await Event.opened(club, 4, rounds=2)
        club.requests.refuse = lambda _, path, *__: (403, 50013) if path.endswith("/threads") else None
        await event.start()
        await club.wait(10 * MINUTE)
        assert sum("won't let me open threads" in each.text for each in club.messages()) == 1
        assert await event.games() == {}
        await club.wait(25 * MINUTE)
        ((table_id, users),) = (await event.games()).items()
        assert all(last_with(each.dms, "table move") for each in event.players)
        club.requests.refuse = lambda _, path, body, __: (
            (400, 200001) if "Cup" in body.get("name", "") else None
        )
        elsewhere = club.add_channel("elsewhere")
        assert "ttr games" in (await event.tap(event.players[0], "My game")).text
        await event.players[0].command("table move", channel=club.channel)
        assert f"<#{club.channel.id}>" in (await event.tap(event.players[0], "My game")).text
        await event.command("move", channel=elsewhere)
        await event.end(table_id, {users[0]: 1})
        assert [(each.parent_id, each.name) for each in event.threads] == [(elsewhere.id, "Round 2, table 1")]
        assert event.card.now() is None
        assert "Round 2 of 2" in club.messages(elsewhere.id)[0].text


async def test_a_deleted_card_comes_back_and_an_outage_loses_no_announcement(open_club):
    async with open_club() as club:
        event = await Event.opened(club, 4)
        del club.env.backend.messages[club.channel.id][event.card.id]
        posts = f"/channels/{club.channel.id}/messages"
        club.requests.refuse = lambda method, path, *_: (
            (503, 0) if (method, path) == ("POST", posts) else None
        )
        await event.command("start")
        club.requests.refuse = lambda *_: None
        await club.wait(2 * MINUTE)
        paired, card = (each for each in club.messages() if each.labels)
        assert ("Round 1 of 3" in card.text, "is paired" in paired.text) == (True, True)


async def test_after_a_burst_people_are_seated_at_a_steady_rate(open_club, monkeypatch):
    monkeypatch.setattr(usher, "BURST", 4)
    monkeypatch.setattr(usher, "SECONDS_A_PERSON", MINUTE)
    async with open_club() as club:
        event = await Event.opened(club, 8, table_size=2)
        await event.start()
        opened = [len(event.threads)]
        for _ in range(2):
            await club.wait(2 * MINUTE + 1)
            opened.append(len(event.threads))
        assert opened == [2, 3, 4]


async def test_a_table_offers_no_replacement_and_says_when_its_time_ran_out(open_club):
    async with open_club() as club:
        event = await Event.opened(club, 4, rounds=1)
        await event.start()
        (match,) = (await event.now()).matches
        club.channel = simulator.channel_handle(club.env, club.guild, match.channel_id)
        refusal = await event.organiser.admin("replace", player=event.players[0].user)
        assert "ttr-event drop" in refusal.text
        assert "Remove them" not in refusal.labels

        async def call_time():
            async with club.bot.tables.editing(match.table_id) as draft:
                roster.call_time(draft, DAY)

        await event.as_the_bot(call_time())
        assert "Time ran out, so the game counts as it stands." in club.messages(match.channel_id)[-1].text


async def test_a_correction_follows_a_moved_table_and_every_ruling_names_its_organiser(open_club):
    async with open_club() as club:
        event = await Event.opened(club, 4, rounds=3)
        player, elsewhere = event.players[0], club.add_channel("elsewhere")
        await event.start()
        (table_id,) = await event.games()
        await event.as_the_bot(club.bot.tables.lose_home(table_id, event.threads[0].id))
        await player.command("table move", channel=elsewhere)
        for _ in range(2):
            await event.end(next(iter(await event.games())), {player.id: 50})
        answer = await event.command("correct", channel=elsewhere, player=player.member, place=2)
        assert "Round 1, table 1" in answer.text
        await event.organiser.tap(await event.command("drop", player=player.member), "Drop them")
        await event.organiser.tap(await event.command("cancel"), "Cancel the event")
        await event.command("new", name="Next")
        await event.command("add", player=player.member)
        for act in ("corrected a result", "has dropped you", "has cancelled", "has added you"):
            assert last_with(club.messages(), f"Organiser <@{event.organiser.id}> {act}")
        assert event.organiser.sounds == []
        assert await event.tournaments.store.of_user(event.organiser.id) == []
