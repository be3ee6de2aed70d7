"""`/ttr-admin`: who may use it, and what each act does."""

from functools import partial
from random import Random

import discord

from bot.chat.taps import Tap, Verb
from bot.tables.changes import absence
from bot.tables.model import Status
from scripts.benchmarks.records import invent_game
from tests.support import simulator
from tests.support.club import Message

ADMIN_VERBS = {verb for verb in Verb if verb.startswith("admin_")}
KEPT = (
    "SELECT document FROM tables",
    "SELECT * FROM server_rules",
    "SELECT * FROM bars",
    "SELECT * FROM results",
)


def first_option(message):
    return message.menus[0]["options"][0]["value"]


async def invent_result(club):
    game = partial(invent_game, table_id=1, people=8, chance=Random(0), guild=club.guild.id)
    await club.bot.tables.database.commit([game])


async def stored(club):
    return [await club.bot.tables.database.rows(sql) for sql in KEPT]


async def test_without_the_right_every_command_and_every_old_button_is_refused(open_club):
    async with open_club() as club:
        club.unthrottle()
        alice, _ = await club.game(2)
        await invent_result(club)
        # Managing messages lets someone end a game with `/ttr end`, and no more.
        boss, lounge = club.person(manager=True, moderator=True), club.add_channel("lounge")
        listed = await boss.admin("tables", channel=lounge)
        screens = [listed, await boss.choose(listed, first_option(listed)), await boss.admin("pause")]
        screens += [await boss.admin(name) for name in ("settings", "end", "move")]
        screens.append(await boss.admin("replace", player=alice.user))
        results = await boss.admin("void")
        screens += [results, await boss.choose(results, first_option(results))]
        club.env.backend.remove_member_role(club.guild.id, boss.id, boss.roles[-1].id)
        group = club.bot.tree.get_command("ttr-admin")
        assert group.default_permissions == discord.Permissions(manage_guild=True)
        assert not [name for name in boss.member.available_commands(club.channel) if "admin" in name]
        (registered,) = [each for each in await club.bot.tree.fetch_commands() if each.name == "ttr-admin"]
        club.guild.set_command_permissions(registered.id, {boss.member: True})
        before, answers, tried = await stored(club), [], set()
        for command in group.commands:
            options = {
                each.name: each.choices[0].value if each.choices else alice.user
                for each in command.parameters
            }
            answers.append(await boss.admin(command.name, **options))
        for screen in screens:
            for control in screen.buttons + screen.menus + screen.pickers:
                values = [each["value"] for each in control.get("options", ())][:1] or [str(alice.id)]
                answers.append(
                    await boss.send(screen, control["custom_id"], None if "label" in control else values)
                )
                tried.add(Tap.parse(control["custom_id"]).verb)
        # Only commands send these.
        assert ADMIN_VERBS - tried == {Verb.ADMIN_SETTINGS, Verb.ADMIN_BAR, Verb.ADMIN_UNBAR}
        assert {(answer.private, "**Manage Server**" in answer.text) for answer in answers} == {(True, True)}
        assert await stored(club) == before


async def test_a_manager_has_no_say_over_another_servers_table(open_club):
    async with open_club() as club:
        await club.game(2)
        club.guild = club.env.create_guild("Elsewhere")
        club.channel = club.add_channel("games")
        boss = club.person(manager=True)
        screen = await boss.admin("tables")
        assert "no open tables" in screen.text
        assert "no longer exists" in (await boss.send(screen, f"ttr:0:0:admin_end:{club.table_id:x}")).text
        assert (await club.table_view()).table.status is Status.PLAYING


async def test_each_act_is_announced_at_the_table_and_shows_no_hand(open_club):
    async with open_club() as club:
        alice, bob, _ = await club.game_at(players=3)
        boss, lounge = club.person(manager=True), club.add_channel("lounge")

        def rulings():
            return [each.text for each in club.messages() if f"Moderator <@{boss.id}>" in each.text]

        await boss.admin("pause")
        assert ("paused the game" in rulings()[-1], "Resume" in club.board.labels) == (True, False)
        assert "A moderator paused" in (await alice.command("table resume")).text
        await boss.admin("resume")
        await boss.tap(await boss.admin("replace", player=bob.user), "Remove them")
        assert "removed the player" in rulings()[-1]
        assert "A moderator removed you" in bob.dms[-1].text
        assert "as a moderator" in (await boss.command("join")).text
        listed = await boss.admin("move", channel=lounge)
        page = await boss.choose(listed, first_option(listed))
        await club.follow(lounge)
        assert "Play" in club.board.labels
        await boss.tap(await boss.tap(page, "End"), "End it")
        assert ["moved" in rulings()[0], "ended" in rulings()[1]] == [True, True]
        assert (await club.table_view()).table.is_over
        seen = [
            Message(club.env, each)
            for channel in club.guild.channels.values()
            for each in simulator.messages(club.env, channel.id, boss.id)
        ]
        assert [each for each in seen if each.private and (each.files or "Hand" in each.text)] == []
        assert boss.dms == []


async def test_a_servers_rules_hold_for_new_tables_rematches_and_moves(open_club):
    async with open_club() as club:
        alice, bob = await club.lobby(2)
        await alice.tap(club.board, "Start")
        old, allowed = club.channel, club.add_channel("tables")
        boss, hosts = club.person(manager=True), club.guild.create_role("Hosts")
        screen = await boss.pick(await boss.admin("settings"), "Channels", allowed)
        screen = await boss.pick(screen, "may open", hosts)
        assert "won't ping everyone" in (await boss.pick(screen, "ping", club.guild.default_role)).text
        screen = await boss.choose(screen, "1 table for each person")
        await boss.tap(await boss.tap(screen, "Always use threads: off"), "Lock lobbies: off")
        await club.restart()
        assert (
            f"<#{allowed.id}>" in (await alice.command("table move", channel=club.add_channel("chat"))).text
        )
        assert "in threads" in (await alice.command("table move", channel=allowed)).text
        assert f"only <@&{hosts.id}>" in (await alice.command("new", channel=allowed)).text
        club.env.backend.add_member_role(club.guild.id, alice.id, hosts.id)
        assert "limit of tables" in (await alice.command("new", channel=allowed)).text
        assert allowed.threads == []
        await boss.tap(await boss.admin("end"), "End it")
        assert f"<#{allowed.id}>" in (await alice.tap(club.board, "Rematch")).text
        assert f"<#{allowed.id}>" in (await alice.command("new", channel=old)).text
        assert "Your table is in" in (await alice.command("new", channel=allowed)).text
        await club.follow(*allowed.threads)
        assert "opener starts" in (await bob.command("join")).text
        assert "only its opener" in (await bob.command("start")).text


async def test_a_bar_is_set_listed_and_lifted(open_club):
    async with open_club() as club:
        await club.lobby(1)
        boss, pest = club.person(manager=True), club.person()
        assert f"**Barred** <@{pest.id}>" in (await boss.admin("bar", player=pest.user)).text
        assert "barred" in (await pest.tap(club.board, "Join")).text
        assert "barred" in (await pest.command("new", thread=True)).text
        assert ((await pest.command("games")).menus, club.channel.threads) == ([], [])
        await pest.tap(await pest.command("forget"), "Delete my data")
        assert "1 other is barred" in (await boss.admin("unbar")).text
        assert "Nobody is barred" in (await boss.admin("unbar", player=pest.user)).text
        assert await pest.tap(club.board, "Join") is None


async def test_a_result_shows_by_board_and_month_until_it_is_voided(open_club):
    async with open_club() as club:
        alice, bob = await club.game(2, board="europe")
        with club.env.time_context(), simulator.as_the_bot(club.env):
            await club.bot.tables.change(club.table_id, bob.id, absence.forfeit)
        assert (await alice.suggestions("leaderboard", "month"))[0]["value"] == "2026-01"
        answer = await alice.command("leaderboard", board="europe", month="jan")
        assert all(fact in answer.text for fact in ("Europe · January 2026", "Alice", "Bob"))
        for asked in ({"board": "usa"}, {"month": "2025-12"}):
            assert "No such rated game" in (await alice.command("leaderboard", **asked)).text
        assert "like `2026-01`" in (await alice.command("leaderboard", month="2026-13")).text
        boss = club.person(manager=True)
        results = await boss.admin("void", player=bob.user)
        confirm = await boss.choose(results, first_option(results))
        assert "no longer counts" in (await boss.tap(confirm, "Void it")).text
        assert f"<@{boss.id}> voided" in club.messages()[-1].text
        assert "already doesn't count" in (await boss.tap(confirm, "Void it")).text
        assert "Alice" not in (await alice.command("leaderboard")).text
        assert "No finished games" in (await alice.command("stats")).text
