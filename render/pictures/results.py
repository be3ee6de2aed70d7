"""The final picture: the map with the longest path or largest network traced, and each player's account."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from PIL import Image

from engine.boards.board import Route, Ticket
from engine.scoring.connections import groups
from engine.scoring.final import Loan, Result, TicketScore
from engine.scoring.lines import ScoreKind, kinds_in_play, score_lines
from engine.views import PublicView
from engine.words import terms
from engine.words.language import ENGLISH, Language, mark
from engine.words.score import rank_text, score_line_label, signed
from render.drawing.geometry import Box
from render.drawing.lettering import text_width, write, write_in
from render.drawing.palette import BRASS, CUT_OFF, DONE, INK, LAST_MOVE, PAPER, PLAYERS, SEPIA, WHITE, blend
from render.drawing.pen import stamp
from render.drawing.symbols import icon
from render.encoding import Picture, fullest_alt, still_picture
from render.map.layout import layout_of
from render.map.overlay import lay
from render.map.position import blank_sheet, draw_pieces, draw_stations
from render.map.rings import NARROW, draw_rings
from render.map.trains import frame
from render.nameplate import Nameplate
from render.pictures.legend import GAP, MARGIN, NAME_BAND, banded_plaque, draw_name
from render.pictures.tallies import describe_tallies

_TOTAL = 88
_LINE = 37
_TWO_LINES = 62
_SIDE_WIDTH = 460
_TIE_BREAKS = {
    # Translators: this and the next few stand under "Winner", and say what broke the tie.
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

    @property
    def size(self) -> int:
        return 23 if self.badge else 27


def results_picture(
    view: PublicView, plates: Sequence[Nameplate], result: Result, *, language: Language = ENGLISH
) -> Picture:
    layout = layout_of(view.board)
    ranking = sorted(range(len(plates)), key=result.rank)
    accounts = [_account(language, view, result, seat) for seat in ranking]
    each = _SIDE_WIDTH if view.board.upright else _below(layout.box, [0] * len(plates))[0].width
    heights = [
        NAME_BAND + _TOTAL + sum(_height(entry, each) for entry in account) + 24 for account in accounts
    ]
    boxes = _beside(layout.box, heights) if view.board.upright else _below(layout.box, heights)
    width = max(layout.box.width, *(box.right + MARGIN for box in boxes))
    height = max(layout.box.height, *(box.bottom + MARGIN for box in boxes))
    canvas = blank_sheet(view.board, (width, height), language)

    traced = [route for seat in ranking for route in _traced_routes(view, result, seat)]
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


def _traced_kind(view: PublicView) -> ScoreKind:
    """The one bonus that the map points out."""
    return ScoreKind.LONGEST_PATH if view.setup.deck.longest_path else ScoreKind.MOST_CITIES


def _traced_routes(view: PublicView, result: Result, seat: int) -> Sequence[Route]:
    score, routes = result.players[seat], view.players[seat].routes
    if _traced_kind(view) is ScoreKind.LONGEST_PATH:
        return score.path if score.path_bonus else ()
    if not score.most_cities_bonus:
        return ()
    network_of = groups(routes)
    largest, _ = Counter(network_of.values()).most_common(1)[0]
    return [route for route in routes if network_of[route.a] == largest]


def _account(language: Language, view: PublicView, result: Result, seat: int) -> list[_Entry]:
    score, entries = result.players[seat], []
    # Tickets go last, so that the other lines are level from one account to the next.
    for line in sorted(score_lines(view, result, seat), key=lambda line: line.kind is ScoreKind.TICKETS):
        traced = line.kind is _traced_kind(view) and line.points > 0
        entries.append(_Entry(score_line_label(language, line), line.points, traced=traced))
        if line.kind is ScoreKind.STATIONS:
            entries += [_loan_entry(language, loan) for loan in score.loans]
        elif line.kind is ScoreKind.DISTRICTS:
            entries += [_Entry(language.say("District {n}", n=n), n, "tick") for n in score.districts]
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


def _height(entry: _Entry, width: int) -> int:
    """An entry takes a second line where one would shrink its words by more than a quarter."""
    room = width - 48 - (30 if entry.badge else 0)
    if entry.points is not None:
        room -= text_width(signed(entry.points), entry.size)
    return _LINE if text_width(entry.words, entry.size) * 0.75 <= room else _TWO_LINES


def _draw_account(canvas: Image.Image, box: Box, account: Sequence[_Entry]) -> None:
    top = box.top + NAME_BAND + _TOTAL + 8
    for entry in account:
        words, points, badge, traced = entry
        bottom = top + _height(entry, box.width)
        left, right, y = box.left + 20, box.right - 20, round((top + bottom) / 2)
        ink = {None: INK, "cross": CUT_OFF}.get(badge, SEPIA)
        if traced:
            # Tinted like the path on the map, to which it is the key.
            canvas.paste(blend(LAST_MOVE, WHITE, 0.72), (left - 8, top + 1, right + 8, bottom))
        if badge:
            stamp(canvas, icon(badge, 20, DONE if badge == "tick" else ink), (left + 11, y))
            left += 30
        if points is not None:
            right -= write(canvas, (right, y), signed(points), entry.size, ink, "right") + 8
        if bottom - top == _LINE:
            write(canvas, (left, y), words, entry.size, ink, room=right - left)
        else:
            write_in(canvas, Box(left, top + 4, right, bottom - 4), words, entry.size, ink)
        top = bottom


def _describe(
    language: Language, view: PublicView, plates: Sequence[Nameplate], result: Result, ranking: Sequence[int]
) -> str:
    title = language.say(view.board.title)
    if any(score.path_bonus for score in result.players):
        sentences = [language.say("Final map of {board}, with the longest path traced.", board=title)]
    elif any(_traced_routes(view, result, seat) for seat in ranking):
        sentences = [language.say("Final map of {board}, with the largest network traced.", board=title)]
    else:
        sentences = [language.say("Final map of {board}.", board=title)]
    facts = {seat: _facts(language, view, result, seat) for seat in ranking}

    def described(most_facts: int) -> str:
        players = [
            language.say(
                "{rank}, {name} ({color}): {facts}.",
                rank=rank_text(language, result.rank(seat)),
                name=plates[seat].spoken_in(language),
                color=terms.player_color(language, plates[seat].color),
                facts=", ".join(facts[seat][:most_facts]),
            )
            for seat in ranking
        ]
        return " ".join([*sentences, *players])

    return fullest_alt(described, max(map(len, facts.values())))


def _facts(language: Language, view: PublicView, result: Result, seat: int) -> list[str]:
    score = result.players[seat]
    facts = [
        terms.points(language, score.total),
        language.say_plural(
            "{done} of {n} ticket", "{done} of {n} tickets", len(score.tickets), done=score.completed
        ),
    ]
    if ScoreKind.LONGEST_PATH in kinds_in_play(view.setup):
        facts.append(language.say("longest path {n}", n=score.longest_path))
    return facts + describe_tallies(language, view.setup, view.players[seat], cards=False)
