"""The kernel compiled for this processor, on which training runs faster than it does on WebAssembly."""

import ctypes
from array import array
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.ai.simulation.runtime import Question
from scripts.build_kernel import compile_to


class NativeKernel:
    """Answers as `Kernel` does, but its last digits depend on the processor."""

    def __init__(self, numbers: Sequence[float]) -> None:
        with TemporaryDirectory() as folder:
            library = Path(folder) / "kernel.so"
            compile_to(library, "-Ctarget-cpu=native")
            self._calls = ctypes.CDLL(str(library))
        for name in ("request_at", "numbers_at", "reply_at"):
            getattr(self._calls, name).restype = ctypes.c_void_p
        if len(numbers) != self._calls.numbers_size():
            raise ValueError("the learned numbers do not fit this kernel")
        _write(self._calls.numbers_at(), array("f", numbers).tobytes())

    def ask(self, question: Question, request: Sequence[int], seed: int) -> Sequence[float]:
        _write(self._calls.request_at(ctypes.c_size_t(len(request))), array("i", request).tobytes())
        size = self._calls.answer(question, ctypes.c_uint64(seed))
        return _read(self._calls.reply_at(), size)

    def numbers(self) -> Sequence[float]:
        return _read(self._calls.numbers_at(), self._calls.numbers_size())


def _write(address: int, content: bytes) -> None:
    ctypes.memmove(address, content, len(content))


def _read(address: int, size: int) -> Sequence[float]:
    return array("f", ctypes.string_at(address, size * ctypes.sizeof(ctypes.c_float)))
