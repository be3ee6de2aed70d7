"""The planner's screens: the plan, and a hint."""

from collections.abc import Sequence
from functools import partial

from bot.chat.purchase import SURCHARGE, station_key
from bot.chat.scene import Scene
from bot.chat.screen import Button, Screen, Style, lines
from bot.chat.screens.holdings import hand_line
from bot.chat.screens.offer import selection
from bot.chat.screens.panel import BLIND
from bot.chat.screens.routes import route_label
from bot.chat.symbols import in_words
from bot.chat.taps import Verb, pack_cards, pack_places
from bot.chat.text import counted, listed
from bot.tables.denials import Denied, Why
from engine import actions as do
from engine.ai import advice
from engine.events import Event
from render import seat_picture


def plan(scene: Scene) -> Screen:
    view, planned = scene.view, _plan(scene)
    short = planned.trains > view.me.trains
    missing = scene.symbols.bundle(planned.missing, " · ")
    text = lines(
        "### Your plan",
        [
            f"The cheapest way to join your open tickets takes **{counted(planned.trains, 'train')}**. "
            f"{'⚠️ You have only' if short else 'You have'} {view.me.trains}.",
            *(f"{scene.symbols.of(route.color)} {route_label(route)}" for route in planned.routes),
            f"**Cards missing** {missing}" if missing else "You hold every card it needs.",
        ]
        if planned.routes
        else "No route is left to claim for your tickets. Long routes score best, or draw more tickets.",
        [
            f"🚉 A station in **{t.city}** would save {t.ticket.name}, borrowing {t.route.name}."
            for t in planned.stations
        ],
        f"❌ Out of reach: {listed(t.name for t in planned.unreachable)}." * bool(planned.unreachable),
        hand_line(scene),
    )
    sites = [tip.city for tip in planned.stations]
    return Screen(text, [[scene.back]], partial(seat_picture, view, scene.plates, (), planned.routes, sites))


def hint(scene: Scene, history: Sequence[Event]) -> Screen:
    _plan(scene)
    advised = advice.hint(scene.view, history)
    button = _button(scene, advised.action)
    return Screen(lines("### Hint", f"💡 {advised.reason}"), [[button, scene.back]], keep_picture=True)


def _plan(scene: Scene) -> advice.Plan:
    if scene.plan is None:
        raise Denied(Why.PLANNER_OFF)
    return scene.plan


def _button(scene: Scene, action: do.Action) -> Button:
    button = partial(scene.button, style=Style.GO)
    match action:
        case do.DrawCard(slot):
            card = None if slot is None else scene.public.row[slot]
            if card is None:
                return button("Draw blind", Verb.DRAW, BLIND)
            return Button(f"Take {card.word}", scene.tap(Verb.DRAW, slot), Style.GO, (card,))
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
