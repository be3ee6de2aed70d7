"""Discord's own tags, which each reader's client words for them."""

from collections.abc import Iterable


def mentions(users: Iterable[int]) -> str:
    return " ".join(f"<@{user}>" for user in users)


def channel(channel_id: int) -> str:
    return f"<#{channel_id}>"


def relative(moment: float) -> str:
    return f"<t:{int(moment)}:R>"


def dated(moment: float) -> str:
    return f"<t:{int(moment)}:f>"


def dotted(*facts: str | None) -> str:
    """Facts side by side, each whole in itself. Those that are empty are left out."""
    return " · ".join(fact for fact in facts if fact)


def role(role_id: int) -> str:
    return f"<@&{role_id}>"
