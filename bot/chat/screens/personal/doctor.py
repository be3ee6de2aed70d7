"""Which permissions the bot lacks in a channel, and how to grant them."""

from collections.abc import Sequence

from bot.chat.blocks import Screen, lines
from bot.chat.permissions import Need


def doctor(needs: Sequence[Need], *, blocking: bool = False) -> Screen:
    if not needs:
        return Screen("✅ I have every permission I need in this channel.")
    return Screen(
        lines(
            "I can't run a game here without:" if blocking else "I'm missing these permissions here:",
            [f"- **{need.name}**, {need.purpose}" for need in needs],
            "Someone with Manage Permissions can grant them: **Edit Channel → Permissions → Add members or "
            "roles**, choose me, and tick each one. A thread takes its parent channel's permissions.",
        )
    )
