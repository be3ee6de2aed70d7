"""What is wrong with a board's files, gathered so that all of it can be told at once."""

from collections.abc import Iterator
from contextlib import contextmanager


class BoardError(ValueError):
    """An unknown board, or the faults in its folder, one to a line."""

    def __init__(self, *faults: str) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(self.faults)


class Findings:
    """Faults stop a board. Notes say how something was read, or that it was left out."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._faults: dict[str, tuple[str, int]] = {}
        self.notes: list[str] = []

    def fault(self, file: str, row: int | None, cause: str) -> None:
        self._faults[self._line(file, row, cause)] = file, row or 0

    def note(self, file: str, row: int | None, text: str) -> None:
        self.notes.append(self._line(file, row, text))

    def has_faults(self, file: str) -> bool:
        return any(blamed == file for blamed, _ in self._faults.values())

    @contextmanager
    def blaming(self, file: str, row: int | None = None) -> Iterator[None]:
        """Keeps a `ValueError` or `OSError` as a fault, and carries on after the block."""
        try:
            yield
        except FileNotFoundError:
            self.fault(file, row, "the file is missing")
        except OSError as fault:
            self.fault(file, row, f"the file cannot be read: {fault.strerror}")
        except ValueError as fault:
            self.fault(file, row, str(fault))

    def raise_faults(self) -> None:
        if self._faults:
            raise BoardError(*sorted(self._faults, key=self._faults.__getitem__))

    def _line(self, file: str, row: int | None, text: str) -> str:
        return f"{self._folder}/{file}{f', row {row}' if row else ''}: {text}"


def quoted(text: str) -> str:
    """A cell as a message shows it."""
    return repr(text if len(text) <= 60 else text[:59] + "…")
