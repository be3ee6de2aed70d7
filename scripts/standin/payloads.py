"""The JSON objects that Discord sends, with the fields that discord.py reads."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

Json = dict[str, Any]

APPLICATION_ID = 900_000_000_000_000_001
BOT_NAME = "Conductor"
INVITE_PERMISSIONS = 309237763072
EPHEMERAL = 1 << 6
SILENT = 1 << 12
_DM_OFFSET = 10**17
_SOME_TIME = "2026-01-01T00:00:00+00:00"


class Kind(IntEnum):
    TEXT = 0
    ANNOUNCEMENT = 5
    ANNOUNCEMENT_THREAD = 10
    PUBLIC_THREAD = 11
    PRIVATE_THREAD = 12


@dataclass
class Channel:
    """A server's channel, or a thread of one."""

    id: int
    guild_id: int
    kind: Kind = Kind.TEXT
    name: str = "trains"
    parent_id: int | None = None
    members: set[int] = field(default_factory=set)
    """Of a thread."""

    @property
    def hidden_from_bot(self) -> bool:
        return self.kind is Kind.PRIVATE_THREAD and APPLICATION_ID not in self.members


def dm_channel_of(user_id: int) -> int:
    return user_id + _DM_OFFSET


def name_of(user_id: int) -> str:
    return BOT_NAME if user_id == APPLICATION_ID else f"Player {user_id}"


def user(user_id: int) -> Json:
    return {"id": str(user_id), "username": name_of(user_id), "discriminator": "0", "avatar": None}


def application() -> Json:
    return {
        "id": str(APPLICATION_ID),
        "name": BOT_NAME,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
    }


def dm_channel(user_id: int) -> Json:
    return {"id": str(dm_channel_of(user_id)), "type": 1, "recipients": [user(user_id)]}


def guild(guild_id: int) -> Json:
    return {
        "id": str(guild_id),
        "name": f"Server {guild_id}",
        "unavailable": False,
        "member_count": 50,
        "members": [member(APPLICATION_ID)],
    }


def member(user_id: int) -> Json:
    return {"user": user(user_id), "roles": [], "joined_at": _SOME_TIME, "flags": 0, "permissions": "0"}


def channel(place: Channel) -> Json:
    common = {"id": str(place.id), "guild_id": str(place.guild_id), "type": place.kind, "name": place.name}
    if place.parent_id is None:
        return common | {"position": 0}
    thread = common | {
        "parent_id": str(place.parent_id),
        "owner_id": str(min(place.members, default=APPLICATION_ID)),
        "message_count": 0,
        "member_count": len(place.members),
        "thread_metadata": {
            "archived": False,
            "locked": False,
            "auto_archive_duration": 10080,
            "archive_timestamp": _SOME_TIME,
        },
    }
    if APPLICATION_ID in place.members:
        thread["member"] = thread_member(place.id, APPLICATION_ID)
    return thread


def thread_member(thread_id: int, user_id: int) -> Json:
    return {"id": str(thread_id), "user_id": str(user_id), "join_timestamp": _SOME_TIME, "flags": 0}


def message(message_id: int, channel_id: int) -> Json:
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "type": 0,
        "author": user(APPLICATION_ID),
        "timestamp": _SOME_TIME,
        "edited_timestamp": None,
        "content": "",
        "flags": 0,
        "attachments": [],
        "components": [],
        "embeds": [],
        "mentions": [],
        "mention_roles": [],
    }


def attachment(attachment_id: int, filename: str) -> Json:
    return {"id": str(attachment_id), "filename": filename, "size": 0, "url": "", "proxy_url": ""}


def interaction(interaction_id: int, token: str, user_id: int, place: Channel | None) -> Json:
    """All but its `type`, `data` and `message`. With no `place`, it is in the user's DM."""
    common = {
        "id": str(interaction_id),
        "application_id": str(APPLICATION_ID),
        "token": token,
        "version": 1,
        "attachment_size_limit": 10 * 1024 * 1024,
        "app_permissions": str(INVITE_PERMISSIONS),
        "channel_id": str(dm_channel_of(user_id) if place is None else place.id),
    }
    if place is None:
        return common | {"channel": dm_channel(user_id), "user": user(user_id)}
    return common | {
        "guild_id": str(place.guild_id),
        "channel": channel(place),
        "member": member(user_id),
        "authorizing_integration_owners": {"0": str(place.guild_id)},
    }


def parts_of(shown: Json) -> list[Json]:
    """A message's components, however deep they are nested."""
    children = [*shown.get("components", ()), *filter(None, [shown.get("accessory")])]
    return [part for child in children for part in (child, *parts_of(child))]


def text_of(shown: Json) -> str:
    """A message's words, whether in its content, its embeds or its components."""
    texts = [shown["content"], *(part.get("content", "") for part in parts_of(shown))]
    for embed in shown["embeds"]:
        texts += [embed.get("title", ""), embed.get("description", "")]
        texts += [each["value"] for each in embed.get("fields", ())]
    return "\n".join(filter(None, texts))
