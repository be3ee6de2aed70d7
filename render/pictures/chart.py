"""The scores turn by turn, ending with the leap that tickets and bonuses make."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

from engine.scoring.final import Result
from engine.words.language import ENGLISH, Language
from engine.words.score import signed
from render.drawing.geometry import Box, Curve, Point
from render.drawing.lettering import Face, wrapped, write
from render.drawing.palette import INK, PAPER, PLAYERS, SEPIA, blend
from render.drawing.pen import Pen, stamp
from render.encoding import Picture, still_picture
from render.map.tokens import roundel
from render.nameplate import Nameplate, write_name

_SIZE = 1440, 810
_PLOT = Box(110, 130, 1060, 700)
_LAST_TURN = 920
_NAME_SPACING = 54
_RULE = blend(PAPER, SEPIA, 0.2)


def score_chart(
    plates: Sequence[Nameplate],
    scores: Sequence[Sequence[int]],
    result: Result,
    *,
    language: Language = ENGLISH,
) -> Picture:
    """`scores[turn][seat]` is a seat's route points after each turn."""
    scores = scores or [[score.route_points for score in result.players]]
    totals = [score.total for score in result.players]
    levels = _ticks(min(0, *totals), max(10, *totals, *scores[-1]))

    def height(points: int) -> float:
        return _PLOT.bottom - _PLOT.height * (points - levels[0]) / (levels[-1] - levels[0])

    def across(turn: int) -> float:
        return _PLOT.left + (_LAST_TURN - _PLOT.left) * turn / max(len(scores) - 1, 1)

    canvas = _paper(language)
    for level in levels:
        y = round(height(level))
        canvas.paste(_RULE if level else SEPIA, (_PLOT.left, y - 1, _PLOT.right, y + 1))
        write(canvas, (_PLOT.left - 16, y), signed(level), 27, SEPIA, "right")
    for turn in _ticks(0, max(len(scores) - 1, 1)):
        if turn < len(scores):
            write(canvas, (across(turn), _PLOT.bottom + 28), str(turn), 25, SEPIA, "centre")

    ranking = sorted(range(len(plates)), key=result.rank)
    for seat in reversed(ranking):
        points = [(across(turn), height(row[seat])) for turn, row in enumerate(scores)]
        _draw_line(canvas, plates[seat].color, [*points, (_LAST_TURN, points[-1][1])], height(totals[seat]))
    for seat in reversed(ranking):
        # Each seat's markers fall on different turns, so that lines which coincide can still be told apart.
        for stop in range(1, 4):
            turn = round((len(scores) - 1) * (stop + seat / len(plates) * 0.8) / 4)
            stamp(canvas, roundel(plates[seat].color, 30), (across(turn), height(scores[turn][seat])))
    for seat, row in zip(ranking, _spread([height(totals[seat]) for seat in ranking]), strict=True):
        _draw_name(canvas, plates[seat], totals[seat], height(totals[seat]), row, language)
    finals = (
        language.say(
            "{name} {routes} from routes, {total} in all",
            name=plates[seat].spoken_in(language),
            routes=scores[-1][seat],
            total=totals[seat],
        )
        for seat in ranking
    )
    alt = language.say("Chart of the scores turn by turn. {scores}.", scores=language.clauses(finals))
    return still_picture(canvas, "scores", alt)


def _paper(language: Language) -> Image.Image:
    canvas = Image.new("RGB", _SIZE, PAPER)
    draw = ImageDraw.Draw(canvas)
    for inset, width in ((9, 3), (16, 1)):
        draw.rectangle(Box(0, 0, _SIZE[0] - 1, _SIZE[1] - 1).grown(-inset), outline=INK, width=width)
    canvas.paste(blend(PAPER, SEPIA, 0.08), (_LAST_TURN, _PLOT.top, _PLOT.right, _PLOT.bottom))
    write(
        canvas,
        (_PLOT.left, 70),
        language.say("The Race for Points"),
        46,
        INK,
        room=_LAST_TURN - _PLOT.left - 60,
    )
    write(
        canvas,
        ((_PLOT.left + _LAST_TURN) / 2, _PLOT.bottom + 66),
        language.say("Turns played"),
        27,
        SEPIA,
        "centre",
        face=Face.ITALIC,
    )
    for row, words in enumerate(wrapped(language.say("Tickets and bonuses"), 25, 180, 2)):
        at = (_LAST_TURN + _PLOT.right) / 2, 76 + 30 * row
        write(canvas, at, words, 25, SEPIA, "centre", face=Face.ITALIC, room=180)
    return canvas


def _ticks(low: int, high: int) -> range:
    """Round numbers that span `low` to `high` in at most eight steps."""
    steps = (base * 10**power for power in range(9) for base in (1, 2, 5))
    step = next(step for step in steps if high - low <= 8 * step)
    return range(low // step * step, math.ceil(high / step) * step + 1, step)


def _draw_line(canvas: Image.Image, player: str, points: Sequence[Point], final: float) -> None:
    leap = Curve([points[-1], (_PLOT.right, final)])
    body = PLAYERS[player].body
    for width, ink in ((9, blend(body, INK, 0.6)), (6, body)):
        pen = Pen(Box.around([*points, *leap.points], 8), "L", oversize=3)
        pen.line(points, width, 255)
        for start in range(0, round(leap.length), 20):
            pen.line([leap.at(start), leap.at(min(start + 7, leap.length))], width, 255)
        canvas.paste(ink, pen.box, pen.finish())


def _draw_name(
    canvas: Image.Image, plate: Nameplate, total: int, level: float, y: float, language: Language
) -> None:
    marker = _PLOT.right + 46, y
    pen = Pen(Box.around([(_PLOT.right, level), marker], 10))
    pen.line([(_PLOT.right, level), marker], 2, SEPIA)
    pen.disc((_PLOT.right, level), 8, INK)
    pen.disc((_PLOT.right, level), 6, PLAYERS[plate.color].body)
    pen.onto(canvas)
    stamp(canvas, roundel(plate.color, 46), marker)
    write(canvas, (marker[0] + 104, y), signed(total), 36, INK, "right", room=76)
    write_name(canvas, (marker[0] + 118, y), plate.written_in(language), 30, INK, _SIZE[0] - marker[0] - 148)


def _spread(heights: Sequence[float]) -> list[float]:
    """Moves names, given from the top down, far enough apart to be read."""
    spread: list[float] = []
    for height in heights:
        spread.append(max(height, spread[-1] + _NAME_SPACING) if spread else height)
    lowest = _PLOT.bottom + 30
    return [min(y, lowest - _NAME_SPACING * (len(spread) - 1 - i)) for i, y in enumerate(spread)]
