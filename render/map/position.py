"""Puts a game's trains, stations and latest moves on the still map."""

from collections.abc import Sequence

from PIL import Image

from engine.boards.board import Board, Route
from engine.events import Claimed, Event, StationBuilt
from engine.phases import Tunnel
from engine.views import PublicView
from render.drawing.palette import CLOTH, LAST_MOVE
from render.drawing.pen import stamp
from render.map.layout import layout_of
from render.map.overlay import lay
from render.map.rings import draw_rings
from render.map.still import city_sprite, label_sprite, still_map
from render.map.tokens import station
from render.map.trains import closure, rival_train, train
from render.nameplate import Nameplate


def blank_sheet(board: Board, size: tuple[int, int]) -> Image.Image:
    """The empty board in the top left corner of a sheet of cloth."""
    still = still_map(board)
    # Left unfilled, since every pixel is written once below.
    canvas = Image.new("RGB", size, None)
    canvas.paste(still, (0, 0))
    canvas.paste(CLOTH, (still.width, 0, *size))
    canvas.paste(CLOTH, (0, still.height, still.width, size[1]))
    return canvas


def recently_built(view: PublicView, recent: Sequence[Event]) -> tuple[tuple[Route, ...], tuple[str, ...]]:
    """The routes and the cities to ring: the latest claims and stations, and a tunnel that is being tried."""
    routes = [event.route for event in recent if isinstance(event, Claimed)]
    if isinstance(view.phase, Tunnel):
        routes.append(view.phase.route)
    return tuple(routes), tuple(event.city for event in recent if isinstance(event, StationBuilt))


def mark_recent(canvas: Image.Image, view: PublicView, recent: Sequence[Event]) -> None:
    layout = layout_of(view.board)
    routes, cities = recently_built(view, recent)
    if routes or cities:
        draw_rings(canvas, layout, [*(layout.tracks[route.key] for route in routes), *cities], LAST_MOVE)


def draw_pieces(
    canvas: Image.Image, view: PublicView, plates: Sequence[Nameplate], stressed: int | None = None
) -> None:
    """Every train and station. With a seat `stressed`, its trains are drawn heavy and the others' thin."""
    board, layout = view.board, layout_of(view.board)
    claimed = [route for player in view.players for route in player.routes]
    if not view.doubles_open:
        for twin in filter(None, map(board.twin, claimed)):
            lay(canvas, closure(layout.tracks[twin.key]))
    for seat in sorted(range(len(view.players)), key=lambda seat: seat == stressed):
        color, rival = plates[seat].color, stressed not in (None, seat)
        for route in view.players[seat].routes:
            track = layout.tracks[route.key]
            lay(canvas, rival_train(track, color) if rival else train(track, color, seat == stressed))
    for end in (end for route in claimed for end in (route.a, route.b) if end not in layout.labels):
        stamp(canvas, city_sprite(board, end), layout.cities[end])
    draw_stations(canvas, view, plates)


def draw_stations(canvas: Image.Image, view: PublicView, plates: Sequence[Nameplate]) -> None:
    layout = layout_of(view.board)
    for player, plate in zip(view.players, plates, strict=True):
        for city in player.stations:
            stamp(canvas, station(plate.color), layout.cities[city])
            if label := layout.labels.get(city):
                stamp(canvas, label_sprite(label), label.box.centre)
