"""Looking a game up: its history, and its board as a picture or as text."""

from functools import partial

from bot.chat.blocks import Button, Menu, Option, Screen, chunks, lines
from bot.chat.context import ScreenContext
from bot.chat.screens.table import board
from bot.chat.taps import Verb
from bot.chat.wording.routes import route_kind
from bot.chat.wording.story import Turns, flattened, tell_turn
from bot.chat.wording.text import counted
from engine.boards.board import Route
from engine.boards.names import fold
from render import board_picture, zoom_picture

HISTORY_PAGE = 12
_CITIES_A_PAGE = 6


def history(context: ScreenContext, turns: Turns, last: int) -> Screen:
    """The page of turns that ends with turn `last`."""
    played = context.public.turns_played
    told = [f"`{number:>3}` {tell_turn(context, events)}" for number, events in turns.items() if number]
    buttons = [
        context.button("Earlier", Verb.HISTORY, max(0, last - HISTORY_PAGE), disabled=last <= HISTORY_PAGE),
        context.button("Later", Verb.HISTORY, last + HISTORY_PAGE, disabled=last >= played),
    ]
    text = lines(f"### History · {counted(played, 'turn')}", told or "Nobody has moved yet.")
    return Screen(text, [buttons + way_back(context)])


def whole_board(context: ScreenContext, turns: Turns) -> Screen:
    picture = partial(board_picture, context.public, context.plates, flattened(turns))
    buttons = [context.button("Board as text", Verb.BOARD_TEXT), *way_back(context)]
    return Screen(lines(f"### {board.headline(context)}", _table_facts(context)), [buttons], picture)


def zoomed(context: ScreenContext, city: str) -> Screen:
    return Screen(
        lines(_city(context, city)),
        [way_back(context)],
        partial(zoom_picture, context.public, context.plates, city),
    )


def as_text(context: ScreenContext, page: int) -> Screen:
    """The whole position for a screen reader: page 0 is the table, and the rest are the cities."""
    cities = sorted(context.board.cities, key=fold)
    pages = chunks(cities, _CITIES_A_PAGE)
    if 0 < page <= len(pages):
        text = lines(*(_city(context, city) for city in pages[page - 1]))
    else:
        owned = [
            f"{context.name(place)} owns: {', '.join(route.name for route in player.routes) or 'no routes'}."
            + f" Stations: {', '.join(player.stations)}." * bool(player.stations)
            for place, player in enumerate(context.public.players)
        ]
        title = "The game is over" if context.table.is_over else board.headline(context)
        text = lines(f"### {title}", _table_facts(context), owned, "The menu has every city and its routes.")
    options = [Option("The table and who owns what", "0", chosen=page == 0)] + [
        Option(f"{part[0]} to {part[-1]}", str(number), ", ".join(part), chosen=number == page)
        for number, part in enumerate(pages, 1)
    ]
    return Screen(
        text, [Menu("Routes by city", context.tap(Verb.BOARD_TEXT), options[:25]), way_back(context)]
    )


def way_back(context: ScreenContext) -> list[Button]:
    return [context.button("My panel", Verb.HOME)] * (context.table_view.view is not None)


def _table_facts(context: ScreenContext) -> list[str]:
    public = context.public
    piles = f"{counted(public.deck_size, 'card')} in the deck, {sum(public.discards)} discarded"
    return [
        board.open_tunnel(context) or "",
        f"**Row** {context.symbols.row(public.row)}",
        f"{piles}, {counted(public.ticket_deck_size, 'ticket')} to draw.",
        *board.standings(context),
    ]


def _city(context: ScreenContext, city: str) -> list[str]:
    owner = context.public.station_owner(city)
    return [
        f"### {city}" + ("" if owner is None else f", with a station of {context.name(owner)}"),
        *(f"- {r.other(city)}: {route_kind(r)}, {_state(context, r)}" for r in context.board.routes_at[city]),
    ]


def _state(context: ScreenContext, route: Route) -> str:
    owner = context.public.owner(route)
    return (
        f"owned by {context.name(owner)}"
        if owner is not None
        else "closed"
        if context.public.is_closed(route)
        else "free"
    )
