"""Looking a game up: its history, and its board as a picture or as text."""

from functools import partial

from bot.chat.scene import Scene
from bot.chat.screen import Button, Menu, Option, Screen, chunks, lines
from bot.chat.screens import board
from bot.chat.screens.routes import route_kind
from bot.chat.screens.story import Turns, flattened, tell_turn
from bot.chat.taps import Verb
from bot.chat.text import counted
from engine.board import Route
from engine.names import fold
from render import board_picture, zoom_picture

HISTORY_PAGE = 12
_CITIES_A_PAGE = 6


def history(scene: Scene, turns: Turns, last: int) -> Screen:
    """The page of turns that ends with turn `last`."""
    played = scene.public.turns_played
    told = [f"`{number:>3}` {tell_turn(scene, events)}" for number, events in turns.items() if number]
    buttons = [
        scene.button("Earlier", Verb.HISTORY, max(0, last - HISTORY_PAGE), disabled=last <= HISTORY_PAGE),
        scene.button("Later", Verb.HISTORY, last + HISTORY_PAGE, disabled=last >= played),
    ]
    text = lines(f"### History · {counted(played, 'turn')}", told or "Nobody has moved yet.")
    return Screen(text, [buttons + way_back(scene)])


def whole_board(scene: Scene, turns: Turns) -> Screen:
    picture = partial(board_picture, scene.public, scene.plates, flattened(turns))
    buttons = [scene.button("Board as text", Verb.BOARD_TEXT), *way_back(scene)]
    return Screen(lines(f"### {board.headline(scene)}", _table_facts(scene)), [buttons], picture)


def zoomed(scene: Scene, city: str) -> Screen:
    return Screen(
        lines(_city(scene, city)), [way_back(scene)], partial(zoom_picture, scene.public, scene.plates, city)
    )


def as_text(scene: Scene, page: int) -> Screen:
    """The whole position for a screen reader: page 0 is the table, and the rest are the cities."""
    cities = sorted(scene.board.cities, key=fold)
    pages = chunks(cities, _CITIES_A_PAGE)
    if 0 < page <= len(pages):
        text = lines(*(_city(scene, city) for city in pages[page - 1]))
    else:
        owned = [
            f"{scene.name(place)} owns: {', '.join(route.name for route in player.routes) or 'no routes'}."
            + f" Stations: {', '.join(player.stations)}." * bool(player.stations)
            for place, player in enumerate(scene.public.players)
        ]
        title = "The game is over" if scene.table.is_over else board.headline(scene)
        text = lines(f"### {title}", _table_facts(scene), owned, "The menu has every city and its routes.")
    options = [Option("The table and who owns what", "0", chosen=page == 0)] + [
        Option(f"{part[0]} to {part[-1]}", str(number), ", ".join(part), chosen=number == page)
        for number, part in enumerate(pages, 1)
    ]
    return Screen(text, [Menu("Routes by city", scene.tap(Verb.BOARD_TEXT), options[:25]), way_back(scene)])


def way_back(scene: Scene) -> list[Button]:
    return [scene.button("My panel", Verb.HOME)] * (scene.sight.view is not None)


def _table_facts(scene: Scene) -> list[str]:
    public = scene.public
    piles = f"{counted(public.deck_size, 'card')} in the deck, {sum(public.discards)} discarded"
    return [
        board.open_tunnel(scene) or "",
        f"**Row** {scene.symbols.row(public.row)}",
        f"{piles}, {counted(public.ticket_deck_size, 'ticket')} to draw.",
        *board.standings(scene),
    ]


def _city(scene: Scene, city: str) -> list[str]:
    owner = scene.public.station_owner(city)
    return [
        f"### {city}" + ("" if owner is None else f", with a station of {scene.name(owner)}"),
        *(f"- {r.other(city)}: {route_kind(r)}, {_state(scene, r)}" for r in scene.board.routes_at[city]),
    ]


def _state(scene: Scene, route: Route) -> str:
    owner = scene.public.owner(route)
    return (
        f"owned by {scene.name(owner)}"
        if owner is not None
        else "closed"
        if scene.public.is_closed(route)
        else "free"
    )
