"""Comparing names whatever their case, accents, spacing or punctuation."""

import unicodedata

# Letters that Unicode does not decompose into a base letter and an accent.
_PLAIN = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ı": "i"})


def fold(text: str) -> str:
    """`text` as its bare letters and digits: `" St. Gallen"` and `"st-gallen"` both give `"stgallen"`."""
    decomposed = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
    return "".join(filter(str.isalnum, decomposed))
