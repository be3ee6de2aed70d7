"""Finds every marked sentence, in the source and in the boards' files."""

import ast
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message

from scripts.translating.board_words import board_words

ROOT = Path(__file__).parents[2]
PACKAGES = ("bot", "engine", "render")
_PLURALS = ("say_plural", "mark_plural")
_COMMENT = "# Translators:"
_BUTTON = "A button. At most 80 characters."
_ROLES = {
    "Button": _BUTTON,
    "button": _BUTTON,
    "setter": _BUTTON,
    "Option": "An entry in a menu. At most 100 characters.",
    "Menu": "The name of a menu. At most 150 characters.",
    "Picker": "The name of a menu. At most 150 characters.",
    "Heading": "A heading.",
    "write": "In a picture.",
}
"""By the call that a sentence is given to."""


def template() -> Catalog:
    """In the order of the files, and of their lines."""
    catalog = Catalog()
    for path in sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        for message in marked(path.read_text("utf-8")):
            _add(catalog, message, path)
    for path, message in board_words(ROOT / "data"):
        _add(catalog, message, path)
    return catalog


def marked(source: str) -> Iterator[Message]:
    if "say" not in source and "mark" not in source:
        return
    lines = source.splitlines()
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call) and node.args]
    roles = {
        words: _ROLES[name]
        for call in calls
        if (name := _name(call)) in _ROLES
        for argument in call.args
        for words in _alternatives(argument)
    }
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if _name(call) not in ("say", "mark", "mark_as", *_PLURALS):
            continue
        if _name(call) in _PLURALS:
            (context, singular), (_, plural) = map(_words, call.args[:2])
            english: str | tuple[str, str] | None = (singular, plural) if singular and plural else None
        elif _name(call) == "mark_as":
            context, english = _words(call)
            if any(_name(outer) in _PLURALS and outer.args[0] is call for outer in calls):
                continue
        else:
            context, english = None, _literal(call.args[0])
        if english:
            comments = _comment(lines, call.args[0].lineno) or _comment(lines, call.lineno)
            role = [roles[call]] if call in roles else []
            yield Message(english, context=context, auto_comments=[*comments, *role])


def _add(catalog: Catalog, message: Message, path: Path) -> None:
    location = (path.relative_to(ROOT).as_posix(), 0)
    known = catalog.get(message.id, message.context)
    if known and known.id != message.id:
        raise ValueError(f"{location[0]}: {message.id!r} clashes with {known.id!r}; give one a context")
    catalog.add(
        message.id, locations=[location], auto_comments=message.auto_comments, context=message.context
    )


def _name(call: ast.Call) -> str | None:
    return getattr(call.func, "attr", getattr(call.func, "id", None))


def _alternatives(node: ast.expr) -> list[ast.expr]:
    if isinstance(node, ast.IfExp):
        return [*_alternatives(node.body), *_alternatives(node.orelse)]
    return [node]


def _literal(node: ast.expr) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _words(node: ast.expr) -> tuple[str | None, str | None]:
    """Their context, and their English."""
    if isinstance(node, ast.Call) and _name(node) == "mark_as":
        return _literal(node.args[0]), _literal(node.args[1])
    return None, _literal(node)


def _comment(lines: list[str], number: int) -> list[str]:
    """What the comment right above line `number` tells translators."""
    above: list[str] = []
    for line in map(str.strip, reversed(lines[: number - 1])):
        if not line.startswith("#"):
            break
        above.insert(0, line.removeprefix(_COMMENT).removeprefix("#").strip())
        if line.startswith(_COMMENT):
            return [" ".join(above)]
    return []
