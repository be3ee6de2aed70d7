"""A hint: its move as a button, and the change of plan that it may offer."""

from dataclasses import replace
from functools import partial
from zlib import crc32

from bot.chat.blocks import Button, Buttons, Heading, Screen, Style
from bot.chat.context import ScreenContext
from bot.chat.purchase import SURCHARGE, station_key
from bot.chat.screens import pictures
from bot.chat.screens.turn.offer import back_to_offer
from bot.chat.screens.turn.payment import pay_label
from bot.chat.screens.turn.planner import plan_of
from bot.chat.taps import AND_MOVE, BLIND, KEEP_PLAN, Verb, pack_cards, pack_indices, pack_owners
from bot.chat.wording.holdings import selection
from engine import actions as do
from engine.ai import advice
from engine.words import terms


def advised(context: ScreenContext, *, keep_plan: bool = False) -> advice.Hint:
    return advice.hint(context.view, (), context.language, plan_of(context), keep_plan=keep_plan)


def fingerprint(hint: advice.Hint) -> str:
    """Lets a button accept only the change and the move that were on screen."""
    return f"{crc32(repr((hint.action, hint.change)).encode()):x}"


def hint(
    context: ScreenContext, chosen: tuple[int, ...] = (), note: str = "", *, keep_plan: bool = False
) -> Screen:
    """`chosen` is the selection of tickets to go back to."""
    say, given = context.say, advised(context, keep_plan=keep_plan)
    move = _button(context, given.action)
    if given.change is None:
        return Screen(
            Heading(say("Hint")),
            pictures.own_map(context),
            note,
            f"💡 {given.reason}",
            Buttons(move, back_to_offer(context, chosen) if context.view.offer else context.back),
        )
    changed = replace(context.table_view, saved_plan=advice.save(context.view, given.change))
    accept = partial(context.tap, Verb.ACCEPT, fingerprint(given))
    return Screen(
        Heading(say("Hint: a change of plan")),
        pictures.own_map(replace(context, table_view=changed)),
        note,
        f"💡 {given.reason}",
        Buttons(replace(move, label=say("Change plan · {move}", move=move.label), tap=accept(AND_MOVE))),
        Buttons(
            Button(say("Only change plan"), accept()),
            context.button(say("Keep my plan"), Verb.HINT, "", KEEP_PLAN),
            context.back,
        ),
    )


def _button(context: ScreenContext, action: do.Action) -> Button:
    say, language, button = context.say, context.language, partial(context.button, style=Style.GO)
    match action:
        case do.DrawCard(slot):
            card = None if slot is None else context.public.row[slot]
            if card is None:
                return button(say("Draw blind"), Verb.DRAW, BLIND)
            label = say("Take {card}", card=terms.card_name(language, card))
            return Button(label, context.tap(Verb.DRAW, slot), Style.GO, (card,))
        case do.PlaceDepot(city):
            return button(say("Place a depot in {city}", city=city), Verb.PLACE_DEPOT, city)
        case do.Claim(route, paid, collect) if collect:
            label = say(
                "{route}: pay {cards} and collect", route=route.name, cards=terms.payment(language, paid)
            )
            return button(label, Verb.PAY, route.key, pack_cards(paid), pack_owners(collect))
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
            # Translators: Skip the turn.
            return button(say("Pass"), Verb.PASS)
