"""The data folder: making it, and keeping a second copy of the bot out of it."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.cli.errors import BadInput

LOCK_FILE = "ttr.lock"


def prepare(data_dir: Path) -> None:
    """Create the folder, private to this user, and prove that it takes a write."""
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=data_dir, buffering=0) as probe:
            probe.write(b"ttr")
    except OSError as fault:
        raise _unwritable(data_dir, fault) from None


@contextmanager
def claimed(data_dir: Path, advice: str) -> Iterator[None]:
    """Hold the folder. The system lets go of it when the process ends, however it ends."""
    prepare(data_dir)
    lock = _lock(data_dir)
    try:
        # A moment's patience, since `ttr doctor` takes the lock to see whether it is free.
        lock.acquire(timeout=0.2)
    except Timeout:
        raise BadInput(f"another ttr is already running on {data_dir}. {advice}") from None
    except OSError as fault:
        raise _unwritable(data_dir, fault) from None
    try:
        yield
    finally:
        lock.release()


def in_use(data_dir: Path) -> bool:
    if not (data_dir / LOCK_FILE).exists():
        return False
    try:
        with _lock(data_dir).acquire(timeout=0):
            return False
    except Timeout:
        return True
    except OSError as fault:
        raise _unwritable(data_dir, fault) from None


def _lock(data_dir: Path) -> FileLock:
    return FileLock(data_dir / LOCK_FILE)


def _unwritable(data_dir: Path, fault: OSError) -> BadInput:
    cause = "a file is in the way" if isinstance(fault, FileExistsError | NotADirectoryError) else None
    return BadInput(
        f"cannot write to the data folder {data_dir}: {cause or fault.strerror}. "
        "Fix that, or set TTR_DATA_DIR to another folder"
    )
