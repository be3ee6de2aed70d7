"""Runs `ttr` against the stand-in: `python -P scripts/standin/launch.py PORT [ARGUMENT…]`.

The bot has no setting for Discord's address, so none can send a token astray. This takes only a port.
It imports nothing else of the stand-in, so `PYTHONPATH` can name any release's source.
"""

import signal
import sys
import time
from datetime import UTC, datetime
from pathlib import Path

SKIPPED_FILE = "seconds-skipped"
"""In the working folder: how far ahead the wall clock is. It is read at the start and on SIGUSR1."""


class _WallClock:
    def __init__(self) -> None:
        self._true_time = time.time
        self._skipped = 0.0

    def read_step(self, *_: object) -> None:
        if Path(SKIPPED_FILE).exists():
            self._skipped = float(Path(SKIPPED_FILE).read_text())

    def time(self) -> float:
        return self._true_time() + self._skipped

    def utcnow(self) -> datetime:
        return datetime.fromtimestamp(self.time(), UTC)


def _launch() -> None:
    clock = _WallClock()
    clock.read_step()
    if sys.platform != "win32":
        signal.signal(signal.SIGUSR1, clock.read_step)
    # Before the imports, which may keep a reference to it.
    time.time = clock.time

    import discord.utils
    import yarl
    from discord.gateway import DiscordWebSocket
    from discord.http import Route

    from bot.cli.main import main

    port = int(sys.argv.pop(1))
    discord.utils.utcnow = clock.utcnow
    Route.BASE = f"http://127.0.0.1:{port}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/")
    main()


if __name__ == "__main__":
    _launch()
