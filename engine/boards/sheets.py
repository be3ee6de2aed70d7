"""Reads a table however a spreadsheet saved it: its encoding, separator, headings and numbers."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from importlib.resources.abc import Traversable
from typing import NamedTuple

from engine.boards.faults import Findings, quoted
from engine.boards.names import fold

MOST_BYTES = 1_000_000
_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 20
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad\x00\x1a"))
# What text in another code page looks like when read as Western European.
_GARBLED = re.compile(r"[^\x00-\x7fÀ-ÖØ-öø-ÿŠšŽžŒœ’‘“”–—°·€\xa0]|[À-ÿ]{4}|[a-z][À-ÞŠŽŒ]|\w[‘“”°·€][^\W\d]")
_YES = {"1", "yes", "y", "x", "true", "ja", "oui", "si", "wahr", "vrai", "verdadero", "✓", "✔", "×"}
_NO = {"", "0", "no", "n", "false", "nein", "non", "falsch", "faux", "falso", "-", "–", "—"}
_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]{1,2})?", re.IGNORECASE)
_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}([., '’])[0-9]{3}(\1[0-9]{3})*((?!\1)[.,][0-9]+)?")
_EITHER_WAY = re.compile(r"[-+]?[1-9][0-9]{0,2}([.,])[0-9]{3}")

Row = Mapping[str, str]


class Columns(NamedTuple):
    required: tuple[str, ...]
    optional: tuple[str, ...]
    synonyms: Mapping[str, str]
    """Other headings, folded, and the column that each means."""

    def meant_by(self, heading: str) -> str | None:
        """A unit in brackets is no part of a heading."""
        word = fold(re.sub(r"\(.*\)|\[.*\]", "", heading))
        names = {fold(name): name for name in (*self.required, *self.optional)}
        return names.get(word) or self.synonyms.get(word)


class Sheet(NamedTuple):
    rows: dict[int, Row]
    """By the number that a spreadsheet shows. A column that the file lacks is empty in each."""
    separator: str = ","

    def uses(self, column: str) -> bool:
        return any(row[column] for row in self.rows.values())


def find_file(folder: Traversable, name: str) -> Traversable:
    """The file with this name in any case, which may not exist."""
    if (folder / name).is_file():
        return folder / name
    return next((file for file in folder.iterdir() if file.name.lower() == name), folder / name)


def read_text(folder: Traversable, file: str, findings: Findings) -> str:
    with find_file(folder, file).open("rb") as stream:
        data = stream.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise ValueError(f"the file is over the limit of {MOST_BYTES:,} bytes")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ValueError("the file is a workbook. Save it as CSV")
    try:
        text = data.decode(json.detect_encoding(data))
        text.encode()
    except UnicodeError:
        text = _in_code_page(data, file, findings)
    return re.sub(r"\r+\n|\r", "\n", unicodedata.normalize("NFC", text.translate(_INVISIBLE)))


def _in_code_page(data: bytes, file: str, findings: Findings) -> str:
    """Such a file does not say which one it is in, so the reading is either refused or shown."""
    code, name = ("cp1252", "Windows-1252") if b"\n" in data else ("mac_roman", "Mac Roman")
    text = data.decode(code, "replace")
    for number, line in enumerate(text.splitlines(), 1):
        if _GARBLED.search(line):
            raise ValueError(f"row {number} is neither UTF-8 nor {name}: {quoted(line)}. Save as CSV UTF-8")
    words = dict.fromkeys(word for word in re.findall(r"\w+", text) if not word.isascii())
    if words:
        findings.note(file, None, f"read as {name}. If {', '.join(words)} is misspelt, save as CSV UTF-8")
    return text


def read_sheet(folder: Traversable, file: str, columns: Columns, findings: Findings) -> Sheet:
    """A file that cannot be read as a table has a fault and no rows."""
    with findings.blaming(file):
        text = read_text(folder, file, findings)
        if not text.strip():
            raise ValueError("the file is empty")
        separator, top = _find_header(text, columns)
        table = _split(text, separator)
        places = _places(table[top], columns, file, top + 1, findings)
        if not places.keys() >= set(columns.required):
            return Sheet({})
        rows: dict[int, Row] = {}
        blank = dict.fromkeys((*columns.required, *columns.optional), "")
        headed = [place for place, heading in enumerate(table[top]) if heading]
        for number, cells in enumerate(table[top + 1 :], top + 2):
            if not any(cells) or cells == table[top] or cells[0].startswith("```"):
                continue
            row = blank | {name: cells[at] for name, at in places.items() if at < len(cells)}
            if not any(row.values()):
                findings.note(file, number, "left out, as every column that is used is empty")
                continue
            rows[number] = row
            if stray := next(filter(None, cells[headed[-1] + 1 :]), None):
                advice = f"Name its column, or put quotes round a value that holds {separator!r}"
                findings.fault(file, number, f"{quoted(stray)} is under no heading. {advice}")
        for place in range(headed[0], headed[-1]):
            if place not in headed and any(any(cells[place : place + 1]) for cells in table[top:]):
                findings.fault(file, top + 1, f"column {place + 1} has values but no heading")
        if not rows:
            raise ValueError("there are no rows under the header")
        return Sheet(rows, separator)
    return Sheet({})


def _split(text: str, separator: str) -> list[list[str]]:
    table: list[list[str]] = []
    try:
        for cells in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True):
            table.append([" ".join(cell.split()) for cell in cells])
            if any(cell.count("\n") and cell.count(separator) > 1 for cell in cells) and text.count('"') % 2:
                raise csv.Error("a quotation mark is never closed")
    except csv.Error as fault:
        raise ValueError(f"row {len(table)} cannot be read: {fault}") from None
    return table


def _find_header(text: str, columns: Columns) -> tuple[str, int]:
    """The separator and the row that between them give the most headings."""
    head = "\n".join(text.split("\n")[:_ROWS_ABOVE_HEADER])
    found = {
        (separator, index): len({columns.meant_by(cell) for cell in cells} - {None})
        for separator in _SEPARATORS
        for index, cells in enumerate(_split(head, separator))
    }
    best = max(found, key=found.__getitem__, default=None)
    if best is None or not found[best]:
        raise ValueError(f"no row has the headings {', '.join(columns.required)}")
    return best


def _places(
    header: Sequence[str], columns: Columns, file: str, row: int, findings: Findings
) -> dict[str, int]:
    places: dict[str, int] = {}
    for place, heading in enumerate(header):
        if (name := columns.meant_by(heading)) and places.setdefault(name, place) != place:
            findings.fault(
                file, row, f"{quoted(header[places[name]])} and {quoted(heading)} both mean {name}"
            )
    absent = [name for name in columns.optional if name not in places]
    for heading in header:
        if heading and not columns.meant_by(heading):
            if near := get_close_matches(fold(heading), absent, 1, 0.8):
                findings.fault(file, row, f"unknown column {quoted(heading)}; did you mean {near[0]}?")
            else:
                findings.note(file, row, f"the column {quoted(heading)} is not used")
    for name in columns.required:
        if name not in places:
            others = [word for word, meant in columns.synonyms.items() if meant == name]
            also = f" (or {others[0]!r})" if others else ""
            findings.fault(file, None, f"row {row} has no column {name!r}{also}")
    return places


def parts(cell: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in cell.split("|") if part.strip())


def number_in(cell: str, decimal_mark: str | None = None) -> float | None:
    """With no `decimal_mark`, a lone point or comma is one."""
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").removeprefix("'")
    grouped = _GROUPED.fullmatch(text)
    if grouped and not (is_doubtful(text) and decimal_mark in (None, grouped[1])):
        text = text.replace(grouped[1], "")
    text = text.replace(",", ".")
    return float(text) if _NUMBER.fullmatch(text) else None


def decimal_mark_of(cells: Iterable[str], separator: str) -> str | None:
    """The mark that these numbers show to be decimal. None if `1,200` among them could be either."""
    doubtful, shown, plain = set(), set(), False
    for cell in cells:
        if either := _EITHER_WAY.fullmatch(cell):
            doubtful.add(either[1])
        elif (grouped := _GROUPED.fullmatch(cell)) and grouped[1] in ".,":
            shown.add("," if grouped[1] == "." else ".")
        elif marks := re.findall("[.,]", cell):
            shown.add(marks[-1])
        elif number_in(cell):
            plain = True
    if len(shown) == 1:
        return shown.pop()
    if not doubtful or (doubtful == {"."} and separator == ","):
        return "."
    # Numbers that all have the same form keep their proportions whichever way they are read.
    return doubtful.pop() if len(doubtful) == 1 and not plain and not shown else None


def is_doubtful(cell: str) -> bool:
    return bool(_EITHER_WAY.fullmatch(cell))


def whole(cell: str, column: str, low: int, high: int) -> int:
    value = number_in(cell)
    if value is None or not value.is_integer():
        raise ValueError(f"{column} must be a whole number, not {quoted(cell)}")
    if not low <= value <= high:
        raise ValueError(f"{column} must be from {low} to {high}, not {cell}")
    return int(value)


def is_no(cell: str) -> bool:
    return cell.casefold() in _NO or number_in(cell) == 0


def yes_or_no(cell: str, column: str) -> bool:
    if is_no(cell):
        return False
    if cell.casefold() in _YES or number_in(cell) == 1 or (cell.isalpha() and fold(cell) in (*_YES, column)):
        return True
    raise ValueError(f"{column} must be yes, x or 1, or else no, 0 or empty, not {quoted(cell)}")


def how_many(cell: str, column: str, most: int) -> int:
    """A count in a column that people also tick: yes is one."""
    if is_no(cell):
        return 0
    return 1 if cell.casefold() in _YES else whole(cell, column, 0, most)
