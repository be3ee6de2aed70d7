"""The host's own boards inside a backup, in a table that the live database does not have."""

import sqlite3
from pathlib import Path

from engine.boards.shelf import Shelf

CREATE_BOARD_FILES = "CREATE TABLE IF NOT EXISTS board_files (path TEXT PRIMARY KEY, data BLOB NOT NULL)"


def pack_boards(backup: sqlite3.Connection, data_dir: Path) -> None:
    shelf = Shelf(data_dir)
    if shelf.names():
        with backup:
            backup.execute(CREATE_BOARD_FILES)
            backup.executemany("INSERT OR REPLACE INTO board_files VALUES (?, ?)", shelf.files())


def unpack_boards(backup: sqlite3.Connection, data_dir: Path) -> None:
    """Moves them out of the database and into the data folder."""
    with backup:
        backup.execute(CREATE_BOARD_FILES)
        Shelf(data_dir).put_back(backup.execute("SELECT path, data FROM board_files"))
        backup.execute("DROP TABLE board_files")
