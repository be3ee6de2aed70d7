"""A close look at one route or city."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from engine.boards.board import Route
from engine.views import PublicView
from engine.words import terms
from engine.words.language import ENGLISH, Language
from render.drawing.geometry import Box
from render.drawing.lettering import write
from render.drawing.palette import BRASS, CLOTH, ON_CLOTH, PAPER, PLAN
from render.drawing.pen import stamp
from render.encoding import Picture, still_picture
from render.map.layout import Layout, layout_of
from render.map.overlay import lay
from render.map.position import blank_sheet, draw_pieces, draw_stations
from render.map.rings import NARROW, draw_rings
from render.map.tokens import roundel
from render.map.trains import frame
from render.nameplate import Nameplate

_LEAST = 840, 560
_CAPTION = 96


def zoom_picture(
    view: PublicView, plates: Sequence[Nameplate], focus: Route | str, *, language: Language = ENGLISH
) -> Picture:
    """`focus` is a route, or the name of a city or country as the board spells it."""
    board, layout = view.board, layout_of(view.board)
    canvas = blank_sheet(board, layout.box.size)
    draw_pieces(canvas, view, plates)
    if isinstance(focus, Route):
        lay(canvas, frame(layout.tracks[focus.key], PLAN))
        draw_stations(canvas, view, plates)
        routes: Sequence[Route] = [focus]
        title, note = focus.name, _facts(language, focus)
        alt = language.say(
            "Close view of {route}: {facts}, {holder}.",
            route=focus.name,
            facts=note,
            holder=_holder(language, view, plates, focus),
        )
    else:
        if focus not in board.places:
            raise ValueError(f"{board.title} has no city {focus!r}")
        draw_rings(canvas, layout, board.places[focus], PLAN, NARROW)
        routes = [route for city in board.places[focus] for route in board.routes_at[city]]
        free = sum(view.owner(route) is None and not view.is_closed(route) for route in routes)
        title = focus
        note = language.say_plural(
            "{n} route, {free} free", "{n} routes, {free} free", len(routes), free=free
        )
        ways = (f"{r.name}, {_facts(language, r)}, {_holder(language, view, plates, r)}" for r in routes)
        alt = language.say("Close view of {place}. Routes: {routes}.", place=focus, routes="; ".join(ways))
    window = _window(layout, routes)
    picture = Image.new("RGB", (window.width, window.height + _CAPTION), CLOTH)
    picture.paste(canvas.crop(window))
    _draw_caption(picture, title, note, plates, language)
    return still_picture(picture, "zoom", alt)


def _window(layout: Layout, routes: Sequence[Route]) -> Box:
    """The routes with their cities' names and some country around, kept within the map."""
    points = [point for route in routes for point in layout.tracks[route.key].curve.points]
    labels = [layout.labels[city].box for r in routes for city in (r.a, r.b) if city in layout.labels]
    needed = Box.around([*points, *(corner for box in labels for corner in (box[:2], box[2:]))], 44)
    width = min(max(needed.width, _LEAST[0]), layout.box.width)
    height = min(max(needed.height, _LEAST[1]), layout.box.height)
    left = min(max(needed.centre[0] - width // 2, 0), layout.box.width - width)
    top = min(max(needed.centre[1] - height // 2, 0), layout.box.height - height)
    return Box.sized(left, top, width, height)


def _draw_caption(
    picture: Image.Image, title: str, note: str, plates: Sequence[Nameplate], language: Language
) -> None:
    top = picture.height - _CAPTION
    ImageDraw.Draw(picture).line((0, top + 1, picture.width, top + 1), BRASS, 3)
    columns = (len(plates) + 1) // 2
    key = Box(picture.width - 8 - 136 * columns, top + 12, picture.width - 8, picture.height - 8)
    write(picture, (20, top + 33), title, 34, PAPER, room=key.left - 32)
    write(picture, (20, top + 71), note, 23, ON_CLOTH, room=key.left - 32)
    for box, plate in zip(key.grid(columns, 2, 0), plates, strict=False):
        stamp(picture, roundel(plate.color, 30), (box.left + 15, box.centre[1]))
        write(
            picture,
            (box.left + 36, box.centre[1]),
            plate.written_in(language),
            20,
            PAPER,
            room=box.width - 42,
        )


def _facts(language: Language, route: Route) -> str:
    if route.color is None:
        return _gray_facts(language, route)
    price = terms.amount(language, route.color, route.length)
    values = {"price": price, "points": terms.points(language, route.points)}
    if route.tunnel:
        return language.say("{price} tunnel, {points}", **values)
    if route.locomotives:
        return language.say_plural(
            "{price} ferry, {n} locomotive, {points}",
            "{price} ferry, {n} locomotives, {points}",
            route.locomotives,
            **values,
        )
    return language.say("{price}, {points}", **values)


def _gray_facts(language: Language, route: Route) -> str:
    """No card is gray, so the price must not read as if one were."""
    price = language.say_plural("{n} of any colour", "{n} of any one colour", route.length)
    values = {"price": price, "points": terms.points(language, route.points)}
    if route.tunnel:
        return language.say("{price}, tunnel, {points}", **values)
    if route.locomotives:
        return language.say_plural(
            "{price} with {n} locomotive, {points}",
            "{price} with {n} locomotives, {points}",
            route.locomotives,
            **values,
        )
    return language.say("{price}, {points}", **values)


def _holder(language: Language, view: PublicView, plates: Sequence[Nameplate], route: Route) -> str:
    owner = view.owner(route)
    if owner is not None:
        return language.say("claimed by {name}", name=plates[owner].spoken_in(language))
    return language.say("closed") if view.is_closed(route) else language.say("free")
