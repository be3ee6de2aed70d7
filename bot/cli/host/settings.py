"""The host's settings: from the environment, else from a `.env` file in the current folder."""

import json
import os
import re
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from bot.cli.errors import BadInput

# Notepad adds ".txt" to a name, and Explorer hides that it did.
_FILES = (".env", ".env.txt")
_LINE = re.compile(r"""(?:export\s+|set\s+|\$env:)?["']?(\w+)["']?\s*[=:]\s*(.*)""", re.IGNORECASE)
_QUOTED = re.compile(r"""["'`“”„‘’«<](.*?)["'`“”‘’»>][\s;,]*(?:#.*)?""")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\x00\x1a"))


class Setting(NamedTuple):
    value: str
    source: str
    """Where the host would change it."""


def setting(name: str) -> Setting | None:
    if value := unquoted(os.environ.get(name, "")):
        return Setting(value, f"the {name} environment variable")
    for path in map(Path, _FILES):
        if value := _read(path).get(name, ""):
            return Setting(value, path.name)
    return None


def data_folder() -> Path:
    chosen = setting("TTR_DATA_DIR")
    if chosen is None:
        return user_data_path("ttr", appauthor=False)
    try:
        return Path(chosen.value).expanduser().absolute()
    except RuntimeError:
        raise BadInput(f"the data folder {chosen.value} in {chosen.source} names no known home") from None


def unquoted(text: str) -> str:
    """A value as it was meant, without the quotes, comment and invisible characters around it."""
    text = text.translate(_INVISIBLE).strip()
    quoted = _QUOTED.fullmatch(text)
    return (quoted[1] if quoted else re.sub(r"(^|\s)#.*", "", text)).strip()


def decoded(data: bytes) -> str:
    """Text in whichever encoding an editor or a shell's `>` chose."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def _read(path: Path) -> dict[str, str]:
    """Unlike a shell, it takes names in any case and leaves the backslashes of Windows paths alone."""
    try:
        # A virtual environment is often called .env too.
        text = decoded(path.read_bytes()) if path.is_file() else ""
    except OSError as fault:
        raise BadInput(f"cannot read {path.absolute()}: {fault.strerror}") from None
    values = {}
    for line in text.splitlines():
        # `echo "NAME=value" > .env` keeps the quotes on Windows.
        line = line.translate(_INVISIBLE).strip()
        if found := _LINE.fullmatch(re.sub(r"""^(["'])([^"']*)\1$""", r"\2", line)):
            values[found[1].upper()] = unquoted(found[2])
    return values
