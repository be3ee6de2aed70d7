"""Looking a game up: its history, and its board as a picture or as text."""

from bot.chat.blocks import MAX_OPTIONS, Buttons, Heading, Menu, Option, Part, Screen, chunks
from bot.chat.context import ScreenContext
from bot.chat.screens import pictures
from bot.chat.screens.table.results import which_finished
from bot.chat.taps import Verb
from bot.chat.wording.cards import row_line
from bot.chat.wording.markup import dotted
from bot.chat.wording.places import place_worth, progress_lines
from bot.chat.wording.routes import route_kind
from bot.chat.wording.standings import headline, open_tunnel, standings
from bot.chat.wording.story import Turns, flattened, tell_turn
from engine.boards.board import Route
from engine.boards.names import fold
from engine.words import terms

HISTORY_PAGE = 12
_CITIES_A_PAGE = 6


def history(context: ScreenContext, turns: Turns, last: int) -> Screen:
    """The page of turns that ends with turn `last`."""
    say, played = context.say, context.public.turns_played
    told = [f"`{number:>3}` {tell_turn(context, events)}" for number, events in turns.items() if number]
    return Screen(
        Heading(say("History · {turns}", turns=terms.turns(context.language, played))),
        which_finished(context) if context.table.is_over else None,
        told or say("Nobody has moved yet."),
        Buttons(
            context.button(
                # Translators: The page of earlier turns.
                say("Earlier"),
                Verb.HISTORY,
                max(0, last - HISTORY_PAGE),
                disabled=last <= HISTORY_PAGE,
            ),
            context.button(say("Later"), Verb.HISTORY, last + HISTORY_PAGE, disabled=last >= played),
            context.my_panel,
        ),
    )


def whole_board(context: ScreenContext, turns: Turns) -> Screen:
    return Screen(
        Heading(headline(context)),
        _table_facts(context),
        pictures.board(context, flattened(turns)),
        Buttons(context.button(context.say("Board as text"), Verb.BOARD_TEXT), context.my_panel),
    )


def zoomed(context: ScreenContext, city: str) -> Screen:
    return Screen(_city(context, city), pictures.close_up(context, city), Buttons(context.my_panel))


def as_text(context: ScreenContext, page: int, only: str | None = None) -> Screen:
    """The whole position for a screen reader: page 0 is the table, and the rest are the cities.

    `only` is one city to show in place of a page.
    """
    say, pages = context.say, chunks(sorted(context.board.cities, key=fold), _CITIES_A_PAGE)
    options = [Option(say("The table and who owns what"), "0", chosen=page == 0 and not only)]
    for number, cities in enumerate(pages, 1):
        # Translators: An alphabetical range of cities.
        label = say("{first} to {last}", first=cities[0], last=cities[-1])
        options.append(Option(label, str(number), ", ".join(cities), chosen=number == page))
    shown = pages[page - 1] if 0 < page <= len(pages) else ()
    return Screen(
        [_city(context, city) for city in ([only] if only else shown)] or _overview(context),
        Menu(say("Routes by city"), context.tap(Verb.BOARD_TEXT), options[:MAX_OPTIONS]),
        Buttons(context.my_panel),
    )


def _overview(context: ScreenContext) -> Part:
    return [
        Heading(context.say("The game is over") if context.table.is_over else headline(context)),
        _table_facts(context),
        [_owned(context, seat) for seat in range(len(context.public.players))],
        context.say("The menu has every city and its routes."),
    ]


def _owned(context: ScreenContext, seat: int) -> str:
    say, player = context.say, context.public.players[seat]
    routes = ", ".join(route.name for route in player.routes) or say("no routes")
    told = [say("{player} owns: {routes}.", player=context.name(seat), routes=routes)]
    if player.stations:
        told.append(say("Stations: {cities}.", cities=", ".join(player.stations)))
    if player.depots:
        told.append(say("Depots: {cities}.", cities=", ".join(player.depots)))
    return "\n".join([" ".join(told), *progress_lines(context, seat)])


def _table_facts(context: ScreenContext) -> Part:
    public, language = context.public, context.language
    piles = context.say(
        "{cards} in the deck, {discarded} discarded, {tickets} to draw.",
        cards=terms.cards(language, public.deck_size),
        discarded=sum(public.discards),
        tickets=terms.tickets(language, public.ticket_deck_size),
    )
    return [open_tunnel(context), row_line(context), piles, standings(context)]


def _city(context: ScreenContext, city: str) -> Part:
    owner, title = context.public.station_owner(city), city
    if owner is not None:
        title = context.say("{city}, with a station of {player}", city=city, player=context.name(owner))
    if (owner := context.public.depot_owner(city)) is not None:
        title = context.say("{city}, with a depot of {player}", city=title, player=context.name(owner))
    routes = [
        context.language.labelled(
            f"- {route.other(city)}", f"{route_kind(context.language, route)}, {_state(context, route)}"
        )
        for route in context.board.routes_at[city]
    ]
    return [Heading(dotted(title, place_worth(context.language, context.board, city))), routes]


def _state(context: ScreenContext, route: Route) -> str:
    owner = context.public.owner(route)
    if owner is not None:
        return context.say("owned by {player}", player=context.name(owner))
    # Translators: Said of a route that nobody owns.
    return context.say("closed") if context.public.is_closed(route) else context.say("free")
