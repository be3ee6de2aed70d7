"""A host's own boards, in the data folder.

`boards/NAME/EDITION/` is named after its contents, and is never changed or deleted, so a game always finds
the board it began on. `boards/NAME/current` names the edition on offer.
"""

import hashlib
import re
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import msgspec

from engine.boards.board import EDITION_MARK, Board
from engine.boards.design import Design, assemble
from engine.boards.faults import BoardError

LONGEST_NAME = 24
NAME = re.compile(rf"[^\W_][\w-]{{0,{LONGEST_NAME - 1}}}")
EDITION = re.compile("[0-9a-f]{8}")
_CURRENT = "current"
_DESIGN = "board.json"
_BAKED = ("layout.json", "terrain.webp")
_CHECKSUM = "checksum"
_FILES = (_DESIGN, *_BAKED, _CHECKSUM)


def edition_of(design: Design) -> str:
    return _digest(msgspec.json.encode(design))


class Shelf:
    def __init__(self, data_dir: Path) -> None:
        self.data_dir = data_dir
        self.folder = data_dir / "boards"

    def names(self) -> list[str]:
        """Removed boards too."""
        return _folders(self.folder, NAME)

    def editions(self, name: str) -> list[str]:
        return _folders(self.folder / name, EDITION) if NAME.fullmatch(name) else []

    def current(self, name: str) -> str | None:
        try:
            return (self.folder / name / _CURRENT).read_text("ascii", "replace").strip()
        except OSError:
            return None

    def is_whole(self, name: str, edition: str) -> bool:
        """Whether the edition and its picture are as they were installed."""
        folder = self.folder / name / edition
        try:
            stats = [(folder / file).stat() for file in _FILES]
            return _is_whole(folder, tuple((stat.st_mtime_ns, stat.st_size) for stat in stats))
        except (OSError, ValueError):
            return False

    def read(self, name: str, edition: str) -> Board:
        """A damaged picture does not stop the games that have begun."""
        if edition not in self.editions(name):
            raise BoardError(f"edition {edition!r} of the board {name!r} is not installed in {self.folder}")
        folder = self.folder / name / edition
        with suppress(OSError, msgspec.MsgspecError):
            data = (folder / _DESIGN).read_bytes()
            if _digest(data) == edition:
                design = msgspec.json.decode(data, type=Design)
                return assemble(design, f"{name}{EDITION_MARK}{edition}", folder)
        raise BoardError(f"{folder} is damaged. Run `ttr board add` on its files again, or restore a backup")

    def install(self, name: str, design: Design, bake: Callable[[Board, Path], None]) -> None:
        """Offers the board once `bake` has written its picture. No edition is baked twice."""
        edition = edition_of(design)
        if not self.is_whole(name, edition):
            self.folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(prefix=".baking-", dir=self.folder) as scratch:
                baking, target = Path(scratch), self.folder / name / edition
                (baking / _DESIGN).write_bytes(msgspec.json.encode(design))
                bake(assemble(design, f"{name}{EDITION_MARK}{edition}", baking), baking)
                (baking / _CHECKSUM).write_text(_checksum(baking), "ascii")
                target.mkdir(parents=True, exist_ok=True)
                for file in _FILES:
                    shutil.move(baking / file, target / file)
        _write(self.folder / name / _CURRENT, edition.encode())

    def withdraw(self, name: str) -> None:
        (self.folder / name / _CURRENT).unlink(missing_ok=True)

    def files(self) -> Iterator[tuple[str, bytes]]:
        """Everything that a backup needs, by its path from the shelf."""
        for name in self.names():
            paths = [f"{name}/{edition}/{file}" for edition in self.editions(name) for file in _FILES]
            for path in (*paths, f"{name}/{_CURRENT}"):
                with suppress(FileNotFoundError):
                    yield path, (self.folder / path).read_bytes()

    def put_back(self, files: Iterable[tuple[str, bytes]]) -> None:
        """Brings back what `files` gave. Boards and editions added since then stay."""
        offered: dict[str, bytes | None] = {}
        for path, data in files:
            match path.split("/"):
                case [name, file] if NAME.fullmatch(name) and file == _CURRENT:
                    offered[name] = data
                case [name, edition, file] if (
                    NAME.fullmatch(name) and EDITION.fullmatch(edition) and file in _FILES
                ):
                    offered.setdefault(name, None)
                    if not self.is_whole(name, edition):
                        _write(self.folder / path, data)
        for name, current in offered.items():
            if current is None:
                self.withdraw(name)
            else:
                _write(self.folder / name / _CURRENT, current)


def _folders(parent: Path, pattern: re.Pattern[str]) -> list[str]:
    try:
        return sorted(
            each.name for each in parent.iterdir() if pattern.fullmatch(each.name) and each.is_dir()
        )
    except OSError:
        return []


@lru_cache(maxsize=512)
def _is_whole(folder: Path, _stamps: tuple[tuple[int, int], ...]) -> bool:
    return (folder / _CHECKSUM).read_text("ascii") == _checksum(folder)


def _checksum(folder: Path) -> str:
    return _digest(b"".join((folder / file).read_bytes() for file in (_DESIGN, *_BAKED)))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:8]


def _write(path: Path, data: bytes) -> None:
    """A running bot reads the old file or the new, never half of one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(path.name + ".partial")
    partial.write_bytes(data)
    partial.replace(path)
