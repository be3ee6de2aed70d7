"""The JSON objects that Discord sends, with the fields that discord.py reads."""

from typing import Any

Json = dict[str, Any]

APPLICATION_ID = 900_000_000_000_000_001
BOT_NAME = "Conductor"
INVITE_PERMISSIONS = 309237763072
EPHEMERAL = 1 << 6
SILENT = 1 << 12
_DM_OFFSET = 10**17
_SOME_TIME = "2026-01-01T00:00:00+00:00"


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
    return {"id": str(guild_id), "name": f"Server {guild_id}", "unavailable": False, "member_count": 50}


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


def interaction(interaction_id: int, token: str, user_id: int, guild_id: int | None, channel_id: int) -> Json:
    """All but its `type`, `data` and `message`."""
    common = {
        "id": str(interaction_id),
        "application_id": str(APPLICATION_ID),
        "token": token,
        "version": 1,
        "attachment_size_limit": 10 * 1024 * 1024,
        "app_permissions": str(INVITE_PERMISSIONS),
        "channel_id": str(channel_id),
    }
    if guild_id is None:
        return common | {"channel": dm_channel(user_id), "user": user(user_id)}
    return common | {
        "guild_id": str(guild_id),
        "channel": {"id": str(channel_id), "type": 0, "name": "trains", "position": 0},
        "member": {
            "user": user(user_id),
            "roles": [],
            "joined_at": _SOME_TIME,
            "flags": 0,
            "permissions": "0",
        },
    }
