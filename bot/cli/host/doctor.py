"""`ttr doctor`: checks the install, the data and the token, and changes no game."""

import asyncio
import platform
import shutil
import sqlite3
import time
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path

import typer

from bot.cli.errors import BadInput
from bot.cli.host.folder import in_use, prepare
from bot.cli.host.health import reported_troubles
from bot.cli.host.login import look_up
from bot.cli.host.settings import data_folder
from bot.cli.host.tokens import NO_TOKEN, find_token
from bot.cli.terminal import plain
from bot.tables.model import HOUR
from bot.tables.storage.backups.backup import DATABASE_FILE, BackupError, backups, examine
from bot.tables.storage.backups.rotation import backup_trouble
from bot.tables.storage.database import migrations
from engine.boards.catalog import BoardError, board_names, load_board, why_not_offered
from engine.boards.shelf import Shelf
from render import LayoutError, preview_picture

_MEGABYTE = 1024 * 1024
_LEAST_FREE = 50 * _MEGABYTE


def doctor() -> None:
    """Check the install, the saved games and the token."""
    data_dir = data_folder()
    checks: dict[str, Callable[[], str]] = {
        "Install": _install,
        "Folder": partial(_folder, data_dir),
        "Games": partial(_games, data_dir),
        "Backups": partial(_backups, data_dir),
        "Bot": partial(_bot, data_dir),
        "Token": partial(_token, data_dir),
    }
    healthy = True
    for name, check in checks.items():
        try:
            mark, finding = "ok", check()
        except (BadInput, BackupError, BoardError, LayoutError, OSError) as fault:
            mark, finding, healthy = "FIX", str(fault), False
        print(f"{mark:<4}{name:<9}{plain(finding)}", flush=True)
    if not healthy:
        raise typer.Exit(1)


def _install() -> str:
    shelf = Shelf(data_folder())
    for name in shelf.names():
        if shelf.current(name) is not None and (reason := why_not_offered(shelf, name)):
            raise BoardError(f"the board {name} is {reason}")
    for name in board_names():
        preview_picture(load_board(name))
    return (
        f"ttr {version('ttr-discord')} on Python {platform.python_version()} and SQLite "
        f"{sqlite3.sqlite_version} draws all {len(board_names())} boards"
    )


def _folder(data_dir: Path) -> str:
    prepare(data_dir)
    free = shutil.disk_usage(data_dir).free
    if free < _LEAST_FREE:
        raise BadInput(f"{data_dir} has only {free // _MEGABYTE} MB free, and a full disk refuses moves")
    return f"{data_dir} is writable, with {free // _MEGABYTE:,} MB free"


def _games(data_dir: Path) -> str:
    path = data_dir / DATABASE_FILE
    if not path.is_file():
        return "none yet"
    try:
        contents = examine(path)
    except BackupError as fault:
        raise BadInput(f"{fault}. `ttr restore` lists the backups") from None
    if contents.schema > len(migrations()):
        raise BadInput(f"{path} is from a newer version of ttr. Upgrade ttr, or restore an older backup")
    return f"{contents}; the database is sound"


def _backups(data_dir: Path) -> str:
    if trouble := backup_trouble(data_dir, thorough=True):
        raise BadInput(trouble)
    found = backups(data_dir)
    if not found:
        return "none yet; the bot makes one each day"
    return f"{len(found)}, the latest {max(0, time.time() - found[-1].made_at) / HOUR:.0f} h old"


def _bot(data_dir: Path) -> str:
    if not in_use(data_dir):
        return "not running"
    if troubles := reported_troubles(data_dir):
        raise BadInput(f"running, but {'; '.join(troubles)}. Its log says more")
    return "running and connected"


def _token(data_dir: Path) -> str:
    token = find_token(data_dir)
    if token is None:
        raise BadInput(NO_TOKEN)
    application = asyncio.run(look_up(token))
    if application.faults:
        raise BadInput("; ".join(application.faults))
    return f"from {token.source}, belongs to {application.name}. Invite: {application.invite}"
