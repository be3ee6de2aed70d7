"""Finds, tidies and stores the bot's token."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from bot.cli.errors import BadInput
from bot.cli.host.settings import decoded, setting, unquoted

PORTAL = "https://discord.com/developers/applications"
TOKEN_FILE = "token"
NO_TOKEN = (
    f"no token. Make an application at {PORTAL}, press Reset Token on its Bot page, and give it to `ttr` "
    "in a terminal or as DISCORD_TOKEN (in the environment or in .env). `ttr demo` plays without one"
)

_LOOKALIKES = {
    r"\d{17,20}": "the Application ID",
    r"[0-9a-f]{64}": "the Public Key",
    r"[\w-]{32}": "the Client Secret",
}


@dataclass(frozen=True)
class Token:
    secret: str = field(repr=False)
    source: str
    stored: bool = False

    @property
    def refusal(self) -> str:
        """Why Discord did not take it, and what to do."""
        mistaken = (what for shape, what in _LOOKALIKES.items() if re.fullmatch(shape, self.secret))
        guess = f": it looks like {what}, not a token" if (what := next(mistaken, None)) else ""
        return (
            f"Discord refused the token from {self.source}{guess}. "
            f"Get a new one at {PORTAL}: your application, Bot, Reset Token"
        )


def tidied(text: str, source: str, *, stored: bool = False) -> Token:
    secret = unquoted(re.sub(r"(?i)^bot\s+", "", unquoted(text)))
    if not re.fullmatch(r"[\w.=+/-]+", secret, re.ASCII):
        raise BadInput(
            f"the token from {source} has spaces or other characters that no token has. Copy it again"
        )
    return Token(secret, source, stored)


def find_token(data_dir: Path) -> Token | None:
    if found := setting("DISCORD_TOKEN"):
        return tidied(*found)
    path = data_dir / TOKEN_FILE
    try:
        text = decoded(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as fault:
        raise BadInput(f"cannot read {path}: {fault.strerror}") from None
    return tidied(text, str(path), stored=True) if text.strip() else None


def store_token(data_dir: Path, token: Token) -> Token:
    """Write it to a file that only this user could ever read."""
    path = data_dir / TOKEN_FILE
    try:
        path.unlink(missing_ok=True)
        path.touch(mode=0o600, exist_ok=False)
        path.write_text(f"{token.secret}\n", "ascii")
    except OSError as fault:
        raise BadInput(f"cannot write {path}: {fault.strerror}") from None
    return Token(token.secret, str(path), stored=True)
