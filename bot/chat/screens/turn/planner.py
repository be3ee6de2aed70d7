"""The planner's screens: the plan, and a hint."""

from collections.abc import Sequence
from functools import partial

from bot.chat.blocks import Button, Buttons, Heading, Part, Screen, Style
from bot.chat.context import ScreenContext
from bot.chat.purchase import SURCHARGE, station_key
from bot.chat.screens import pictures
from bot.chat.screens.turn.payment import pay_label
from bot.chat.taps import BLIND, Verb, pack_cards, pack_indices
from bot.chat.wording.cards import bundle_words
from bot.chat.wording.holdings import hand_line, selection
from bot.chat.wording.routes import route_label
from bot.tables.denials import Denial, Denied
from engine import actions as do
from engine.ai import advice
from engine.events import Event
from engine.words import terms


def plan(context: ScreenContext) -> Screen:
    say, planned = context.say, context.plan
    if planned is None:
        raise Denied(Denial.PLANNER_OFF)
    lost = context.language.all_of(ticket.name for ticket in planned.unreachable)
    return Screen(
        Heading(say("Your plan")),
        _routes(context, planned),
        [
            say(
                "🚉 A station in **{city}** would save {ticket}, borrowing {route}.",
                city=tip.city,
                ticket=tip.ticket.name,
                route=tip.route.name,
            )
            for tip in planned.stations
        ],
        say("❌ Out of reach: {tickets}.", tickets=lost) if lost else None,
        hand_line(context),
        pictures.own_map(context),
        Buttons(context.back),
    )


def hint(context: ScreenContext, history: Sequence[Event]) -> Screen:
    advised = advice.hint(context.view, history, context.language, context.plan)
    return Screen(
        Heading(context.say("Hint")),
        f"💡 {advised.reason}",
        Buttons(_button(context, advised.action), context.back),
        keep_picture=True,
    )


def _routes(context: ScreenContext, planned: advice.Plan) -> Part:
    say, left = context.say, context.view.me.trains
    if not planned.routes:
        return say(
            "No route is left to claim for your tickets. Long routes score best, or draw more tickets."
        )
    trains, missing = (
        terms.trains(context.language, planned.trains),
        bundle_words(context, planned.missing, " · "),
    )
    needs = say("The cheapest way to join your open tickets takes **{trains}**.", trains=trains)
    has = say("⚠️ You have only {n}.", n=left) if planned.trains > left else say("You have {n}.", n=left)
    return [
        " ".join([needs, has]),
        [
            f"{context.symbols.of(route.color)} {route_label(context.language, route)}"
            for route in planned.routes
        ],
        say("**Cards missing** {cards}", cards=missing) if missing else say("You hold every card it needs."),
    ]


def _button(context: ScreenContext, action: do.Action) -> Button:
    say, language, button = context.say, context.language, partial(context.button, style=Style.GO)
    match action:
        case do.DrawCard(slot):
            card = None if slot is None else context.public.row[slot]
            if card is None:
                return button(say("Draw blind"), Verb.DRAW, BLIND)
            label = say("Take {card}", card=terms.card_name(language, card))
            return Button(label, context.tap(Verb.DRAW, slot), Style.GO, (card,))
        case do.Claim(route, paid):
            label = say("{route}: pay {cards}", route=route.name, cards=terms.payment(language, paid))
            return button(label, Verb.PAY, route.key, pack_cards(paid))
        case do.BuildStation(city, paid):
            label = say("Station in {city}: pay {cards}", city=city, cards=terms.payment(language, paid))
            return button(label, Verb.PAY, station_key(city), pack_cards(paid))
        case do.PaySurcharge(paid):
            return button(pay_label(context, paid), Verb.PAY, SURCHARGE, pack_cards(paid))
        case do.Withdraw():
            return button(say("Take my cards back"), Verb.WITHDRAW)
        case do.DrawTickets():
            return button(say("Draw tickets"), Verb.DRAW_TICKETS)
        case do.KeepTickets(chosen):
            return button(say("Keep {letters}", letters=selection(chosen)), Verb.KEEP, pack_indices(chosen))
        case do.Pass():
            return button(say("Pass"), Verb.PASS)
