"""Taking back a claim or a station that revealed nothing, while nobody has moved since."""

from tests.support.positions import Seat
from tests.support.waiting import draw, long_game

NOTHING = "nothing to take back"


async def test_undo_restores_the_position_and_tells_the_table(open_club):
    async with open_club() as club:
        alice, bob, phones = await long_game(club, Seat("2 red"))
        before = await alice.table_view()
        panel = await alice.command("claim", route="houston new orleans", pay="2 red")
        bobs_panel = bob.dms[-1]
        assert NOTHING in (await bob.command("table undo")).text
        await club.restart()
        assert (await alice.tap(panel, "Undo")).text.startswith("### Your turn")
        after = await alice.table_view()
        assert after.view == before.view
        assert after.table.version == before.table.version + 2
        assert "Draw 2 blind" not in bobs_panel.now().labels
        assert not any("Houston" in message.text for message in club.messages())
        assert any("took back their move" in message.text for message in club.messages())
        assert phones.sounded() == [(bob, "dm")]
        await draw(alice)
        assert phones.sounded() == [(bob, "dm")]
        assert "Houston" not in (await bob.command("history")).text


async def test_a_station_can_be_undone_but_not_a_tunnel_or_a_draw(open_club):
    async with open_club() as club:
        alice, bob, _ = await long_game(club, Seat("3 red"), board="europe", top="3 blue")
        await alice.command("station", city="Paris", pay="red")
        await alice.command("table undo")
        assert (await alice.table_view()).view.me.stations == ()
        await alice.command("claim", route="barcelona pamplona", pay="2 red")
        assert len((await alice.table_view()).view.me.routes) == 1
        assert NOTHING in (await alice.command("table undo")).text
        await draw(bob)
        assert NOTHING in (await bob.command("table undo")).text


async def test_the_next_player_s_first_card_ends_the_chance(open_club):
    async with open_club() as club:
        alice, bob, _ = await long_game(club, Seat("2 red"))
        panel = await alice.command("claim", route="houston new orleans", pay="2 red")
        await bob.command("draw", card="blind")
        assert NOTHING in (await alice.tap(panel, "Undo")).text


async def test_a_claim_whose_cards_refill_the_row_cannot_be_undone(open_club):
    async with open_club() as club:
        alice, _, _ = await long_game(club, Seat("2 red"), row="blue, gap, gap, gap, gap", pile="")
        await alice.command("claim", route="houston new orleans", pay="2 red")
        assert NOTHING in (await alice.command("table undo")).text


async def test_a_queue_stopped_by_an_undone_claim_stays_stopped_and_says_so(open_club):
    async with open_club() as club:
        alice, bob, _ = await long_game(club, Seat("2 red"), Seat("2 blue"))
        await bob.command("queue", route="houston new orleans")
        await alice.command("claim", route="houston new orleans", pay="2 red")
        await alice.command("table undo")
        await draw(alice)
        assert "a move got in its way, and was then taken back" in bob.dms[-1].text
        assert await club.to_move() is bob
