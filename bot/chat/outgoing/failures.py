"""What each of Discord's errors means for a message that is owed."""

import logging

import aiohttp
import discord

log = logging.getLogger(__name__)

DISCORD_FAULTS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""`OSError` takes in `TimeoutError`, which is raised when a request outlasts `PATIENCE`."""
PATIENCE = 60
"""Seconds for one request, with discord.py's own retries and its waits on a rate limit."""

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
_UNKNOWN_GUILD = 10004
_TOO_MANY_OLD_EDITS = 30046
_DMS_TOO_FAST = 40003
_NO_ACCESS = 50001
_DMS_CLOSED = 50007
_NO_PERMISSION = 50013
_MALFORMED = 50035
_NO_SHARED_GUILD = 50278
_LOCKED = 160005
_LASTING = {
    UNKNOWN_CHANNEL,
    _UNKNOWN_GUILD,
    _NO_ACCESS,
    _DMS_CLOSED,
    _NO_PERMISSION,
    _NO_SHARED_GUILD,
    _LOCKED,
}


def code_of(fault: BaseException) -> int | None:
    return fault.code if isinstance(fault, discord.HTTPException) else None


def is_shut_out(fault: BaseException) -> bool:
    """Whether the channel or the DM is known to take nothing more from the bot until someone acts."""
    return code_of(fault) in _LASTING


def is_passing(fault: BaseException) -> bool:
    """Whether the same request may work later. A 403 with no known code is Cloudflare's, and passes."""
    if not isinstance(fault, discord.HTTPException):
        return True
    if is_shut_out(fault) or fault.code == _TOO_MANY_OLD_EDITS:
        return False
    return is_outage(fault) or fault.status == 403 or fault.code == _DMS_TOO_FAST


def is_outage(fault: BaseException) -> bool:
    """Whether any other message would fare no better just now."""
    return (
        not isinstance(fault, discord.HTTPException) or fault.status >= 500 or fault.status in (401, 408, 429)
    )


def may_be_the_files(fault: BaseException) -> bool:
    """Whether the same message might be taken without its attachments."""
    return (
        isinstance(fault, discord.HTTPException)
        and not is_outage(fault)
        and not is_shut_out(fault)
        and fault.status != 404
    )


def log_fault(what: str, fault: BaseException) -> None:
    """A malformed request is our bug; the rest is weather. Neither logs a body or a token-bearing URL."""
    status, code = getattr(fault, "status", None), getattr(fault, "code", None)
    level = logging.ERROR if status == 400 and code == _MALFORMED else logging.WARNING
    detail = getattr(fault, "text", "") if level == logging.ERROR else ""
    log.log(level, "%s: %s %s/%s %s", what, type(fault).__name__, status, code, detail)
