"""Turns a game file's bytes into JSON values that know their place, so that a fault can name it."""

import json
import math
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import NoReturn

from engine.boards.names import fold

MAX_BYTES = 4 * 1024 * 1024
MAX_DEPTH = 32
_TOO_DEEP = f"the file is nested more than {MAX_DEPTH} levels deep"
_MAX_DIGITS = 9
_MAX_QUOTED = 40


class GameFileError(ValueError):
    """A game file that cannot be read. The message is one line with the place and the cause."""


class _Object(tuple[tuple[str, object], ...]):
    """A JSON object as its pairs: a dict would hide a field that is given twice."""


@dataclass(frozen=True, slots=True)
class Node:
    """One value of the file. A missing field and `null` are both None."""

    value: object
    place: str = ""

    def refuse(self, cause: str) -> NoReturn:
        raise GameFileError(f"{self.place}: {cause}" if self.place else cause)

    def expected(self, shape: str) -> NoReturn:
        self.refuse(f"expected {shape}, found {self.shown}")

    @property
    def shown(self) -> str:
        """The value in a few printable characters."""
        match self.value:
            case None:
                return "nothing"
            case _Object():
                return "an object"
            case list(items):
                return f"a list of {len(items)}"
        text = repr(self.value) if isinstance(self.value, str) else json.dumps(self.value)
        return text if len(text) <= _MAX_QUOTED else f"{text[:_MAX_QUOTED]}..."

    def field(self, name: str) -> "Node":
        """The field called `name`, whatever its case and spacing."""
        if not isinstance(self.value, _Object):
            self.expected("an object in { }")
        wanted = fold(name)
        found = [value for key, value in self.value if key == wanted]
        node = Node(found[0] if found else None, f"{self.place}.{name}" if self.place else name)
        if any(other != node.value for other in found[1:]):
            node.refuse("given twice, with different values")
        return node

    def items(self, most: int | None = None) -> list["Node"]:
        if self.value is None:
            return []
        if not isinstance(self.value, list):
            self.expected("a list in [ ]")
        if most is not None and len(self.value) > most:
            self.refuse(f"{len(self.value):,} entries, and the limit is {most:,}")
        return [Node(item, f"{self.place}[{index}]") for index, item in enumerate(self.value)]

    @property
    def blank(self) -> bool:
        return self.value is None or (isinstance(self.value, str) and not self.value.strip())

    def text(self, what: str) -> str:
        # A name such as the deck 1910 is easily typed without its quotes.
        if self.blank or not (isinstance(self.value, str) or type(self.value) is int):
            self.expected(what)
        return " ".join(str(self.value).split())

    def whole(self, low: int, high: int) -> int:
        """A whole number, also when it is written `9.0` or `"9"`."""
        number = math.nan
        if isinstance(self.value, int | float | str) and not isinstance(self.value, bool):
            with suppress(ValueError):
                number = float(self.value)
        if not (low <= number <= high and number.is_integer()):
            self.expected(f"a whole number from {low} to {high}")
        return int(number)


def parse(data: bytes) -> Node:
    if len(data) > MAX_BYTES:
        raise GameFileError(f"the file is larger than the limit of {MAX_BYTES // 1024 // 1024} MB")
    text = _without_fence(_decode(data))
    if not text.strip():
        raise GameFileError("the file is empty")
    try:
        value = json.loads(text, object_pairs_hook=_object, parse_int=_integer, strict=False)
    except json.JSONDecodeError as fault:
        raise GameFileError(f"line {fault.lineno}, column {fault.colno}: {_syntax_cause(fault)}") from None
    except RecursionError:
        raise GameFileError(_TOO_DEEP) from None
    _check_depth(value)
    return Node(value)


def _decode(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, else the Windows-1252 that older editors save."""
    encoding = json.detect_encoding(data)
    for each in (encoding, "cp1252") if encoding == "utf-8" else (encoding,):
        try:
            text = data.decode(each)
        except UnicodeDecodeError:
            continue
        # Editors and pasting leave extra byte-order marks, no-break spaces and DOS's end-of-file mark.
        return text.lstrip("\ufeff").replace("\xa0", " ").rstrip("\x1a")
    raise GameFileError("the file is not text; save it as JSON in UTF-8")


def _without_fence(text: str) -> str:
    """A file copied from a chat message comes inside a code block. Its line numbers stay as they are."""
    if not text.lstrip().startswith("```"):
        return text
    return re.sub(r"```\w*", "", text, count=1).rstrip().removesuffix("```")


def _object(pairs: list[tuple[str, object]]) -> _Object:
    return _Object((fold(key), value) for key, value in pairs)


def _integer(digits: str) -> int | float:
    # `int` raises on thousands of digits, even in a field that nobody reads.
    return int(digits) if len(digits) <= _MAX_DIGITS else float(digits)


def _syntax_cause(fault: json.JSONDecodeError) -> str:
    before, after = fault.doc[: fault.pos].rstrip(), fault.doc[fault.pos :].lstrip()
    if not after:
        cause = "the file ends too soon"
    elif after[0] in "'‘’“”„":
        cause = 'use straight double quotes (")'
    elif (before.endswith(",") and after[0] in "]}") or "trailing comma" in fault.msg:
        cause = "remove the comma after the last entry"
    elif after.startswith(("//", "/*", "#")):
        cause = "remove the comment"
    else:
        cause = fault.msg[0].lower() + fault.msg[1:].removesuffix(" at").removesuffix(" starting")
    return f"not valid JSON: {cause}"


def _check_depth(value: object) -> None:
    level = [value]
    for _ in range(MAX_DEPTH):
        level = [child for parent in level for child in _children(parent)]
    if any(isinstance(each, list | _Object) for each in level):
        raise GameFileError(_TOO_DEEP)


def _children(value: object) -> list[object]:
    if isinstance(value, _Object):
        return [child for _, child in value]
    return value if isinstance(value, list) else []
