"""Going away is confirmed with what will really happen, and autopilot reports what it played."""

from bot.tables.model import DAY
from tests.support.waiting import draw, last_with, long_game, skip_housekeeping


async def test_the_confirmation_tells_of_a_dropped_queue_a_pause_and_a_game_with_nobody_else(open_club):
    async with open_club() as club:
        alice, bob, _ = await long_game(club)
        await bob.command("queue", take="blind")
        assert "cancels your queued moves" in (await bob.command("away")).text
        await alice.command("table pause")
        told = (await bob.command("away", mode="autopilot")).text
        assert "starts when someone resumes" in told
        assert "queued moves are cancelled" in told
        await alice.command("table resume")
        await club.follow(club.add_channel("second"))
        await club.game([alice, bob], pace="async")
        lines = (await alice.command("away", mode="autopilot", all_games=True)).text.splitlines()
        playing, resting = sorted(line for line in lines if line.startswith("In 1 game"))
        assert "Autopilot plays for you until you're back. If the computer plays over a fifth" in playing
        assert "nobody else is playing here. The game rests for now." in resting


async def test_autopilot_that_ends_on_its_date_reports_by_dm_and_only_its_own_turns(open_club, monkeypatch):
    skip_housekeeping(monkeypatch)
    async with open_club() as club:
        alice, bob, _ = await long_game(club)
        await alice.command("away", mode="autopilot", until="1 day")
        await draw(bob)
        await club.wait(DAY)
        _, *played, _ = last_with(alice.dms, "Autopilot has ended").text.splitlines()
        assert [f"**{alice.name}**" in turn for turn in played] == [True, True]
        assert (await alice.command("join")).text.splitlines()[1:] == played
