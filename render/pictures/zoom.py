"""A close look at one route or city."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from engine.boards.board import Board, Route
from engine.views import PublicView
from engine.words import terms
from engine.words.language import ENGLISH, Language
from render.drawing.geometry import Box
from render.drawing.lettering import shortened, text_width, write
from render.drawing.palette import BRASS, CLOTH, ON_CLOTH, PAPER, PLAN
from render.drawing.pen import stamp
from render.encoding import Picture, still_picture
from render.map.cities import draw_city_marks
from render.map.layout import Layout, layout_of
from render.map.overlay import lay
from render.map.position import blank_sheet, draw_peaks, draw_pieces, draw_stations
from render.map.rings import NARROW, draw_rings
from render.map.tokens import roundel
from render.map.trains import frame
from render.nameplate import Nameplate, write_name

_LEAST = 840, 560
_CAPTION = 96
_NOTE = 23
_NOTE_LINE = 38


def zoom_picture(
    view: PublicView, plates: Sequence[Nameplate], focus: Route | str, *, language: Language = ENGLISH
) -> Picture:
    """`focus` is a route, or the name of a city or country as the board spells it."""
    board, layout = view.board, layout_of(view.board)
    canvas = blank_sheet(board, layout.box.size, language)
    draw_pieces(canvas, view, plates)
    if isinstance(focus, Route):
        lay(canvas, frame(layout.tracks[focus.key], PLAN))
        draw_peaks(canvas, view, plates)
        draw_city_marks(canvas, layout)
        draw_stations(canvas, view, plates)
        routes: Sequence[Route] = [focus]
        title, note = focus.name, _facts(language, focus)
        rules = _route_rules(language, board, focus)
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
        title, rules = focus, _city_rules(language, view, plates, focus)
        note = language.say_plural(
            "{n} route, {free} free", "{n} routes, {free} free", len(routes), free=free
        )
        ways = (_describe_way(language, view, plates, route) for route in routes)
        alt = language.say(
            "Close view of {place}. Routes: {routes}.", place=focus, routes=language.clauses(ways)
        )
    picture = _captioned(canvas.crop(_window(layout, routes)), title, note, rules, plates, language)
    return still_picture(picture, "zoom", " ".join([alt, *rules]))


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


def _captioned(
    crop: Image.Image,
    title: str,
    note: str,
    rules: Sequence[str],
    plates: Sequence[Nameplate],
    language: Language,
) -> Image.Image:
    """Each rule gets a line under the caption, as does a note too long to stand beside the players."""
    top, columns = crop.height, (len(plates) + 1) // 2
    key = Box(crop.width - 8 - 136 * columns, top + 12, crop.width - 8, top + _CAPTION - 8)
    room = key.left - 32
    beside = text_width(note, _NOTE) * 0.75 <= room
    lines = [*rules] if beside else [note, *rules]
    height = top + _CAPTION + (_NOTE_LINE * len(lines) + 8 if lines else 0)
    picture = Image.new("RGB", (crop.width, height), CLOTH)
    picture.paste(crop)
    ImageDraw.Draw(picture).line((0, top + 1, picture.width, top + 1), BRASS, 3)
    write(picture, (20, top + (33 if beside else 50)), title, 34, PAPER, room=room)
    if beside:
        write(picture, (20, top + 71), note, _NOTE, ON_CLOTH, room=room)
    for row, line in enumerate(lines):
        y = top + _CAPTION + _NOTE_LINE * (row + 0.4)
        write(picture, (20, y), line, _NOTE + 3, PAPER, room=picture.width - 40)
    for box, plate in zip(key.grid(columns, 2, 0), plates, strict=False):
        stamp(picture, roundel(plate.color, 30), (box.left + 15, box.centre[1]))
        write_name(
            picture, (box.left + 36, box.centre[1]), plate.written_in(language), 20, PAPER, box.width - 42
        )
    return picture


def _route_rules(language: Language, board: Board, route: Route) -> list[str]:
    if not route.mountains:
        return []
    trains = terms.trains(language, route.trains, board.rules.piece)
    return [
        language.say_plural(
            "With its mountain, it takes {trains}.",
            "With its {n} mountains, it takes {trains}.",
            route.mountains,
            trains=trains,
        )
    ]


def _city_rules(language: Language, view: PublicView, plates: Sequence[Nameplate], place: str) -> list[str]:
    city, rules = view.board.cities.get(place), []
    if city is None:
        return []
    if city.attraction:
        points = terms.points(language, city.attraction)
        rules.append(language.say("An attraction: a route here scores {points}.", points=points))
    if city.district:
        rules.append(
            language.say_plural(
                "District {number}: {points} for reaching its one place.",
                "District {number}: {points} for joining its {n} places.",
                len(view.board.districts[city.district]),
                number=city.district,
                points=terms.points(language, city.district),
            )
        )
    if (owner := view.depot_owner(place)) is not None:
        rules.append(
            language.say_plural(
                "Depot of {name}, whose warehouse holds {n} card.",
                "Depot of {name}, whose warehouse holds {n} cards.",
                view.players[owner].warehouse,
                name=shortened(plates[owner].written_in(language), _NOTE, 240),
            )
        )
    return rules


def _describe_way(language: Language, view: PublicView, plates: Sequence[Nameplate], route: Route) -> str:
    mountains = [terms.mountains(language, route.mountains)] if route.mountains else []
    return ", ".join(
        [route.name, _facts(language, route), *mountains, _holder(language, view, plates, route)]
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
