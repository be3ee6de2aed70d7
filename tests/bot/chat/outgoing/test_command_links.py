"""Commands named in a message can be tapped, and nothing else can."""

import pytest

from bot.chat.blocks import Screen
from bot.chat.outgoing.command_links import CommandLinks
from bot.chat.outgoing.composer import Composer
from bot.chat.outgoing.layout import MAX_CONTENT
from bot.chat.symbols import Symbols
from bot.chat.user_text import escaped
from tests.support.screens import text_of

IDS = {"ttr hand": 1, "ttr new": 1, "ttr table move": 1, "ttr-admin list": 2}


def linked(text):
    links = CommandLinks()
    links.ids = IDS
    return text_of(links.linked(Screen(text)))


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("Use `/ttr hand` or `/ttr table move`.", "Use </ttr hand:1> or </ttr table move:1>."),
        ("`pay`, then `/ttr-admin list`", "`pay`, then </ttr-admin list:2>"),
        ("`/ttr new board:usa pace:async`", "</ttr new:1> `board:usa pace:async`"),
        (f"{escaped('`')} has `/ttr hand`", "\\` has </ttr hand:1>"),
    ],
)
def test_a_command_becomes_a_mention(text, sent):
    assert linked(text) == sent


@pytest.mark.parametrize(
    "text",
    [
        "`/ttr`, `/ttr table`, `/ttr hands`, `/ttr hand over`, `ttr score` and /ttr hand",
        "`a`/ttr hand`b`",
        escaped("`/ttr hand`"),
        f"`{escaped('/ttr hand')}`",
    ],
)
def test_anything_else_stays_as_it_is(text):
    assert linked(text) == text


async def test_the_longer_text_is_what_is_fitted_to_the_limit():
    composer = Composer(Symbols())
    composer.commands.ids = {"ttr hand": 10**18}
    message = await composer.for_send(Screen(["`/ttr hand`"] * 100))
    composer.close()
    assert len(message["content"]) <= MAX_CONTENT
    assert (message["content"] + message["embeds"][0].description).count(f"</ttr hand:{10**18}>") == 100


async def test_the_ids_are_learned_with_or_without_a_sync(open_club):
    async with open_club() as club:
        alice = club.person()
        for _ in range(2):
            ids = {command.name: command.id for command in await club.bot.tree.fetch_commands()}
            assert f"</ttr new:{ids['ttr']}>" in (await alice.command("games")).stored.content
            assert "ttr table" not in club.bot.services.composer.commands.ids
            await club.restart()
