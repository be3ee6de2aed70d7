"""The panel: one private screen with a player's map, hand, tickets and every move they can make."""

from functools import partial

from bot.chat.blocks import MAX_OPTIONS, ROW_WIDTH, Button, Menu, Row, Screen, Style, lines
from bot.chat.context import ScreenContext
from bot.chat.purchase import Purchase
from bot.chat.screens.table import board
from bot.chat.screens.table.results import own_result
from bot.chat.screens.turn import holdings, offer, queue
from bot.chat.screens.turn.catch_up import catch_up
from bot.chat.screens.turn.payment import payment_rows
from bot.chat.taps import Verb
from bot.chat.wording.routes import cost_words, route_label, route_option
from bot.chat.wording.story import Turns, flattened
from bot.chat.wording.text import relative
from bot.tables.model import Pace, Status
from bot.tables.orders import MAX_TURNS
from engine import legal
from engine.ai import advice
from engine.boards.board import Route
from engine.payments import can_pay
from engine.phases import SecondCard, Tunnel, TurnStart
from render import seat_picture, tunnel_picture

BLIND = "blind"
TWO_BLIND = "two"
_MOST_MARKED = 12


def panel(context: ScreenContext, turns: Turns, note: str = "") -> Screen:
    """`turns` are those the player has not seen, and `note` answers what they just did."""
    view, phase = context.view, context.public.phase
    if context.table_view.result is not None:
        return own_result(context, note)
    if view.offer and context.table_view.my_move:
        return offer.offer(context, (), note)
    if isinstance(phase, Tunnel) and context.table_view.my_move:
        return _tunnel(context, phase, note)
    text = lines(
        f"### {_headline(context)}",
        _whereabouts(context),
        note,
        catch_up(context, turns),
        queue.status(context),
        None if context.table_view.my_move else f"**Row** {context.symbols.row(context.public.row)}",
        holdings.hand_line(context),
        holdings.ticket_lines(context),
        holdings.supply_line(context),
        _coaching(context),
    )
    rows = _moves(context) if context.table_view.my_move else _waiting(context)
    # After a long absence, rings around every claim would hide the map.
    marked = flattened(dict(list(turns.items())[-_MOST_MARKED:]))
    return Screen(text, rows, partial(seat_picture, view, context.plates, marked), is_panel=True)


def _headline(context: ScreenContext) -> str:
    if not context.table_view.my_move:
        return board.headline(context)
    if isinstance(context.public.phase, SecondCard):
        return "Take your second card"
    return "Your turn" if context.public.turns_left is None else "Last round! Your final turn"


def _whereabouts(context: ScreenContext) -> str:
    due = context.table_view.deadlines.get(context.view.seat)
    lost = " · I can't post there: `/ttr table move` in another channel" * context.table.homeless
    return f"-# {context.title}{f' · due {relative(due)}' if due else ''}{lost}"


def _coaching(context: ScreenContext) -> list[str]:
    """What the buttons are, for the first two rounds."""
    public, options = context.public, context.table.options
    if public.turns_played >= 2 * len(public.players) or not context.table.running:
        return []
    if context.table_view.my_move:
        basics = "💡 Do one thing: take two cards (the top five are face up), claim a route, or draw tickets."
        return [basics] * (public.phase == TurnStart())
    tips = [
        f"💡 **Follow my plan** plays up to {MAX_TURNS} of your turns for you, as they come."
        * options.planner,
        "💡 `/ttr settings` sets quiet hours, so that no turn wakes you."
        * (context.table_view.person.quiet is None),
    ]
    return tips * (options.pace is Pace.ASYNC)


def _moves(context: ScreenContext) -> list[Row]:
    view, public = context.view, context.public
    slots = legal.drawable_slots(public)
    row = [
        Button(card.word.title(), context.tap(Verb.DRAW, slot), symbol=(card,), disabled=slot not in slots)
        for slot, card in enumerate(public.row)
        if card is not None
    ]
    hint = [context.button("Hint", Verb.HINT)] * context.table.options.planner
    if isinstance(public.phase, SecondCard):
        blind = context.button("Draw blind", Verb.DRAW, BLIND, style=Style.MAIN, disabled=None not in slots)
        return [row, [blind, *hint]]
    hidden = public.deck_size + sum(public.discards)
    others = [
        context.button("Draw 2 blind", Verb.DRAW, TWO_BLIND, style=Style.MAIN, disabled=hidden < 2),
        context.button("Draw 1 blind", Verb.DRAW, BLIND, disabled=None not in slots),
        context.button("Draw tickets", Verb.TICKETS, disabled=not public.ticket_deck_size),
    ]
    if legal.stations_left(public, view.seat):
        others.append(context.button("Station", Verb.STATIONS, disabled=not legal.station_sites(view)))
    if legal.must_pass(view):
        others.append(context.button("Pass", Verb.PASS, style=Style.DANGER))
    routes = advice.ranked_routes(view, context.plan)
    routes.sort(key=lambda route: not _is_wanted(context, route))
    shown = (
        f"{MAX_OPTIONS} of {len(routes)}" if len(routes) > MAX_OPTIONS else f"{len(routes)} you can afford"
    )
    return [
        row,
        others,
        [
            Button(route_label(route), context.tap(Verb.PRICE, route.key), Style.GO, (route.color,))
            for route in _suggested(context, routes)
        ],
        Menu(
            f"Claim a route ({shown})",
            context.tap(Verb.PRICE),
            [route_option(route, wanted=_is_wanted(context, route)) for route in routes[:MAX_OPTIONS]],
        ),
        [
            *[context.button("Routes by city", Verb.CITIES)] * bool(routes),
            *_plan(context),
            *hint,
            _more(context),
        ],
    ]


def _is_wanted(context: ScreenContext, route: Route) -> bool:
    twin = context.board.twin(route)
    return route in context.wanted_routes or bool(
        twin in context.wanted_routes and twin and twin.length == route.length
    )


def _suggested(context: ScreenContext, routes: list[Route]) -> list[Route]:
    """Those the tickets call for; with nothing left to join, or no time left, the best of the rest."""
    wanted = [route for route in routes if _is_wanted(context, route)]
    if context.wanted_routes and context.public.turns_left is None:
        return wanted[:ROW_WIDTH]
    return [*wanted, *sorted((r for r in routes if r not in wanted), key=lambda r: -r.points)][:3]


def _waiting(context: ScreenContext) -> list[Row]:
    table, seat = context.table, context.table.seats[context.view.seat]
    first = []
    if table.paused or table.status is Status.SHELVED:
        first.append(context.button("Resume", Verb.RESUME, style=Style.GO))
    if seat.autopilot or seat.away_until:
        first.append(
            context.button("Take my seat back" if seat.autopilot else "I'm back", Verb.BACK, style=Style.GO)
        )
    elif table.running:
        first += queue.shortcuts(context)
    if table.undo_seat == context.view.seat:
        first.append(context.button("Undo", Verb.UNDO, style=Style.DANGER))
    nudge = [context.button("Nudge", Verb.NUDGE)] * (table.running and table.options.pace is Pace.ASYNC)
    return [first, [context.button("Refresh", Verb.PLAY), *_plan(context), *nudge, _more(context)]]


def _plan(context: ScreenContext) -> list[Button]:
    return [context.button("Plan", Verb.PLAN)] * context.table.options.planner


def _more(context: ScreenContext) -> Button:
    return context.button("More", Verb.MENU)


def _tunnel(context: ScreenContext, tunnel: Tunnel, note: str) -> Screen:
    purchase = Purchase(legal.surcharge_cost(tunnel))
    able = can_pay(purchase.cost, context.view.hand)
    text = lines(
        f"### The tunnel {tunnel.route.name} costs {tunnel.surcharge} more",
        _whereabouts(context),
        note,
        f"You laid {context.symbols.bundle(tunnel.laid)}, and up came {context.symbols.row(tunnel.revealed)}.",
        f"Pay {cost_words(purchase.cost)}, or take your cards back and end your turn."
        if able
        else f"You don't have {cost_words(purchase.cost)}. The others won't be told why you stop.",
        holdings.hand_line(context),
    )
    withdraw = context.button("Take my cards back", Verb.WITHDRAW, style=Style.PLAIN if able else Style.MAIN)
    tried = board.tried_tunnel(context)
    assert tried is not None
    picture = partial(tunnel_picture, tried, context.plates[tried.seat])
    return Screen(text, payment_rows(context, purchase, withdraw), picture, is_panel=True)
