"""Conjunctions that change before certain sounds, which Babel's list patterns do not cover."""

import re

_BEFORE_THE_WORD = r"(?:<[^<>]*>|[^\w<])*"
"""Markup, emoji and mentions."""
_CHANGES = {"es": ((" y ", " e ", "i|í|h[ií](?![aeo])"), (" o ", " u ", "h?[oó]|8"))}


def suited(code: str, listed: str, last: str) -> str:
    """A list whose conjunction suits its `last` item: `Perm e Irkutsk`, `Bergen u Oslo`."""
    start = listed.removesuffix(last)
    for usual, changed, sound in _CHANGES.get(code, ()):
        if start.endswith(usual) and re.match(f"{_BEFORE_THE_WORD}(?:{sound})", last, re.IGNORECASE):
            return start.removesuffix(usual) + changed + last
    return listed
