"""Finds the words in the built-in boards' files."""

import csv
import json
import tomllib
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Message

from engine.words.terms import PLACE

_IN_A_MENU = "In the menu of boards or of tickets. At most {} characters."
_ON_THE_MAP = "Lettered on the map: the usual atlas name, as short as it can be."
_A_PLACE = "What someone might type for it: its usual name in your language. Screens keep the printed name."


def board_words(data: Path) -> Iterator[tuple[Path, Message]]:
    for name, read in (("board.toml", _descriptions), ("atlas.json", _captions), ("cities.csv", _places)):
        for path in sorted(data.glob(f"*/{name}")):
            for message in read(path.read_text("utf-8")):
                yield path, message


def _descriptions(text: str) -> Iterator[Message]:
    board = tomllib.loads(text)
    for described in (board, *board["decks"].values()):
        yield Message(described["title"], auto_comments=[_IN_A_MENU.format(30)])
        yield Message(described["description"], auto_comments=[_IN_A_MENU.format(100)])


def _captions(text: str) -> Iterator[Message]:
    atlas = json.loads(text)
    captions = [each["text"] for each in atlas.get("captions", ()) if each.get("translate", True)]
    for words in filter(None, (atlas.get("title"), atlas.get("heading"), *captions)):
        yield Message(words.replace("\n", " "), auto_comments=[_ON_THE_MAP])


def _places(text: str) -> Iterator[Message]:
    for row in csv.DictReader(text.splitlines()):
        yield Message(row.get("country") or row["name"], context=PLACE, auto_comments=[_A_PLACE])
