"""A picture is sent only when the message does not have it."""

import pytest

from tests.support.positions import Seat


def watch_uploads(club):
    """Gives the list to which each uploaded file's name is added."""
    uploads = []
    club.requests.refuse = lambda _method, _path, _body, files: uploads.extend(f.filename for f in files)
    return uploads


def maps(uploads):
    return [name for name in uploads if name.startswith("map-")]


@pytest.mark.parametrize("where", ["panel", "dm", "command"])
async def test_taking_cards_uploads_no_map_and_the_channel_still_gets_its_board(open_club, where):
    async with open_club() as club:
        first, second = await club.game_at(Seat(tickets=["Seattle/New York/22"]), pace="async")
        await second.command("settings", dms="off")
        screen = first.dms[-1] if where == "dm" else await first.panel()
        shown, board, uploads = screen.stored.attachments, club.board, watch_uploads(club)
        for card in ("Pink", "White"):
            screen = await (
                first.command("draw", card=card) if where == "command" else first.tap(screen, card)
            )
        assert (maps(uploads), len(uploads)) == ([], 1)
        assert club.board.id != board.id
        assert screen.stored.attachments == ([] if where == "command" else shown)
        assert "You took" in first.dms[-1].text
        assert len(first.dms[-1].files) == 1


async def test_the_map_comes_back_after_a_close_up_even_by_an_old_button(open_club):
    async with open_club() as club:
        first, _ = await club.game_at(Seat("2 red", tickets=["Boston/Montréal/2"]))
        panel = await first.panel()
        close_up = await first.tap(panel, "Claim")
        assert maps(each["filename"] for each in close_up.stored.attachments) == []
        again = await first.tap(panel, "Pink")
        assert [each["filename"] for each in again.stored.attachments] == [
            panel.stored.attachments[0]["filename"]
        ]


async def test_a_claim_brings_a_new_map(open_club):
    async with open_club() as club:
        first, _ = await club.game_at(Seat("2 red", tickets=["Boston/Montréal/2"]))
        panel = await first.panel()
        after = await first.tap(await first.tap(panel, "Claim"), "Pay")
        names = [each.stored.attachments[0]["filename"] for each in (panel, after)]
        assert len(set(maps(names))) == 2
