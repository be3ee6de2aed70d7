"""Saves this version's database, commands, button ids and imports, which every later version is tested on.

Run it once for each release: `uv run python scripts/freeze.py tests/compatibility/VERSION`.
"""

import argparse
import asyncio
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import msgspec

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from bot.tables.manager import Tables
from bot.tables.storage.backups.backup import DATABASE_FILE
from scripts.freezing.buttons import Sample, samples
from scripts.freezing.games import Facts, facts_of, play_games
from scripts.freezing.imports import imports
from scripts.freezing.interface import interface

# Shortly before the simulated Discord's clock starts.
_NOW = datetime(2025, 12, 31, 23, tzinfo=UTC).timestamp()


async def _play(data_dir: Path) -> tuple[dict[str, Facts], list[Sample]]:
    tables = Tables(data_dir, lambda: _NOW, Random(1))
    await tables.open()
    try:
        games = await play_games(tables)
        facts = {name: await facts_of(tables, table_id) for name, table_id in games.items()}
        return facts, await samples(tables, games)
    finally:
        await tables.close()


def freeze(folder: Path, data_dir: Path) -> None:
    facts, buttons = asyncio.run(_play(data_dir))
    folder.mkdir(parents=True)
    with closing(sqlite3.connect(data_dir / DATABASE_FILE)) as database:
        database.execute("VACUUM INTO ?", (str(folder / DATABASE_FILE),))
    _write(folder / "tables.jsonl", [msgspec.json.encode(each).decode() for each in facts.items()])
    _write(folder / "buttons.jsonl", [msgspec.json.encode(each).decode() for each in buttons])
    _write(folder / "interface.txt", interface())
    names = [msgspec.json.encode(each).decode() for each in imports()]
    (folder.parent / "imports").mkdir(exist_ok=True)
    _write(folder.parent / "imports" / f"{folder.name}.jsonl", names)


def _write(path: Path, lines: list[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    if folder.exists():
        parser.error(f"{folder} exists, and what a release left behind is never rewritten")
    with TemporaryDirectory() as data_dir:
        freeze(folder, Path(data_dir))


if __name__ == "__main__":
    main()
