"""The private picture: a player's own map, hand and tickets."""

import math
from collections.abc import Sequence
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from PIL import Image

from engine.boards.board import Board, Route
from engine.cards import KINDS
from engine.events import Event
from engine.piles import ROW_SIZE
from engine.scoring.progress import Progress, ticket_progress
from engine.views import SeatView
from render.drawing.cards import draw_pile
from render.drawing.geometry import Box
from render.drawing.palette import PLAN
from render.drawing.pen import stamp
from render.encoding import Picture, still_picture
from render.map.layout import layout_of
from render.map.overlay import lay
from render.map.position import blank_sheet, draw_pieces, draw_stations, mark_recent
from render.map.tickets import SLIP_HEIGHT, draw_held_slip, draw_offer, draw_offered_slip, draw_pins, standing
from render.map.tokens import station
from render.map.trains import frame
from render.nameplate import Nameplate
from render.pictures.captions import counted
from render.pictures.legend import GAP, MARGIN, draw_banner, draw_chip, draw_heading, draw_row

_HEADING = 42
_CHIP = 52
_SLIP_GAP = 8


class _Sheet(NamedTuple):
    size: tuple[int, int]
    headings: list[tuple[str, Box]]
    chips: list[Box]
    hand: list[Box]
    row: list[Box]
    offered: list[Box]
    held: list[Box]


def seat_picture(
    view: SeatView,
    plates: Sequence[Nameplate],
    recent: Sequence[Event] = (),
    plan: Sequence[Route] = (),
    plan_stations: Sequence[str] = (),
) -> Picture:
    plan = [route for route in dict.fromkeys(plan) if route not in view.me.routes]
    held = ticket_progress(view)
    offered = ticket_progress(view, view.offer) if view.offer else ()
    image = draw_seat(view, plates, held, offered, recent, plan, plan_stations)
    return still_picture(image, "hand", _describe(view, held, offered, plan))


def draw_seat(
    view: SeatView,
    plates: Sequence[Nameplate],
    held: Sequence[Progress],
    offered: Sequence[Progress],
    recent: Sequence[Event] = (),
    plan: Sequence[Route] = (),
    plan_stations: Sequence[str] = (),
) -> Image.Image:
    public, layout = view.public, layout_of(view.board)
    sheet = (_beside if view.board.upright else _below)(view.board, len(plates), len(offered), len(held))
    canvas = blank_sheet(view.board, sheet.size)
    draw_pieces(canvas, public, plates, stressed=view.seat)
    for route in plan:
        lay(canvas, frame(layout.tracks[route.key], PLAN))
    mark_recent(canvas, public, recent)
    if offered:
        draw_offer(canvas, layout, view.offer)
    for city in plan_stations:
        stamp(canvas, station(plates[view.seat].color, PLAN), layout.cities[city])
    if plan or offered:
        draw_stations(canvas, public, plates)
    stations = {city for player in public.players for city in player.stations} | set(plan_stations)
    draw_pins(canvas, layout, held, view.offer, stations)

    for words, box in sheet.headings:
        draw_heading(canvas, box, words)
    if public.turns_left is not None and not public.finished:
        box = sheet.headings[0][1]
        draw_banner(canvas, Box(box.right - 260, box.top + 2, box.right, box.bottom - 2), "Last round")
    for seat, (box, plate, player) in enumerate(zip(sheet.chips, plates, public.players, strict=True)):
        draw_chip(canvas, box, plate, player, seat in public.waiting_on)
    for box, card, count in zip(sheet.hand, KINDS, view.hand, strict=True):
        draw_pile(canvas, box, card, count)
    draw_row(canvas, sheet.row, public)
    for place, (box, progress) in enumerate(zip(sheet.offered, offered, strict=True)):
        draw_offered_slip(canvas, box, place, progress)
    for place, (box, progress) in enumerate(zip(sheet.held, held, strict=True)):
        draw_held_slip(canvas, box, place, progress)
    return canvas


class _Column:
    """Hands out the rows of a column from the top down."""

    def __init__(self, left: int, top: int, width: int) -> None:
        self.left, self.top, self.width = left, top, width
        self.headings: list[tuple[str, Box]] = []

    def cells(
        self, heading: str | None, count: int, across: int, height: int, gap: int = _SLIP_GAP
    ) -> list[Box]:
        if not count:
            return []
        if heading:
            self.headings.append((heading, Box.sized(self.left, self.top, self.width, _HEADING)))
            self.top += _HEADING
        rows = math.ceil(count / across)
        box = Box.sized(self.left, self.top, self.width, rows * (height + gap) - gap)
        self.top = box.bottom + _SLIP_GAP
        return box.grid(across, rows, gap)[:count]


@lru_cache(maxsize=128)
def _below(board: Board, players: int, offers: int, tickets: int) -> _Sheet:
    width, height = layout_of(board).box.size
    whole = _Column(MARGIN, height + 14, width - 2 * MARGIN)
    chips = whole.cells(None, players, players, _CHIP, GAP)
    offered = whole.cells("Tickets on offer", offers, _across(board, offers), SLIP_HEIGHT)
    left, right = _Column(MARGIN, whole.top, 1300), _Column(width - MARGIN - 512, whole.top, 512)
    hand = left.cells("Your hand", len(KINDS), len(KINDS), 160, GAP)
    row = right.cells("Face up", ROW_SIZE, ROW_SIZE, 160)
    whole.top = left.top
    held = whole.cells("Your tickets", tickets, _across(board, tickets), SLIP_HEIGHT)
    headings = left.headings + right.headings + whole.headings
    return _Sheet((width, whole.top + 12), headings, chips, hand, row, offered, held)


def _across(board: Board, slips: int) -> int:
    """Three wide slips to a row where that costs no extra row, or where tickets list several countries."""
    countries = any(city.country for city in board.cities.values())
    return 3 if countries or math.ceil(slips / 3) == math.ceil(slips / 4) else 4


@lru_cache(maxsize=128)
def _beside(board: Board, players: int, offers: int, tickets: int) -> _Sheet:
    width, height = layout_of(board).box.size
    column = _Column(width + MARGIN, MARGIN, 456)
    chips = column.cells(None, players, 1, _CHIP)
    row = column.cells("Face up", ROW_SIZE, ROW_SIZE, 128)
    hand = column.cells("Your hand", len(KINDS), *((3, 164) if offers + tickets <= 10 else (5, 124)))
    room = (height - column.top - 2 * _HEADING - GAP) // max(offers + tickets, 1)
    slip, gap = (min(room - _SLIP_GAP, SLIP_HEIGHT + 8), _SLIP_GAP) if room > 66 else (max(room - 3, 30), 3)
    offered = column.cells("Tickets on offer", offers, 1, slip, gap)
    held = column.cells("Your tickets", tickets, 1, slip, gap)
    size = width + column.width + 2 * MARGIN, max(height, column.top)
    return _Sheet(size, column.headings, chips, hand, row, offered, held)


def _describe(
    view: SeatView, held: Sequence[Progress], offered: Sequence[Progress], plan: Sequence[Route]
) -> str:
    def ticket(progress: Progress) -> str:
        return f"{progress.ticket.name}, {counted(progress.ticket.points, 'point')}, {standing(progress)}"

    hand = [f"{count} {card.word}" for card, count in zip(KINDS, view.hand, strict=True) if count]
    parts = {
        "Hand": ", ".join(hand) or "no cards",
        "On offer": "; ".join(f"{ascii_uppercase[i]}, {ticket(each)}" for i, each in enumerate(offered)),
        "Tickets": "; ".join(map(ticket, held)),
        "Planned": ", ".join(route.name for route in plan),
    }
    sentences = [f"{name}: {words}." for name, words in parts.items() if words]
    return " ".join([f"Your map of {view.board.title}.", *sentences])
