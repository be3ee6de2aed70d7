"""Choosing what to buy and which cards pay for it. The payment button is the confirmation."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from bot.chat.purchase import Purchase, station_key
from bot.chat.scene import Scene
from bot.chat.screen import MAX_OPTIONS, Button, Menu, Option, Row, Screen, Style, chunks, lines
from bot.chat.screens.holdings import hand_line
from bot.chat.screens.routes import cost_words, distinct, route_kind, route_option
from bot.chat.screens.rules import TIPS
from bot.chat.symbols import in_words
from bot.chat.taps import Tap, Verb, pack_cards
from bot.chat.text import counted, listed
from engine import legal
from engine.ai import advice
from engine.board import Route
from engine.cards import KINDS, NO_CARDS, Cards, bundle, plus
from engine.events import Event
from engine.names import fold
from engine.payments import can_complete, pays
from render import zoom_picture

PAYMENT_BUTTONS = 4


def price(scene: Scene, purchase: Purchase, history: Sequence[Event], tip: str | None) -> Screen:
    route, rows = purchase.route, payment_rows(scene, purchase, scene.back)
    if route is None:
        about = [f"It costs {cost_words(purchase.cost)}, and the 4 points it would score unbuilt."]
        about += _lendable(scene, purchase.city or "")
    else:
        about = [f"{route_kind(route)} · {counted(route.points, 'point')}", *_odds(scene, purchase, history)]
        if route.cost.stand_in:
            about.append(f"It takes {cost_words(route.cost)}.")
    text = lines(f"### {purchase.name}", about, tip and f"💡 {TIPS[tip]}", hand_line(scene))
    return Screen(text, rows, partial(zoom_picture, scene.public, scene.plates, route or purchase.city or ""))


def tip_for(scene: Scene, purchase: Purchase) -> str | None:
    """The tip this purchase calls for, unless the player has had it."""
    route = purchase.route
    tip = "station" if route is None else "tunnel" if route.tunnel else "ferry" if route.locomotives else None
    return None if tip in scene.sight.person.tips_seen else tip


def ways_to_pay(scene: Scene, purchase: Purchase, most: int) -> list[Cards]:
    return advice.ranked_payments(scene.view, purchase.cost, scene.plan, most, purchase.route)


def payment_rows(scene: Scene, purchase: Purchase, way_out: Button) -> list[Row]:
    """The best payments as buttons, the next in a menu, and a picker when even that is not all."""
    ways = ways_to_pay(scene, purchase, PAYMENT_BUTTONS + MAX_OPTIONS + 1)
    buttons = [
        Button(
            f"Pay {in_words(way)}",
            scene.tap(Verb.PAY, purchase.key, pack_cards(way)),
            Style.PLAIN if place else Style.GO,
            (max(KINDS, key=way.__getitem__),),
        )
        for place, way in enumerate(ways[:PAYMENT_BUTTONS])
    ]
    more = [Option(f"Pay {in_words(way)}", pack_cards(way)) for way in ways[PAYMENT_BUTTONS:]]
    pick = scene.button("Pick cards one by one", Verb.PICK, purchase.key, pack_cards(NO_CARDS))
    return [
        *chunks(buttons, 2),
        Menu("Other ways to pay", scene.tap(Verb.PAY, purchase.key), more[:MAX_OPTIONS]),
        [pick, way_out] if len(more) > MAX_OPTIONS else [way_out],
    ]


def picker(scene: Scene, purchase: Purchase, chosen: Cards) -> Screen:
    hand, cost = scene.view.hand, purchase.cost
    adds = [
        Button(
            f"+ {card.word} ({hand[card] - chosen[card]})",
            scene.tap(Verb.PICK, purchase.key, pack_cards(more)),
            symbol=(card,),
            disabled=not can_complete(cost, hand, more),
        )
        for card in KINDS
        if hand[card] and (more := plus(chosen, bundle(card, 1)))
    ]
    ready = pays(cost, chosen)
    ends = [
        scene.button("Pay", Verb.PAY, purchase.key, pack_cards(chosen), style=Style.GO, disabled=not ready),
        scene.button("Start again", Verb.PICK, purchase.key, pack_cards(NO_CARDS), disabled=not any(chosen)),
        scene.back,
    ]
    text = lines(
        f"### {purchase.name}",
        f"It takes {cost_words(cost)}.",
        f"**Chosen** {scene.symbols.bundle(chosen) or 'nothing yet'}",
    )
    return Screen(text, [*chunks(adds), ends], keep_picture=True)


def cities(scene: Scene) -> Screen:
    routes = list(scene.board.routes_in(legal.claimable(scene.view)))
    options = []
    for city in sorted({city for route in routes for city in (route.a, route.b)}, key=fold):
        ends = dict.fromkeys(route.other(city) for route in routes if city in (route.a, route.b))
        options.append(Option(city, city, f"to {', '.join(ends)}"))
    text = lines("### Claim a route", "Choose a city at either end.", hand_line(scene))
    return Screen(text, [*_city_menus(scene.tap(Verb.CITY), options), [scene.back]], keep_picture=True)


def routes_to_choose(scene: Scene, title: str, routes: list[Route], focus: Route | str) -> Screen:
    options = [route_option(route, wanted=route in scene.wanted_routes) for route in distinct(routes)]
    text = lines(f"### {title}", None if options else "You can't afford any route here.", hand_line(scene))
    rows: list[Row] = [Menu("Choose the route", scene.tap(Verb.PRICE), options), [scene.back]]
    return Screen(text, rows, partial(zoom_picture, scene.public, scene.plates, focus))


def stations(scene: Scene) -> Screen:
    sites = sorted(legal.station_sites(scene.view), key=fold)
    tips = {tip.city: tip for tip in (scene.plan.stations if scene.plan else ()) if tip.city in sites}
    options = [
        Option(c, station_key(c), f"Would save {tips[c].ticket.name}" if c in tips else "") for c in sites
    ]
    text = lines(
        "### Build a station",
        f"{TIPS['station']} This one costs {cost_words(legal.station_cost(scene.view))}.",
        [
            f"**{city}** would save {tip.ticket.name}, by borrowing {tip.route.name}."
            for city, tip in tips.items()
        ],
        hand_line(scene),
    )
    buttons = [scene.button(city, Verb.PRICE, station_key(city), style=Style.GO) for city in tips]
    rows = [*_city_menus(scene.tap(Verb.PRICE), options), [*buttons[:3], scene.back]]
    return Screen(text, rows, keep_picture=True)


def _city_menus(tap: Tap, options: list[Option]) -> list[Row]:
    menus = ceil(len(options) / MAX_OPTIONS)
    parts = chunks(options, ceil(len(options) / menus)) if options else []
    return [Menu(f"Choose a city, {part[0].label[:2]}–{part[-1].label[:2]}", tap, part) for part in parts]


def _lendable(scene: Scene, city: str) -> list[str]:
    owners = {route: scene.public.owner(route) for route in scene.board.routes_at.get(city, ())}
    theirs = dict.fromkeys(r.name for r, owner in owners.items() if owner not in (None, scene.view.seat))
    return [f"It could borrow {listed(theirs, 'or')}." if theirs else "No rival has a route here yet."]


def _odds(scene: Scene, purchase: Purchase, history: Sequence[Event]) -> list[str]:
    if not (purchase.route and purchase.route.tunnel and scene.plan):
        return []
    told = {}
    for laid in ways_to_pay(scene, purchase, PAYMENT_BUTTONS):
        color = legal.laid_color(laid)
        if color not in told:
            odds = advice.tunnel_odds(scene.view, history, laid)
            chances = " · ".join(f"{f'+{n}' if n else 'none'} {chance:.0%}" for n, chance in enumerate(odds))
            told[color] = f"Extra cards, laying {'locomotives' if color is None else color.word}: {chances}"
    return list(told.values())
