"""Finds every marked sentence. Run it to write them as a gettext template, for a translator.

uv run python scripts/messages.py ttr.pot
"""

import sys
import tomllib
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

ROOT = Path(__file__).parent.parent
PACKAGES = ("bot", "engine", "render")
_MARKERS = {"say": (1,), "mark": (1,), "say_plural": (1, 2)}


def template() -> Catalog:
    catalog = Catalog(project="ttr-discord", header_comment="# The sentences of the bot, in English.")
    for path in sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        for line, message, *_ in extract_from_file("python", path, _MARKERS):
            catalog.add(message, locations=[(path.relative_to(ROOT).as_posix(), line)])
    for path in sorted((ROOT / "data").glob("*/board.toml")):
        board = tomllib.loads(path.read_text("utf-8"))
        for described in (board, *board["decks"].values()):
            for field in ("title", "description"):
                catalog.add(described[field], locations=[(path.relative_to(ROOT).as_posix(), 0)])
    return catalog


if __name__ == "__main__":
    with Path(sys.argv[1]).open("wb") as file:
        write_po(file, template(), include_lineno=False)
