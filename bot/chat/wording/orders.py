"""What is queued, or why the queue stopped."""

from bot.chat.context import ScreenContext
from bot.chat.wording.routes import half_name
from bot.tables.orders import ClaimRoute, CollectForPlan, FollowPlan, Order, Stop, TakeColors
from engine.cards import Card
from engine.words import terms
from engine.words.language import Language, mark

_STOPS = {
    Stop.PLAN_CUT: mark("Your queue stopped: {route} was on the way for your tickets, and it's gone."),
    Stop.PLAN_CHANGED: mark("Your queue stopped: your plan can no longer use {route} as it meant to."),
    Stop.LAST_ROUND: mark("Your queue stopped: the last round has started."),
    Stop.ROUTE_GONE: mark("Your queue stopped: you can no longer claim {route}."),
    Stop.NO_CARDS: mark("Your queue stopped: there were no cards to draw."),
    Stop.COLLECTED: mark("Your queue stopped: you now hold every card your plan needs."),
    Stop.PLAN_DONE: mark("Your queue stopped: your plan has no routes left to claim."),
    Stop.ONLY_TUNNELS: mark(
        "Your queue stopped: your plan has only tunnels left, and each needs a limit from you."
    ),
    Stop.SURCHARGE: mark(
        "Your queue stopped: the tunnel {route} cost more than your limit or your hand allowed."
    ),
    Stop.TAKEN_BACK: mark("Your queue stopped: a move got in its way, and was then taken back."),
    Stop.STILL_SHORT: mark("Your queue stopped: its turns are used up, and you still can't afford {route}."),
    Stop.OUT_OF_TURNS: mark(
        "Your queue stopped: its turns are used up, so {route} is yours to claim by hand."
    ),
    Stop.WAREHOUSE: mark(
        "Your queue stopped: claiming {route} now lets you take a warehouse, which is for you to decide."
    ),
    Stop.FAULT: mark("Your queue stopped: I could not work out its move."),
}


def queue_status(context: ScreenContext) -> str | None:
    queue = context.table_view.queue
    if queue.stop is not None:
        route = context.board.route_by_key.get(queue.stop_route or "")
        return "⏹️ " + context.say(_STOPS[queue.stop], route=route and route.name)
    if not queue.orders:
        return None
    orders = context.language.clauses(order_words(context, order) for order in queue.orders)
    return context.say("⏩ **Queued:** {orders}.", orders=orders)


def any_color_of(language: Language, colors: tuple[Card, ...]) -> str:
    return language.one_of(terms.card_name(language, card) for card in colors)


def order_words(context: ScreenContext, order: Order) -> str:
    say, turns = context.say, terms.turns(context.language, order.turns)
    match order:
        case ClaimRoute(key, limit):
            route = context.board.route_by_key[key]
            name = half_name(context.language, route)
            if not order.turns:
                return say("stop, and leave {route} to you", route=name)
            if route.tunnel:
                return say(
                    "claim {route} when you can afford it, paying up to {n} extra and drawing for it until "
                    "then, for up to {turns}",
                    route=name,
                    n=limit,
                    turns=turns,
                )
            return say(
                "claim {route} when you can afford it, drawing for it until then, for up to {turns}",
                route=name,
                turns=turns,
            )
        case TakeColors(()):
            # Translators: This and its like follow “Queued:”.
            return say("draw blind, for up to {turns}", turns=turns)
        case TakeColors(colors):
            wanted = any_color_of(context.language, colors)
            return say("take {colors}, else draw blind, for up to {turns}", colors=wanted, turns=turns)
        case CollectForPlan():
            return say("collect for your plan, for up to {turns}", turns=turns)
        case FollowPlan():
            return say("draw for your plan and claim its routes, for up to {turns}", turns=turns)
