"""`ttr health`: whether games can move in the bot on this data folder, for Docker and monitors."""

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from bot.cli.errors import Unavailable
from bot.cli.host.folder import in_use
from bot.cli.host.settings import data_folder
from bot.tables.storage.backups.rotation import backup_trouble

PULSE_FILE = "connected"
"""The running bot's troubles, one to a line."""
PULSE_SECONDS = 30
NOT_CONNECTED = "it is not connected to Discord"
_MISSED_PULSES = 4


def health() -> None:
    """Exit with 0 if the bot is running, connected to Discord and able to play, else with 1."""
    data_dir = data_folder()
    if not in_use(data_dir):
        raise Unavailable(f"no bot is running on {data_dir}")
    if troubles := reported_troubles(data_dir):
        raise Unavailable(f"the bot is running, but {'; '.join(troubles)}")
    if trouble := backup_trouble(data_dir):
        raise Unavailable(f"the bot is running, but {trouble}")
    print("The bot is running and connected to Discord.")


def reported_troubles(data_dir: Path) -> list[str]:
    """What a running bot last said of itself, or that it has said nothing."""
    path = data_dir / PULSE_FILE
    try:
        age, troubles = time.time() - path.stat().st_mtime, path.read_text("utf-8", "replace").splitlines()
    except OSError:
        return [f"{NOT_CONNECTED}, or cannot write to its data folder"]
    # A pulse from the future, by a clock since set back, says as little as an old one.
    if abs(age) >= PULSE_SECONDS * _MISSED_PULSES:
        return ["it has stopped responding"]
    return troubles


def record_pulse(data_dir: Path, troubles: Sequence[str]) -> None:
    """Called from the event loop, so a bot that hangs stops looking healthy."""
    # An empty file means health, so a half-written one must never be seen.
    unfinished = data_dir / f"{PULSE_FILE}.new"
    try:
        unfinished.write_text("\n".join(troubles), "utf-8")
        unfinished.replace(data_dir / PULSE_FILE)
    except OSError:
        clear_pulse(data_dir)


def clear_pulse(data_dir: Path) -> None:
    with suppress(OSError):
        (data_dir / PULSE_FILE).unlink()
