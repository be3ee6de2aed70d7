"""The planner's screens: the plan, and a hint."""

from collections.abc import Sequence
from functools import partial

from bot.chat.blocks import Button, Screen, Style, lines
from bot.chat.context import ScreenContext
from bot.chat.purchase import SURCHARGE, station_key
from bot.chat.screens.turn.holdings import hand_line
from bot.chat.screens.turn.offer import selection
from bot.chat.screens.turn.panel import BLIND
from bot.chat.taps import Verb, pack_cards, pack_places
from bot.chat.wording.routes import route_label
from bot.chat.wording.symbols import in_words
from bot.chat.wording.text import counted, listed
from bot.tables.denials import Denial, Denied
from engine import actions as do
from engine.ai import advice
from engine.events import Event
from render import seat_picture


def plan(context: ScreenContext) -> Screen:
    view, planned = context.view, _plan(context)
    short = planned.trains > view.me.trains
    missing = context.symbols.bundle(planned.missing, " · ")
    text = lines(
        "### Your plan",
        [
            f"The cheapest way to join your open tickets takes **{counted(planned.trains, 'train')}**. "
            f"{'⚠️ You have only' if short else 'You have'} {view.me.trains}.",
            *(f"{context.symbols.of(route.color)} {route_label(route)}" for route in planned.routes),
            f"**Cards missing** {missing}" if missing else "You hold every card it needs.",
        ]
        if planned.routes
        else "No route is left to claim for your tickets. Long routes score best, or draw more tickets.",
        [
            f"🚉 A station in **{t.city}** would save {t.ticket.name}, borrowing {t.route.name}."
            for t in planned.stations
        ],
        f"❌ Out of reach: {listed(t.name for t in planned.unreachable)}." * bool(planned.unreachable),
        hand_line(context),
    )
    sites = [tip.city for tip in planned.stations]
    return Screen(
        text, [[context.back]], partial(seat_picture, view, context.plates, (), planned.routes, sites)
    )


def hint(context: ScreenContext, history: Sequence[Event]) -> Screen:
    _plan(context)
    advised = advice.hint(context.view, history)
    button = _button(context, advised.action)
    return Screen(lines("### Hint", f"💡 {advised.reason}"), [[button, context.back]], keep_picture=True)


def _plan(context: ScreenContext) -> advice.Plan:
    if context.plan is None:
        raise Denied(Denial.PLANNER_OFF)
    return context.plan


def _button(context: ScreenContext, action: do.Action) -> Button:
    button = partial(context.button, style=Style.GO)
    match action:
        case do.DrawCard(slot):
            card = None if slot is None else context.public.row[slot]
            if card is None:
                return button("Draw blind", Verb.DRAW, BLIND)
            return Button(f"Take {card.word}", context.tap(Verb.DRAW, slot), Style.GO, (card,))
        case do.Claim(route, paid):
            return button(f"{route.name}: pay {in_words(paid)}", Verb.PAY, route.key, pack_cards(paid))
        case do.BuildStation(city, paid):
            return button(
                f"Station in {city}: pay {in_words(paid)}", Verb.PAY, station_key(city), pack_cards(paid)
            )
        case do.PaySurcharge(paid):
            return button(f"Pay {in_words(paid)}", Verb.PAY, SURCHARGE, pack_cards(paid))
        case do.Withdraw():
            return button("Take my cards back", Verb.WITHDRAW)
        case do.DrawTickets():
            return button("Draw tickets", Verb.DRAW_TICKETS)
        case do.KeepTickets(chosen):
            return button(f"Keep {selection(chosen)}", Verb.KEEP, pack_places(chosen))
        case do.Pass():
            return button("Pass", Verb.PASS)
