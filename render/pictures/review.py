"""A review's pictures: each player's chance to win, and the position of a decision."""

from collections.abc import Sequence
from dataclasses import replace

from PIL import Image, ImageDraw

from engine.boards.board import Route
from engine.cards import NO_CARDS
from engine.events import Claimed, DepotPlaced, Event
from engine.views import SeatView
from engine.words.language import ENGLISH, Language
from render.drawing.geometry import Box, Point
from render.drawing.lettering import Face, write
from render.drawing.palette import INK, PAPER, PLAYERS, SEPIA, blend
from render.drawing.pen import Pen, stamp
from render.encoding import Picture, still_picture, within_alt_limit
from render.map.tokens import roundel
from render.nameplate import Nameplate, write_name
from render.pictures.seat import seat_picture

_SIZE = 1200, 720
_PLOT = Box(170, 190, 1140, 550)
_BADGE = 26
_LEGEND = Box(50, 645, 1160, 695)
_RULE = blend(PAPER, SEPIA, 0.2)


def chance_chart(
    plates: Sequence[Nameplate],
    chances: Sequence[Sequence[int]],
    seat: int,
    turning_points: Sequence[int] = (),
    *,
    language: Language = ENGLISH,
) -> Picture:
    """`chances[turn][seat]` is in percent. `seat`'s line is heavy, and turning points are numbered."""
    last = max(1, len(chances) - 1)

    def at(turn: int, percent: float) -> Point:
        return _PLOT.left + _PLOT.width * turn / last, _PLOT.bottom - _PLOT.height * percent / 100

    canvas = _paper(language)
    for percent in range(0, 101, 25):
        y = round(at(0, percent)[1])
        canvas.paste(_RULE if percent else SEPIA, (_PLOT.left, y - 1, _PLOT.right, y + 1))
        if not percent % 50:
            write(canvas, (_PLOT.left - 16, y), language.percent(percent / 100), 36, SEPIA, "right", room=112)
    for turn in range(0, last + 1, 10 * (last // 80 + 1) if last >= 20 else 2):
        write(canvas, (at(turn, 0)[0], _PLOT.bottom + 42), str(turn), 34, SEPIA, "centre")
    _draw_badges(canvas, [at(turn, 0)[0] for turn in turning_points])
    for each in sorted(range(len(plates)), key=lambda each: each == seat):
        points = [at(turn, row[each]) for turn, row in enumerate(chances)]
        _draw_line(canvas, plates[each].color, points, 11 if each == seat else 5)
    for each, plate in enumerate(plates):
        # Each seat's markers fall on different turns, so that lines which coincide can still be told apart.
        for stop in range(3):
            turn = round((len(chances) - 1) * (stop + 0.15 + each / len(plates) * 0.8) / 3)
            stamp(canvas, roundel(plate.color, 36), at(turn, chances[turn][each]))
    size = 36 if len(plates) < 4 else 28
    for box, plate in zip(_LEGEND.grid(len(plates), 1, 8), plates, strict=True):
        stamp(canvas, roundel(plate.color, 42), (box.left + 21, box.centre[1]))
        write_name(
            canvas, (box.left + 52, box.centre[1]), plate.written_in(language), size, INK, box.width - 56
        )
    own = [row[seat] for row in chances]
    alt = language.say(
        "Chart of each player's chance to win, turn by turn. Yours began at {first}%, was {middle}% halfway, "
        "and ended at {last}%.",
        first=own[0],
        middle=own[len(own) // 2],
        last=own[-1],
    )
    return still_picture(canvas, "chances", alt)


def decision_picture(
    view: SeatView,
    plates: Sequence[Nameplate],
    played: Route | None,
    better: Route | None,
    better_station: str = "",
    better_depot: str = "",
    *,
    language: Language = ENGLISH,
) -> Picture:
    """The seat's own map before it moved: the route it took is ringed, and a better one is outlined.

    A better city for a depot is ringed too.
    """
    ringed: list[Event] = [Claimed(view.seat, played, NO_CARDS)] if played else []
    if better_depot:
        ringed.append(DepotPlaced(view.seat, better_depot))
    picture = seat_picture(
        view,
        plates,
        ringed,
        [better] if better else [],
        [better_station] if better_station else [],
        language=language,
    )
    alt = language.say("The position before your move. {map}", map=picture.alt)
    return replace(picture, alt=within_alt_limit(alt))


def _paper(language: Language) -> Image.Image:
    canvas = Image.new("RGB", _SIZE, PAPER)
    draw = ImageDraw.Draw(canvas)
    for inset, width in ((9, 3), (16, 1)):
        draw.rectangle(Box(0, 0, _SIZE[0] - 1, _SIZE[1] - 1).grown(-inset), outline=INK, width=width)
    write(canvas, (_LEGEND.left, 70), language.say("Chance to Win"), 52, INK, room=480)
    note = language.say("by turn, with every hand known")
    write(canvas, (_PLOT.right, 74), note, 34, SEPIA, "right", face=Face.ITALIC, room=580)
    return canvas


def _draw_line(canvas: Image.Image, player: str, points: Sequence[Point], width: int) -> None:
    body = PLAYERS[player].body
    for stroke, ink in ((width + 3, blend(body, INK, 0.6)), (width, body)):
        pen = Pen(Box.around(points, 12), "L", oversize=2)
        pen.line(points, stroke, 255)
        canvas.paste(ink, pen.box, pen.finish())


def _draw_badges(canvas: Image.Image, places: Sequence[float]) -> None:
    """Left to right, each moved aside if the one before is too near."""
    pitch, x, y = 2 * _BADGE + 6, 0.0, _PLOT.top - 52
    for number, place in enumerate(places, 1):
        x = min(max(place, x + pitch), _PLOT.right - pitch * (len(places) - number))
        stem = [(x, y), (place, _PLOT.top - 8), (place, _PLOT.bottom)]
        pen = Pen(Box.around(stem, _BADGE + 4))
        pen.line(stem, 3, SEPIA)
        pen.disc((x, y), _BADGE, INK)
        pen.onto(canvas)
        write(canvas, (x, y), str(number), 36, PAPER, "centre")
