import re

from bot.chat.wording.phone import lines_taken
from bot.tables.model import HOUR
from tests.support.waiting import skip_housekeeping

IDEAS = [
    "Tickets",
    "Cards",
    "Locomotives",
    "Claiming",
    "Gray routes",
    "Finish a ticket",
    "More tickets",
    "Plan",
    "The last round",
    "The score",
]


def lesson_on(screen):
    return next((line for line in screen.text.splitlines() if line.lstrip("> ").startswith("🎓")), "")


async def follow(player, screen):
    """Tap what the lesson names. Only the question before drawing tickets has no lesson."""
    named = re.findall(r"[Tt]ap \*\*(.+?)\*\*", lesson_on(screen))[-1] if lesson_on(screen) else "Draw 3"
    return await player.tap(screen, f"{named} ·" if len(named) == 1 else named)


async def count(club, table):
    return (await club.bot.tables.database.rows(f"SELECT count(*) FROM {table}"))[0][0]


async def test_doing_as_told_in_a_busy_channel_teaches_each_idea_in_order_and_wins(open_club):
    async with open_club() as club:
        club.unthrottle()
        await club.lobby(1)
        bob, public = club.person(), [each.text for each in club.messages()]
        bob.close_dms()
        screen, lessons = await bob.tap(club.board, "Learn to play"), []
        (game,) = await club.bot.tables.games_of(bob.id)
        while "The score" not in screen.text:
            assert screen.private
            assert "⚠️" not in screen.text
            assert len(lessons) < 40
            lessons.append(lesson_on(screen))
            if len(lessons) == 10:
                await club.restart()
                club.unthrottle()
            screen = await follow(bob, screen)

        assert max(lines_taken([each]) for each in lessons) <= 3
        bold = re.findall(r"\*\*(.+?)\*\*", " ".join([*lessons, lesson_on(screen)]))
        assert [word for word in dict.fromkeys(bold) if word in IDEAS] == IDEAS
        ended = await club.bot.tables.look(game.table.id, bob.id)
        assert (ended.public.turns_played, ended.result.winners) == (2 * 12 - 1, (0,))
        assert ended.result.players[0].completed == 3
        assert "/ttr new" in screen.text
        assert screen.labels == ["Start again", "Rules"]
        for name in ("table replay", "table export"):
            assert "no replay or file" in (await bob.command(name, dm=True)).text
        assert "Start again" in (await bob.command("board", dm=True)).labels
        assert (bob.dms, bob.sounds, [each.text for each in club.messages()]) == ([], [], public)
        assert await count(club, "results") == 0
        assert "Choose your tickets" in (await bob.tap(screen, "Start again")).text


async def test_coming_back_starting_again_quitting_and_abandoning(open_club, monkeypatch):
    skip_housekeeping(monkeypatch)
    async with open_club() as club:
        club.unthrottle()
        alice = club.person()
        rules = await alice.tap(await alice.command("help", dm=True), "Rules")
        assert "How to play" in rules.text
        screen = await alice.tap(rules, "Learn to play")
        for _ in range(3):
            screen = await follow(alice, screen)
        screen = await alice.tap(await alice.command("help"), "Learn to play")
        assert "**Cards**" in lesson_on(screen)
        assert "Guided game" in (await alice.command("games")).text

        screen = await alice.tap(await alice.tap(screen, "More"), "Start again")
        assert "**Tickets**" in lesson_on(screen)
        assert await count(club, "tables") == 1
        screen = await alice.tap(await alice.tap(screen, "More"), "Quit")
        assert await count(club, "tables") == 0

        await alice.tap(screen, "Learn to play")
        await club.wait(23 * HOUR)
        assert await count(club, "tables") == 1
        await club.wait(2 * HOUR)
        assert (await count(club, "tables"), alice.dms, club.messages()) == (0, [], [])
