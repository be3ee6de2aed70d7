"""The final picture: the map with the longest path traced, and each player's account."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from PIL import Image

from engine.scoring.final import PlayerScore, Result
from engine.views import PublicView
from render.drawing.geometry import Box
from render.drawing.lettering import write
from render.drawing.palette import BRASS, CUT_OFF, DONE, INK, LAST_MOVE, PAPER, PLAYERS, SEPIA, WHITE, blend
from render.drawing.pen import stamp
from render.drawing.symbols import icon
from render.encoding import Picture, still_picture
from render.map.layout import layout_of
from render.map.overlay import lay
from render.map.position import blank_sheet, draw_pieces, draw_stations
from render.map.rings import NARROW, draw_rings
from render.map.tickets import ticket_title
from render.map.trains import frame
from render.nameplate import Nameplate
from render.pictures.captions import counted
from render.pictures.legend import GAP, MARGIN, NAME_BAND, banded_plaque, draw_name

_TOTAL = 88
_LINE = 37
_SIDE_WIDTH = 460
_PLACES = "1st", "2nd", "3rd", "4th", "5th"
_TIE_BREAKS = {"tickets": "on tickets", "stations": "on stations", "longest_path": "on longest path"}


class _Entry(NamedTuple):
    words: str
    points: int | None
    mark: Literal["tick", "cross", "stations"] | None = None
    """Set on the entries that itemise the one above them."""


def results_picture(view: PublicView, plates: Sequence[Nameplate], result: Result) -> Picture:
    layout = layout_of(view.board)
    ranking = sorted(range(len(plates)), key=result.place)
    accounts = [_account(view, result.players[seat]) for seat in ranking]
    heights = [NAME_BAND + _TOTAL + _LINE * len(account) + 24 for account in accounts]
    boxes = _beside(layout.box, heights) if view.board.upright else _below(layout.box, heights)
    width = max(layout.box.width, *(box.right + MARGIN for box in boxes))
    canvas = blank_sheet(view.board, (width, max(layout.box.height, *(box.bottom + MARGIN for box in boxes))))

    longest = max(score.longest_path for score in result.players)
    traced = [route for score in result.players if score.longest_path == longest for route in score.path]
    draw_rings(canvas, layout, [layout.tracks[route.key] for route in traced], LAST_MOVE, NARROW)
    draw_pieces(canvas, view, plates)
    for score, plate in zip(result.players, plates, strict=True):
        for route in filter(None, (loan.route for loan in score.loans)):
            lay(canvas, frame(layout.tracks[route.key], PLAYERS[plate.color].body))
    draw_stations(canvas, view, plates)
    for seat, box, account in zip(ranking, boxes, accounts, strict=True):
        _draw_total(canvas, box, plates[seat], result, seat)
        _draw_account(canvas, box, account, traced=result.players[seat].longest_path == longest > 0)
    return still_picture(canvas, "results", _describe(view, plates, result, ranking))


def _account(view: PublicView, score: PlayerScore) -> list[_Entry]:
    deck = view.setup.deck
    entries = [_Entry("Routes", score.route_points)]
    entries.append(_Entry(f"Longest path ({score.longest_path})", score.path_bonus))
    if score.most_tickets_bonus:
        entries.append(_Entry("Most tickets", score.most_tickets_bonus))
    if deck.mandala:
        entries.append(_Entry(f"Mandalas ({score.mandalas})", score.mandala_bonus))
    if stations := view.board.rules.stations:
        entries.append(_Entry(f"Stations kept ({stations - len(score.loans)})", score.station_points))
    for loan in score.loans:
        words = (
            f"{loan.station} to {loan.route.other(loan.station)}"
            if loan.route
            else f"{loan.station}, no loan"
        )
        entries.append(_Entry(words, None, "stations"))
    entries.append(_Entry(f"Tickets ({score.completed} of {len(score.tickets)})", score.ticket_points))
    for each in score.tickets:
        if each.completed:
            entries.append(_Entry(f"{each.ticket.origin}–{each.reached}", each.points, "tick"))
        else:
            entries.append(_Entry(ticket_title(each.ticket), each.points, "cross"))
    return entries


def _below(map_box: Box, heights: Sequence[int]) -> list[Box]:
    width = min(map_box.width - 2 * MARGIN, 640 * len(heights))
    return Box.sized((map_box.width - width) // 2, map_box.bottom + MARGIN, width, max(heights)).grid(
        len(heights), 1, GAP
    )


def _beside(map_box: Box, heights: Sequence[int]) -> list[Box]:
    boxes: list[Box] = []
    left, top = map_box.right + MARGIN, MARGIN
    for height in heights:
        if boxes and top + height > map_box.bottom - MARGIN:
            left, top = left + _SIDE_WIDTH + GAP, MARGIN
        boxes.append(Box.sized(left, top, _SIDE_WIDTH, height))
        top += height + GAP
    return boxes


def _draw_total(canvas: Image.Image, box: Box, plate: Nameplate, result: Result, seat: int) -> None:
    won = seat in result.winners
    ground, rim = (WHITE, BRASS) if won else (PAPER, blend(PAPER, SEPIA, 0.4))
    canvas.paste(banded_plaque(plate.color, box.size, ground, rim, 7 if won else 2), box)
    draw_name(canvas, box, plate)
    y = box.top + NAME_BAND + _TOTAL // 2
    total = write(canvas, (box.right - 20, y), _signed(result.players[seat].total), 64, INK, "right")
    if won:
        stamp(canvas, icon("crown", 46, blend(BRASS, SEPIA, 0.15)), (box.left + 43, y))
        reason = _TIE_BREAKS.get(result.tie_break or "")
        write(canvas, (box.left + 76, y - 13 * bool(reason)), "Winner", 32, INK, room=box.width - 114 - total)
        if reason:
            write(canvas, (box.left + 76, y + 20), reason, 20, SEPIA, room=box.width - 106 - total)
    else:
        write(canvas, (box.left + 20, y), _PLACES[result.place(seat) - 1], 34, SEPIA)
    canvas.paste(SEPIA, (box.left + 20, y + _TOTAL // 2 - 2, box.right - 20, y + _TOTAL // 2))


def _draw_account(canvas: Image.Image, box: Box, account: Sequence[_Entry], traced: bool) -> None:
    for row, (words, points, mark) in enumerate(account):
        left, y = box.left + 20, round(box.top + NAME_BAND + _TOTAL + 8 + _LINE * (row + 0.5))
        size, ink = (23, CUT_OFF if mark == "cross" else SEPIA) if mark else (27, INK)
        if traced and row == 1:
            # Tinted like the path on the map, to which it is the key.
            canvas.paste(blend(LAST_MOVE, WHITE, 0.72), (left - 8, y - 17, box.right - 12, y + 19))
        if mark:
            stamp(canvas, icon(mark, 20, DONE if mark == "tick" else ink), (left + 11, y))
            left += 30
        right = box.right - 20
        if points is not None:
            right -= write(canvas, (right, y), _signed(points), size, ink, "right") + 8
        write(canvas, (left, y), words, size, ink, room=right - left)


def _signed(points: int) -> str:
    return str(points).replace("-", "−")


def _describe(view: PublicView, plates: Sequence[Nameplate], result: Result, ranking: Sequence[int]) -> str:
    sentences = [f"Final map of {view.board.title}, with the longest path traced."]
    for seat in ranking:
        score, plate = result.players[seat], plates[seat]
        facts = (
            counted(score.total, "point"),
            f"{score.completed} of {counted(len(score.tickets), 'ticket')}",
            f"longest path {score.longest_path}",
        )
        place = _PLACES[result.place(seat) - 1]
        sentences.append(f"{place}, {plate.spoken} ({plate.color}): {', '.join(facts)}.")
    return " ".join(sentences)
