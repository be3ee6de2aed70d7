"""The real `ttr`, as a process of its own that talks to the stand-in."""

import asyncio
import os
import signal
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

from scripts.standin.api import TOKEN, StandIn
from scripts.standin.audit import ledger
from scripts.standin.launch import SKIPPED_FILE

ROOT = Path(__file__).parents[2]
_LAUNCHER = Path(__file__).with_name("launch.py")
_PATIENCE = 60


def command_line(port: int, *arguments: str) -> list[str]:
    return [sys.executable, "-P", str(_LAUNCHER), str(port), *arguments]


def environment(data_dir: Path, token: str = TOKEN, tree: Path = ROOT) -> dict[str, str]:
    return os.environ | {"DISCORD_TOKEN": token, "TTR_DATA_DIR": str(data_dir), "PYTHONPATH": str(tree)}


async def eventually(condition: Callable[[], object], patience: float) -> bool:
    """Wait for what another process will bring about. False if it has not in `patience` seconds."""
    deadline = time.monotonic() + patience
    while not condition():
        if time.monotonic() > deadline:
            return False
        await asyncio.sleep(0.05)
    return True


class BotProcess:
    def __init__(self, discord: StandIn, data_dir: Path, tree: Path = ROOT) -> None:
        """`tree` is the source that it runs."""
        self._discord = discord
        self._environment = environment(data_dir, tree=tree)
        self._frozen: list[psutil.Process] = []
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
                env=self._environment,
                cwd=self._data_dir,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    async def run_command(self, *arguments: str) -> None:
        """Run `ttr ARGUMENT…` on the same data folder, as its host would."""
        command = await asyncio.create_subprocess_exec(
            *command_line(self._discord.port, *arguments),
            env=self._environment,
            cwd=self._data_dir,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        output, _ = await command.communicate()
        if command.returncode:
            raise RuntimeError(f"ttr {' '.join(arguments)} failed:\n{output.decode()}")

    def step_clock(self, seconds: float) -> None:
        """Move its wall clock, now and in every later life. It must be up."""
        self._discord.world.seconds_skipped += seconds
        (self._data_dir / SKIPPED_FILE).write_text(str(self._discord.world.seconds_skipped))
        self.process.send_signal(signal.SIGUSR1)

    def freeze_workers(self) -> int:
        """SIGSTOP for each of its workers. Gives their number."""
        workers = self._family()[1:]
        for worker in workers:
            with suppress(psutil.NoSuchProcess):
                worker.suspend()
        self._frozen += workers
        return len(workers)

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

    async def catches_up(self, patience: float = 120) -> bool:
        """Wait until it has sent all that it owes, and no computer is to move."""
        return await eventually(lambda: ledger.is_idle(self._data_dir), patience)

    async def kill(self) -> None:
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()
        # A stopped worker cannot notice that the bot has gone.
        while self._frozen:
            with suppress(psutil.NoSuchProcess):
                self._frozen.pop().kill()
        self._discord.gateway.connected.clear()
        self._discord.world.abandon_interactions()

    async def stop(self) -> int:
        """SIGTERM, and the exit status."""
        with suppress(ProcessLookupError):
            self.process.terminate()
        return await asyncio.wait_for(self.process.wait(), _PATIENCE)

    def cpu_seconds(self) -> float:
        """Of the bot and its workers, those that have ended too."""
        times = [each.cpu_times() for each in self._family()]
        return sum(each.user + each.system + each.children_user + each.children_system for each in times)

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
async def running_bot(discord: StandIn, data_dir: Path, tree: Path = ROOT) -> AsyncIterator[BotProcess]:
    bot = BotProcess(discord, data_dir, tree)
    await bot.start()
    try:
        yield bot
    finally:
        await bot.kill()
