"""Display names stay plain text, and ping nobody."""

import re
import unicodedata

import pytest

from bot.chat.user_text import escaped, plain
from tests.support import simulator
from tests.support.positions import Seat


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("**bold** _it_ ~~x~~ ||y||", r"\*\*bold\*\* \_it\_ \~\~x\~\~ \|\|y\|\|"),
        ("@everyone", "@\u200beveryone"),
        ("<@123> <#1> <t:1:R>", "\\<@\u200b123\\> \\<\\#1\\> \\<t\\:1\\:R\\>"),
        ("[x](https://a.b)", "\\[x\\](https\\:/\u200b/\u200ba.b)"),
        ("```\n# big\n-# small", r"\`\`\` \# big \-\# small"),
        ("ends in \\", "ends in \\\\"),
        ("\u202egnp.exe\u2066", "gnp.exe"),
        ("שרה 7", "\u2068שרה 7\u2069"),
        ("👩\u200d🚀 Zoë", "👩\u200d🚀 Zoë"),
        ("علی\u200cرضا", "\u2068علی\u200cرضا\u2069"),
        ("\u3164\u200b\u2800", "?"),
    ],
)
def test_a_name_is_shown_as_written_and_does_nothing(name, shown):
    assert escaped(name) == shown


def test_a_label_is_one_short_line_without_escapes():
    assert plain(" *a*\n\tb\x00 ") == "*a* b"
    assert plain("x" * 40) == "x" * 31 + "…"


async def test_hostile_names_through_a_game_format_nothing_and_ping_nobody(open_club):
    async with open_club() as club:
        bystander = club.person()
        names = ["@everyone @here", f"<@{bystander.id}>", "||**__`x`__**||", "\u202eשרה 👩\u200d🚀"]
        players = await club.game([club.person(name) for name in names], pace="async")
        await club.rig(Seat("2 red"), turns_left=1)
        await players[1].command("draw", card="blind")
        await players[0].command("claim", route="boston montreal", pay="2 red")
        for command, options in (
            ("history", {}),
            ("board", {"text": True}),
            ("stats", {}),
            ("leaderboard", {}),
        ):
            await players[1].command(command, **options)
        channels = [club.channel.id, *(player.user.dm_channel.id for player in players)]
        everything = [m for c in channels for m in simulator.messages(club.env, c, players[1].id)]
        assert "\\|\\|\\*\\*" in club.board.text
        for message in everything:
            assert not message.mention_everyone
            assert bystander.id not in message.mention_user_ids
            assert not re.search(rf"@everyone|@here|<@{bystander.id}>|\|\||__|`x`", message.content)
            assert "RLO" not in map(unicodedata.bidirectional, message.content)
            assert (
                message.content.count("\u2068")
                == message.content.count("\u2069")
                == message.content.count("שרה")
            )
