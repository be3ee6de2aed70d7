"""The private picture: the map with a player's own track, tickets and plan."""

from collections.abc import Hashable, Sequence
from string import ascii_uppercase

from PIL import Image, ImageOps

from engine.boards.board import Route
from engine.events import Event
from engine.scoring.progress import Progress, ticket_progress
from engine.views import SeatView
from engine.words import terms
from engine.words.language import ENGLISH, Language
from render.drawing.palette import CLOTH, PLAN
from render.drawing.pen import stamp
from render.encoding import Picture, still_picture
from render.map.cities import draw_city_marks
from render.map.inscriptions import inscribe
from render.map.layout import layout_of
from render.map.overlay import lay
from render.map.position import draw_peaks, draw_pieces, draw_stations, mark_recent, recently_built
from render.map.still import still_map
from render.map.tickets import draw_offer, draw_pins
from render.map.tokens import station
from render.map.trains import frame
from render.nameplate import Nameplate


def seat_picture(
    view: SeatView,
    plates: Sequence[Nameplate],
    recent: Sequence[Event] = (),
    plan: Sequence[Route] = (),
    plan_stations: Sequence[str] = (),
    *,
    language: Language = ENGLISH,
) -> Picture:
    """Held tickets are pinned with their numbers, from 1, and offered ones with their letters."""
    plan = _unclaimed(view, plan)
    held = ticket_progress(view)
    offered = ticket_progress(view, view.offer) if view.offer else ()
    image = draw_seat(view, plates, held, offered, recent, plan, plan_stations, language)
    if image.height > image.width:
        # A chat shows a picture at its own full width, at which an upright map would fill a phone.
        image = ImageOps.expand(image, ((image.height - image.width) // 2, 0), CLOTH)
    return still_picture(image, "hand", _describe(language, view, held, offered, plan), lean=True)


def seat_picture_key(
    view: SeatView,
    plates: Sequence[Nameplate],
    recent: Sequence[Event] = (),
    plan: Sequence[Route] = (),
    plan_stations: Sequence[str] = (),
    *,
    language: Language = ENGLISH,
) -> Hashable:
    """All that `seat_picture` depends on: with an equal key it gives the same picture and alt text.

    Cards, names, scores and whose turn it is are no part of it. It holds the seat's tickets, so it is secret.
    """
    public = view.public
    pieces = tuple(
        (plate.color, tuple(route.key for route in player.routes), player.stations, player.depots)
        for plate, player in zip(plates, public.players, strict=True)
    )
    ringed_routes, ringed_cities = recently_built(public, recent)
    return (
        language.code,
        view.board.key,
        view.seat,
        pieces,
        view.tickets,
        view.offer,
        tuple(route.key for route in ringed_routes),
        ringed_cities,
        tuple(route.key for route in _unclaimed(view, plan)),
        tuple(plan_stations),
    )


def draw_seat(
    view: SeatView,
    plates: Sequence[Nameplate],
    held: Sequence[Progress],
    offered: Sequence[Progress],
    recent: Sequence[Event] = (),
    plan: Sequence[Route] = (),
    plan_stations: Sequence[str] = (),
    language: Language = ENGLISH,
) -> Image.Image:
    public, layout = view.public, layout_of(view.board)
    canvas = still_map(view.board).copy()
    inscribe(canvas, view.board, language)
    draw_pieces(canvas, public, plates, stressed=view.seat)
    for route in plan:
        lay(canvas, frame(layout.tracks[route.key], PLAN))
    if plan:
        draw_peaks(canvas, public, plates)
    mark_recent(canvas, public, recent)
    if offered:
        draw_offer(canvas, layout, view.offer)
    if plan or offered:
        draw_city_marks(canvas, layout)
    for city in plan_stations:
        stamp(canvas, station(plates[view.seat].color, PLAN), layout.cities[city])
    if plan or offered:
        draw_stations(canvas, public, plates)
    built = {city for player in public.players for city in (*player.stations, *player.depots)}
    draw_pins(canvas, layout, held, view.offer, built | set(plan_stations))
    return canvas


def standing(progress: Progress, language: Language = ENGLISH, piece: str = "train") -> str:
    if progress.status == "open":
        return language.say("{trains} to go", trains=terms.trains(language, progress.trains, piece))
    return language.say("done") if progress.status == "done" else language.say("cut off")


def _unclaimed(view: SeatView, plan: Sequence[Route]) -> list[Route]:
    return [route for route in dict.fromkeys(plan) if route not in view.me.routes]


def _describe(
    language: Language,
    view: SeatView,
    held: Sequence[Progress],
    offered: Sequence[Progress],
    plan: Sequence[Route],
) -> str:
    piece = view.board.rules.piece

    def ticket(progress: Progress) -> str:
        # A plan's way can be longer than the ticket's shortest, and the two must not be heard to differ.
        along_plan = plan and progress in held and progress.status == "open"
        return language.say_plural(
            "{ticket}, {n} point, {standing}",
            "{ticket}, {n} points, {standing}",
            progress.ticket.points,
            ticket=progress.ticket.name,
            standing=language.say("not joined yet") if along_plan else standing(progress, language, piece),
        )

    sentences = [language.say("Your private map of {board}.", board=language.say(view.board.title))]
    if offered:
        lettered = (f"{ascii_uppercase[index]}, {ticket(each)}" for index, each in enumerate(offered))
        sentences.append(language.say("On offer: {tickets}.", tickets=language.clauses(lettered)))
    if held:
        sentences.append(language.say("Tickets: {tickets}.", tickets=language.clauses(map(ticket, held))))
    if plan:
        names = dict.fromkeys(route.name for route in plan)
        sentences.append(language.say("Planned: {routes}.", routes=", ".join(names)))
    return " ".join(sentences)
