"""Consistent copies of the database, made while it is in use."""

import sqlite3
from contextlib import closing
from pathlib import Path

DATABASE_FILE = "ttr.sqlite3"
BACKUP_FOLDER = "backups"
BACKUP_DAYS = 7


def back_up(data_dir: Path, label: str) -> Path:
    """Copy the database into the backup folder. A copy that fails leaves no file."""
    target = data_dir / BACKUP_FOLDER / f"{label}.sqlite3"
    target.parent.mkdir(mode=0o700, exist_ok=True)
    partial = target.with_suffix(".partial")
    try:
        partial.touch(mode=0o600)
        with (
            closing(sqlite3.connect(data_dir / DATABASE_FILE)) as source,
            closing(sqlite3.connect(partial)) as copy,
        ):
            source.backup(copy)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
    return target
