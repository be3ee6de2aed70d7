"""Splitting typed text into words, and telling a slip from another word."""

import re
import unicodedata
from collections.abc import Iterable

from rapidfuzz.distance import DamerauLevenshtein

from engine.boards.names import fold

ASIDE = " · "
"""In a suggestion, it parts the text to type from a remark about it."""

_MOST_WORDS = 14
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def without_aside(text: str) -> str:
    """Discord can send a suggestion's label in place of its value, as when a command is edited or pasted."""
    return text.partition(ASIDE)[0]


def words(text: str) -> list[str]:
    parts = re.split(r"[\W_]+", unicodedata.normalize("NFC", text))
    return [folded for part in parts if (folded := fold(part))][:_MOST_WORDS]


def slips(typed: str, name: str) -> int | None:
    """How many typos turn `name` into `typed`, if few enough for its length."""
    allowed = 0 if len(typed) < 4 else 1 if len(typed) < 8 else 2
    distance = DamerauLevenshtein.distance(typed, name, score_cutoff=allowed)
    return distance if distance <= allowed else None


def spellings(name: str) -> tuple[str, str]:
    """As it is, and as typed on a keyboard with no umlauts. Folding sees to other accents, and to ß."""
    return name, unicodedata.normalize("NFC", name).lower().translate(_UMLAUTS)


def almost(word: str, name: str) -> bool:
    """Whether folded `word` is the start of `name`, or one slip from it."""
    return len(word) >= 3 and (name.startswith(word) or DamerauLevenshtein.distance(word, name) == 1)


def near(word: str, names: Iterable[str]) -> list[str]:
    """The folded names that `word` starts, is the plural of, or is a slip for.

    For a vocabulary of a few words, in which even three letters tell one from another.
    """
    word = fold(word)
    if len(word) < 3 or not word.isalpha():
        return []
    return [
        name
        for name in names
        if almost(word, name) or any(slips(word, form) is not None for form in (name, f"{name}s"))
    ]
