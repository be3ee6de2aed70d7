"""Saves what this version stores, posts and exports, which every later version is tested on.

Run it once for each release: `uv run python scripts/freeze.py tests/compatibility/VERSION`.
"""

import argparse
import asyncio
import sqlite3
import sys
from collections.abc import Iterable
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import msgspec

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from bot.cli.boards.adding import add_board
from bot.tables.manager import Tables
from bot.tables.storage.backups.backup import DATABASE_FILE
from engine.boards.shelf import Shelf
from engine.gamefile.writer import write_game_file
from scripts.freezing.buttons import samples
from scripts.freezing.driver import Game
from scripts.freezing.facts import facts_of, records_of
from scripts.freezing.games import OWN_BOARD, play_games
from scripts.freezing.imports import imports
from scripts.freezing.interface import interface
from scripts.freezing.records import keep_review, open_events, save_settings

# Shortly before the simulated Discord's clock starts.
_NOW = datetime(2025, 12, 31, 23, tzinfo=UTC).timestamp()
_OWN_BOARD_FILES = Path(__file__).resolve().parent.parent / "tests" / "fixtures" / OWN_BOARD
_EXPORTED = ("turn", "second card", "ticket choice", "depots", "finished", "own board")


async def freeze(folder: Path, data_dir: Path) -> None:
    """Nothing is written until all of it has been made."""
    tables = Tables(data_dir, lambda: _NOW, Random(1))
    await tables.open()
    try:
        # Its timers stay off, but it must have run, as a real bot's has: events count from its uptime.
        await tables.clock.start()
        await tables.clock.stop()
        await save_settings(tables)
        games = await play_games(tables) | await open_events(tables)
        await keep_review(tables, games["finished"])
        files = {
            "tables.jsonl": _lines([(name, await facts_of(tables, each)) for name, each in games.items()]),
            "records.jsonl": _lines((await records_of(tables, games["finished"])).items()),
            "buttons.jsonl": _lines(await samples(tables, games)),
            DATABASE_FILE: _compacted(data_dir),
            **{f"boards/{path}": data for path, data in Shelf(data_dir).files()},
            f"../imports/{folder.name}.jsonl": _lines(imports()),
        }
        # Only now, since it plays these games on from where the database has them.
        for name in _EXPORTED:
            await Game(tables, games[name]).finish()
            path = f"../games/{folder.name}/{name.replace(' ', '-')}.json"
            files[path] = write_game_file(await tables.game_file(games[name]))
    finally:
        await tables.close()
    # Last, since it makes a bot, which turns the process to another data folder's boards.
    files["interface.txt"] = "".join(f"{line}\n" for line in interface()).encode()
    _write(folder, files)


def _compacted(data_dir: Path) -> bytes:
    copy = data_dir / "compacted"
    with closing(sqlite3.connect(data_dir / DATABASE_FILE)) as database:
        database.execute("VACUUM INTO ?", (str(copy),))
    return copy.read_bytes()


def _lines(values: Iterable[object]) -> bytes:
    return msgspec.json.Encoder().encode_lines(values)


def _write(folder: Path, files: dict[str, bytes]) -> None:
    for name, data in files.items():
        path = (folder / name).resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    if folder.exists():
        parser.error(f"{folder} exists, and what a release left behind is never rewritten")
    with TemporaryDirectory() as data_dir:
        add_board(_OWN_BOARD_FILES, Path(data_dir))
        asyncio.run(freeze(folder, Path(data_dir)))


if __name__ == "__main__":
    main()
