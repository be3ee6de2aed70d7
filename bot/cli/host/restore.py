"""`ttr restore`: puts a backup in place of the present games."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.errors import BadInput
from bot.cli.host.folder import claimed
from bot.cli.host.settings import data_folder
from bot.cli.terminal import plain
from bot.tables.storage.backups.backup import BACKUP_FOLDER, BackupError, backups, examine, put_back, restores
from bot.tables.storage.database import migrations


def restore(
    file: Annotated[
        Path | None, typer.Argument(help="A backup's path or name. Leave it out to list the bot's own.")
    ] = None,
) -> None:
    """Go back to a backup. Stop the bot first."""
    data_dir = data_folder()
    try:
        if file is None:
            _list(data_dir)
            return
        source = file if file.exists() else data_dir / BACKUP_FOLDER / file
        if not source.is_file():
            raise BadInput(f"there is no backup {file}. `ttr restore` lists the bot's own")
        with claimed(data_dir, "Stop it first: games cannot be swapped under their players"):
            contents = examine(source)
            if contents.schema > len(migrations()):
                raise BadInput(f"{source} is from a newer version of ttr. Upgrade ttr first")
            replaced = put_back(data_dir, source)
    except (BackupError, OSError) as fault:
        raise BadInput(str(fault)) from None
    print(plain(f"Restored {source}: {contents}. Start the bot with `ttr`, and it tells each open table."))
    if replaced:
        print(plain(f"What it replaced is in {replaced}"))


def _list(data_dir: Path) -> None:
    found = backups(data_dir)
    if not found:
        raise BadInput(f"there are no backups in {data_dir / BACKUP_FOLDER}. Give the path of one")
    print(plain(f"Backups in {data_dir / BACKUP_FOLDER}, oldest first, with times in UTC:"))
    for each in found:
        note = "" if restores(each.path) else "  (damaged: it cannot be restored)"
        print(f"  {plain(each.path.name)}{note}")
    print("Nothing was changed. To go back to one: ttr restore NAME")
