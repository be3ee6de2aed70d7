"""One page of a tournament's standings, narrow enough to read on a phone without opening it."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from engine.words.language import ENGLISH, Language
from engine.words.score import signed
from render.drawing.lettering import shortened, write
from render.drawing.palette import BRASS, CLOTH, INK, ON_CLOTH, PAPER, SEPIA, WHITE, blend
from render.drawing.pen import stamp
from render.drawing.symbols import icon
from render.encoding import Picture, still_picture
from render.nameplate import spoken_name, write_name, written_name

WIDTH = 720
_MARGIN = 20
_BANNER = 118
_HEADINGS = 44
_ROW = 50
_FOOT = 48
_TEXT = 31
_SMALL = 25
_RANK = 48
_NAME = 92
_NAME_ROOM = 304
# The right edges of the columns of figures, and their width.
_POINTS, _OPPONENTS, _MARGINS = 480, 592, WIDTH - _MARGIN
_COLUMN = 100


class StandingsRow(NamedTuple):
    rank: int
    name: str
    number: int
    """Stands in for a name that the typefaces cannot draw."""
    points: int
    opponents: float
    margin: int
    out: bool = False
    winner: bool = False


def standings_picture(
    title: str, subtitle: str, rows: Sequence[StandingsRow], footer: str = "", *, language: Language = ENGLISH
) -> Picture:
    top = _BANNER + _HEADINGS
    bottom = top + _ROW * len(rows)
    canvas = Image.new("RGB", (WIDTH, bottom + (_FOOT if footer else 0)), PAPER)
    room = WIDTH - 2 * _MARGIN
    canvas.paste(CLOTH, (0, 0, WIDTH, top))
    write_name(canvas, (_MARGIN, 42), written_name(title, 100) or language.say("Standings"), 42, WHITE, room)
    write(canvas, (_MARGIN, 90), subtitle, 28, BRASS, room=room)
    headings = (
        language.say("Points"),
        # Translators: a column of the opponents' average points, abbreviated. At most 8 characters.
        language.say("Opp."),
        # Translators: a column of points won by or lost by. At most 9 characters.
        language.say("Margin"),
    )
    for right, heading in zip((_POINTS, _OPPONENTS, _MARGINS), headings, strict=True):
        write(canvas, (right, top - _HEADINGS // 2), heading, _SMALL, ON_CLOTH, "right", room=_COLUMN)
    for index, row in enumerate(rows):
        _draw_row(canvas, top + _ROW * index, row, language, shaded=index % 2 == 1)
    if footer:
        canvas.paste(CLOTH, (0, bottom, WIDTH, canvas.height))
        write(canvas, (WIDTH // 2, bottom + _FOOT // 2), footer, _SMALL, ON_CLOTH, "centre", room=room)
    return still_picture(canvas, "standings", _describe(language, title, subtitle, rows))


def _draw_row(canvas: Image.Image, top: int, row: StandingsRow, language: Language, *, shaded: bool) -> None:
    y, ink = top + _ROW // 2, SEPIA if row.out else INK
    if row.winner:
        canvas.paste(blend(PAPER, BRASS, 0.6), (0, top, WIDTH, top + _ROW))
        stamp(canvas, icon("crown", 36, SEPIA), (_RANK, y))
    else:
        canvas.paste(blend(PAPER, SEPIA, 0.1) if shaded else PAPER, (0, top, WIDTH, top + _ROW))
        write(canvas, (_RANK, y), str(row.rank), _TEXT, SEPIA, "centre")
    name = written_name(row.name) or language.say("Player {n}", n=row.number)
    # Cut, not shrunk: smaller letters would not be read on a phone.
    width = write(canvas, (_NAME, y), shortened(name, _TEXT, _NAME_ROOM), _TEXT, ink)
    if row.out:
        canvas.paste(SEPIA, (_NAME - 4, y + 1, _NAME + width + 4, y + 3))
    write(
        canvas, (_POINTS, y), str(row.points), _TEXT + 2, ink, "right", room=_POINTS - _NAME - _NAME_ROOM - 6
    )
    write(canvas, (_OPPONENTS, y), language.decimal(row.opponents), _TEXT - 3, SEPIA, "right", room=_COLUMN)
    margin = f"+{row.margin}" if row.margin > 0 else signed(row.margin)
    write(canvas, (_MARGINS, y), margin, _TEXT - 3, SEPIA, "right", room=_COLUMN)


def _describe(language: Language, title: str, subtitle: str, rows: Sequence[StandingsRow]) -> str:
    lines = [
        language.say_plural(
            "{rank}. {name}, {n} point.",
            "{rank}. {name}, {n} points.",
            row.points,
            rank=row.rank,
            name=spoken_name(row.name) or language.say("Player {n}", n=row.number),
        )
        for row in rows
    ]
    heading = language.say("Standings of {event}: {stage}.", event=spoken_name(title, 100), stage=subtitle)
    return " ".join([heading, *lines])
