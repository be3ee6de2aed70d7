"""Statistics and the leaderboard count the games that people played themselves."""

from bot.tables.model import HOUR
from tests.support.positions import Seat
from tests.support.waiting import draw

WINNER = Seat(routes=["Los Angeles/El Paso"], tickets=["Los Angeles/El Paso/6", "Boston/Miami/12"])
"""15 for the route, 10 for the longest path, and 6 less 12 for tickets."""


async def last_round(club, people, winner, **options):
    """Gives the people in turn order, each with one turn left."""
    order = await club.game(people, board="usa", pace="async", **options)
    seats = (await club.table_view()).table.seats
    await club.rig(*(WINNER if s.user_id == winner.id else Seat() for s in seats), turns_left=len(seats))
    return order


def ranking(screen):
    return [line.split("**")[1] for line in screen.text.splitlines() if line.startswith("`")]


async def test_stats_and_ratings_after_three_games(open_club):
    async with open_club() as club:
        alice, bob = club.person(), club.person()
        assert "No game between" in (await alice.command("leaderboard")).text
        for winner in (alice, bob, bob):
            for player in await last_round(club, [alice, bob], winner):
                await club.wait(2 * HOUR)
                await draw(player)
        assert (await alice.command("stats", player=bob.member)).text.splitlines()[1:8] == [
            "**3 games, 2 wins** (67%)",
            "- **USA** 3 games · 2 wins · best 19 · mean 13",
            "**Tickets completed** 2 of 4",
            "**Longest path** 6 spaces",
            "**Usual turn** 2 hours",
            "**Head to head**",
            "- **Alice**: ahead 2, behind 1",
        ]
        assert "3 games, 1 win" in (await alice.command("stats", dm=True)).text
        assert ranking(await alice.command("leaderboard")) == ["Bob", "Alice"]
        club.guild = club.env.create_guild("Elsewhere")
        club.channel, alice.member = club.add_channel("away"), club.guild.add_member(alice.user)
        assert ranking(await alice.command("leaderboard")) == []
        assert "No finished games" in (await alice.command("stats")).text


async def test_a_win_against_computers_is_a_statistic_but_not_a_rating(open_club):
    async with open_club() as club:
        alice = club.person()
        await last_round(club, [alice], alice, computers=1)
        await draw(alice)
        assert "1 game, 1 win" in (await alice.command("stats")).text
        assert "- **Normal** 1 game · 1 win" in (await alice.command("stats")).text
        assert ranking(await alice.command("leaderboard")) == []


async def test_a_leaver_and_an_absentee_place_last_and_a_substitute_is_not_rated(open_club):
    async with open_club() as club:
        alice, bob, carol, dave, erin = (club.person() for _ in range(5))
        await club.game([alice, bob, carol, dave], board="usa", pace="async")
        await alice.tap(await alice.command("leave"), "Leave the game")
        await erin.command("join")
        await bob.command("away", mode="autopilot")
        seats = (await club.table_view()).table.seats
        hands = {erin.id: WINNER, carol.id: Seat(routes=["Seattle/Portland"])}
        await club.rig(*(hands.get(s.user_id, Seat()) for s in seats), turns_left=4)
        while player := await club.to_move():
            await draw(player)
        assert "Erin" in club.board.text.splitlines()[0]
        board = await alice.command("leaderboard")
        assert ranking(board) == ["Carol", "Dave", "Bob", "Alice"]
        assert "No finished games" in (await erin.command("stats")).text
