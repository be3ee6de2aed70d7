"""Guesses how much of a phone's screen some text takes, so that a screen can leave out what matters least."""

import re
from collections.abc import Iterable
from textwrap import wrap

from bot.chat.blocks import Buttons

_COLUMNS = 38
"""In an embed, 390 px wide."""
_ROW_WIDTH, _BUTTON_PADDING, _LETTER, _SYMBOL = 310, 34, 7.4, 28
"""In pixels, each with the gap that follows it."""
_EMOJI = re.compile(r"<:\w+:\d+>|[\U0001f300-\U0001faff\u2600-\u27bf]")
_MARKUP = re.compile(r"[*`\\]")


def lines_taken(texts: Iterable[str | None]) -> int:
    shown = (_MARKUP.sub("", _EMOJI.sub("##", text)) for text in texts if text)
    return sum(len(wrap(line, _COLUMNS)) for text in shown for line in text.splitlines())


def in_lines(pieces: Iterable[str]) -> str:
    """Side by side, with each line broken between two pieces before a phone would break it inside one."""
    lines: list[str] = []
    for piece in pieces:
        if lines and lines_taken([f"{lines[-1]} {piece}"]) == 1:
            lines[-1] += f" {piece}"
        else:
            lines.append(piece)
    return "\n".join(lines)


def button_lines(rows: Iterable[Buttons]) -> int:
    """A row of buttons wraps where it is too wide."""
    lines = 0
    for row in rows:
        left = 0.0
        for button in row.buttons:
            width = _BUTTON_PADDING + _LETTER * len(button.label) + (_SYMBOL if button.symbol else 0)
            if width > left:
                lines, left = lines + 1, _ROW_WIDTH
            left -= width
    return lines
