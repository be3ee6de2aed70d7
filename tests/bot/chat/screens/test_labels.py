"""Nobody is taken for a computer, and a former player is not one."""

import pytest

from bot.chat.labels import seat_labels
from bot.tables.model import FORGOTTEN_NAME, Holder, Occupant
from engine.words.language import ENGLISH


@pytest.mark.parametrize("nickname", ["Rocket (bot)", "rocket [BOT]", "Rоcket (bоt)", "Rocket(bot)"])
def test_a_person_named_like_a_computer_is_told_apart(nickname):
    computer, person = seat_labels(
        ENGLISH, [Occupant("Rocket", "red"), Occupant(nickname, "blue", user_id=1)]
    )
    assert computer == "Rocket (bot)"
    assert person.endswith(" (person)")
    assert "bot" not in person.casefold()


@pytest.mark.parametrize("nickname", ["Rocket", "Abbot", "Sam (they)"])
def test_any_other_name_is_left_alone(nickname):
    assert (
        seat_labels(ENGLISH, [Occupant("Rocket", "red"), Occupant(nickname, "blue", user_id=1)])[1]
        == nickname
    )


async def test_someone_forgotten_after_a_game_is_no_computer_and_gets_none_in_the_rematch(open_club):
    async with open_club() as club:
        alice, bob = await club.game(2, computers=1)
        await club.rig(turns_left=1)
        while player := await club.to_move():
            await player.command("draw", card="2 blind")
        await bob.tap(await bob.command("forget"), "Delete")
        result = await alice.command("board")
        assert f"**{FORGOTTEN_NAME}**" in result.text
        await alice.tap(result, "Rematch")
        await club.follow()
        assert [each.holder for each in (await club.table_view()).table.seats] == [
            Holder.PERSON,
            Holder.COMPUTER,
        ]
