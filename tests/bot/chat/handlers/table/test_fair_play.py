"""What players are told before they risk their place, and agreeing through Discord."""

from bot.tables.model import DAY, HOUR
from tests.support.waiting import last_with, long_game


async def test_the_cost_is_told_before_leaving_resigning_or_autopilot(open_club):
    async with open_club() as club:
        alice, bob, _ = await long_game(club)
        await club.wait(DAY)
        news = last_with(club.messages(), "past the deadline")
        for label in ("Autopilot", "Find a substitute"):
            assert "you place last" in (await alice.tap(news, label)).text.lower()
        assert (await alice.table_view()).my_move
        assert "play it first" in (await alice.command("away", until="2 days", all_games=True)).text
        confirm = await alice.command("table resign")
        assert "**You place last**" in confirm.text
        assert "The game ends here." in confirm.text
        await alice.tap(confirm, "Resign")
        assert club.board.text.startswith(f"## 🏆 **{bob.name}** wins\n")
        assert f"**{alice.name}** resigned." in club.board.text


async def test_a_proposal_reaches_a_rival_silently_and_can_be_declined(open_club):
    async with open_club() as club:
        alice, bob, phones = await long_game(club)
        assert "needs everyone to agree" in (await bob.command("table deadline", length=str(HOUR))).text
        first = alice.dms[-1]
        assert "a turn deadline of 1 hour" in first.text
        await bob.command("table deadline", length="300")
        assert "settled or withdrawn" in (await alice.tap(first, "Agree")).text
        await alice.tap(last_with(club.messages(), "5 minutes"), "Decline")
        assert last_with(club.messages(), "declined")
        assert (await club.table_view()).table.options.deadline == DAY
        assert phones.sounded() == []


async def test_a_live_game_offers_only_autopilot(open_club):
    async with open_club() as club:
        alice, _, _ = await long_game(club, pace="live")
        assert len((await alice.command("away")).menus) == 1
        assert "doesn't wait for one player" in (await alice.command("away", until="2 days")).text
