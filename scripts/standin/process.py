"""The real `ttr`, as a process of its own that talks to the stand-in."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

from scripts.standin.api import TOKEN, StandIn

ROOT = Path(__file__).parents[2]
_PATIENCE = 60


def command_line(port: int, *arguments: str) -> list[str]:
    return [sys.executable, "-m", "scripts.standin.launch", str(port), *arguments]


def environment(data_dir: Path, token: str = TOKEN) -> dict[str, str]:
    return os.environ | {"DISCORD_TOKEN": token, "TTR_DATA_DIR": str(data_dir), "PYTHONPATH": str(ROOT)}


class BotProcess:
    def __init__(self, discord: StandIn, data_dir: Path) -> None:
        self._discord = discord
        self._data_dir = data_dir
        self._log = data_dir / "output.log"
        self._process: asyncio.subprocess.Process | None = None

    @property
    def process(self) -> asyncio.subprocess.Process:
        assert self._process is not None
        return self._process

    @property
    def log(self) -> str:
        """All that it has printed, over all its lives."""
        return self._log.read_text("utf-8")

    async def start(self) -> None:
        with self._log.open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                *command_line(self._discord.port),
                env=environment(self._data_dir),
                cwd=self._data_dir,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    async def comes_up(self) -> bool:
        """Wait until it is on the gateway, or has exited."""
        waits = [
            asyncio.create_task(each)
            for each in (self._discord.gateway.connected.wait(), self.process.wait())
        ]
        await asyncio.wait(waits, timeout=_PATIENCE, return_when=asyncio.FIRST_COMPLETED)
        for each in waits:
            each.cancel()
        return self.process.returncode is None and self._discord.gateway.connected.is_set()

    async def connected(self) -> None:
        if not await self.comes_up():
            raise RuntimeError(f"The bot does not start:\n{self.log}")

    async def kill(self) -> None:
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()
        self._discord.gateway.connected.clear()
        self._discord.world.abandon_interactions()

    async def stop(self) -> int:
        """SIGTERM, and the exit status."""
        with suppress(ProcessLookupError):
            self.process.terminate()
        return await asyncio.wait_for(self.process.wait(), _PATIENCE)

    def cpu_seconds(self) -> float:
        return sum(sum(each.cpu_times()[:2]) for each in self._family())

    def peak_mb(self) -> float:
        """The most that the bot and each worker has held, with the libraries they share counted once."""
        mapped = [getattr(each.memory_info(), "shared", 0) for each in self._family()]
        return self.peak_rss_sum_mb() - (sum(mapped) - max(mapped)) / 1e6

    def peak_rss_sum_mb(self) -> float:
        return sum(map(_peak_bytes, self._family())) / 1e6

    def _family(self) -> list[psutil.Process]:
        bot = psutil.Process(self.process.pid)
        return [bot, *bot.children(recursive=True)]


def _peak_bytes(process: psutil.Process) -> int:
    """Linux keeps the high-water mark. Elsewhere this is what the process holds now."""
    with suppress(OSError):
        return int(Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0]) * 1024
    return process.memory_info().rss


@asynccontextmanager
async def running_bot(discord: StandIn, data_dir: Path) -> AsyncIterator[BotProcess]:
    bot = BotProcess(discord, data_dir)
    await bot.start()
    try:
        yield bot
    finally:
        await bot.kill()
