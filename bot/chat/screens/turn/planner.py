"""The plan, and the ways to change it."""

from collections.abc import Iterable

from bot.chat.blocks import MAX_OPTIONS, Buttons, Heading, Menu, Option, Part, Screen, menu_parts
from bot.chat.context import ScreenContext
from bot.chat.screens import pictures
from bot.chat.taps import Verb
from bot.chat.wording.advice import missing_line, turns_line
from bot.chat.wording.holdings import hand_line
from bot.chat.wording.places import plan_gain, route_gain
from bot.chat.wording.routes import distinct, route_option
from bot.tables.denials import Denial, Denied
from engine import legal
from engine.ai import advice
from engine.ai.advice import Aim, Plan
from engine.boards.board import Route
from engine.boards.names import fold

_CITY_MENUS = 3


def plan(context: ScreenContext) -> Screen:
    say, planned = context.say, plan_of(context)
    last_round = context.public.turns_left is not None
    if last_round:
        title = say("Your plan")
    elif planned.aim is Aim.MOST_POINTS:
        title = say("Your plan: most points")
    else:
        title = say("Your plan: fewest {trains}", trains=context.trains_name)
    return Screen(
        Heading(title),
        pictures.own_map(context),
        advice.change_news(context.language, context.view, planned),
        _last_move(context, planned) if last_round else _sums(context, planned),
        _routes(context, planned),
        plan_gain(context, planned.routes),
        _left_out(context, planned),
        missing_line(context, planned) if planned.needs and not last_round else None,
        hand_line(context),
        Buttons(context.back) if last_round or context.me.autopilot else _controls(context, planned),
    )


def pins(context: ScreenContext, city: str | None) -> Screen:
    """Any open route, by way of its city."""
    say, planned, view = context.say, plan_of(context), context.view
    routes = [
        route
        for route in view.board.routes_in(legal.open_routes(view.public, view.seat))
        if route.key not in planned.wishes.pinned
    ]
    if city is None:
        likely = [route for route in routes if route in planned.track]
        menus = [
            _menu(context, say("Pin a route of your plan"), Verb.PIN, likely),
            *_city_menus(context, routes),
        ]
    else:
        here = [route for route in routes if city in (route.a, route.b)]
        menus = [_menu(context, say("Routes from {city}", city=city), Verb.PIN, here)]
    return Screen(
        Heading(say("Pin a route")),
        pictures.own_map(context),
        say("A pinned route stays in your plan, and the rest is planned round it. Nobody else sees it."),
        menus,
        Buttons(context.button(say("Back"), Verb.PLAN)),
    )


def plan_of(context: ScreenContext) -> Plan:
    if context.plan is None:
        raise Denied(Denial.PLANNER_OFF)
    return context.plan


def _sums(context: ScreenContext, planned: Plan) -> str:
    say, view = context.say, context.view
    if not planned.needs:
        return say(
            "No route is left to claim for your tickets. Long routes score best, or draw more tickets."
        )
    trains = context.trains(planned.trains)
    if planned.trains > view.me.trains:
        return say("⚠️ It takes **{trains}**, and you have only {n}.", trains=trains, n=view.me.trains)
    turns = turns_line(context, advice.verdict(view, planned), planned.turns, advice.turns_left(view))
    return " ".join(
        filter(None, [say("It takes **{trains}** of your {n}.", trains=trains, n=view.me.trains), turns])
    )


def _last_move(context: ScreenContext, planned: Plan) -> str | None:
    if planned.needs or not advice.turns_left(context.view):
        return None
    return context.say("Nothing that you can pay for would add to your score.")


def _routes(context: ScreenContext, planned: Plan) -> Part:
    say = context.say
    routes = _listed(context, planned, (route for route in planned.routes if route not in planned.extras))
    extras = _listed(context, planned, planned.extras)
    return [
        say("**Routes** {routes}", routes=routes) if routes else None,
        say("**For points** {routes}", routes=extras) if extras else None,
        [
            say(
                "🚉 A station in **{city}** would save {ticket}, borrowing {route}.",
                city=tip.city,
                ticket=tip.ticket.name,
                route=tip.route.name,
            )
            for tip in planned.stations
        ],
    ]


def _listed(context: ScreenContext, planned: Plan, routes: Iterable[Route]) -> str:
    pinned = {context.board.route_by_key[key].name for key in planned.wishes.pinned}
    named = []
    for route in routes:
        colors = dict.fromkeys(half.color for half in (route, *planned.track) if half.name == route.name)
        name = f"{'/'.join(map(context.symbols.of, colors))}\N{NO-BREAK SPACE}{route.name}"
        if route.mountains:
            name += "\N{NO-BREAK SPACE}" + "⛰️" * route.mountains
        named.append(f"{name}\N{NO-BREAK SPACE}📌" if route.name in pinned else name)
    return " · ".join(named)


def _left_out(context: ScreenContext, planned: Plan) -> Part:
    say, all_of = context.say, context.language.all_of
    avoided = all_of(route.name for route in _wished(context, planned.wishes.avoided))
    given_up = all_of(ticket.name for ticket in planned.given_up)
    lost = all_of(ticket.name for ticket in planned.unreachable)
    return [
        say("🚫 Avoiding {routes}.", routes=avoided)
        if avoided and context.public.turns_left is None
        else None,
        say("⚠️ Left out of the plan: {tickets}.", tickets=given_up) if given_up else None,
        say("❌ Out of reach: {tickets}.", tickets=lost) if lost else None,
    ]


def _controls(context: ScreenContext, planned: Plan) -> Part:
    say, wishes = context.say, planned.wishes
    # Translators: {trains} is "trains", "taxis" or "buses".
    fewest = context.button(say("Fewest {trains}", trains=context.trains_name), Verb.AIM, Aim.FEWEST_TRAINS)
    most = context.button(say("Most points"), Verb.AIM, Aim.MOST_POINTS)
    # Choosing an aim starts afresh, so the present one is of use again once the plan has strayed from it.
    strayed = planned.extras or wishes.given_up
    releases = [
        *(Option(say("Unpin {route}", route=r.name), r.key) for r in _wished(context, wishes.pinned)),
        *(Option(say("Allow {route}", route=r.name), r.key) for r in _wished(context, wishes.avoided)),
    ]
    return [
        _menu(context, say("Avoid a route"), Verb.AVOID, list(planned.routes)),
        Menu(say("Unpin or allow a route"), context.tap(Verb.RELEASE), releases[:MAX_OPTIONS]),
        Buttons(
            fewest if planned.aim is Aim.MOST_POINTS or strayed else None,
            most if planned.aim is Aim.FEWEST_TRAINS or wishes.given_up else None,
            context.button(say("Pin a route"), Verb.PINS),
            context.back,
        ),
    ]


def _wished(context: ScreenContext, keys: Iterable[str]) -> list[Route]:
    """Those that anything can still be done about."""
    barred = context.view.me.barred
    routes = (context.board.route_by_key[key] for key in keys)
    return [route for route in routes if (route.bit | route.twin_bit) & ~barred]


def _menu(context: ScreenContext, title: str, verb: Verb, routes: list[Route]) -> Menu:
    options = [
        route_option(context.language, route, wanted=False, gain=route_gain(context, route))
        for route in distinct(routes)
    ]
    return Menu(title, context.tap(verb), options[:MAX_OPTIONS])


def _city_menus(context: ScreenContext, routes: list[Route]) -> list[Menu]:
    cities = sorted({city for route in routes for city in (route.a, route.b)}, key=fold)
    return [
        Menu(
            context.say("By city: {first} to {last}", first=part[0], last=part[-1]),
            context.tap(Verb.PINS),
            [Option(city, city) for city in part],
        )
        for part in menu_parts(cities)[:_CITY_MENUS]
    ]
