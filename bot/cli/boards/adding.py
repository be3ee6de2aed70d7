"""The steps of `ttr board add`: read the folder, try some games, bake, install, and say what happened."""

import re
import unicodedata
from functools import partial
from pathlib import Path

from bot.cli.boards.baking import bake, check_drawable, scenery_digest
from bot.cli.boards.board import summary
from bot.cli.errors import BadInput
from bot.cli.host.folder import in_use, prepare
from bot.cli.terminal import plain
from bot.cli.tools.match import play
from bot.tables.storage.backups.backup import DATABASE_FILE, backups
from bot.tables.storage.database import StoreError, migrate
from engine.boards.board import Board
from engine.boards.catalog import shipped_names
from engine.boards.design import Design, assemble
from engine.boards.faults import Findings
from engine.boards.folder import read_design
from engine.boards.names import fold
from engine.boards.shelf import LONGEST_NAME, NAME, Shelf, edition_of
from engine.setup import Setup
from render import preview_picture
from render.baking.clashes import clashes
from render.map.layout import LAYOUT_FILE, layout_of
from render.saving import save_picture

_TRIALS = 2
_CLASHES_SHOWN = 8


def add_board(folder: Path, data_dir: Path, *, only_check: bool = False) -> None:
    if not folder.is_dir():
        raise BadInput(
            f"{folder} is not a folder. Give the one that holds cities.csv, routes.csv and tickets.csv"
        )
    folder, shelf = folder.resolve(), Shelf(data_dir)
    name = _name_for(folder, shelf)
    findings = Findings(folder.name)
    scenery = scenery_digest(folder, findings)
    design = read_design(folder, findings, check_drawable, scenery)
    board = assemble(design, name)
    for note in (*findings.notes, *_endings_by_passing(board)):
        print(plain(f"Note: {note}"))
    print(summary(board), flush=True)
    if only_check:
        print(f"The files are sound, and make edition {edition_of(design)}. Nothing was installed.")
        return
    prepare(data_dir)
    try:
        _install(shelf, name, design, folder)
    except OSError as fault:
        raise BadInput(f"cannot install into {shelf.folder}: {fault.strerror or fault}") from None


def _name_for(folder: Path, shelf: Shelf) -> str:
    name = "_".join(re.findall(r"[\w-]+", unicodedata.normalize("NFKC", folder.name).lower())).strip("_-")
    if not NAME.fullmatch(name):
        raise BadInput(
            f"a board is named after its folder, which needs 1 to {LONGEST_NAME} letters or digits"
        )
    if fold(name) in map(fold, shipped_names()):
        raise BadInput(f"{name} is the name of a built-in board. Rename the folder")
    return next((known for known in shelf.names() if fold(known) == fold(name)), name)


def _endings_by_passing(board: Board) -> list[str]:
    """Computers play a few games on each deck, at the smallest and the largest table."""
    rules = board.rules
    for players in sorted({rules.min_players, rules.max_players}):
        for deck in board.decks:
            for number in range(_TRIALS):
                _, game = play(Setup(board, deck), ["easy"] * players, 0, number)
                if game.public.passes >= players:
                    return [
                        f"a trial game for {players} ended only when nobody could move. "
                        "Add short routes, or set fewer trains or players in board.toml"
                    ]
    return []


def _install(shelf: Shelf, name: str, design: Design, folder: Path) -> None:
    before, edition = shelf.current(name), edition_of(design)
    shelf.install(name, design, partial(bake, folder))
    board, preview = shelf.read(name, edition), shelf.folder / name / "preview.png"
    save_picture(preview_picture(board), preview)
    _start_database(shelf.data_dir)
    if touching := clashes(layout_of(board)):
        print("It can be played, but some things touch in the picture:")
        for clash in touching[:_CLASHES_SHOWN]:
            print(f"  {clash}")
        if len(touching) > _CLASHES_SHOWN:
            print(f"  and {len(touching) - _CLASHES_SHOWN} more")
        print(f"Move those cities apart, or copy {board.folder}/{LAYOUT_FILE} into your folder and edit it.")
    if before == edition:
        print(f"Installed {name}, which has not changed.")
    elif before:
        print(f"Replaced {name}. Tables that are already on it keep the board as it was.")
    else:
        print(f"Installed {name}. Try it with `ttr selfplay --board {name}`.")
    print(plain(f"Preview: {preview}"))
    if in_use(shelf.data_dir) and before is None:
        print("The running bot offers it in lobbies now. Restart the bot to list it in slash commands too.")


def _start_database(data_dir: Path) -> None:
    """Boards travel in backups of the database, so there must be one before the bot's first run too."""
    if not (data_dir / DATABASE_FILE).exists() and not backups(data_dir) and not in_use(data_dir):
        try:
            migrate(data_dir)
        except StoreError as fault:
            raise BadInput(str(fault)) from None
