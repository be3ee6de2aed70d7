"""Choosing where to build: a route from a list or by its city, or a city for a station."""

from bot.chat.blocks import MAX_OPTIONS, Buttons, Heading, Menu, Option, Screen, SmallPrint, Style, menu_parts
from bot.chat.context import ScreenContext
from bot.chat.purchase import station_key
from bot.chat.screens import pictures
from bot.chat.taps import Tap, Verb
from bot.chat.wording.depots import within_reach
from bot.chat.wording.holdings import hand_line
from bot.chat.wording.markup import dotted
from bot.chat.wording.places import route_gain, still_to_reach
from bot.chat.wording.routes import cost_words, distinct, route_option
from bot.chat.wording.rules import TIPS
from engine import depots, legal
from engine.ai import advice
from engine.boards.board import Route
from engine.boards.names import fold


def build(context: ScreenContext) -> Screen:
    say, routes = context.say, advice.ranked_routes(context.view, context.plan)
    routes.sort(key=lambda route: not context.wants(route))
    if len(routes) > MAX_OPTIONS:
        title = say("Claim a route ({shown} of {n})", shown=MAX_OPTIONS, n=len(routes))
    else:
        title = say("Claim a route ({n} you can afford)", n=len(routes))
    options = [_option(context, route) for route in routes[:MAX_OPTIONS]]
    station = no_station = None
    if legal.stations_left(context.public, context.view.seat):
        able = bool(legal.station_sites(context.view))
        station = context.button(say("Station"), Verb.STATIONS, disabled=not able)
        cost = cost_words(context.language, legal.station_cost(context.view))
        no_station = None if able else SmallPrint(say("A station would cost {cost}.", cost=cost))
    return Screen(
        # Translators: The screen for claiming a route or building a station.
        Heading(say("Build")),
        pictures.own_map(context),
        say("A route costs one card of its colour for each space. A gray one takes any one colour."),
        still_to_reach(context),
        None if routes else say("**You can't afford any route yet.** Go back and take cards."),
        say("The menu has the best {n}. **Routes by city** has them all.", n=MAX_OPTIONS)
        if len(routes) > MAX_OPTIONS
        else None,
        no_station,
        hand_line(context),
        Menu(title, context.tap(Verb.PRICE), options),
        Buttons(
            context.button(say("Routes by city"), Verb.CITIES) if routes else None,
            station,
            context.button(say("Depot"), Verb.DEPOTS)
            if depots.depot_sites(context.public, context.view.seat)
            else None,
            context.back,
        ),
    )


def cities(context: ScreenContext) -> Screen:
    say, routes = context.say, list(context.board.routes_in(legal.claimable(context.view)))
    options = []
    for city in sorted({city for route in routes for city in (route.a, route.b)}, key=fold):
        ends = dict.fromkeys(route.other(city) for route in routes if city in (route.a, route.b))
        # Translators: Where the routes from a city lead.
        options.append(Option(city, city, say("to {cities}", cities=", ".join(ends))))
    return Screen(
        Heading(say("Claim a route")),
        pictures.own_map(context),
        say("Choose a city at either end."),
        hand_line(context),
        city_menus(context, context.tap(Verb.CITY), options),
        Buttons(context.back),
    )


def routes_from(context: ScreenContext, city: str) -> Screen:
    routes = [route for route in context.board.routes_at[city] if route.bit & legal.claimable(context.view)]
    return _routes(context, context.say("Routes from {city}", city=city), routes, city)


def which_half(context: ScreenContext, halves: list[Route]) -> Screen:
    return _routes(context, context.say("Which half of {route}?", route=halves[0].name), halves, halves[0])


def stations(context: ScreenContext) -> Screen:
    say, sites = context.say, sorted(legal.station_sites(context.view), key=fold)
    tips = {tip.city: tip for tip in (context.plan.stations if context.plan else ()) if tip.city in sites}
    options = [
        Option(
            city,
            station_key(city),
            say("Would save {ticket}", ticket=tips[city].ticket.name) if city in tips else "",
        )
        for city in sites
    ]
    cost = say("This one costs {cost}.", cost=cost_words(context.language, legal.station_cost(context.view)))
    buttons = [context.button(city, Verb.PRICE, station_key(city), style=Style.GO) for city in tips]
    return Screen(
        Heading(say("Build a station")),
        pictures.own_map(context),
        " ".join([say(TIPS["station"]), cost]),
        [
            say(
                "**{city}** would save {ticket}, by borrowing {route}.",
                city=city,
                ticket=tip.ticket.name,
                route=tip.route.name,
            )
            for city, tip in tips.items()
        ],
        hand_line(context),
        city_menus(context, context.tap(Verb.PRICE), options),
        Buttons(*buttons[:3], context.back),
    )


def _routes(context: ScreenContext, title: str, routes: list[Route], focus: Route | str) -> Screen:
    options = [_option(context, route) for route in distinct(routes)]
    return Screen(
        Heading(title),
        pictures.close_up(context, focus),
        None if options else context.say("You can't afford any route here."),
        hand_line(context),
        Menu(context.say("Choose the route"), context.tap(Verb.PRICE), options),
        Buttons(context.back),
    )


def _option(context: ScreenContext, route: Route) -> Option:
    gain = dotted(route_gain(context, route), within_reach(context, route))
    return route_option(context.language, route, wanted=context.wants(route), gain=gain)


def city_menus(context: ScreenContext, tap: Tap, options: list[Option]) -> list[Menu]:
    return [
        Menu(
            context.say("Cities from {first} to {last}", first=part[0].label, last=part[-1].label),
            tap,
            part,
        )
        for part in menu_parts(options)
    ]
