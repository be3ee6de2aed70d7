"""`ttr backup`: a copy of every game, made while they go on."""

import time
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.errors import BadInput
from bot.cli.host.settings import data_folder
from bot.cli.terminal import plain
from bot.tables.limits import BACKUP_DAYS
from bot.tables.storage.backups.backup import (
    DATABASE_FILE,
    BackupError,
    back_up,
    backup_name,
    check_not_lost,
    copy_database,
)


def backup(
    file: Annotated[
        Path | None,
        typer.Argument(help="A new file, or a folder to put one in. By default, the bot's backup folder."),
    ] = None,
) -> None:
    """Copy every game, and your own boards, to one file. The bot can keep running."""
    data_dir = data_folder()
    try:
        check_not_lost(data_dir)
        if not (data_dir / DATABASE_FILE).is_file():
            raise BadInput(f"there are no games in {data_dir} yet. If they are elsewhere, set TTR_DATA_DIR")
        if file is None:
            made = back_up(data_dir, "manual")
            print(plain(f"Saved {made}. The bot deletes the copies in that folder after {BACKUP_DAYS} days."))
            return
        target = file / backup_name("manual", time.time()) if file.is_dir() else file
        if target.exists():
            raise BadInput(f"{target} already exists. Choose another name")
        copy_database(data_dir / DATABASE_FILE, target, boards_of=data_dir)
    except (BackupError, OSError) as fault:
        raise BadInput(str(fault)) from None
    print(plain(f"Saved {target}. It holds players' names and hands, so keep it private."))
