"""The panel's controls: a player's moves on their turn, and what they can do while they wait."""

from bot.chat.blocks import MAX_OPTIONS, ROW_WIDTH, Button, Buttons, Menu, Part, Style
from bot.chat.context import ScreenContext
from bot.chat.screens.turn import queue
from bot.chat.taps import BLIND, TWO_BLIND, Verb
from bot.chat.wording.routes import route_label, route_option
from bot.tables.model import Pace, Status
from engine import legal
from engine.ai import advice
from engine.boards.board import Route
from engine.phases import SecondCard
from engine.words import terms


def move_rows(context: ScreenContext) -> Part:
    say, button, public = context.say, context.button, context.public
    no_blind = None not in legal.drawable_slots(public)
    if isinstance(public.phase, SecondCard):
        blind = button(say("Draw blind"), Verb.DRAW, BLIND, style=Style.MAIN, disabled=no_blind)
        return [_face_up(context), Buttons(blind, context.hint)]
    routes = advice.ranked_routes(context.view, context.plan)
    routes.sort(key=lambda route: not _is_wanted(context, route))
    hidden = public.deck_size + sum(public.discards)
    return [
        _face_up(context),
        Buttons(
            button(say("Draw 2 blind"), Verb.DRAW, TWO_BLIND, style=Style.MAIN, disabled=hidden < 2),
            button(say("Draw 1 blind"), Verb.DRAW, BLIND, disabled=no_blind),
            button(say("Draw tickets"), Verb.TICKETS, disabled=not public.ticket_deck_size),
            _station(context),
            button(say("Pass"), Verb.PASS, style=Style.DANGER) if legal.must_pass(context.view) else None,
        ),
        Buttons(*(_claim(context, route) for route in _suggested(context, routes))),
        _route_menu(context, routes),
        Buttons(
            button(say("Routes by city"), Verb.CITIES) if routes else None,
            _plan(context),
            context.hint,
            context.more,
        ),
    ]


def waiting_rows(context: ScreenContext) -> Part:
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
    slots, buttons = legal.drawable_slots(context.public), []
    for slot, card in enumerate(context.public.row):
        if card is not None:
            label = terms.card_name(context.language, card).capitalize()
            buttons.append(
                Button(label, context.tap(Verb.DRAW, slot), symbol=(card,), disabled=slot not in slots)
            )
    return Buttons(*buttons)


def _station(context: ScreenContext) -> Button | None:
    if not legal.stations_left(context.public, context.view.seat):
        return None
    return context.button(
        context.say("Station"), Verb.STATIONS, disabled=not legal.station_sites(context.view)
    )


def _claim(context: ScreenContext, route: Route) -> Button:
    return Button(
        route_label(context.language, route), context.tap(Verb.PRICE, route.key), Style.GO, (route.color,)
    )


def _route_menu(context: ScreenContext, routes: list[Route]) -> Menu:
    if len(routes) > MAX_OPTIONS:
        title = context.say("Claim a route ({shown} of {n})", shown=MAX_OPTIONS, n=len(routes))
    else:
        title = context.say("Claim a route ({n} you can afford)", n=len(routes))
    options = [
        route_option(context.language, route, wanted=_is_wanted(context, route))
        for route in routes[:MAX_OPTIONS]
    ]
    return Menu(title, context.tap(Verb.PRICE), options)


def _plan(context: ScreenContext) -> Button | None:
    return context.button(context.say("Plan"), Verb.PLAN) if context.table.options.planner else None


def _is_wanted(context: ScreenContext, route: Route) -> bool:
    twin = context.board.twin(route)
    if twin and twin.length == route.length and twin in context.wanted_routes:
        return True
    return route in context.wanted_routes


def _suggested(context: ScreenContext, routes: list[Route]) -> list[Route]:
    """Those the tickets call for; with nothing left to join, or no time left, the best of the rest."""
    wanted = [route for route in routes if _is_wanted(context, route)]
    if context.wanted_routes and context.public.turns_left is None:
        return wanted[:ROW_WIDTH]
    return [*wanted, *sorted((r for r in routes if r not in wanted), key=lambda r: -r.points)][:3]
