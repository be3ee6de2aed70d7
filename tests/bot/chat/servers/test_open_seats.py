"""Finding a table in a server of strangers, and keeping one for friends."""

from bot.chat.delivery.burial import BURIED_UNDER, LOOK_EVERY
from bot.tables.limits import PING_AFTER, THREADS_AN_HOUR
from bot.tables.model import HOUR, Status
from tests.support import simulator
from tests.support.club import Message
from tests.support.waiting import draw, slow_retries


async def follow_thread(club, answer):
    thread_id = int(answer.text.split("<#")[1].split(">")[0])
    await club.follow(simulator.channel_handle(club.env, club.guild, thread_id))


def options_of(message):
    return [option for menu in message.menus for option in menu["options"]]


async def test_a_member_who_knows_nobody_is_seated_in_one_command_and_two_taps(open_club):
    async with open_club() as club:
        lounge = club.add_channel("lounge")
        await follow_thread(club, await club.person().command("new", board="europe", thread=True))
        newcomer = club.person()
        listed = await newcomer.command("games", channel=lounge)
        assert all(fact in listed.text for fact in ("Open seats", "Europe", "4 seats free", "Alice"))
        # One tap opens the menu, and the second chooses.
        answer = await newcomer.choose(listed, options_of(listed)[0]["value"])
        assert answer.private
        assert f"seated at Europe in <#{club.channel.id}>" in answer.text
        assert newcomer.id in (await club.table_view()).table.people
        assert newcomer.id in club.env.backend.get_channel(club.channel.id).thread_members
        assert "Open seats" not in (await newcomer.command("games", channel=lounge)).text


async def test_no_table_is_listed_or_joined_in_a_channel_that_the_asker_cannot_see(open_club):
    async with open_club() as club:
        lounge, alice, bob = club.add_channel("lounge"), club.person(), club.person()
        await club.lobby([alice])
        await alice.command("new", thread=True)
        listed = await bob.command("games", channel=lounge)
        assert len(options_of(listed)) == 2
        simulator.hide_channel(club.env, club.channel.id, bob.id)
        await club.env.settle()
        assert "Alice" not in (await bob.command("games", channel=lounge)).text
        for option in options_of(listed):
            assert "can't see" in (await bob.choose(listed, option["value"])).text
        assert await club.bot.tables.games_of(bob.id) == []


async def test_an_opener_keeps_a_table_for_friends(open_club):
    async with open_club() as club:
        alice, stranger = await club.lobby(2)
        friend, lobby = club.person(), club.board
        assert "Seats" not in (await stranger.tap(lobby, "Options")).labels
        seats = await alice.tap(await alice.tap(lobby, "Options"), "Seats")
        seats = await alice.tap(seats, "Lock: off")
        assert "only its opener" in (await stranger.choose(lobby, "europe")).text
        assert "only its opener" in (await stranger.tap(lobby, "Start")).text
        seats = await alice.choose(seats, "Bob")
        assert "removed from this lobby" in stranger.dms[-1].text
        assert "removed from it" in (await stranger.tap(lobby, "Join")).text
        seats = await alice.tap(seats, "Start when full: off")
        seats = await alice.choose(await alice.pick(seats, "Invite", friend), "2 seats")
        assert f"By invitation: <@{friend.id}>" in club.board.text
        assert "Players (1 of 2)" in club.board.text
        other = club.person()
        assert "Open seats" not in (await other.command("games")).text
        assert "by invitation" in (await other.tap(lobby, "Join")).text
        invitation = club.messages()[-1]
        assert club.requests.sent[-1].pinged == (friend.id,)
        assert "cards are dealt" in (await friend.tap(invitation, "Join")).text
        assert (await club.table_view()).table.status is Status.PLAYING


async def test_games_to_watch_and_calls_for_substitutes_are_listed(open_club):
    async with open_club() as club:
        alice, *_ = await club.lobby(3)
        dave = club.person()
        early = await dave.command("games")
        await alice.tap(club.board, "Start")
        listed = await dave.command("games")
        assert ("Games to watch" in listed.text, listed.menus) == (True, [])
        await alice.tap(await alice.command("leave"), "Leave")
        assert "has started" in (await dave.choose(early, options_of(early)[0]["value"])).text
        assert "Substitutes wanted" not in (await alice.command("games")).text
        listed = await dave.command("games")
        assert "Substitutes wanted" in listed.text
        await dave.choose(listed, options_of(listed)[0]["value"])
        assert dave.id in (await club.table_view()).table.people


async def test_a_busy_channel_offers_a_thread_whose_one_card_stays_current(open_club, monkeypatch):
    slow_retries(monkeypatch)
    async with open_club() as club:
        await club.lobby(1)
        parent, bob, carol = club.channel, club.person(), club.person()
        offer = await bob.command("new", board="india", pace="async")
        assert (offer.private, offer.labels) == (True, ["Open a thread", "Join the table here"])
        await follow_thread(club, await bob.tap(offer, "Open a thread"))
        assert "opened already" in (await bob.tap(offer, "Open a thread")).text
        card = club.messages(parent.id)[-1]
        assert "India · async · 3 seats free" in card.text
        # The edit is owed through an outage and a restart.
        club.requests.refuse = lambda method, path, *_: (503, 0) if path.endswith(str(card.id)) else None
        assert (await carol.tap(card, "Join")).private
        club.requests.refuse = lambda *_: None
        await club.restart(down_for=HOUR)
        assert all(fact in card.now().text for fact in ("2 seats free", "Carol"))
        await bob.tap(club.board, "Start")
        assert ("under way" in card.now().text, card.now().labels) == (True, [])
        await club.person(manager=True).admin("pause")
        assert "paused" in card.now().text
        assert club.messages(parent.id)[-1].id == card.id


async def test_one_member_cannot_open_thread_after_thread(open_club):
    async with open_club() as club:
        alice = club.person()
        for _ in range(THREADS_AN_HOUR):
            assert "Your table is in" in (await alice.command("new", thread=True)).text
        assert "the most for one person" in (await alice.command("new", thread=True)).text
        assert len(await club.bot.tables.games_of(alice.id)) == THREADS_AN_HOUR
        await club.wait(HOUR)
        assert "Your table is in" in (await alice.command("new", thread=True)).text


async def test_a_role_is_pinged_once_above_the_thread_and_never_for_an_invitation(open_club):
    async with open_club() as club:
        boss, parent = club.person(manager=True), club.channel
        role = club.guild.create_role("Players", mentionable=True)
        assert "Saved." in (await boss.pick(await boss.admin("settings"), "ping", role)).text
        await boss.command("new")
        await boss.pick(await boss.tap(await boss.tap(club.board, "Options"), "Seats"), "Invite", boss)
        await club.wait(PING_AFTER)
        for _ in range(2):
            await club.person().command("new", thread=True)
        await club.wait(PING_AFTER)
        (ping,) = [each for each in club.requests.sent if f"<@&{role.id}>" in each.content]
        assert (ping.channel_id, ping.silent) == (parent.id, False)
        stored = club.env.backend.get_message(parent.id, ping.message_id)
        assert stored.mention_role_ids == [role.id]
        assert "seated" in (await club.person().tap(Message(club.env, stored), "Join")).text


async def test_a_live_board_that_chat_has_buried_comes_down_silently(open_club):
    async with open_club() as club:
        talker, _ = await club.game(2)
        await club.rig()
        first = club.board

        async def chat_and_move(lines):
            for _ in range(lines):
                await talker.member.send(club.channel, "Nice route")
            await club.wait(LOOK_EVERY)
            await draw(await club.to_move())

        await chat_and_move(2)
        assert club.board.id == first.id
        await chat_and_move(BURIED_UNDER - 2)
        assert first.now() is None
        assert club.board.id > max(each.id for each in club.messages() if each.text == "Nice route")
        assert [each.silent for each in club.requests.sent if each.message_id == club.board.id] == [True]
