"""What the bot sets up with Discord, once: its emojis and commands. And `/ttr doctor`."""

import discord

from bot.chat.permissions import INVITE, NEEDS, invite_url
from engine.cards import Card
from render import CARD_SYMBOLS
from tests.support.positions import Seat


def requests(club, method, ending):
    return sum(r.method == method and r.path.endswith(ending) for r in club.env.http_requests)


async def test_emojis_are_uploaded_once_and_used_in_text_and_on_buttons(open_club):
    async with open_club() as club:
        await club.restart()
        first, _ = await club.game_at(Seat("2 red"))
        panel = await first.panel()
        assert requests(club, "POST", "/emojis") == 10
        assert "<:ttr_red:" in panel.text
        assert panel.button("Pink")["emoji"]["name"] == "ttr_pink"


async def test_plain_symbols_stand_in_when_emojis_fail(open_club):
    async with open_club() as club:
        club.env.inject_error("GET", "/applications/*/emojis", status=403, code=50001)
        await club.restart()
        first, _ = await club.game_at(Seat("2 red"))
        panel = await first.panel()
        assert CARD_SYMBOLS[Card.RED] in panel.text
        assert "<:" not in panel.text + club.board.text
        await first.tap(panel, f"{CARD_SYMBOLS[Card.PINK]} Pink")
        assert (await first.table_view()).view.hand[Card.PINK] == 1


async def test_commands_are_registered_again_only_when_they_have_changed_or_gone(open_club, monkeypatch):
    async with open_club() as club:
        await club.restart()
        assert requests(club, "PUT", "/commands") == 1
        monkeypatch.setattr("bot.chat.input.commands.ttr._PAY", "Other words")
        await club.restart()
        assert requests(club, "PUT", "/commands") == 2
        club.env.backend.commands.clear()
        await club.restart()
        assert requests(club, "PUT", "/commands") == 3


async def test_doctor_names_each_missing_permission_and_how_to_grant_it(open_club):
    async with open_club() as club:
        alice = club.person()
        assert "every permission" in (await alice.command("doctor")).text
        for need in NEEDS[1:]:
            answer = await alice.command("doctor", channel=club.add_channel("bare", without=[need.flag]))
            assert answer.private
            assert need.explanation in answer.text
            assert "Edit Channel" in answer.text


async def test_the_invite_asks_for_no_more_than_is_needed_and_no_privileged_intent(open_club):
    assert f"permissions={INVITE.value}" in invite_url(1)
    assert INVITE.value == 309237763072
    async with open_club() as club:
        assert club.bot.intents == discord.Intents(guilds=True)
