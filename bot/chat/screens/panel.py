"""The panel: one private screen with a player's map, hand, tickets and every move they can make."""

from functools import partial

from bot.chat.purchase import Purchase
from bot.chat.scene import Scene
from bot.chat.screen import MAX_OPTIONS, ROW_WIDTH, Button, Menu, Row, Screen, Style, lines
from bot.chat.screens import board, holdings, offer, queue
from bot.chat.screens.catch_up import catch_up
from bot.chat.screens.payment import payment_rows
from bot.chat.screens.results import own_result
from bot.chat.screens.routes import cost_words, route_label, route_option
from bot.chat.screens.story import Turns, flattened
from bot.chat.taps import Verb
from bot.chat.text import relative
from bot.tables.model import Pace, Status
from bot.tables.orders import MAX_TURNS
from engine import legal
from engine.ai import advice
from engine.board import Route
from engine.payments import can_pay
from engine.phases import SecondCard, Tunnel, TurnStart
from render import seat_picture, tunnel_picture

BLIND = "blind"
TWO_BLIND = "two"
_MOST_MARKED = 12


def panel(scene: Scene, turns: Turns, note: str = "") -> Screen:
    """`turns` are those the player has not seen, and `note` answers what they just did."""
    view, phase = scene.view, scene.public.phase
    if scene.sight.result is not None:
        return own_result(scene, note)
    if view.offer and scene.sight.my_move:
        return offer.offer(scene, (), note)
    if isinstance(phase, Tunnel) and scene.sight.my_move:
        return _tunnel(scene, phase, note)
    text = lines(
        f"### {_headline(scene)}",
        _whereabouts(scene),
        note,
        catch_up(scene, turns),
        queue.status(scene),
        None if scene.sight.my_move else f"**Row** {scene.symbols.row(scene.public.row)}",
        holdings.hand_line(scene),
        holdings.ticket_lines(scene),
        holdings.supply_line(scene),
        _coaching(scene),
    )
    rows = _moves(scene) if scene.sight.my_move else _waiting(scene)
    # After a long absence, rings around every claim would hide the map.
    marked = flattened(dict(list(turns.items())[-_MOST_MARKED:]))
    return Screen(text, rows, partial(seat_picture, view, scene.plates, marked), is_panel=True)


def _headline(scene: Scene) -> str:
    if not scene.sight.my_move:
        return board.headline(scene)
    if isinstance(scene.public.phase, SecondCard):
        return "Take your second card"
    return "Your turn" if scene.public.turns_left is None else "Last round! Your final turn"


def _whereabouts(scene: Scene) -> str:
    due = scene.sight.deadlines.get(scene.view.seat)
    lost = " · I can't post there: `/ttr table move` in another channel" * scene.table.homeless
    return f"-# {scene.title}{f' · due {relative(due)}' if due else ''}{lost}"


def _coaching(scene: Scene) -> list[str]:
    """What the buttons are, for the first two rounds."""
    public, options = scene.public, scene.table.options
    if public.turns_played >= 2 * len(public.players) or not scene.table.running:
        return []
    if scene.sight.my_move:
        basics = "💡 Do one thing: take two cards (the top five are face up), claim a route, or draw tickets."
        return [basics] * (public.phase == TurnStart())
    tips = [
        f"💡 **Follow my plan** plays up to {MAX_TURNS} of your turns for you, as they come."
        * options.planner,
        "💡 `/ttr settings` sets quiet hours, so that no turn wakes you."
        * (scene.sight.person.quiet is None),
    ]
    return tips * (options.pace is Pace.ASYNC)


def _moves(scene: Scene) -> list[Row]:
    view, public = scene.view, scene.public
    slots = legal.drawable_slots(public)
    row = [
        Button(card.word.title(), scene.tap(Verb.DRAW, slot), symbol=(card,), disabled=slot not in slots)
        for slot, card in enumerate(public.row)
        if card is not None
    ]
    hint = [scene.button("Hint", Verb.HINT)] * scene.table.options.planner
    if isinstance(public.phase, SecondCard):
        blind = scene.button("Draw blind", Verb.DRAW, BLIND, style=Style.MAIN, disabled=None not in slots)
        return [row, [blind, *hint]]
    hidden = public.deck_size + sum(public.discards)
    others = [
        scene.button("Draw 2 blind", Verb.DRAW, TWO_BLIND, style=Style.MAIN, disabled=hidden < 2),
        scene.button("Draw 1 blind", Verb.DRAW, BLIND, disabled=None not in slots),
        scene.button("Draw tickets", Verb.TICKETS, disabled=not public.ticket_deck_size),
    ]
    if legal.stations_left(public, view.seat):
        others.append(scene.button("Station", Verb.STATIONS, disabled=not legal.station_sites(view)))
    if legal.must_pass(view):
        others.append(scene.button("Pass", Verb.PASS, style=Style.DANGER))
    routes = advice.ranked_routes(view, scene.plan)
    routes.sort(key=lambda route: not _is_wanted(scene, route))
    shown = (
        f"{MAX_OPTIONS} of {len(routes)}" if len(routes) > MAX_OPTIONS else f"{len(routes)} you can afford"
    )
    return [
        row,
        others,
        [
            Button(route_label(route), scene.tap(Verb.PRICE, route.key), Style.GO, (route.color,))
            for route in _suggested(scene, routes)
        ],
        Menu(
            f"Claim a route ({shown})",
            scene.tap(Verb.PRICE),
            [route_option(route, wanted=_is_wanted(scene, route)) for route in routes[:MAX_OPTIONS]],
        ),
        [*[scene.button("Routes by city", Verb.CITIES)] * bool(routes), *_plan(scene), *hint, _more(scene)],
    ]


def _is_wanted(scene: Scene, route: Route) -> bool:
    twin = scene.board.twin(route)
    return route in scene.wanted_routes or bool(
        twin in scene.wanted_routes and twin and twin.length == route.length
    )


def _suggested(scene: Scene, routes: list[Route]) -> list[Route]:
    """Those the tickets call for; with nothing left to join, or no time left, the best of the rest."""
    wanted = [route for route in routes if _is_wanted(scene, route)]
    if scene.wanted_routes and scene.public.turns_left is None:
        return wanted[:ROW_WIDTH]
    return [*wanted, *sorted((r for r in routes if r not in wanted), key=lambda r: -r.points)][:3]


def _waiting(scene: Scene) -> list[Row]:
    table, seat = scene.table, scene.table.seats[scene.view.seat]
    first = []
    if table.paused or table.status is Status.SHELVED:
        first.append(scene.button("Resume", Verb.RESUME, style=Style.GO))
    if seat.autopilot or seat.away_until:
        first.append(
            scene.button("Take my seat back" if seat.autopilot else "I'm back", Verb.BACK, style=Style.GO)
        )
    elif table.running:
        first += queue.shortcuts(scene)
    if table.undo_seat == scene.view.seat:
        first.append(scene.button("Undo", Verb.UNDO, style=Style.DANGER))
    nudge = [scene.button("Nudge", Verb.NUDGE)] * (table.running and table.options.pace is Pace.ASYNC)
    return [first, [scene.button("Refresh", Verb.PLAY), *_plan(scene), *nudge, _more(scene)]]


def _plan(scene: Scene) -> list[Button]:
    return [scene.button("Plan", Verb.PLAN)] * scene.table.options.planner


def _more(scene: Scene) -> Button:
    return scene.button("More", Verb.MENU)


def _tunnel(scene: Scene, tunnel: Tunnel, note: str) -> Screen:
    purchase = Purchase(legal.surcharge_cost(tunnel))
    able = can_pay(purchase.cost, scene.view.hand)
    text = lines(
        f"### The tunnel {tunnel.route.name} costs {tunnel.surcharge} more",
        _whereabouts(scene),
        note,
        f"You laid {scene.symbols.bundle(tunnel.laid)}, and up came {scene.symbols.row(tunnel.revealed)}.",
        f"Pay {cost_words(purchase.cost)}, or take your cards back and end your turn."
        if able
        else f"You don't have {cost_words(purchase.cost)}. The others won't be told why you stop.",
        holdings.hand_line(scene),
    )
    withdraw = scene.button("Take my cards back", Verb.WITHDRAW, style=Style.PLAIN if able else Style.MAIN)
    tried = board.tried_tunnel(scene)
    assert tried is not None
    picture = partial(tunnel_picture, tried, scene.plates[tried.seat])
    return Screen(text, payment_rows(scene, purchase, withdraw), picture, is_panel=True)
