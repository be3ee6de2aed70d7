"""Makes users' text harmless: it is shown as written, and does nothing."""

import re
import unicodedata

_JOINERS = "\u200c\u200d"
"""Invisible, but part of the spelling of emojis and of some scripts."""
_BLANKS = f" {_JOINERS}\u034f\u115f\u1160\u2800\u3164\ufe0f\uffa0"
_MARKUP = re.compile(r"([\\*_~`|>#\[\]<:-])")
_BREAK = "\u200b"


def plain(text: str, limit: int = 32) -> str:
    """`text` on one line, without control or direction characters: for labels, which have no markup."""
    spaced = " ".join(text.split())
    kept = "".join(c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return shorten(kept.strip(), limit) if kept.strip(_BLANKS) else "?"


def escaped(text: str, limit: int = 32) -> str:
    """`text` for a message: it formats nothing, links nowhere, mentions nobody, and turns no line around."""
    cleaned = plain(text, limit)
    safe = _MARKUP.sub(r"\\\1", cleaned).replace("@", f"@{_BREAK}").replace("/", f"/{_BREAK}")
    right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in cleaned)
    return f"\u2068{safe}\u2069" if right_to_left else safe


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"
