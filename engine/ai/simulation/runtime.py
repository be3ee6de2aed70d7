"""Runs kernel.wasm, which is loaded only when it is needed."""

import atexit
import struct
from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from importlib.resources import files
from threading import Lock

from engine.ai.simulation.learned import read_learned

_WORD = 4


class Question(IntEnum):
    """Each is a function of kernel/lib.rs. Only the kernel of scripts/train.py can spar and train."""

    CHOICES = 0
    OUTCOMES = 1
    CHANCES = 2
    SPAR = 3
    TRAIN = 4
    SCORE = 5


class Style(IntEnum):
    """How the kernel plays a seat: see kernel/table.rs."""

    BEST = 0
    RUSH = 1
    CUTTER = 2
    COLLECTOR = 3
    EAGER = 4
    PATIENT = 5


class Kernel:
    """WebAssembly's arithmetic is the same on every machine, so a seed repeats anywhere."""

    def __init__(self, numbers: Sequence[float]) -> None:
        # Imported here, so that only a process that thinks pays the memory.
        import wasmtime

        config = wasmtime.Config()
        config.parallel_compilation = False
        self._engine = wasmtime.Engine(config)
        self._module = wasmtime.Module(self._engine, (files(__package__) / "kernel.wasm").read_bytes())
        self._numbers = numbers
        self._lock = Lock()
        self._start()
        # Left to the interpreter's last moments, wasmtime's finalizers fail noisily.
        atexit.register(self._close)

    def ask(self, question: Question, request: Sequence[int], seed: int) -> tuple[float, ...]:
        with self._lock:
            try:
                self._write(self._call("request_at", len(request)), "i", request)
                size = self._call("answer", question, seed % 2**63)
            except Exception:
                # It stopped half way, so its memory cannot be trusted with the next question.
                self._start()
                raise
            return self._read(self._call("reply_at"), size)

    def _start(self) -> None:
        import wasmtime

        self._store = wasmtime.Store(self._engine)
        exports = wasmtime.Instance(self._store, self._module, []).exports(self._store)
        self._functions = {name: each for name, each in exports.items() if isinstance(each, wasmtime.Func)}
        memory = exports["memory"]
        assert isinstance(memory, wasmtime.Memory)
        self._memory = memory
        if len(self._numbers) != self._call("numbers_size"):
            raise ValueError("the learned numbers do not fit this kernel")
        self._write(self._call("numbers_at"), "f", self._numbers)

    def _close(self) -> None:
        with self._lock:
            for each in (self._store, self._module, self._engine):
                each.close()

    def _call(self, name: str, *arguments: int) -> int:
        answer: int = self._functions[name](self._store, *map(int, arguments))
        return answer

    def _write(self, address: int, kind: str, values: Sequence[float]) -> None:
        self._memory.write(self._store, bytearray(struct.pack(f"<{len(values)}{kind}", *values)), address)

    def _read(self, address: int, size: int) -> tuple[float, ...]:
        return struct.unpack(f"<{size}f", self._memory.read(self._store, address, address + _WORD * size))


@cache
def kernel() -> Kernel:
    return Kernel(read_learned())


def load_kernel() -> None:
    """Turn the kernel into machine code now, so that the first question does not wait for that."""
    kernel()
