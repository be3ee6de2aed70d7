"""The final picture: the map with the longest path traced, and each player's account."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from PIL import Image

from engine.boards.board import Ticket
from engine.scoring.final import Loan, Result, TicketScore
from engine.scoring.lines import ScoreKind, kinds_in_play, score_lines
from engine.views import PublicView
from engine.words import terms
from engine.words.language import ENGLISH, Language, mark
from engine.words.score import rank_text, score_line_label, signed
from render.drawing.geometry import Box
from render.drawing.lettering import write, write_in
from render.drawing.palette import BRASS, CUT_OFF, DONE, INK, LAST_MOVE, PAPER, PLAYERS, SEPIA, WHITE, blend
from render.drawing.pen import stamp
from render.drawing.symbols import icon
from render.encoding import Picture, still_picture
from render.map.layout import layout_of
from render.map.overlay import lay
from render.map.position import blank_sheet, draw_pieces, draw_stations
from render.map.rings import NARROW, draw_rings
from render.map.trains import frame
from render.nameplate import Nameplate
from render.pictures.legend import GAP, MARGIN, NAME_BAND, banded_plaque, draw_name

_TOTAL = 88
_LINE = 37
_SIDE_WIDTH = 460
_TIE_BREAKS = {
    "tickets": mark("on tickets"),
    "stations": mark("on stations"),
    "longest_path": mark("on longest path"),
    "mountains": mark("on mountains"),
}


class _Entry(NamedTuple):
    words: str
    points: int | None
    badge: Literal["tick", "cross", "stations"] | None = None
    """Set on the entries that itemise the one above them."""
    traced: bool = False


def results_picture(
    view: PublicView, plates: Sequence[Nameplate], result: Result, *, language: Language = ENGLISH
) -> Picture:
    layout = layout_of(view.board)
    ranking = sorted(range(len(plates)), key=result.rank)
    accounts = [_account(language, view, result, seat) for seat in ranking]
    heights = [NAME_BAND + _TOTAL + _LINE * len(account) + 24 for account in accounts]
    boxes = _beside(layout.box, heights) if view.board.upright else _below(layout.box, heights)
    width = max(layout.box.width, *(box.right + MARGIN for box in boxes))
    canvas = blank_sheet(view.board, (width, max(layout.box.height, *(box.bottom + MARGIN for box in boxes))))

    traced = [route for score in result.players if score.path_bonus for route in score.path]
    draw_rings(canvas, layout, [layout.tracks[route.key] for route in traced], LAST_MOVE, NARROW)
    draw_pieces(canvas, view, plates)
    for score, plate in zip(result.players, plates, strict=True):
        for route in filter(None, (loan.route for loan in score.loans)):
            lay(canvas, frame(layout.tracks[route.key], PLAYERS[plate.color].body))
    draw_stations(canvas, view, plates)
    for seat, box, account in zip(ranking, boxes, accounts, strict=True):
        _draw_total(canvas, box, plates[seat], result, seat, language)
        _draw_account(canvas, box, account)
    return still_picture(canvas, "results", _describe(language, view, plates, result, ranking))


def ticket_title(ticket: Ticket) -> str:
    if len(ticket.targets) == 1:
        return ticket.name
    targets = (f"{target[0]} {value}" for target, value in zip(ticket.targets, ticket.values, strict=True))
    return f"{ticket.origin}–{' / '.join(targets)}"


def _account(language: Language, view: PublicView, result: Result, seat: int) -> list[_Entry]:
    score, entries = result.players[seat], []
    # Tickets go last, so that the other lines are level from one account to the next.
    for line in sorted(score_lines(view, result, seat), key=lambda line: line.kind is ScoreKind.TICKETS):
        traced = line.kind is ScoreKind.LONGEST_PATH and line.points > 0
        entries.append(_Entry(score_line_label(language, line), line.points, traced=traced))
        if line.kind is ScoreKind.STATIONS:
            entries += [_loan_entry(language, loan) for loan in score.loans]
        elif line.kind is ScoreKind.TICKETS:
            entries += map(_ticket_entry, score.tickets)
    return entries


def _loan_entry(language: Language, loan: Loan) -> _Entry:
    if loan.route:
        words = language.say("{station} to {city}", station=loan.station, city=loan.route.other(loan.station))
    else:
        words = language.say("{station}, no loan", station=loan.station)
    return _Entry(words, None, "stations")


def _ticket_entry(scored: TicketScore) -> _Entry:
    if scored.completed:
        return _Entry(f"{scored.ticket.origin}–{scored.reached}", scored.points, "tick")
    return _Entry(ticket_title(scored.ticket), scored.points, "cross")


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


def _draw_total(
    canvas: Image.Image, box: Box, plate: Nameplate, result: Result, seat: int, language: Language
) -> None:
    won = seat in result.winners
    ground, rim = (WHITE, BRASS) if won else (PAPER, blend(PAPER, SEPIA, 0.4))
    canvas.paste(banded_plaque(plate.color, box.size, ground, rim, 7 if won else 2), box)
    draw_name(canvas, box, plate, language)
    y = box.top + NAME_BAND + _TOTAL // 2
    total = write(canvas, (box.right - 20, y), signed(result.players[seat].total), 64, INK, "right")
    if won:
        stamp(canvas, icon("crown", 46, blend(BRASS, SEPIA, 0.15)), (box.left + 43, y))
        reason = _TIE_BREAKS.get(result.tie_break or "")
        write(
            canvas,
            (box.left + 76, y - 13 if reason else y),
            language.say("Winner"),
            32,
            INK,
            room=box.width - 114 - total,
        )
        if reason:
            write(
                canvas, (box.left + 76, y + 20), language.say(reason), 20, SEPIA, room=box.width - 106 - total
            )
    else:
        write(canvas, (box.left + 20, y), rank_text(language, result.rank(seat)), 34, SEPIA)
    canvas.paste(SEPIA, (box.left + 20, y + _TOTAL // 2 - 2, box.right - 20, y + _TOTAL // 2))


def _draw_account(canvas: Image.Image, box: Box, account: Sequence[_Entry]) -> None:
    for row, (words, points, badge, traced) in enumerate(account):
        left, y = box.left + 20, round(box.top + NAME_BAND + _TOTAL + 8 + _LINE * (row + 0.5))
        size, ink = (23, CUT_OFF if badge == "cross" else SEPIA) if badge else (27, INK)
        if traced:
            # Tinted like the path on the map, to which it is the key.
            canvas.paste(blend(LAST_MOVE, WHITE, 0.72), (left - 8, y - 17, box.right - 12, y + 19))
        if badge:
            stamp(canvas, icon(badge, 20, DONE if badge == "tick" else ink), (left + 11, y))
            left += 30
        right = box.right - 20
        if points is not None:
            right -= write(canvas, (right, y), signed(points), size, ink, "right") + 8
        write_in(canvas, Box(left, y - _LINE // 2, right, y + _LINE // 2), words, size, ink)


def _describe(
    language: Language, view: PublicView, plates: Sequence[Nameplate], result: Result, ranking: Sequence[int]
) -> str:
    title = language.say(view.board.title)
    if any(score.path_bonus for score in result.players):
        sentences = [language.say("Final map of {board}, with the longest path traced.", board=title)]
    else:
        sentences = [language.say("Final map of {board}.", board=title)]
    for seat in ranking:
        score, plate = result.players[seat], plates[seat]
        facts = [
            terms.points(language, score.total),
            language.say_plural(
                "{done} of {n} ticket", "{done} of {n} tickets", len(score.tickets), done=score.completed
            ),
        ]
        if ScoreKind.LONGEST_PATH in kinds_in_play(view.setup):
            facts.append(language.say("longest path {n}", n=score.longest_path))
        sentences.append(
            language.say(
                "{rank}, {name} ({color}): {facts}.",
                rank=rank_text(language, result.rank(seat)),
                name=plate.spoken_in(language),
                color=terms.player_color(language, plate.color),
                facts=", ".join(facts),
            )
        )
    return " ".join(sentences)
