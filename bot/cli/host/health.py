"""`ttr health`: whether the bot on this data folder is up and connected, for Docker and monitors."""

import time
from contextlib import suppress
from pathlib import Path

from bot.cli.errors import Unavailable
from bot.cli.host.folder import in_use
from bot.cli.host.settings import data_folder
from bot.tables.storage.rotation import backup_trouble

PULSE_FILE = "connected"
PULSE_SECONDS = 30
_MISSED_PULSES = 4


def health() -> None:
    """Exit with 0 if the bot is running and connected to Discord, else with 1."""
    data_dir = data_folder()
    if not in_use(data_dir):
        raise Unavailable(f"no bot is running on {data_dir}")
    if not is_connected(data_dir):
        raise Unavailable("the bot is running, but is not connected to Discord")
    if trouble := backup_trouble(data_dir):
        raise Unavailable(f"the bot is running, but {trouble}")
    print("The bot is running and connected to Discord.")


def is_connected(data_dir: Path) -> bool:
    try:
        return time.time() - (data_dir / PULSE_FILE).stat().st_mtime < PULSE_SECONDS * _MISSED_PULSES
    except OSError:
        return False


def record_pulse(data_dir: Path, *, connected: bool) -> None:
    """Called from the event loop, so a bot that hangs stops looking healthy."""
    with suppress(OSError):
        if connected:
            (data_dir / PULSE_FILE).touch()
        else:
            (data_dir / PULSE_FILE).unlink()
