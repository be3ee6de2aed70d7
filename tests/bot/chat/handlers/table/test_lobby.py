"""Opening a table, and choosing how it will play."""

import pytest

from bot.tables.model import DAY, Options, Pace, Status
from engine.boards.catalog import board_names, load_board
from engine.cards import PLAYER_COLORS
from engine.setup import HouseRule
from tests.support import simulator


async def options(club):
    return (await club.table_view()).table.options


async def test_new_answers_with_a_public_lobby_and_seats_its_creator(open_club):
    async with open_club() as club:
        alice = club.person()
        lobby = await alice.command("new", board="usa", pace="async")
        assert not lobby.private
        assert [message.id for message in club.messages()] == [lobby.id]
        assert {"Join", "Start", "Add computer", "Leave", "Colour"} <= set(lobby.labels)
        assert all(fact in lobby.text for fact in ("USA", "Alice", "by DM"))
        assert len(lobby.files) == 1


@pytest.mark.parametrize("name", board_names())
async def test_each_board_offers_its_decks_and_rules_and_takes_its_number_of_players(open_club, name):
    board = load_board(name)
    async with open_club() as club:
        (alice,) = await club.lobby(1)
        await alice.choose(club.board, name)
        lobby = club.board
        assert board.description in lobby.text
        assert all(option["description"] for menu in lobby.menus for option in menu["options"])
        assert [rule for rule in HouseRule if lobby.option(rule)] == [
            rule for rule in HouseRule if rule.matters_on(board)
        ]
        for deck in list(board.decks)[1:]:
            await alice.choose(club.board, deck)
            assert board.decks[deck].description in club.board.text
        assert "needs 2 players" in (await alice.tap(lobby, "Start")).text
        for _ in range(board.rules.max_players - 1):
            await club.person().tap(lobby, "Join")
        assert "Join" not in club.board.labels
        assert f"takes {board.rules.max_players} players" in (await club.person().tap(lobby, "Join")).text
        await alice.tap(lobby, "Start")
        setup = (await club.table_view()).public.setup
        assert (setup.board, setup.deck_name) == (board, list(board.decks)[-1])
        assert "Play" in club.board.labels


async def test_a_board_too_small_for_those_seated_is_refused(open_club):
    async with open_club() as club:
        alice, *_ = await club.lobby(4)
        assert "at most 3 players" in (await alice.choose(club.board, "nordic")).text
        assert (await options(club)).board == "usa"
        answer = await alice.command("new", board="nordic", computers=3, channel=club.add_channel("other"))
        assert "room for 2 computers" in answer.text


async def test_house_rules_reach_the_game_and_those_a_board_lacks_are_dropped(open_club):
    async with open_club() as club:
        alice, _ = await club.lobby(2, board="europe")
        await alice.choose(club.board, *HouseRule)
        assert len((await options(club)).house_rules) == 3
        await alice.choose(club.board, "switzerland")
        await alice.tap(club.board, "Start")
        assert (await club.table_view()).public.setup.house_rules == set(HouseRule) - {
            HouseRule.MIXED_STATION_CARDS
        }


async def test_house_rules_can_be_switched_off_again(open_club):
    async with open_club() as club:
        (alice,) = await club.lobby(1)
        await alice.choose(club.board, HouseRule.BLIND_LOCOMOTIVE_ENDS_DRAW)
        await alice.send(club.board, club.board.menus[-1]["custom_id"], [])
        assert (await options(club)).house_rules == ()


async def test_a_deck_from_the_menu_of_a_board_since_changed_is_stale(open_club):
    async with open_club() as club:
        alice, bob = await club.lobby(2)
        old = club.board
        await alice.choose(old, "europe")
        assert "out of date" in (await bob.choose(old, "1910")).text


async def test_a_deck_is_named_by_its_title_and_an_unknown_one_lists_them(open_club):
    async with open_club() as club:
        answer = await club.person().command("new", board="europe", deck="1910")
        assert answer.private
        assert "Classic, Expanded, Mega or Big Cities" in answer.text
        await club.lobby(1, board="europe", deck="big cities")
        assert (await options(club)).deck == "big_cities"


async def test_only_those_seated_can_change_a_lobby(open_club):
    async with open_club() as club:
        await club.lobby(1, computers=1)
        carol, lobby, before = club.person(), club.board, (await club.table_view()).table
        labels = ("Start", "Add computer", "Colour", "Leave", "Pace", "Options")
        answers = [*[await carol.tap(lobby, label) for label in labels], await carol.choose(lobby, "europe")]
        assert [answer.private and "no seat" in answer.text for answer in answers] == [True] * 7
        assert (await club.table_view()).table == before


async def test_the_lobbys_buttons_do_nothing_to_the_game_it_became(open_club):
    async with open_club() as club:
        alice, _ = await club.lobby(2, computers=1)
        lobby = club.board
        await alice.tap(lobby, "Start")
        before = (await club.table_view()).table
        for label in ("Start", "Add computer", "Colour", "Leave", "Pace", "Options"):
            assert "already started" in (await alice.tap(lobby, label)).text
        assert (await club.table_view()).table == before


async def test_a_colour_is_taken_from_a_computer_but_not_from_a_person(open_club):
    async with open_club() as club:
        alice, bob = await club.lobby(2, computers=1)
        mine, computers, _, free, _ = PLAYER_COLORS
        alices, bobs = await alice.tap(club.board, "Colour"), await bob.tap(club.board, "Colour")
        await bob.tap(bobs, free.title())
        assert "Someone else has that colour" in (await alice.tap(alices, free.title())).text
        await alice.tap(alices, computers.title())
        assert [seat.color for seat in (await club.table_view()).table.seats] == [computers, mine, free]


async def test_computers_are_added_levelled_and_removed(open_club):
    async with open_club() as club:
        (alice,) = await club.lobby(1)
        for _ in range(2):
            await alice.tap(club.board, "Add computer")
        screen = await alice.tap(await alice.tap(club.board, "Options"), "Computers")
        screen = await alice.choose(screen, "Mallard: easy")
        await alice.choose(screen, "Remove Rocket")
        assert [(seat.name, seat.level) for seat in (await club.table_view()).table.seats[1:]] == [
            ("Mallard", "easy")
        ]
        assert "easy" in club.board.text


async def test_options_are_chosen_privately_and_show_in_the_lobby(open_club):
    async with open_club() as club:
        (alice,) = await club.lobby(1)
        screen = await alice.tap(await alice.tap(club.board, "Options"), "Planner: on")
        screen = await alice.choose(screen, "3600")
        assert (screen.private, screen.labels[0]) == (True, "Planner: off")
        assert "Turn deadline: 1 hour · Planner: off" in club.board.text
        # The buttons of a lobby that an earlier release posted.
        prefix = f"ttr:{club.table_id:x}:0"
        assert await alice.send(club.board, f"{prefix}:set_planner:1") is None
        assert "Planner: on" in (await alice.send(club.board, f"{prefix}:deadlines")).labels


async def test_the_last_person_to_leave_closes_the_lobby(open_club):
    async with open_club() as club:
        alice, bob = await club.lobby(2, computers=1)
        lobby = club.board
        assert await alice.tap(lobby, "Leave") is None
        assert "Alice" not in lobby.now().text
        assert "left the lobby" in (await bob.command("leave")).text
        assert ((await club.table_view()).table.status, lobby.now().labels) == (Status.ENDED, [])
        assert "closed without a game" in (await bob.command("board")).text
        assert "Join" in (await bob.command("new")).labels


async def test_a_channel_remembers_the_choices_of_its_last_game(open_club):
    async with open_club() as club:
        (alice,) = await club.lobby(1, board="europe", deck="mega", computers=1)
        await alice.choose(club.board, HouseRule.MIXED_STATION_CARDS)
        await alice.tap(await alice.tap(club.board, "Options"), "Planner")
        for label in ("Pace", "Start"):
            await alice.tap(club.board, label)
        await alice.tap(await alice.command("end"), "End the game")
        await club.restart()
        await club.lobby([alice])
        assert await options(club) == Options(
            "europe", "mega", ("mixed_station_cards",), Pace.ASYNC, DAY, False
        )
        await club.follow(club.add_channel("other"))
        await club.lobby([alice])
        assert await options(club) == Options("usa", "base")


async def test_choices_remembered_for_a_board_since_removed_are_forgotten(open_club):
    async with open_club() as club:
        await club.lobby(1)
        other = club.add_channel("other")
        row = (other.id, club.guild.id, b'{"board": "atlantis", "deck": "base"}')
        await club.bot.tables.database.commit([("INSERT INTO channels VALUES (?, ?, ?)", row)])
        assert "USA" in (await club.person().command("new", channel=other)).text


async def test_a_thread_holds_a_game_beside_the_channels_own(open_club):
    async with open_club() as club:
        alice, bob = await club.lobby(2)
        home = club.channel
        answer = await alice.command("new", board="india", thread=True)
        thread = simulator.channel_handle(club.env, club.guild, int(answer.text.split("<#")[1].split(">")[0]))
        await club.follow(thread)
        await bob.tap(club.board, "Join")
        await bob.command("start")
        assert "India" in (await alice.command("hand")).text
        assert "only open a thread from a text channel" in (await alice.command("new", thread=True)).text
        await club.follow(home)
        assert (await club.table_view()).table.status is Status.LOBBY


@pytest.mark.parametrize(
    ("flag", "name", "thread"),
    [
        ("send_messages", "Send Messages", False),
        ("attach_files", "Attach Files", False),
        ("embed_links", "Embed Links", False),
        ("create_public_threads", "Create Public Threads", True),
        ("send_messages_in_threads", "Send Messages in Threads", True),
    ],
)
async def test_a_missing_permission_is_named_before_any_table_opens(open_club, flag, name, thread):
    async with open_club() as club:
        await club.follow(club.add_channel("bare", without=[flag]))
        answer = await club.person().command("new", thread=thread)
        assert answer.private
        assert f"**{name}**" in answer.text
        assert await club.bot.tables.games_of(club.people[0].id) == []


async def test_thread_permissions_are_not_needed_to_play_in_the_channel(open_club):
    async with open_club() as club:
        spare = ["create_public_threads", "send_messages_in_threads", "read_message_history"]
        await club.follow(club.add_channel("plain", without=spare))
        await club.game(2)
        assert "Play" in club.board.labels


async def test_the_lobby_says_how_long_a_game_takes_for_its_people_and_pace(open_club):
    async with open_club() as club:
        (alice,) = await club.lobby(1, board="usa", pace="live")
        assert "about 25 minutes for 2" in club.board.text
        await alice.tap(club.board, "Add computer")
        assert "about 15 minutes for 2" in club.board.text
        for _ in range(3):
            await club.person().tap(club.board, "Join")
        assert "about 55 minutes for 5" in club.board.text
        await alice.tap(club.board, "Pace")
        assert "about 17 days for 5" in club.board.text
        assert club.board.option("USA · ~17 days · 2–5 players")
        assert club.board.option("New York · ~7 days · 2–4 players")
