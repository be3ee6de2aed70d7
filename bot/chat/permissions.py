"""The permissions that the bot asks for, and what each is for."""

from typing import NamedTuple

import discord

from engine.words.language import mark


class Need(NamedTuple):
    flag: str
    explanation: str
    """Its name in Discord's settings, and what it is for."""


NEEDS = (
    Need("view_channel", mark("**View Channel**, to reach the channel at all")),
    Need("send_messages", mark("**Send Messages**, to post the board")),
    Need("embed_links", mark("**Embed Links**, to show long results and the score chart")),
    Need("attach_files", mark("**Attach Files**, to show the map")),
    Need("read_message_history", mark("**Read Message History**, to notice a deleted or buried board")),
    Need("create_public_threads", mark("**Create Public Threads**, to open a thread for a game")),
    Need("send_messages_in_threads", mark("**Send Messages in Threads**, to play in a thread")),
)
INVITE = discord.Permissions(**{need.flag: True for need in NEEDS})


def invite_url(application_id: int) -> str:
    return discord.utils.oauth_url(
        application_id, permissions=INVITE, scopes=("bot", "applications.commands")
    )


def missing(granted: discord.Permissions) -> list[Need]:
    return [] if granted.administrator else [need for need in NEEDS if not getattr(granted, need.flag)]


def blocking(interaction: discord.Interaction, *, new_thread: bool = False) -> list[Need]:
    """The missing permissions that rule out a game where `interaction` happened, or in a new thread there."""
    threaded = new_thread or isinstance(interaction.channel, discord.Thread)
    spare = {"read_message_history", "send_messages" if threaded else "send_messages_in_threads"}
    if not new_thread:
        spare.add("create_public_threads")
    return [need for need in missing(interaction.app_permissions) if need.flag not in spare]


def is_moderator(interaction: discord.Interaction) -> bool:
    held = interaction.permissions
    return held.administrator or held.manage_guild or held.manage_channels or held.manage_messages


def manages_server(interaction: discord.Interaction) -> bool:
    held = interaction.permissions
    return interaction.guild_id is not None and (held.administrator or held.manage_guild)


def can_see(interaction: discord.Interaction, channel_id: int, parent_id: int | None = None) -> bool:
    """Whether the person is known to see a channel. `parent_id` is that of a public thread, if it is known.

    A private thread's members are not known, nor is an archived thread.
    """
    guild, member = interaction.guild, interaction.user
    if channel_id == interaction.channel_id:
        return True
    if guild is None or not isinstance(member, discord.Member):
        return False
    place = guild.get_channel_or_thread(parent_id or channel_id)
    if isinstance(place, discord.Thread):
        place = None if place.is_private() else place.parent
    return place is not None and place.permissions_for(member).view_channel
