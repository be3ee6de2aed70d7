"""Comparing names whatever their case, accents, spacing or punctuation, and what a name may hold."""

import re
import unicodedata

# Letters that Unicode does not decompose into a base letter and an accent.
_PLAIN = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ı": "i"})
_MARKUP = re.compile(r"[\\*_~`|<>\[\]@]|://|:\w+:|(?i:discord\.gg/)|^\s*(#+|-#?|[0-9]+\.)\s")
_TWICE_ENCODED = re.compile("[ÃÂ][\xa1-\xbf]|â€")


def fold(text: str) -> str:
    """`text` as its bare letters and digits: `" St. Gallen"` and `"st-gallen"` both give `"stgallen"`."""
    decomposed = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
    return "".join(filter(str.isalnum, decomposed))


def check_text(text: str, what: str, limit: int) -> None:
    """A board's words go into messages as they are, so they may hold nothing that a chat acts on."""
    if len(text) > limit:
        raise ValueError(f"{what} has {len(text)} characters, and the limit is {limit}")
    for character in text:
        if unicodedata.category(character)[0] == "C" and character != "\u200d":
            raise ValueError(f"{what} has the unprintable character U+{ord(character):04X}")
    if "\ufffd" in text or _TWICE_ENCODED.search(text):
        raise ValueError(f"{what} {text!r} was garbled by a change of encoding. Type it again")
    if found := _MARKUP.search(text):
        raise ValueError(f"{what} {text!r} has {found[0]!r}, which Discord would take for formatting")
