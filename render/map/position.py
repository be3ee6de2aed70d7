"""Puts a game's trains, stations, depots and latest moves on the still map."""

from collections.abc import Sequence

from PIL import Image

from engine.boards.board import Board, Route
from engine.events import Claimed, DepotPlaced, Event, StationBuilt
from engine.phases import Tunnel
from engine.views import PublicView
from engine.words.language import ENGLISH, Language
from render.drawing.palette import CLOTH, LAST_MOVE
from render.drawing.pen import stamp
from render.map.cities import city_sprite, draw_city_marks
from render.map.inscriptions import inscribe
from render.map.layout import layout_of
from render.map.mountains import draw_free_peaks, draw_taken_peaks
from render.map.overlay import lay
from render.map.rings import draw_rings
from render.map.still import label_sprite, still_map
from render.map.tokens import depot, station
from render.map.trains import closure, rival_train, train
from render.nameplate import Nameplate


def blank_sheet(board: Board, size: tuple[int, int], language: Language = ENGLISH) -> Image.Image:
    """The empty board in the top left corner of a sheet of cloth."""
    still = still_map(board)
    # Left unfilled, since every pixel is written once below.
    canvas = Image.new("RGB", size, None)
    canvas.paste(still, (0, 0))
    canvas.paste(CLOTH, (still.width, 0, *size))
    canvas.paste(CLOTH, (0, still.height, still.width, size[1]))
    inscribe(canvas, board, language)
    return canvas


def recently_built(view: PublicView, recent: Sequence[Event]) -> tuple[tuple[Route, ...], tuple[str, ...]]:
    """The routes and the cities to ring: what was last claimed or built, and a tunnel being tried."""
    routes = [event.route for event in recent if isinstance(event, Claimed)]
    if isinstance(view.phase, Tunnel):
        routes.append(view.phase.route)
    return tuple(routes), tuple(
        event.city for event in recent if isinstance(event, StationBuilt | DepotPlaced)
    )


def mark_recent(canvas: Image.Image, view: PublicView, recent: Sequence[Event]) -> None:
    layout = layout_of(view.board)
    routes, cities = recently_built(view, recent)
    if routes or cities:
        draw_rings(canvas, layout, [*(layout.tracks[route.key] for route in routes), *cities], LAST_MOVE)


def draw_pieces(
    canvas: Image.Image, view: PublicView, plates: Sequence[Nameplate], stressed: int | None = None
) -> None:
    """Every piece. With a seat `stressed`, its trains are drawn heavy and the others' thin."""
    board, layout = view.board, layout_of(view.board)
    claimed = [route for player in view.players for route in player.routes]
    if not view.doubles_open:
        for twin in filter(None, map(board.twin, claimed)):
            lay(canvas, closure(layout.tracks[twin.key]))
    for seat in sorted(range(len(view.players)), key=lambda seat: seat == stressed):
        color, rival = plates[seat].color, stressed not in (None, seat)
        for route in view.players[seat].routes:
            track = layout.tracks[route.key]
            if rival:
                lay(canvas, rival_train(track, color))
            else:
                lay(canvas, train(track, color, seat == stressed, board.rules.piece))
    draw_peaks(canvas, view, plates)
    for end in (end for route in claimed for end in (route.a, route.b) if end not in layout.labels):
        stamp(canvas, city_sprite(board, end), layout.cities[end])
    draw_city_marks(canvas, layout)
    draw_stations(canvas, view, plates)


def draw_peaks(canvas: Image.Image, view: PublicView, plates: Sequence[Nameplate]) -> None:
    """Peaks are wider than the track, so they are drawn again over whatever was laid on it or beside it."""
    layout = layout_of(view.board)
    for route in (route for route in view.board.routes if route.mountains):
        track, owner = layout.tracks[route.key], view.owner(route)
        if owner is not None:
            draw_taken_peaks(canvas, layout, track, plates[owner].color)
        elif view.is_closed(route):
            draw_taken_peaks(canvas, layout, track, None)
        else:
            draw_free_peaks(canvas, layout, track)


def draw_stations(canvas: Image.Image, view: PublicView, plates: Sequence[Nameplate]) -> None:
    """And depots, which stand on cities in the same way."""
    layout = layout_of(view.board)
    for player, plate in zip(view.players, plates, strict=True):
        for city in (*player.stations, *player.depots):
            building = station if city in player.stations else depot
            stamp(canvas, building(plate.color), layout.cities[city])
            if label := layout.labels.get(city):
                stamp(canvas, label_sprite(label), label.box.centre)
