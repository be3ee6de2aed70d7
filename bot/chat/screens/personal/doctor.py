"""What keeps the bot from running a game in a channel, and how to mend it."""

from collections.abc import Sequence

from bot.chat.blocks import Screen
from bot.chat.permissions import Need
from bot.chat.wording.markup import mentions
from engine.words.language import Language


def doctor(language: Language, needs: Sequence[Need], *, blocking: bool = False) -> Screen:
    say = language.say
    if not needs:
        return Screen(say("✅ I have every permission I need in this channel."))
    return Screen(
        say("I can't run a game here without:") if blocking else say("I'm missing these permissions here:"),
        [f"- {say(need.explanation)}" for need in needs],
        say(
            "Someone with Manage Permissions can grant them: **Edit Channel → Permissions → Add members or "
            "roles**, choose me, and tick each one. A thread takes its parent channel's permissions."
        ),
    )


def not_a_member(language: Language, invite: str) -> Screen:
    return Screen(
        language.say(
            "This server has my commands but not me, so I can't post a board. Someone who can manage the "
            "server can [add me with this link](<{invite}>).",
            invite=invite,
        )
    )


def not_in_thread(language: Language, bot_id: int) -> Screen:
    return Screen(
        language.say(
            "Mention me here first: I can't post in a private thread until I'm in it. Write {bot}, then try "
            "again.",
            bot=mentions([bot_id]),
        )
    )
