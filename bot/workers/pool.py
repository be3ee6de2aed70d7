"""Processes that do heavy work for the event loop, which a thread would slow by holding the interpreter."""

import asyncio
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from bot.workers.faults import WorkerError
from bot.workers.wire import packed, receive, send

_T = TypeVar("_T")
_Process = subprocess.Popen[bytes]

# Room for a whole picture, so that handing one over is one write and one read.
_PIPE_SIZE = 1024 * 1024


class Workers:
    """Each starts when it is first needed, and ends with the bot, however the bot ends.

    A `ProcessPoolExecutor` would add a process to track its semaphores, load the whole command line into
    every worker, and leave them running after a `kill -9`.
    """

    def __init__(
        self,
        most: int,
        niceness: int,
        environment: Mapping[str, str] | None = None,
        *,
        patience: float = 15,
        longest_wait: float = 60,
    ) -> None:
        """A worker has `patience` seconds for a call, and a caller `longest_wait` with the queue included."""
        self._environment = environment or {}
        self._niceness = niceness
        self._patience = patience
        self._longest_wait = longest_wait
        self._threads = ThreadPoolExecutor(most, thread_name_prefix="worker")
        self._processes: dict[int, _Process] = {}
        """By the thread that talks to it."""
        self._callers = 0
        self._answered = True
        """Whether the last call that reached a worker came back."""
        self._closed = False

    async def run(self, work: Callable[[], _T]) -> _T:
        """`work` is a `partial` of a module's function. Whatever goes wrong with it is a `WorkerError`.

        If its worker dies, a new one tries once more. One that does not answer in time is killed.
        """
        call = packed(work)
        self._callers += 1
        try:
            async with asyncio.timeout(self._longest_wait):
                answer = await asyncio.get_running_loop().run_in_executor(self._threads, self._ask, call)
        except TimeoutError:
            raise WorkerError(f"no answer after a wait of {self._longest_wait:g} s") from None
        finally:
            self._callers -= 1
        outcome: _T
        fault, outcome = pickle.loads(answer)
        if fault:
            raise WorkerError(fault)
        return outcome

    async def answering(self) -> bool:
        """Whether work comes back. An idle worker is asked, which replaces it if it has stopped."""
        if not self._callers and (self._processes or not self._answered):
            with suppress(WorkerError):
                await self.run(os.getpid)
        return self._answered

    def close(self) -> None:
        self._closed = True
        for process in list(self._processes.values()):
            process.kill()
        self._threads.shutdown(cancel_futures=True)
        while self._processes:
            _end(self._processes.popitem()[1])

    def _ask(self, call: bytes) -> bytes:
        thread = threading.get_ident()
        failure = "the workers are closed"
        for _ in range(2):
            if self._closed:
                break
            began = time.perf_counter()
            try:
                process = self._processes[thread] = self._processes.get(thread) or self._start()
                answer = _exchange(process, call, self._patience)
            except (EOFError, OSError) as fault:
                if thread not in self._processes:
                    failure = f"a worker could not be started: {fault}"
                    break
                _end(self._processes.pop(thread))
                if time.perf_counter() - began >= self._patience:
                    failure = f"the worker did not answer in {self._patience:g} s, and will be replaced"
                    break
                failure = "the worker stopped before it answered"
            else:
                self._answered = True
                return answer
        self._answered = False
        raise WorkerError(failure)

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


def _exchange(process: _Process, call: bytes, patience: float) -> bytes:
    assert process.stdin is not None
    assert process.stdout is not None
    # Killing it closes its ends of the pipes, which frees this thread from a write or a read alike.
    watchdog = threading.Timer(patience, process.kill)
    watchdog.daemon = True
    watchdog.start()
    try:
        send(process.stdin, call)
        return receive(process.stdout)
    finally:
        watchdog.cancel()


def _pipe_size() -> int:
    """-1 is the system's own, for one that does not say how large a pipe may be."""
    with suppress(OSError, ValueError):
        return min(_PIPE_SIZE, int(Path("/proc/sys/fs/pipe-max-size").read_text()))
    return -1


def _end(process: _Process) -> None:
    with suppress(OSError), process:
        process.kill()
