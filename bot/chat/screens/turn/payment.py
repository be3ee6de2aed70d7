"""Choosing which cards pay. The payment button is the confirmation."""

from collections.abc import Sequence

from bot.chat.blocks import (
    MAX_OPTIONS,
    Button,
    Buttons,
    Heading,
    Menu,
    Option,
    Part,
    Screen,
    Style,
    button_rows,
)
from bot.chat.context import ScreenContext
from bot.chat.purchase import Purchase
from bot.chat.screens import pictures
from bot.chat.screens.learning import coaching
from bot.chat.taps import Verb, pack_cards
from bot.chat.wording.cards import bundle_words
from bot.chat.wording.holdings import hand_line
from bot.chat.wording.markup import dotted
from bot.chat.wording.places import network_gain, route_gain
from bot.chat.wording.reasons.refusals import purchase_name
from bot.chat.wording.routes import cost_words, route_kind
from bot.chat.wording.rules import tip_line
from engine import depots, legal
from engine.ai import advice
from engine.boards.board import MOUNTAIN_POINTS, Route
from engine.cards import KINDS, LOCOMOTIVE, NO_CARDS, Card, Cards, bundle, minus, plus
from engine.events import Event
from engine.payments import can_complete, pays
from engine.words import terms

PAYMENT_BUTTONS = 4
_ODDS_SHOWN = 2


def price(context: ScreenContext, purchase: Purchase, history: Sequence[Event], tip: str | None) -> Screen:
    route = purchase.route
    if tip == "mountain":
        # The route's own line says as much.
        tip = None
    return Screen(
        Heading(purchase_name(context.language, purchase)),
        pictures.close_up(context, route or purchase.city or ""),
        _about_route(context, purchase, route, history) if route else _about_station(context, purchase),
        tip_line(context.language, context.public.setup, tip) if tip else None,
        _warehouse_to_take(context, route) if route else None,
        coaching.on_price(context, purchase),
        hand_line(context),
        payment_rows(context, purchase, context.back),
    )


def ways_to_pay(context: ScreenContext, purchase: Purchase, most: int) -> list[Cards]:
    return advice.ranked_payments(context.view, purchase.cost, context.plan, most, purchase.route)


def pay_label(context: ScreenContext, way: Cards) -> str:
    return context.say("Pay {cards}", cards=terms.payment(context.language, way))


def payment_rows(context: ScreenContext, purchase: Purchase, way_out: Button) -> Part:
    """The cheapest payments as buttons, the next in a menu, and a picker when even that is not all."""
    best = _suggested(context, purchase)
    others = [
        way for way in ways_to_pay(context, purchase, PAYMENT_BUTTONS + MAX_OPTIONS + 1) if way not in best
    ]
    buttons = [
        Button(
            pay_label(context, way),
            context.tap(Verb.PAY, purchase.key, pack_cards(way)),
            Style.PLAIN if rank else Style.GO,
            (max(KINDS, key=way.__getitem__),),
        )
        for rank, way in enumerate(best)
    ]
    more = [Option(pay_label(context, way), pack_cards(way)) for way in others]
    pick = context.button(context.say("Pick cards one by one"), Verb.PICK, purchase.key, pack_cards(NO_CARDS))
    return [
        button_rows(buttons, 2),
        Menu(context.say("Other ways to pay"), context.tap(Verb.PAY, purchase.key), more[:MAX_OPTIONS]),
        Buttons(pick if len(more) > MAX_OPTIONS else None, way_out),
    ]


def picker(context: ScreenContext, purchase: Purchase, chosen: Cards) -> Screen:
    say, hand, cost, key = context.say, context.view.hand, purchase.cost, purchase.key
    adds = [
        Button(
            f"+ {terms.card_name(context.language, card)} ({hand[card] - chosen[card]})",
            context.tap(Verb.PICK, key, pack_cards(more)),
            symbol=(card,),
            disabled=not can_complete(cost, hand, more),
        )
        for card in KINDS
        if hand[card] and (more := plus(chosen, bundle(card, 1)))
    ]
    return Screen(
        Heading(purchase_name(context.language, purchase)),
        pictures.close_up(context, focus) if (focus := purchase.route or purchase.city) else None,
        say("It takes {cost}.", cost=cost_words(context.language, cost)),
        say("**Chosen** {cards}", cards=bundle_words(context, chosen) or say("nothing yet")),
        button_rows(adds),
        Buttons(
            context.button(
                say("Pay"), Verb.PAY, key, pack_cards(chosen), style=Style.GO, disabled=not pays(cost, chosen)
            ),
            context.button(
                say("Start again"), Verb.PICK, key, pack_cards(NO_CARDS), disabled=not any(chosen)
            ),
            context.back,
        ),
        keep_picture=True,
    )


def _suggested(context: ScreenContext, purchase: Purchase) -> list[Cards]:
    return advice.suggested_payments(
        context.view, purchase.cost, context.plan, PAYMENT_BUTTONS, purchase.route
    )


def _about_route(context: ScreenContext, purchase: Purchase, route: Route, history: Sequence[Event]) -> Part:
    language = context.language
    return [
        dotted(route_kind(language, route), terms.points(language, route.points), route_gain(context, route)),
        _mountains(context, route) if route.mountains else None,
        network_gain(context, route),
        _odds(context, purchase, history) if route.tunnel and context.plan else None,
        _no_cover(context, purchase) if route.tunnel else None,
        context.say("It takes {cost}.", cost=cost_words(language, route.cost))
        if route.cost.stand_in
        else None,
    ]


def _mountains(context: ScreenContext, route: Route) -> str:
    return context.say_plural(
        "⛰️ It uses **{trains}** of your {left}. The mountain takes {n} of them, "
        "and gives {points} of the points.",
        "⛰️ It uses **{trains}** of your {left}. The mountains take {n} of them, "
        "and give {points} of the points.",
        route.mountains,
        trains=context.trains(route.trains),
        left=context.view.me.trains,
        points=MOUNTAIN_POINTS * route.mountains,
    )


def _warehouse_to_take(context: ScreenContext, route: Route) -> str | None:
    if not depots.collectable(context.public, context.view.seat, route):
        return None
    return context.say("📦 It reaches a depot. Choose your cards, then whether to take the warehouse.")


def _no_cover(context: ScreenContext, purchase: Purchase) -> str | None:
    laid = _suggested(context, purchase)[0]
    left, color = minus(context.view.hand, laid), legal.laid_color(laid)
    if left[LOCOMOTIVE] or (color is not None and left[color]):
        return None
    return context.say("⚠️ That leaves you nothing to pay extra with.")


def _about_station(context: ScreenContext, purchase: Purchase) -> Part:
    say, routes = context.say, context.board.routes_at.get(purchase.city or "", ())
    theirs = dict.fromkeys(r.name for r in routes if context.public.owner(r) not in (None, context.view.seat))
    cost = cost_words(context.language, purchase.cost)
    return [
        say("It costs {cost}, and the 4 points it would score unbuilt.", cost=cost),
        say("It could borrow {routes}.", routes=context.language.one_of(theirs))
        if theirs
        else say("No rival has a route here yet."),
    ]


def _odds(context: ScreenContext, purchase: Purchase, history: Sequence[Event]) -> Part:
    """Two short lines for a colour, so that no figure wraps away from its label."""
    say = context.say
    told: dict[Card | None, list[str]] = {}
    for laid in _suggested(context, purchase):
        color = legal.laid_color(laid)
        free, *dearer = advice.tunnel_odds(context.view, history, laid)
        if color is None:
            title = say("**Extra cards, if you lay locomotives**")
        else:
            title = say("**Extra cards, if you lay {color}**", color=terms.card_name(context.language, color))
        odds = dotted(
            # Translators: The chance that a tunnel costs no extra card.
            say("none {chance}", chance=context.language.percent(free)),
            *(
                context.language.labelled(f"+{n}", context.language.percent(chance))
                for n, chance in enumerate(dearer, 1)
            ),
        )
        told.setdefault(color, [title, odds])
    return list(told.values())[:_ODDS_SHOWN]
