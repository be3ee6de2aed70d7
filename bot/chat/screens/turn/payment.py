"""Choosing what to buy and which cards pay for it. The payment button is the confirmation."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from bot.chat.blocks import MAX_OPTIONS, Button, Menu, Option, Row, Screen, Style, chunks, lines
from bot.chat.context import ScreenContext
from bot.chat.purchase import Purchase, station_key
from bot.chat.screens.table.rules import TIPS
from bot.chat.screens.turn.holdings import hand_line
from bot.chat.taps import Tap, Verb, pack_cards
from bot.chat.wording.routes import cost_words, distinct, route_kind, route_option
from bot.chat.wording.symbols import in_words
from bot.chat.wording.text import counted, listed
from engine import legal
from engine.ai import advice
from engine.boards.board import Route
from engine.boards.names import fold
from engine.cards import KINDS, NO_CARDS, Cards, bundle, plus
from engine.events import Event
from engine.payments import can_complete, pays
from render import zoom_picture

PAYMENT_BUTTONS = 4


def price(context: ScreenContext, purchase: Purchase, history: Sequence[Event], tip: str | None) -> Screen:
    route, rows = purchase.route, payment_rows(context, purchase, context.back)
    if route is None:
        about = [f"It costs {cost_words(purchase.cost)}, and the 4 points it would score unbuilt."]
        about += _lendable(context, purchase.city or "")
    else:
        about = [
            f"{route_kind(route)} · {counted(route.points, 'point')}",
            *_odds(context, purchase, history),
        ]
        if route.cost.stand_in:
            about.append(f"It takes {cost_words(route.cost)}.")
    text = lines(f"### {purchase.name}", about, tip and f"💡 {TIPS[tip]}", hand_line(context))
    return Screen(
        text, rows, partial(zoom_picture, context.public, context.plates, route or purchase.city or "")
    )


def tip_for(context: ScreenContext, purchase: Purchase) -> str | None:
    """The tip this purchase calls for, unless the player has had it."""
    route = purchase.route
    tip = "station" if route is None else "tunnel" if route.tunnel else "ferry" if route.locomotives else None
    return None if tip in context.table_view.person.tips_seen else tip


def ways_to_pay(context: ScreenContext, purchase: Purchase, most: int) -> list[Cards]:
    return advice.ranked_payments(context.view, purchase.cost, context.plan, most, purchase.route)


def payment_rows(context: ScreenContext, purchase: Purchase, way_out: Button) -> list[Row]:
    """The best payments as buttons, the next in a menu, and a picker when even that is not all."""
    ways = ways_to_pay(context, purchase, PAYMENT_BUTTONS + MAX_OPTIONS + 1)
    buttons = [
        Button(
            f"Pay {in_words(way)}",
            context.tap(Verb.PAY, purchase.key, pack_cards(way)),
            Style.PLAIN if place else Style.GO,
            (max(KINDS, key=way.__getitem__),),
        )
        for place, way in enumerate(ways[:PAYMENT_BUTTONS])
    ]
    more = [Option(f"Pay {in_words(way)}", pack_cards(way)) for way in ways[PAYMENT_BUTTONS:]]
    pick = context.button("Pick cards one by one", Verb.PICK, purchase.key, pack_cards(NO_CARDS))
    return [
        *chunks(buttons, 2),
        Menu("Other ways to pay", context.tap(Verb.PAY, purchase.key), more[:MAX_OPTIONS]),
        [pick, way_out] if len(more) > MAX_OPTIONS else [way_out],
    ]


def picker(context: ScreenContext, purchase: Purchase, chosen: Cards) -> Screen:
    hand, cost = context.view.hand, purchase.cost
    adds = [
        Button(
            f"+ {card.word} ({hand[card] - chosen[card]})",
            context.tap(Verb.PICK, purchase.key, pack_cards(more)),
            symbol=(card,),
            disabled=not can_complete(cost, hand, more),
        )
        for card in KINDS
        if hand[card] and (more := plus(chosen, bundle(card, 1)))
    ]
    ready = pays(cost, chosen)
    ends = [
        context.button("Pay", Verb.PAY, purchase.key, pack_cards(chosen), style=Style.GO, disabled=not ready),
        context.button(
            "Start again", Verb.PICK, purchase.key, pack_cards(NO_CARDS), disabled=not any(chosen)
        ),
        context.back,
    ]
    text = lines(
        f"### {purchase.name}",
        f"It takes {cost_words(cost)}.",
        f"**Chosen** {context.symbols.bundle(chosen) or 'nothing yet'}",
    )
    return Screen(text, [*chunks(adds), ends], keep_picture=True)


def cities(context: ScreenContext) -> Screen:
    routes = list(context.board.routes_in(legal.claimable(context.view)))
    options = []
    for city in sorted({city for route in routes for city in (route.a, route.b)}, key=fold):
        ends = dict.fromkeys(route.other(city) for route in routes if city in (route.a, route.b))
        options.append(Option(city, city, f"to {', '.join(ends)}"))
    text = lines("### Claim a route", "Choose a city at either end.", hand_line(context))
    return Screen(text, [*_city_menus(context.tap(Verb.CITY), options), [context.back]], keep_picture=True)


def routes_to_choose(context: ScreenContext, title: str, routes: list[Route], focus: Route | str) -> Screen:
    options = [route_option(route, wanted=route in context.wanted_routes) for route in distinct(routes)]
    text = lines(f"### {title}", None if options else "You can't afford any route here.", hand_line(context))
    rows: list[Row] = [Menu("Choose the route", context.tap(Verb.PRICE), options), [context.back]]
    return Screen(text, rows, partial(zoom_picture, context.public, context.plates, focus))


def stations(context: ScreenContext) -> Screen:
    sites = sorted(legal.station_sites(context.view), key=fold)
    tips = {tip.city: tip for tip in (context.plan.stations if context.plan else ()) if tip.city in sites}
    options = [
        Option(c, station_key(c), f"Would save {tips[c].ticket.name}" if c in tips else "") for c in sites
    ]
    text = lines(
        "### Build a station",
        f"{TIPS['station']} This one costs {cost_words(legal.station_cost(context.view))}.",
        [
            f"**{city}** would save {tip.ticket.name}, by borrowing {tip.route.name}."
            for city, tip in tips.items()
        ],
        hand_line(context),
    )
    buttons = [context.button(city, Verb.PRICE, station_key(city), style=Style.GO) for city in tips]
    rows = [*_city_menus(context.tap(Verb.PRICE), options), [*buttons[:3], context.back]]
    return Screen(text, rows, keep_picture=True)


def _city_menus(tap: Tap, options: list[Option]) -> list[Row]:
    menus = ceil(len(options) / MAX_OPTIONS)
    parts = chunks(options, ceil(len(options) / menus)) if options else []
    return [Menu(f"Choose a city, {part[0].label[:2]}–{part[-1].label[:2]}", tap, part) for part in parts]


def _lendable(context: ScreenContext, city: str) -> list[str]:
    owners = {route: context.public.owner(route) for route in context.board.routes_at.get(city, ())}
    theirs = dict.fromkeys(r.name for r, owner in owners.items() if owner not in (None, context.view.seat))
    return [f"It could borrow {listed(theirs, 'or')}." if theirs else "No rival has a route here yet."]


def _odds(context: ScreenContext, purchase: Purchase, history: Sequence[Event]) -> list[str]:
    if not (purchase.route and purchase.route.tunnel and context.plan):
        return []
    told = {}
    for laid in ways_to_pay(context, purchase, PAYMENT_BUTTONS):
        color = legal.laid_color(laid)
        if color not in told:
            odds = advice.tunnel_odds(context.view, history, laid)
            chances = " · ".join(f"{f'+{n}' if n else 'none'} {chance:.0%}" for n, chance in enumerate(odds))
            told[color] = f"Extra cards, laying {'locomotives' if color is None else color.word}: {chances}"
    return list(told.values())
