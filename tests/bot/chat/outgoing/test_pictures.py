"""With real pictures: each screen has one that opens, and alt text."""

import io

import pytest
from PIL import Image

from engine.boards.catalog import board_names
from tests.support.habits import choose_tickets
from tests.support.positions import Seat
from tests.support.stages import TUNNEL

pytestmark = pytest.mark.pictures


def pictures(message):
    """The pictures on a message, each checked."""
    opened = [Image.open(io.BytesIO(data)) for data in message.files]
    for picture, attachment in zip(opened, message.stored.attachments, strict=True):
        assert picture.width >= 400
        assert attachment["filename"].lower().endswith(picture.format.lower().replace("jpeg", "jpg"))
        assert len(attachment["description"]) > 20
    return opened


@pytest.mark.parametrize("name", board_names())
async def test_each_board_is_drawn_from_its_lobby_to_its_result(open_club, name):
    async with open_club() as club:
        alice = club.person()
        await alice.command("settings", dms="off")
        await club.lobby([alice], board=name, computers=1)
        assert len(pictures(club.board)) == 1
        await alice.command("start")
        assert len(pictures(club.board)) == len(pictures(await alice.panel())) == 1
        await alice.tap(await alice.command("end"), "End the game")
        assert pictures(club.board)


async def test_the_private_screens_have_pictures_and_keep_them_between_steps(open_club):
    async with open_club() as club:
        people = [club.person(), club.person()]
        for person in people:
            await person.command("settings", dms="off")
        first, _ = await club.game_at(
            Seat("2 red"), Seat("3 green"), players=people, board="europe", top="red"
        )
        await first.command("claim", route=TUNNEL, pay="2 red")
        assert len(pictures(await first.panel())) == 1
        await first.command("tunnel", pay="withdraw")
        second = await club.to_move()
        front = await second.panel()
        cities = await second.tap(await second.tap(front, "Build"), "Routes by city")
        assert cities.files == front.files
        zoom = await second.choose(cities, "Essen")
        assert zoom.files != front.files
        assert len(pictures(zoom)) == len(pictures(await second.command("hand", show="plan"))) == 1


async def test_the_result_has_a_chart_and_the_replay_is_a_private_animation(open_club):
    async with open_club() as club:
        (alice,) = await club.lobby(1, computers=1)
        await alice.command("settings", dms="off")
        await alice.command("start")
        await choose_tickets(club)
        await alice.command("draw", card="2 blind")
        await alice.tap(await alice.command("end"), "End the game")
        result = club.board
        assert len(pictures(result)) == 2
        replay = await club.person().tap(result, "Replay")
        assert replay.private
        assert pictures(replay)[0].n_frames > 1


async def test_a_picture_that_cannot_be_drawn_does_not_hold_up_the_turn(open_club, monkeypatch, caplog):
    def fail(*_):
        raise OSError("no font")

    monkeypatch.setattr("render.seat_picture", fail)
    async with open_club() as club:
        first, _ = await club.game(2)
        assert (first.dms[-1].files, "Choose your tickets" in first.dms[-1].text) == ([], True)
        assert "could not be drawn" in caplog.text
        caplog.clear()
