"""Setting up queued moves, and saying what is queued or why it stopped."""

from bot.chat.blocks import MAX_OPTIONS, Button, Menu, Option, Row, Screen, Style, lines
from bot.chat.context import ScreenContext
from bot.chat.screens.turn.holdings import hand_line
from bot.chat.taps import Verb, pack_places
from bot.chat.wording.routes import distinct, route_option
from bot.chat.wording.text import counted, listed
from bot.tables.orders import (
    MAX_TURNS,
    ClaimRoute,
    CollectForPlan,
    FollowPlan,
    Order,
    Stop,
    TakeColors,
    can_follow,
)
from engine import legal
from engine.boards.board import Route
from engine.cards import KINDS, Card

_STOPS = {
    Stop.PLAN_CUT: "{route} was on the way for your tickets, and it's gone",
    Stop.LAST_ROUND: "the last round has started",
    Stop.ROUTE_GONE: "you can no longer claim {route}",
    Stop.NO_CARDS: "there were no cards to draw",
    Stop.COLLECTED: "you now hold every card your plan needs",
    Stop.PLAN_DONE: "your plan has no routes left to claim",
    Stop.ONLY_TUNNELS: "your plan has only tunnels left, and each needs a limit from you",
    Stop.SURCHARGE: "the tunnel {route} cost more than your limit or your hand allowed",
    Stop.TAKEN_BACK: "a move got in its way, and was then taken back",
    Stop.STILL_SHORT: "its turns are used up, and you still can't afford {route}",
    Stop.OUT_OF_TURNS: "its turns are used up, so {route} is yours to claim by hand",
    Stop.FAULT: "I could not work out its move",
}


def status(context: ScreenContext) -> str | None:
    queue = context.table_view.queue
    if queue.stop is not None:
        route = context.board.route_by_key.get(queue.stop_route or "")
        return f"⏹️ Your queue stopped: {_STOPS[queue.stop].format(route=route and route.name)}."
    return (
        f"⏩ **Queued:** {'; '.join(_words(context, order) for order in queue.orders)}."
        if queue.orders
        else None
    )


def shortcuts(context: ScreenContext) -> list[Button]:
    """The queue's buttons on a waiting player's panel."""
    if context.public.turns_left is not None:
        return []
    return [*_for_plan(context), context.button("Queue a move", Verb.QUEUE), *_cancel(context)]


def queue(context: ScreenContext) -> Screen:
    view = context.view
    claimable, wanted = legal.claimable(view), context.wanted_routes
    routes = sorted(
        view.board.routes_in(legal.open_routes(view.public, view.seat)),
        key=lambda route: (route not in wanted, not route.bit & claimable, -route.length),
    )
    options = [route_option(route, wanted=route in wanted) for route in distinct(routes)]
    cut = f" ({MAX_OPTIONS} of {len(options)})" * (len(options) > MAX_OPTIONS)
    text = lines(
        "### Queue a move",
        "It plays the moment your turn comes, and nobody else sees it. A queued route is claimed as soon as "
        "you can afford it, drawing cards for it until then. Everything stops if your plan is cut or the "
        "last round starts.",
        f"**Follow my plan** draws for your plan and claims its routes, tunnels apart, for up to {MAX_TURNS} "
        "turns. **Collect for my plan** only draws." * context.table.options.planner,
        status(context),
        hand_line(context),
        "-# `/ttr queue route:` reaches any route." * bool(cut),
    )
    colors = [Option(card.word.title(), str(card.value), symbol=(card,)) for card in KINDS]
    rows: list[Row] = [
        Menu(f"Claim when I can afford it{cut}", context.tap(Verb.QUEUE_ROUTE), options[:MAX_OPTIONS]),
        Menu("Take these colours, else draw blind", context.tap(Verb.QUEUE_COLORS), colors, most=len(colors)),
        [
            *_for_plan(context),
            context.button("Just draw blind", Verb.QUEUE_COLORS, ""),
            *_cancel(context),
            context.back,
        ],
    ]
    return Screen(text, rows, keep_picture=True)


def how_long(context: ScreenContext, colors: tuple[Card, ...]) -> Screen:
    buttons = [
        context.button(counted(turns, "turn"), Verb.QUEUE_TAKE, turns, pack_places(colors), style=Style.MAIN)
        for turns in (1, 2, 3, MAX_TURNS)
    ]
    return Screen(
        f"### {_taking(colors).capitalize()}\nFor up to how many turns?",
        [[*buttons, context.back]],
        keep_picture=True,
    )


def tunnel_limit(context: ScreenContext, route: Route) -> Screen:
    buttons = [
        context.button(
            f"Up to {limit}" if limit else "None", Verb.QUEUE_ROUTE, route.key, limit, style=Style.MAIN
        )
        for limit in range(4)
    ]
    text = f"### {route.name} is a tunnel\nHow many extra cards may I pay? Past that, I take your cards back."
    return Screen(text, [[*buttons, context.back]], keep_picture=True)


def _for_plan(context: ScreenContext) -> list[Button]:
    queued = {type(order) for order in context.table_view.queue.orders}
    buttons = []
    if context.plan and can_follow(context.view, context.plan) and FollowPlan not in queued:
        buttons.append(context.button("Follow my plan", Verb.QUEUE_FOLLOW, style=Style.MAIN))
    if context.plan and any(context.plan.missing) and CollectForPlan not in queued:
        buttons.append(context.button("Collect for my plan", Verb.QUEUE_PLAN))
    return buttons


def _cancel(context: ScreenContext) -> list[Button]:
    return [context.button("Cancel queue", Verb.QUEUE_CANCEL, style=Style.DANGER)] * bool(
        context.table_view.queue.orders
    )


def _taking(colors: tuple[Card, ...]) -> str:
    return f"take {listed((card.word for card in colors), 'or')}, else draw blind" if colors else "draw blind"


def _words(context: ScreenContext, order: Order) -> str:
    match order:
        case ClaimRoute(key, limit):
            route = context.board.route_by_key[key]
            extra = f", paying up to {limit} extra" * route.tunnel
            return f"claim {route.name} when you can afford it{extra}"
        case TakeColors(colors, turns):
            return f"{_taking(colors)}, for up to {counted(turns, 'turn')}"
        case CollectForPlan(turns):
            return f"collect for your plan, for up to {counted(turns, 'turn')}"
        case FollowPlan(turns):
            return f"draw for your plan and claim its routes, for up to {counted(turns, 'turn')}"
