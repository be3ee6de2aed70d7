"""Walks a new host through getting a token."""

import asyncio
import sys
from getpass import getpass
from pathlib import Path

import typer

from bot.cli.errors import BadInput, Unavailable
from bot.cli.host.login import look_up
from bot.cli.host.tokens import PORTAL, Token, store_token, tidied

_TRIES = 5
_STEPS = f"""\
To play in your own server, the bot needs a token: its password for Discord.
(To try it first with no account, press Ctrl-C and run `ttr demo`.)

  1. Open {PORTAL} and sign in.
  2. Press New Application, give it a name, and press Create.
  3. Choose Bot on the left, press Reset Token, then Copy.
"""


def has_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def ask_for_token(data_dir: Path) -> Token:
    """Ask until Discord accepts one, and store that."""
    print(_STEPS)
    for _ in range(_TRIES):
        try:
            typed = getpass("Paste the token (it stays invisible) and press Enter: ")
        except (EOFError, KeyboardInterrupt):
            print()
            raise typer.Abort from None
        if not typed.strip():
            print("Nothing arrived. Some terminals paste with a right click, or with Ctrl-Shift-V.\n")
            continue
        try:
            token = tidied(typed, "your paste")
            application = asyncio.run(look_up(token))
        except Unavailable:
            raise
        except BadInput as fault:
            print(f"{fault.message[0].upper()}{fault.message[1:]}.\n")
            continue
        token = store_token(data_dir, token)
        print(f"That is the token of {application.name}. It is saved, for you alone, in {token.source}\n")
        return token
    raise BadInput(f"no working token after {_TRIES} tries. Run ttr again when you have one")
