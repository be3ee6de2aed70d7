"""The map's title, captions and notes, which are lettered onto each picture in its own language."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, pairwise

from PIL import Image

from engine.boards.board import EDITION_MARK, Board
from engine.words.language import Language
from render.drawing.geometry import Box
from render.drawing.lettering import Face, lettering, text_width
from render.drawing.palette import CRIMSON, INK
from render.map.layout import Inscription, layout_of

_INKS = {
    "heading": INK,
    "title": CRIMSON,
    "note": INK,
    "sea": (70, 112, 122),
    "land": (140, 112, 78),
}
_TITLE_SHADOW = (214, 186, 130)
_CAPTIONS = ("sea", "land")
_MOST_LINES = 3
# A caption keeps its wide spacing until that costs this much of its size.
_WORTH_SPACING = 0.8
# Likewise, a note starts a new line after a semicolon.
_RUN_ON = 0.75


def inscribe(canvas: Image.Image, board: Board, language: Language) -> None:
    for inscription in layout_of(board).inscriptions:
        mask = inscription_mask(inscription, wording(inscription, board, language))
        x, y = Box(*inscription.box).centre
        left, top = x - mask.width // 2, y - mask.height // 2
        if inscription.kind == "title":
            canvas.paste(_TITLE_SHADOW, (left + 2, top + 2), mask)
        canvas.paste(_INKS[inscription.kind], (left, top), mask)


def wording(inscription: Inscription, board: Board, language: Language) -> str:
    if inscription.kind == "heading":
        return language.say(inscription.text)
    if inscription.kind != "note":
        # A host's own words are in no catalog.
        as_written = EDITION_MARK in board.key or not inscription.translate
        return inscription.text if as_written else language.say(inscription.text)
    points, cards = next(
        (route.points, rule.cards)
        for rule in board.rules.stand_ins
        for route in board.between(rule.a, rule.b)
        if route.key == inscription.text
    )
    return language.say("{points} points; any {cards} cards pay for a space", points=points, cards=cards)


def spaced(line: str) -> str:
    return " ".join(line.upper())


def leading(kind: str, size: int) -> int:
    return round(size * (1.4 if kind in _CAPTIONS else 1.25))


@lru_cache(maxsize=128)
def inscription_mask(inscription: Inscription, words: str) -> Image.Image:
    """The words broken into the lines that fill the box best, and shrunk if they must be. Never cut."""
    box, size = Box(*inscription.box), inscription.size
    face = Face.BOLD if inscription.kind == "title" else Face.ITALIC
    pitch = leading(inscription.kind, size)

    def scale(lines: list[str]) -> float:
        width = max(text_width(line, size, face) for line in lines)
        return min(1, box.width / width, box.height / (pitch * len(lines)))

    settings = _settings(words, inscription.kind)
    lines, _ = max(settings, key=lambda setting: scale(setting[0]) * setting[1])
    letters = [lettering(line, size, face) for line in lines]
    mask = Image.new("L", (max(each.mask.width for each in letters), pitch * len(lines) + size))
    for row, each in enumerate(letters):
        top = (size + pitch) // 2 + pitch * row - each.middle
        mask.paste(255, ((mask.width - each.mask.width) // 2, top), each.mask)
    if (shrink := scale(lines)) < 1:
        smaller = max(1, round(mask.width * shrink)), max(1, round(mask.height * shrink))
        mask = mask.resize(smaller, Image.Resampling.LANCZOS)
    return _trimmed(mask.rotate(inscription.angle, Image.Resampling.BICUBIC, expand=True))


def _settings(words: str, kind: str) -> Iterator[tuple[list[str], float]]:
    """Each way to set the words, and how much it is liked."""
    parts = words.split() or [""]
    for count in range(_MOST_LINES if kind in (*_CAPTIONS, "note") else 1):
        for breaks in combinations(range(1, len(parts)), count):
            lines = [" ".join(parts[start:end]) for start, end in pairwise((0, *breaks, len(parts)))]
            if kind in _CAPTIONS:
                yield [spaced(line) for line in lines], 1
                yield [line.upper() for line in lines], _WORTH_SPACING
            elif kind == "title":
                yield [line.upper() for line in lines], 1
            else:
                yield lines, _RUN_ON if any("; " in line for line in lines) else 1


def _trimmed(mask: Image.Image) -> Image.Image:
    """Without its empty margins, but with the same centre."""
    left, top, right, bottom = mask.getbbox() or (0, 0, *mask.size)
    across, down = min(left, mask.width - right), min(top, mask.height - bottom)
    return mask.crop((across, down, mask.width - across, mask.height - down))
