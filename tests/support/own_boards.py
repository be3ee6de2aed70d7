"""The harbour board as a host's spreadsheet saved it, and installing boards without the wait for a bake."""

import shutil
from pathlib import Path

from engine.boards.faults import Findings
from engine.boards.folder import read_design
from engine.boards.shelf import Shelf

HARBOUR = Path(__file__).parents[1] / "fixtures" / "harbour"


def harbour_in(parent, *changes, name="harbour"):
    """A copy, with each `(old, new)` replaced in all its files."""
    folder = Path(shutil.copytree(HARBOUR, parent / name, dirs_exist_ok=True))
    for file in folder.glob("*.csv"):
        text = file.read_text("utf-8-sig")
        for old, new in changes:
            text = text.replace(old, new)
        file.write_text(text, "utf-8")
    return folder


def design_of(folder):
    return read_design(folder, Findings(folder.name))


def install(data_dir, folder=HARBOUR, name="harbour"):
    """Its picture cannot be drawn."""

    def bake(_board, target):
        (target / "layout.json").write_text("{}")
        (target / "terrain.webp").write_text("")

    Shelf(data_dir).install(name, design_of(folder), bake)
