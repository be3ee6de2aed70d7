"""What each of Discord's errors means for a message that is owed."""

import logging

import aiohttp
import discord

log = logging.getLogger(__name__)

DISCORD_FAULTS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
_UNKNOWN_GUILD = 10004
_TOO_MANY_OLD_EDITS = 30046
_DMS_TOO_FAST = 40003
_ARCHIVED = 50083
_LOCKED = 160005


def code_of(fault: BaseException) -> int | None:
    return fault.code if isinstance(fault, discord.HTTPException) else None


def is_passing(fault: BaseException) -> bool:
    """Whether the same request may work later."""
    if not isinstance(fault, discord.HTTPException):
        return True
    if fault.code == _TOO_MANY_OLD_EDITS:
        return False
    return fault.status >= 500 or fault.status in (401, 408, 429) or fault.code == _DMS_TOO_FAST


def is_shut_out(fault: BaseException) -> bool:
    """Whether the channel or the DM will take nothing more from the bot until someone acts."""
    if not isinstance(fault, discord.HTTPException) or is_passing(fault):
        return False
    return fault.status == 403 or fault.code in (
        UNKNOWN_CHANNEL,
        _UNKNOWN_GUILD,
        _ARCHIVED,
        _LOCKED,
        50007,
        50278,
    )


def log_fault(what: str, fault: BaseException) -> None:
    """A malformed request is our bug; the rest is weather. Neither logs a body or a token-bearing URL."""
    status, code = getattr(fault, "status", None), getattr(fault, "code", None)
    level = logging.ERROR if status == 400 and code == 50035 else logging.WARNING
    detail = getattr(fault, "text", "") if level == logging.ERROR else ""
    log.log(level, "%s: %s %s/%s %s", what, type(fault).__name__, status, code, detail)
