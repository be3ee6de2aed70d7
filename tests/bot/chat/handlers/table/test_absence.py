"""Deadlines, going away, autopilot and substitutes: a missing friend never stops the game for good."""

from bot.tables.model import DAY, HOUR, MINUTE, Status
from tests.support.habits import take_turn
from tests.support.positions import Seat
from tests.support.waiting import Phones, agree, draw, last_with, long_game, now, skip_housekeeping

TICKETS = Seat(tickets=["Seattle/New York/22"])


async def overdue(club, **options):
    """Three people, the first of whom has missed a deadline. Gives them, their phones and the news."""
    *people, _ = await long_game(club, players=3)
    await people[1].command("table deadline", length=str(HOUR))
    await agree(people[0], people[2])
    await club.rig(TICKETS, **options)
    phones = Phones(club)
    await club.wait(HOUR)
    return *people, phones, last_with(club.messages(), "past the deadline")


async def test_nothing_happens_at_a_deadline_until_someone_chooses(open_club):
    async with open_club() as club:
        alice, bob, _, phones, news = await overdue(club)
        assert phones.sounded() == []
        assert f"<@{bob.id}>" in news.text
        assert bob.dms[-1].labels == news.labels
        assert "no seat" in (await club.person().tap(news, "Autopilot")).text
        assert "for the others to give" in (await alice.tap(news, "Wait longer")).text
        await club.wait(5 * HOUR)
        await draw(alice)
        assert "isn't past its deadline" in (await bob.tap(news, "Autopilot")).text


async def test_waiting_longer_starts_the_deadline_again(open_club):
    async with open_club() as club:
        _, bob, carol, _, news = await overdue(club)
        await bob.tap(bob.dms[-1], "Wait longer")
        assert (await club.table_view()).deadlines == {0: now(club) + HOUR}
        assert "isn't past its deadline" in (await carol.tap(news, "Autopilot")).text
        await club.wait(HOUR)
        assert last_with(club.messages(), "past the deadline").id != news.id


async def test_the_computer_plays_one_turn_however_many_ask(open_club):
    async with open_club() as club:
        alice, bob, carol, phones, news = await overdue(club)
        await club.at_once(bob.press(news, "one turn"), carol.press(news, "one turn"))
        await draw(bob, carol)
        assert phones.sounded() == [(bob, "dm"), (carol, "dm"), (alice, "dm")]
        assert (await alice.table_view()).my_move


async def test_a_turn_abandoned_half_way_is_finished_by_the_computer(open_club):
    async with open_club() as club:
        alice, bob, _, _, news = await overdue(club)
        await alice.command("tickets", draw=True)
        await bob.tap(news, "one turn")
        assert await club.to_move() is bob


async def test_opening_tickets_have_a_deadline_too(open_club, monkeypatch):
    skip_housekeeping(monkeypatch)
    async with open_club() as club:
        first, second = await club.game(2, pace="async")
        await take_turn(second)
        await club.wait(DAY)
        await second.tap(last_with(club.messages(), "past the deadline"), "Autopilot")
        assert len((await first.table_view()).view.tickets) >= 2
        assert await club.to_move() is second


async def test_a_seat_is_taken_back_from_autopilot_with_a_report(open_club):
    async with open_club() as club:
        alice, bob, carol, phones, news = await overdue(club)
        await bob.tap(news, "Autopilot")
        assert phones.sounded().count((alice, "dm")) == 1
        await draw(bob, carol)
        assert alice not in dict(phones.sounded())
        assert "Autopilot has your seat" in (await alice.command("queue", take="blind")).text
        report = await alice.tap(last_with(alice.dms, "on autopilot"), "Take my seat back")
        heading, *turns = report.text.splitlines()
        assert "While you were away" in heading
        assert [f"**{alice.name}**" in turn for turn in turns] == [True, True]
        await draw(bob, carol)
        assert phones.sounded()[-1] == (alice, "dm")


async def test_autopilot_takes_no_new_tickets(open_club):
    async with open_club() as club:
        done = Seat(routes=["Seattle/Portland"], tickets=["Seattle/Portland/1"])
        alice, bob, _ = await long_game(club, done)
        await alice.command("away", mode="autopilot")
        await bob.tap(await bob.command("queue", take="blind", turns=5), "Queue it and play now")
        table_view = await alice.table_view()
        assert (table_view.table.seats[0].computer_turns, len(table_view.view.tickets)) == (6, 1)


async def test_a_substitute_gets_the_hand_and_the_old_panel_stops_working(open_club):
    async with open_club() as club:
        alice, bob, _, phones, news = await overdue(club)
        old_panel, dave = last_with(alice.dms, "Your turn"), club.person()
        assert "no seat is free" in (await dave.command("join")).text
        await bob.tap(news, "Find a substitute")
        assert phones.sounded() == [(alice, "dm")]
        assert alice.dms[-1].labels == ["Play my turn"]
        await club.wait(12 * HOUR - MINUTE)
        assert "no seat is free" in (await dave.command("join")).text
        await club.wait(MINUTE)
        phones.sent()
        offer = last_with(club.messages(), "someone to take over")
        assert "already have your seat" in (await bob.tap(offer, "Take this seat")).text
        assert "Seattle–New York" in (await dave.tap(offer, "Take this seat")).text
        assert "a substitute has taken your seat" in alice.dms[-1].text
        assert dave.dms[-1].text.startswith("### Your turn")
        for label in ("Draw 2 blind", "Plan", "More"):
            refusal = await alice.tap(old_panel, label)
            assert refusal.text.startswith("You have no seat")
            assert refusal.files == []
        assert (await club.table_view()).deadlines == {0: now(club) + HOUR}
        await draw(dave)
        assert phones.sounded() == [(bob, "dm")]


async def test_playing_withdraws_the_offer_of_one_s_seat(open_club):
    async with open_club() as club:
        alice, bob, _, _, news = await overdue(club)
        await bob.tap(news, "Find a substitute")
        await club.wait(12 * HOUR)
        offer = last_with(club.messages(), "someone to take over")
        await draw(alice)
        assert "no seat is free" in (await club.person().tap(offer, "Take this seat")).text


async def test_someone_who_left_may_return_only_to_the_hand_they_have_seen(open_club):
    async with open_club() as club:
        alice, bob, carol, _ = await long_game(club, players=3)
        offers = []
        for player in (alice, bob):
            await player.tap(await player.command("leave"), "Leave the game")
            offers.append(last_with(club.messages(), "left."))
        assert await club.to_move() is carol
        assert "seen another hand" in (await alice.tap(offers[1], "Take this seat")).text
        await alice.command("join")
        assert (await alice.table_view()).seat == 0


async def test_a_substitute_is_not_left_waiting_on_a_turn_that_had_no_deadline(open_club):
    async with open_club() as club:
        _, bob, _ = await long_game(club)
        await bob.tap(await bob.command("leave"), "Leave the game")
        await draw(await club.to_move())
        assert (await club.table_view()).deadlines == {}
        await club.person().command("join")
        assert (await club.table_view()).deadlines == {0: now(club) + DAY}


async def test_the_game_waits_quietly_for_someone_away_until_a_date(open_club, monkeypatch):
    skip_housekeeping(monkeypatch)
    async with open_club() as club:
        alice, bob, phones = await long_game(club)
        assert "next 28 days" in (await bob.command("away", until="6 weeks")).text
        await bob.command("away", until="monday")
        await draw(alice)
        assert f"**{bob.name}** is away until" in club.board.text
        await club.wait(4 * DAY + 9 * HOUR - MINUTE)
        assert phones.sounded() == []
        assert not any("deadline" in message.text for message in club.messages())
        await club.wait(MINUTE)
        assert phones.sounded() == [(bob, "dm")]
        assert (await club.table_view()).deadlines == {1: now(club) + DAY}


async def test_someone_back_early_is_not_told_of_the_turn_they_are_playing(open_club):
    async with open_club() as club:
        alice, _, phones = await long_game(club)
        screen = await alice.command("away")
        await alice.send(screen, screen.menus[1]["custom_id"], [str(3 * DAY)])
        assert (await club.table_view()).table.seats[0].away_until == now(club) + 3 * DAY
        await alice.command("join")
        await alice.command("away", until="3 days")
        await alice.command("draw", card="blind")
        assert phones.sounded() == []
        # Only a turn played to its end cancels the trip.
        assert (await club.table_view()).table.seats[0].away_until == now(club) + 3 * DAY


async def test_autopilot_until_a_date_in_every_game(open_club, monkeypatch):
    skip_housekeeping(monkeypatch)
    async with open_club() as club:
        alice, bob, _ = await long_game(club)
        club.channel = club.add_channel("second")
        await club.game([alice, bob], pace="async")
        answer = await alice.command("away", dm=True, until="2 days", mode="autopilot", all_games=True)
        assert answer.text.startswith("In 2 games")
        for expected in (True, False):
            games = await club.bot.tables.games_of(alice.id)
            assert [each.table.seats[each.seat].autopilot for each in games] == [expected] * 2
            await club.wait(2 * DAY)


async def test_a_pause_stops_moves_reminders_and_the_deadline(open_club, monkeypatch):
    skip_housekeeping(monkeypatch)
    async with open_club() as club:
        alice, bob, phones = await long_game(club)
        await bob.command("table pause")
        await club.wait(3 * DAY)
        assert "paused" in (await alice.command("draw", card="blind")).text
        assert phones.sounded() == []
        await bob.tap(club.board, "Resume")
        assert phones.sounded() == [(alice, "dm")]
        assert (await club.table_view()).deadlines == {0: now(club) + DAY}


async def test_computers_do_not_play_on_alone(open_club):
    async with open_club() as club:
        (alice,) = await club.game(1, pace="async", computers=2)
        await take_turn(alice)
        played = (await club.table_view()).public.turns_played
        await alice.command("away", mode="autopilot")
        phones = Phones(club)
        await club.wait(DAY)
        assert phones.sent() == []
        assert "Resting until someone takes their seat back" in club.board.text
        await alice.command("join")
        await alice.tap(await alice.command("leave"), "Leave the game")
        table_view = await club.table_view()
        assert (table_view.table.status, table_view.public.turns_played) == (Status.ENDED, played)


async def test_choosing_autopilot_does_not_put_the_seat_on_offer(open_club):
    async with open_club() as club:
        _, bob, carol, _, news = await overdue(club)
        await carol.command("away", mode="autopilot")
        await bob.tap(news, "Autopilot")
        menu = await bob.command("table menu")
        (offer,) = [button for button in menu.buttons if "Find a substitute" in button["label"]]
        assert carol.name not in offer["label"]
        for_carol = offer["custom_id"].replace(":0:substitute", ":2:substitute")
        assert "isn't past its deadline" in (await bob.send(menu, for_carol)).text
        assert not any(seat.vacant for seat in (await club.table_view()).table.seats)


async def test_someone_away_until_a_date_keeps_their_vote(open_club):
    async with open_club() as club:
        alice, bob, _ = await long_game(club)
        await bob.command("away", until="2 days")
        await alice.tap(await alice.command("end"), "Vote to end")
        assert (await club.table_view()).table.status is Status.PLAYING


async def test_an_away_date_works_as_it_is_suggested(open_club):
    async with open_club() as club:
        alice, _, _ = await long_game(club)
        suggestion = (await alice.suggestions("away", "until"))[2]
        await alice.command("away", until=suggestion["name"])
        assert (await club.table_view()).table.seats[0].away_until == now(club) + 3 * DAY + 9 * HOUR


async def test_a_deadline_that_changes_with_the_pace_is_announced(open_club):
    async with open_club() as club:
        alice, bob, _ = await long_game(club)
        await alice.command("table pace", pace="live")
        await agree(bob)
        assert last_with(club.messages(), "removed the deadline")
