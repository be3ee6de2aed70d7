"""The panel's controls: a player's likely moves on their turn, and what they can do while they wait."""

from collections import Counter

from bot.chat.blocks import Button, Buttons, Style
from bot.chat.context import ScreenContext
from bot.chat.screens.turn import queue
from bot.chat.taps import BLIND, TWO_BLIND, Verb
from bot.chat.wording.depots import blind_cards
from bot.tables.model import Pace, Status
from engine import depots, legal
from engine.ai import advice
from engine.boards.board import Route
from engine.cards import LOCOMOTIVE, Card
from engine.phases import SecondCard
from engine.words import terms
from engine.words.language import capital

MOST_SUGGESTED = 2
"""Each takes a line of a phone's screen. Every other route is behind Build."""


def move_rows(context: ScreenContext, suggestions: int = MOST_SUGGESTED) -> list[Buttons]:
    say, button, public = context.say, context.button, context.public
    no_blind = None not in legal.drawable_slots(public)
    if isinstance(public.phase, SecondCard):
        blind = button(say("Draw blind"), Verb.DRAW, BLIND, style=Style.MAIN, disabled=no_blind)
        return [_face_up(context), Buttons(blind, context.hint)]
    return [
        _face_up(context),
        Buttons(
            button(
                say("Draw 2 blind"), Verb.DRAW, TWO_BLIND, style=Style.MAIN, disabled=blind_cards(public) < 2
            ),
            button(say("1 blind"), Verb.DRAW, BLIND, disabled=no_blind),
            button(say("Tickets…"), Verb.TICKETS, disabled=not public.ticket_deck_size),
        ),
        Buttons(*_claims(context)[:suggestions]),
        Buttons(_build_or_pass(context), _plan(context), context.hint, context.more),
    ]


def dead_ends(context: ScreenContext) -> list[str]:
    """Why any of the buttons of `move_rows` cannot be tapped."""
    say, public, reasons = context.say, context.public, []
    slots, second_card = legal.drawable_slots(public), isinstance(public.phase, SecondCard)
    if not slots:
        reasons.append(
            say("The deck and the discards are empty, so nobody may take cards until some are spent.")
        )
        if depots.can_restock(public, context.view.seat):
            reasons.append(
                say("If you place all your depots (**Build…**), the warehouses are shuffled into a new deck.")
            )
    elif depots.stores_last_card(public):
        reasons.append(say("The last card of the deck goes to a warehouse, so take one from the row."))
    elif None not in slots:
        reasons.append(say("No card is left to draw blind."))
    elif blind_cards(public) == 1 and not second_card:
        reasons.append(say("Only one card is left to draw blind."))
    if slots and any(card is LOCOMOTIVE and slot not in slots for slot, card in enumerate(public.row)):
        reasons.append(say("A face-up locomotive can't be your second card."))
    if not public.ticket_deck_size and not second_card:
        reasons.append(say("No tickets are left to draw."))
    return reasons


def waiting_rows(context: ScreenContext) -> list[Buttons]:
    say, button, table, me = context.say, context.button, context.table, context.me
    first = []
    if table.paused or table.status is Status.SHELVED:
        first.append(button(say("Resume"), Verb.RESUME, style=Style.GO))
    if me.autopilot:
        first.append(button(say("Take my seat back"), Verb.BACK, style=Style.GO))
    elif me.away_until:
        first.append(button(say("I'm back"), Verb.BACK, style=Style.GO))
    elif table.running:
        first += queue.shortcuts(context)
    if table.undo_seat == context.view.seat and not table.paused:
        first.append(button(say("Undo"), Verb.UNDO, style=Style.DANGER))
    can_nudge = table.running and table.options.pace is Pace.ASYNC
    nudge = button(say("Nudge"), Verb.NUDGE) if can_nudge else None
    return [Buttons(*first), Buttons(button(say("Refresh"), Verb.PLAY), _plan(context), nudge, context.more)]


def _face_up(context: ScreenContext) -> Buttons:
    """Cards of one colour are one choice, and one button."""
    row, slots, buttons = context.public.row, legal.drawable_slots(context.public), []
    counts = Counter(card for card in row if card is not None)
    # The locomotive comes last, where its long label breaks no line early.
    for card in sorted(counts, key=lambda card: card is LOCOMOTIVE):
        label, slot = _card_label(context, card), row.index(card)
        if counts[card] > 1 and card is not LOCOMOTIVE:
            # Translators: Takes a card, of which {n} are face up.
            label = context.say("{card} ({n} up)", card=label, n=counts[card])
        buttons.append(
            Button(label, context.tap(Verb.DRAW, slot), symbol=(card,), disabled=slot not in slots)
        )
    return Buttons(*buttons)


def _card_label(context: ScreenContext, card: Card) -> str:
    if legal.is_two_cards(context.public.setup, card) and not isinstance(context.public.phase, SecondCard):
        return context.say("Locomotive (ends turn)")
    return capital(terms.card_name(context.language, card))


def _claims(context: ScreenContext) -> list[Button]:
    """One half of a double is enough: the other is behind Build."""
    routes: dict[str, Route] = {}
    for route in [*_left_by_queue(context), *_suggested(context)]:
        routes.setdefault(route.name, route)
    return [
        Button(
            context.say("Claim {route}", route=name),
            context.tap(Verb.PRICE, route.key),
            Style.GO,
            (route.color,),
        )
        for name, route in routes.items()
    ]


def _left_by_queue(context: ScreenContext) -> list[Route]:
    """The route over which the queue stopped, if the player can claim it."""
    route = context.board.route_by_key.get(context.table_view.queue.stop_route or "")
    return [route] if route and route.bit & legal.claimable(context.view) else []


def _suggested(context: ScreenContext) -> list[Route]:
    if context.plan is not None:
        return advice.suggested_routes(context.view, context.plan, 2 * MOST_SUGGESTED)
    routes = advice.ranked_routes(context.view, None)
    if context.wanted_routes and context.public.turns_left is None:
        return [route for route in routes if context.wants(route)]
    # On the last turn a ticket counts only if this one route finishes it.
    finishing = {each.routes[0]: each.ticket.points for each in context.progress if len(each.routes) == 1}
    return sorted(routes, key=lambda route: -route.points - 2 * finishing.get(route, 0))


def _build_or_pass(context: ScreenContext) -> Button:
    if legal.must_pass(context.view):
        return context.button(context.say("Pass"), Verb.PASS, style=Style.DANGER)
    # Translators: Claim a route or build a station.
    return context.button(context.say("Build…"), Verb.BUILD)


def _plan(context: ScreenContext) -> Button | None:
    # Translators: A noun: opens the player's plan.
    return context.button(context.say("Plan"), Verb.PLAN) if context.table.options.planner else None
