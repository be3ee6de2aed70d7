"""What can be wrong with a catalog, short of its meaning."""

import re
from collections import Counter
from collections.abc import Iterator
from string import Formatter

from babel.messages.catalog import Catalog, Message

_COMMAND = re.compile(r"`(?:/ttr|ttr )[^`]*`")
_MARKUP = re.compile(r"\*\*|__|~~|\|\||`|\]\(<|>\)|\n|^(?:- |#+ |-# |> )|^\s|\s$")
_LONGEST = re.compile(r"At most (\d+) characters")
_NOT_WORDS = re.compile(r"\{\w+\}|`[^`]*`")
_WORD = re.compile(r"[A-Za-z]{2,}")
_MOST_WORDS_ALIKE = 4
"""A name, such as the game's, can be the same in both languages."""
_IN_COMMANDS = 100
"""The most that Discord takes for a description or a choice."""


def faults(catalog: Catalog, template: Catalog) -> Iterator[str]:
    for wanted in entries(template):
        found = catalog.get(wanted.id, wanted.context)
        if found is None or _english(found) != _english(wanted) or not any(forms(found)):
            yield f"missing: {wanted.id!r}"
        elif found.fuzzy:
            yield f"fuzzy: {wanted.id!r}"
        else:
            for fault in entry_faults(wanted, forms(found), catalog.num_plurals):
                yield f"{fault}: {wanted.id!r}"
    for found in (*entries(catalog), *catalog.obsolete.values()):
        if template.get(found.id, found.context) is None:
            yield f"stale: {found.id!r}"


def entries(catalog: Catalog) -> list[Message]:
    """Without the header."""
    return [message for message in catalog if message.id]


def forms(message: Message) -> tuple[str, ...]:
    return (message.string,) if isinstance(message.string, str) else tuple(message.string or ())


def longest(wanted: Message) -> int | None:
    """How long a translation may be, where that is limited."""
    limits = [int(stated) for stated in _LONGEST.findall(" ".join(wanted.auto_comments))]
    if any("/input/commands/" in path for path, _ in wanted.locations):
        limits.append(_IN_COMMANDS)
    return min(limits, default=None)


def entry_faults(wanted: Message, translated: tuple[str, ...], plurals: int) -> Iterator[str]:
    english, due = _english(wanted), plurals if wanted.pluralizable else 1
    if len(translated) != due or not all(translated):
        yield f"needs {due} forms"
        return
    for form in translated:
        try:
            names = _placeholders(form)
        except ValueError:
            yield "unmatched brace"
            continue
        if not _same_placeholders(names, english):
            yield "placeholders differ"
        if sorted(_COMMAND.findall(form)) != sorted(_COMMAND.findall(english[-1])):
            yield "a command differs"
        if Counter(_MARKUP.findall(form)) != Counter(_MARKUP.findall(english[-1])):
            yield "markup differs"
        if form in english and len(_WORD.findall(_NOT_WORDS.sub("", form))) > _MOST_WORDS_ALIKE:
            yield "still in English"
        if (most := longest(wanted)) and len(form) > most:
            yield f"over {most} characters"


def _english(message: Message) -> tuple[str, ...]:
    return (message.id,) if isinstance(message.id, str) else tuple(message.id)


def _placeholders(text: str) -> set[str]:
    return {
        f"{name}{conversion or ''}{spec or ''}"
        for _, name, spec, conversion in Formatter().parse(text)
        if name is not None
    }


def _same_placeholders(names: set[str], english: tuple[str, ...]) -> bool:
    """A plural form may leave out what one of the English forms does, and may always show its count."""
    each = [_placeholders(form) for form in english]
    allowed = each[0] | each[-1] | ({"n"} if len(english) > 1 else set())
    return each[0] & each[-1] <= names <= allowed
