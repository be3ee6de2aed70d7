"""Asks Discord whose a token is, and puts each way that can fail into one line."""

import asyncio
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import aiohttp
import discord

from bot.chat.permissions import invite_url
from bot.cli.errors import BadInput, Unavailable
from bot.cli.host.tokens import PORTAL, Token
from bot.cli.terminal import plain

_PATIENCE = 30
_LONGEST_REASON = 1000
_AUTHENTICATION_FAILED = 4004


class WrongToken(BadInput):
    pass


class Allowance(NamedTuple):
    """How many more times Discord lets the bot connect. Past that, it resets the token."""

    remaining: int
    total: int
    seconds_to_reset: float
    shards: int


class Application(NamedTuple):
    name: str
    invite: str
    allowance: Allowance
    faults: list[str]
    """Settings in the developer portal that stop the bot from working."""


async def look_up(token: Token) -> Application:
    with explained(token):
        async with asyncio.timeout(_PATIENCE), discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(token.secret)
            shards, _, limit = await client.http.get_bot_gateway()
    about = client.application
    assert about is not None
    faults = []
    if about.interactions_endpoint_url:
        faults.append(f"no tap will arrive until you clear Interactions Endpoint URL at {PORTAL}/{about.id}")
    if about.bot_require_code_grant:
        faults.append(
            f"invites fail until you turn off Requires OAuth2 Code Grant at {PORTAL}/{about.id}/bot"
        )
    allowance = Allowance(limit["remaining"], limit["total"], limit["reset_after"] / 1000, shards)
    return Application(plain(about.name), invite_url(about.id), allowance, faults)


@contextmanager
def explained(token: Token) -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise WrongToken(token.refusal) from None
    except discord.ConnectionClosed as fault:
        if fault.code == _AUTHENTICATION_FAILED:
            raise WrongToken(token.refusal) from None
        raise Unavailable(f"Discord closed the connection (code {fault.code}). Start ttr again") from None
    except discord.app_commands.CommandSyncFailure as fault:
        raise Unavailable(f"Discord rejected the /ttr commands: {_one_line(str(fault))}") from None
    except discord.HTTPException as fault:
        # Only Discord's own answers have a code. The rest are whole pages from a proxy.
        reason = f" ({fault.code}: {_one_line(fault.text)})" if fault.code else ""
        raise Unavailable(
            f"Discord answered with error {fault.status}{reason}. Try again in a while"
        ) from None
    except (discord.GatewayNotFound, discord.RateLimited):
        raise Unavailable("Discord is not taking connections. Try again in a while") from None
    except aiohttp.ClientSSLError:
        raise Unavailable(
            "cannot make a secure connection to Discord. Check this computer's date and its certificates"
        ) from None
    except (aiohttp.ClientError, OSError):
        raise Unavailable("cannot reach Discord. Check this computer's internet connection") from None


def _one_line(text: str) -> str:
    return textwrap.shorten(text, _LONGEST_REASON)
