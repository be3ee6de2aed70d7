"""A finished game can still be looked at, and no panel goes on calling for a move in it."""

import json

from bot.chat.taps import Tap
from tests.support import simulator
from tests.support.club import Message


async def test_the_finished_game_outlives_its_rematch(open_club):
    async with open_club() as club:
        club.unthrottle()
        alice, bob = await club.game(2)
        await club.rig(turns_left=1)
        result = await alice.command("draw", card="2 blind")
        old, public_result = club.table_id, club.board

        assert "rematch is open" in (await alice.tap(result, "Rematch")).text
        again = await alice.tap(result, "Rematch")
        assert ("already have your seat" in again.text, again.labels) == (True, [])
        assert result.now().text == result.text
        await bob.tap(bob.dms[-1], "Rematch")
        assert "Export" in bob.dms[-1].labels

        for dm in (False, True):
            assert "The finished game" in (await alice.command("history", dm=dm)).text
        await alice.command("start")
        await club.follow()
        play = (await alice.tap(result, "Rematch")).button("Play")
        assert Tap.parse(play["custom_id"]).table == club.table_id != old
        for dm in (False, True):
            export = await alice.command("table export", dm=dm)
            assert f"{old:x}" in export.stored.attachments[0]["filename"]
            assert json.loads(export.files[0])["players"][0]["name"] == alice.name
        assert "The finished game" in (await alice.tap(public_result, "History")).text
        assert "The finished game" not in (await alice.command("history")).text


def still_called(club, player):
    channels = (club.channel.id, player.user.dm_channel.id)
    seen = [Message(club.env, m) for each in channels for m in simulator.messages(club.env, each, player.id)]
    return [message for message in seen if "Your final turn" in message.text]


async def test_no_panel_calls_for_a_final_turn_that_has_been_played(open_club):
    async with open_club() as club:
        alice, bob = await club.game(2, pace="async")
        await club.rig(turns_left=2)
        await alice.command("hand")
        assert len(still_called(club, alice)) == 2
        await alice.tap(alice.dms[-1], "2 blind")
        assert still_called(club, alice) == []
        await bob.command("hand")
        await bob.command("hand")
        assert len(still_called(club, bob)) == 2
        await bob.command("draw", card="2 blind")
        assert still_called(club, bob) == []
        assert "wins with" in bob.dms[-1].text or "win with" in bob.dms[-1].text
