"""Processes that do heavy work for the event loop, which a thread would slow by holding the interpreter."""

import asyncio
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from bot.workers.wire import packed, receive, send

_T = TypeVar("_T")
_Process = subprocess.Popen[bytes]

# Room for a whole picture, so that handing one over is one write and one read.
_PIPE_SIZE = 1024 * 1024


class WorkerError(Exception):
    pass


class Workers:
    """Each starts when it is first needed, and ends with the bot, however the bot ends.

    A `ProcessPoolExecutor` would add a process to track its semaphores, load the whole command line into
    every worker, and leave them running after a `kill -9`.
    """

    def __init__(self, most: int, niceness: int, environment: Mapping[str, str] | None = None) -> None:
        self._environment = environment or {}
        self._niceness = niceness
        self._threads = ThreadPoolExecutor(most, thread_name_prefix="worker")
        self._processes: dict[int, _Process] = {}
        """By the thread that talks to it."""
        self._closed = False

    async def run(self, work: Callable[[], _T]) -> _T:
        """`work` is a `partial` of a module's function. If its worker dies, a new one tries once more."""
        answer = await asyncio.get_running_loop().run_in_executor(self._threads, self._ask, packed(work))
        outcome: _T
        fault, outcome = pickle.loads(answer)
        if fault:
            raise WorkerError(fault)
        return outcome

    def close(self) -> None:
        self._closed = True
        for process in list(self._processes.values()):
            process.kill()
        self._threads.shutdown(cancel_futures=True)
        while self._processes:
            _end(self._processes.popitem()[1])

    def _ask(self, call: bytes) -> bytes:
        thread = threading.get_ident()
        for _ in range(2):
            if self._closed:
                break
            process = self._processes[thread] = self._processes.get(thread) or self._start()
            assert process.stdin is not None
            assert process.stdout is not None
            try:
                send(process.stdin, call)
                return receive(process.stdout)
            except (EOFError, OSError):
                _end(self._processes.pop(thread))
        raise WorkerError("the worker stopped before it answered")

    def _start(self) -> _Process:
        environment = {**os.environ, **self._environment, "PYTHONPATH": os.pathsep.join(sys.path)}
        environment.pop("DISCORD_TOKEN", None)
        # -P, or a folder called `data` where the host happens to stand would hide the bot's own.
        command = [
            sys.executable,
            "-P",
            "-c",
            f"from bot.workers.process import serve; serve({self._niceness})",
        ]
        return subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment, pipesize=_pipe_size()
        )


def _pipe_size() -> int:
    """-1 is the system's own, for one that does not say how large a pipe may be."""
    with suppress(OSError, ValueError):
        return min(_PIPE_SIZE, int(Path("/proc/sys/fs/pipe-max-size").read_text()))
    return -1


def _end(process: _Process) -> None:
    with suppress(OSError), process:
        process.kill()
